package osloconf

import (
	"embed"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/c5c3/c5c3/lib-common/suggest"
)

// lists are written by `make options`.
//
//go:embed lists
var lists embed.FS

// Two sections of a list stand for others.
const (
	// anySection has the options of sections that the user names, such as a back end's.
	anySection = "*"
	// loginSection has those that come with auth_type.
	loginSection = "*login"
)

// Known is the options of one service, by section.
type Known map[string]map[string]Option

// Option is what oslo.config knows about an option. Type is empty for any kind of text.
type Option struct {
	Type       string
	Min, Max   *float64
	Choices    []string
	Secret     bool
	Deprecated bool
	// Renamed is set for an old name, to the section and name of today.
	Renamed string
}

var parsed sync.Map

// KnownTo is nil for a service that does not use oslo.config.
func KnownTo(service string) Known {
	if known, found := parsed.Load(service); found {
		return known.(Known)
	}
	var known Known
	if text, err := lists.ReadFile("lists/" + service + ".json"); err == nil && json.Unmarshal(text, &known) != nil {
		panic("the list of " + service + "'s options is damaged")
	}
	parsed.Store(service, known)
	return known
}

// Finding is something that is wrong with an option. It never quotes the value, which may be secret.
type Finding struct {
	// Option is empty if the whole section is unknown.
	Section, Option string
	Message         string
	// Deprecated is set if the option still works.
	Deprecated bool
}

func (f Finding) String() string {
	return strings.TrimSuffix(f.Section+"."+f.Option, ".") + ": " + f.Message
}

// Check lists a file's unknown and deprecated options, and its values of the wrong type.
func (k Known) Check(file File) (findings []Finding) {
	if k == nil {
		return nil
	}
	for _, section := range slices.Sorted(maps.Keys(file)) {
		options := k.optionsOf(section)
		if k[section] == nil {
			nearest := suggest.Nearest(section, maps.Keys(k))
			isSlip := nearest != "" && len(section) > 4 && suggest.Distance(section, nearest) == 1
			if isSlip || !slices.ContainsFunc(slices.Collect(maps.Keys(file[section])), func(name string) bool { _, known := options[name]; return known }) {
				findings = append(findings, Finding{Section: section, Message: "unknown section" + suggest.Hint(nearest)})
				continue
			}
		}
		for _, name := range slices.Sorted(maps.Keys(file[section])) {
			finding := Finding{Section: section, Option: name}
			if option, known := options[name]; !known {
				finding.Message = "unknown option" + suggest.Hint(k.instead(name, options))
			} else if finding.Message = option.refuses(file[section][name]); finding.Message == "" {
				finding.Message, finding.Deprecated = option.deprecation(), true
			}
			if finding.Message != "" {
				findings = append(findings, finding)
			}
		}
	}
	return findings
}

// IsSecret reports whether oslo.config would hide the option in a log.
func (k Known) IsSecret(section, name string) bool { return k.optionsOf(section)[name].Secret }

func (k Known) optionsOf(section string) map[string]Option {
	options := k[section]
	if options == nil {
		options = k[anySection]
	}
	if _, logsIn := options["auth_type"]; !logsIn {
		return options
	}
	all := maps.Clone(k[loginSection])
	maps.Copy(all, options)
	return all
}

// instead prefers the same name in another section to a name that is only like it.
func (k Known) instead(name string, options map[string]Option) string {
	nearest := suggest.Nearest(name, maps.Keys(options))
	if nearest != "" && suggest.Distance(name, nearest) <= 2 {
		return nearest
	}
	for _, section := range slices.Sorted(maps.Keys(k)) {
		if option, there := k[section][name]; there && option.Renamed == "" && !strings.HasPrefix(section, anySection) {
			return section + "." + name
		}
	}
	return nearest
}

func (o Option) deprecation() string {
	if o.Renamed != "" {
		return "an old name: use " + o.Renamed
	} else if o.Deprecated {
		return "deprecated, and to be removed from OpenStack"
	}
	return ""
}

// refuses follows oslo.config's types, which read the last of several lines.
func (o Option) refuses(value any) string {
	values, err := lines(value)
	if err != nil || len(values) == 0 {
		return ""
	}
	text := values[len(values)-1]
	among := func(choices ...string) bool {
		return slices.ContainsFunc(choices, func(choice string) bool { return strings.EqualFold(choice, text) })
	}
	switch {
	case o.Type == "boolean" && !among("true", "false", "1", "0", "on", "off", "yes", "no"):
		return "must be true or false"
	case o.Choices != nil && !among(o.Choices...):
		return "must be one of " + strings.Join(slices.DeleteFunc(slices.Clone(o.Choices), func(choice string) bool { return choice == "" }), ", ")
	case o.Type == "boolean" || o.Type == "" || text == "": // An empty number is one that is not set.
		return ""
	}
	text = strings.ReplaceAll(strings.TrimSpace(text), "_", "")
	switch number, err := strconv.ParseFloat(text, 64); {
	case o.Type == "integer" && (err != nil || strings.Trim(text, "+-0123456789") != ""):
		return "must be a whole number"
	case err != nil:
		return "must be a number"
	case o.Min != nil && number < *o.Min:
		return fmt.Sprintf("must be at least %.10g", *o.Min)
	case o.Max != nil && number > *o.Max:
		return fmt.Sprintf("must be at most %.10g", *o.Max)
	}
	return ""
}
