// Package osloconf renders oslo.config files from which a service reads back exactly the values that were set.
package osloconf

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Default is the section of options without a group.
const Default = "DEFAULT"

// Options maps option names to values: a string, number, boolean, List or Repeat.
type Options map[string]any

// List is the value of a comma-separated option.
type List []string

// Repeat is the value of an option that is given once for each item.
type Repeat []string

// File maps section names to their options.
type File map[string]Options

// Set lays options over a section.
func (f File) Set(section string, options Options) {
	// oslo.config folds case in section names, so two spellings would be one section with both values.
	if section = strings.ToLower(section); section == "default" {
		section = Default
	}
	if f[section] == nil {
		f[section] = Options{}
	}
	maps.Copy(f[section], options)
}

// Merge lays another file over this one.
func (f File) Merge(other File) {
	for _, section := range slices.Sorted(maps.Keys(other)) {
		f.Set(section, other[section])
	}
}

var (
	sectionName = regexp.MustCompile(`^\w[\w.:@-]*$`)
	optionName  = regexp.MustCompile(`^\w[\w.-]*$`)
)

// Render returns the file's text, sorted. An error names the option but never its value, which may be secret.
func (f File) Render() (string, error) { return f.RenderWith(escape) }

// RenderWith is Render for a program that reads such files with another parser, and so needs its values escaped otherwise.
func (f File) RenderWith(escape func(string) string) (string, error) {
	var text strings.Builder
	for _, section := range slices.Sorted(maps.Keys(f)) {
		if !sectionName.MatchString(section) {
			return "", fmt.Errorf("%q is not a section name", section)
		}
		text.WriteString("[" + section + "]\n")
		for _, option := range slices.Sorted(maps.Keys(f[section])) {
			if !optionName.MatchString(option) {
				return "", fmt.Errorf("%s: %q is not an option name", section, option)
			}
			values, err := lines(f[section][option])
			if err != nil {
				return "", fmt.Errorf("%s.%s: %w", section, option, err)
			}
			for _, value := range values {
				text.WriteString(option + " = " + escape(value) + "\n")
			}
		}
		text.WriteString("\n")
	}
	return text.String(), nil
}

func lines(value any) ([]string, error) {
	var values []string
	switch value := value.(type) {
	case Repeat:
		values = value
	case List:
		if slices.ContainsFunc(value, func(item string) bool { return strings.Contains(item, ",") }) {
			return nil, errors.New("a list item holds a comma; for an option that is given several times, use {repeat: [...]}")
		}
		values = []string{strings.Join(value, ",")}
	default:
		values = []string{fmt.Sprint(value)}
	}
	for _, value := range values {
		if strings.ContainsFunc(value, isLineBreakOrControl) || !utf8.ValidString(value) {
			return nil, errors.New("the value holds a line break, a control character or invalid UTF-8")
		}
	}
	return values, nil
}

func isLineBreakOrControl(r rune) bool {
	return r != '\t' && unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp)
}

func escape(value string) string {
	// Not `$$`: oslo.config first turns every `\$` into `$$`, which would break a `$$` that follows a backslash.
	value = strings.ReplaceAll(value, "$", `\$`)
	// The parser strips outer space, and then one pair of quotes.
	if value != strings.TrimSpace(value) || strings.HasPrefix(value, `"`) || strings.HasPrefix(value, "'") {
		return `"` + value + `"`
	}
	return value
}

// ListOf makes a List of any kind of string.
func ListOf[S ~string](items []S) List {
	list := make(List, len(items))
	for i, item := range items {
		list[i] = string(item)
	}
	return list
}
