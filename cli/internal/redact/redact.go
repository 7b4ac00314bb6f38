// Package redact hides secret values in text that is shown or handed on.
package redact

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/lib-common/osloconf"
)

// Mask stands for a hidden value.
const Mask = "***"

// shortest keeps a value such as "1" from masking half of a log. After a telling name it is hidden all the same.
const shortest = 4

// plainKeys are those of Secrets whose values are addresses, names and certificates.
var plainKeys = []string{
	"host", "port", "managementPort", "username", "vhost", "servers", "monitors", "userID", "project", "userDomain", "projectDomain",
	"primaryName", "provider", "type", "namespace", "founded", "ca.crt", "tls.crt", "cacert",
}

const secretName = `[\w.-]*(?:password|passwd|passphrase|secret|token|[_-]key|userkey|kek|_prefix|_suffix)|key|pass`

var (
	isSecretName = regexp.MustCompile(`(?i)^(?:` + secretName + `)$`)
	// A config file's value runs to the end of its line. Elsewhere it is quoted, or ends at a space.
	inConfig = regexp.MustCompile(`(?im)^([-+ ]?(?:` + secretName + `) *= *)(\S.*)$`)
	inText   = regexp.MustCompile(`(?i)(\b(?:` + secretName + `)["']?(?:=|: *| = )[ub]?)("(?:[^"\\\n]|\\.)*"|'[^'\n]*')|(\b(?:` + secretName + `)=)([^\s&"',;]+)`)
	inURL    = regexp.MustCompile(`((?:://|,)[^\s:/@,]*:)([^\s@/]+)(@)`)
	inHeader = regexp.MustCompile(`(?i)(\b(?:bearer|basic) )[\w+/=.-]{16,}|\bgAAAAA[\w=-]{40,}`)
	inPEM    = regexp.MustCompile(`(?s)-----BEGIN [A-Z ]*PRIVATE KEY-----(.*?)-----END [A-Z ]*PRIVATE KEY-----`)
)

// Redactor hides the values that it has learnt, and whatever looks like a secret. The zero value has learnt none.
type Redactor struct {
	values   map[string]bool
	replacer func() *strings.Replacer
}

// Learn adds a value, in each form in which a program might write it.
func (r *Redactor) Learn(value string) {
	if value = strings.TrimSpace(value); len(value) < shortest {
		return
	}
	if r.values == nil {
		r.values = map[string]bool{}
	}
	quoted, _ := json.Marshal(value) // A string always encodes.
	for _, form := range []string{
		value, url.QueryEscape(value), url.PathEscape(value), strings.ReplaceAll(url.QueryEscape(value), "+", "%20"), url.User(value).String(),
		string(quoted[1 : len(quoted)-1]), strings.ReplaceAll(value, "$", `\$`), base64.RawStdEncoding.EncodeToString([]byte(value)),
	} {
		r.values[form] = true
	}
	r.replacer = sync.OnceValue(func() *strings.Replacer {
		var pairs []string
		// Longest first, or a secret that starts with another would be shown in part.
		for _, value := range slices.SortedFunc(maps.Keys(r.values), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
			pairs = append(pairs, value, Mask)
		}
		return strings.NewReplacer(pairs...)
	})
}

// LearnSecret takes a value of one line whole, and from a file the parts that look like secrets.
func (r *Redactor) LearnSecret(secret *corev1.Secret) {
	for key, value := range secret.Data {
		text := strings.TrimSpace(string(value))
		if slices.Contains(plainKeys, key) || strings.HasSuffix(key, ".py") || strings.HasSuffix(key, ".sh") {
			continue
		} else if !strings.Contains(text, "\n") && (secret.Immutable == nil || !strings.Contains(key, ".")) {
			r.Learn(text)
		}
		for _, match := range inPEM.FindAllStringSubmatch(text, -1) {
			for line := range strings.FieldsSeq(match[1]) {
				r.Learn(line)
			}
		}
		for _, pattern := range []*regexp.Regexp{inConfig, inText, inURL} {
			for _, match := range pattern.FindAllStringSubmatch(text, -1) {
				r.learnUnlessPlain(strings.Trim(match[2], `"'`))
			}
		}
	}
}

var plainValue = regexp.MustCompile(`(?i)^(?:true|false|none|/[\w./-]+|[a-z_]{0,12})$`)

// learnUnlessPlain is for a value that only its name makes suspect, and which may be a path or a common word.
func (r *Redactor) learnUnlessPlain(value string) {
	if !plainValue.MatchString(value) {
		r.Learn(value)
	}
}

// Text hides secrets in a log, a message or a config file.
func (r *Redactor) Text(text string) string {
	if r.replacer != nil {
		text = r.replacer().Replace(text)
	}
	text = inPEM.ReplaceAllString(text, Mask)
	text = inConfig.ReplaceAllString(text, "${1}"+Mask)
	text = inText.ReplaceAllString(text, "${1}${3}"+Mask)
	text = inURL.ReplaceAllString(text, "${1}"+Mask+"${3}")
	return inHeader.ReplaceAllString(text, "${1}"+Mask)
}

// Object returns a copy of an object's content without its secrets. It learns those that a user has written into a spec.
func (r *Redactor) Object(content map[string]any) map[string]any {
	kind, _ := content["kind"].(string)
	return r.walk(content, []string{strings.ToLower(kind)}).(map[string]any)
}

func (r *Redactor) walk(value any, path []string) any {
	switch value := value.(type) {
	case map[string]any:
		copied := make(map[string]any, len(value))
		for key, item := range value {
			if name, named := value["name"].(string); named && key == "value" && isSecretName.MatchString(name) {
				copied[key] = r.walk(item, []string{"", "config", "", name}) // a variable of a container
			} else if key != corev1.LastAppliedConfigAnnotation && key != "managedFields" && key != "secretsInUse" {
				copied[key] = r.walk(item, append(slices.Clip(path), key))
			}
		}
		return copied
	case []any:
		copied := make([]any, len(value))
		for i, item := range value {
			copied[i] = r.walk(item, path)
		}
		return copied
	case bool, nil:
		return value
	}
	text, isText := value.(string)
	if isSecretSetting(path) {
		r.Learn(text)
		return Mask
	} else if isText {
		return r.Text(text)
	}
	return value
}

// isSecretSetting looks below the fields whose keys users choose. In the rest of a spec, such a name is that of a reference.
func isSecretSetting(path []string) bool {
	at := slices.IndexFunc(path, func(key string) bool { return key == "config" || key == "options" || key == "settings" })
	if at < 1 {
		return false
	}
	service, below := path[at-1], path[at+1:]
	if service == "spec" {
		service = path[0]
	}
	if len(below) > 1 && below[len(below)-1] == "repeat" {
		below = below[:len(below)-1]
	}
	return (len(below) > 0 && isSecretName.MatchString(below[len(below)-1])) || (len(below) > 1 && osloconf.KnownTo(service).IsSecret(below[0], below[1]))
}
