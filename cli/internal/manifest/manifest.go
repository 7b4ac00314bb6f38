// Package manifest reads Kubernetes objects as kubectl does, and remembers where each field stands.
package manifest

import (
	"bytes"
	stdjson "encoding/json"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	yamlv3 "go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"
)

// MaxSize is the most bytes in a file, before and after its aliases are expanded.
const MaxSize = 10 << 20

// Document is one object of a file.
type Document struct {
	*unstructured.Unstructured
	File string
	// root is nil for JSON that is no YAML. linesBefore is what its own line numbers lack.
	root        *yamlv3.Node
	linesBefore int
}

// Problem is something that is wrong in a file.
type Problem struct {
	File string `json:"file"`
	// Line is zero if the problem is the whole file's.
	Line    int    `json:"line,omitempty"`
	Field   string `json:"field,omitempty"`
	Message string `json:"message"`
	Warning bool   `json:"warning,omitempty"`
}

func (p Problem) String() string {
	parts := []string{p.File}
	if p.Line > 0 {
		parts[0] += ":" + strconv.Itoa(p.Line)
	}
	if p.Warning {
		parts = append(parts, "warning")
	}
	if p.Field != "" {
		parts = append(parts, p.Field)
	}
	return strings.Join(append(parts, p.Message), ": ")
}

// Problem places a message at a field, or at the nearest of its parents that the file has.
func (d Document) Problem(field, message string) Problem {
	return Problem{File: d.File, Line: d.linesBefore + lineOf(d.root, field), Field: field, Message: message}
}

// Read goes on after a document that it cannot read.
func Read(file string, input io.Reader) ([]Document, []Problem) {
	text, err := io.ReadAll(io.LimitReader(input, MaxSize+1))
	if err == nil && len(text) > MaxSize {
		err = fmt.Errorf("it is larger than %d MiB", MaxSize>>20)
	}
	if err == nil {
		text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	}
	if err != nil {
		return nil, []Problem{{File: file, Message: err.Error()}}
	}
	// Files that were joined may each have brought a byte-order mark.
	text = []byte(strings.NewReplacer("\r\n\ufeff", "\n", "\n\ufeff", "\n", "\r\n", "\n", "\r", "\n").Replace(string(text)))

	r := &reader{file: file, room: MaxSize}
	for _, part := range split(text) {
		if r.room >= 0 {
			r.read(part)
		}
		r.linesBefore += bytes.Count(part, []byte("\n"))
	}
	if len(r.documents)+len(r.problems) == 0 {
		r.problems = []Problem{{File: file, Message: "it holds no object"}}
	}
	return r.documents, r.problems
}

var separator = regexp.MustCompile(`(?m)^---(?:[ \t]|$)`)

// split cuts a stream of JSON values, or of YAML documents, and loses no line.
func split(text []byte) (parts [][]byte) {
	start := 0
	for decoder := stdjson.NewDecoder(bytes.NewReader(text)); decoder.Decode(new(stdjson.RawMessage)) == nil; {
		parts, start = append(parts, text[start:decoder.InputOffset()]), int(decoder.InputOffset())
	}
	if len(bytes.TrimSpace(text[start:])) == 0 {
		return parts
	}
	parts, start = nil, 0
	for _, at := range separator.FindAllIndex(text, -1) {
		if part := text[start:at[0]]; !bytes.HasPrefix(part, []byte("%")) { // A directive belongs to the next document.
			parts, start = append(parts, part), at[0]
		}
	}
	return append(parts, text[start:])
}

type reader struct {
	file        string
	linesBefore int
	// room is how many more bytes aliases may stand for.
	room      int
	documents []Document
	problems  []Problem
}

func (r *reader) refuse(line int, message string) {
	r.problems = append(r.problems, Problem{File: r.file, Line: r.linesBefore + max(line, 1), Message: message})
}

var syntaxError = regexp.MustCompile(`^(?:yaml: )?(?:line (\d+): )?`)

func (r *reader) read(text []byte) {
	var tree yamlv3.Node
	var root *yamlv3.Node
	err := yamlv3.Unmarshal(text, &tree)
	if err == nil && len(tree.Content) > 0 {
		if root = tree.Content[0]; !r.checkTree(root) {
			return
		}
	}
	if stdjson.Valid(text) {
		err = nil
	} else if err == nil {
		text, err = yaml.YAMLToJSON(text) // kubectl's YAML is 1.1, in which yes and on are true.
	}
	var value any
	if err == nil {
		err = json.Unmarshal(text, &value)
	}
	if err != nil {
		start := syntaxError.FindStringSubmatch(err.Error())
		line, _ := strconv.Atoi(start[1]) // Some errors have none.
		r.refuse(line, "not valid YAML or JSON: "+strings.TrimPrefix(err.Error(), start[0]))
	} else if value != nil {
		r.add(value, root)
	}
}

func (r *reader) add(value any, root *yamlv3.Node) {
	content, _ := value.(map[string]any)
	object := &unstructured.Unstructured{Object: content}
	switch {
	case object.GetKind() == "" || object.GetAPIVersion() == "":
		r.refuse(lineOf(root, ""), "not a Kubernetes object: it needs an apiVersion and a kind")
	case object.IsList() && strings.HasSuffix(object.GetKind(), "List"):
		for i, item := range content["items"].([]any) {
			node, _ := find(root, fmt.Sprintf("items[%d]", i))
			r.add(item, node)
		}
	default:
		r.documents = append(r.documents, Document{object, r.file, root, r.linesBefore})
	}
}
