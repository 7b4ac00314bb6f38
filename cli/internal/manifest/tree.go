package manifest

import (
	"fmt"
	"strconv"
	"strings"

	yamlv3 "go.yaml.in/yaml/v3"
)

// checkTree refuses aliases that expand too far, and reports keys that stand twice.
func (r *reader) checkTree(root *yamlv3.Node) bool {
	sizes := map[*yamlv3.Node]int{}
	var sizeOf func(*yamlv3.Node) int
	sizeOf = func(node *yamlv3.Node) int {
		if node.Kind == yamlv3.AliasNode {
			size, complete := sizes[node.Alias]
			if !complete { // It stands inside its own anchor.
				size = MaxSize + 1
			}
			if r.room >= 0 && size > r.room {
				r.refuse(node.Line, fmt.Sprintf("its aliases expand to more than %d MiB", MaxSize>>20))
			}
			r.room = max(r.room-size, -1)
			return size
		}
		r.checkKeys(node)
		size := len(node.Value) + 1
		for _, child := range node.Content {
			size = min(size+sizeOf(child), MaxSize+1)
		}
		if node.Anchor != "" {
			sizes[node] = size
		}
		return size
	}
	sizeOf(root)
	return r.room >= 0
}

func (r *reader) checkKeys(node *yamlv3.Node) {
	if node.Kind != yamlv3.MappingNode {
		return
	}
	lines := map[string]int{}
	for i := 0; i < len(node.Content); i += 2 {
		key := node.Content[i]
		if before, twice := lines[key.Value]; twice && key.Kind == yamlv3.ScalarNode && key.Value != mergeKey {
			r.refuse(key.Line, fmt.Sprintf("the key %q is on line %d already, and only one of them would count", key.Value, r.linesBefore+before))
		}
		lines[key.Value] = key.Line
	}
}

const mergeKey = "<<"

func lineOf(root *yamlv3.Node, path string) int {
	_, line := find(root, path)
	return line
}

// find follows a path such as spec.cells[0].name, or spec.services[nova], as far as it leads.
func find(node *yamlv3.Node, path string) (_ *yamlv3.Node, line int) {
	if node == nil {
		return nil, 1
	}
	for line = node.Line; ; {
		path = strings.TrimLeft(path, ".[]")
		var next entry
		for _, candidate := range entries(node) {
			size := len(candidate.name)
			// A key may hold dots, so the longest one wins. oslo.config's sections are named in lower case.
			if size > len(next.name) && size <= len(path) && strings.EqualFold(path[:size], candidate.name) && (size == len(path) || strings.ContainsAny(path[size:size+1], ".[]")) {
				next = candidate
			}
		}
		if next.value == nil {
			return node, line
		}
		node, line, path = next.value, next.line, path[len(next.name):]
	}
}

type entry struct {
	name  string
	line  int
	value *yamlv3.Node
}

// entries lists a list's items by their index and by their name.
func entries(node *yamlv3.Node) (list []entry) {
	if node.Kind == yamlv3.AliasNode {
		return entries(node.Alias)
	}
	var merged []entry
	for i, child := range node.Content {
		switch {
		case node.Kind == yamlv3.SequenceNode:
			list = append(list, entry{strconv.Itoa(i), child.Line, child})
			for _, field := range entries(child) {
				if field.name == "name" {
					list = append(list, entry{field.value.Value, child.Line, child})
				}
			}
		case i%2 == 1:
		case child.Value == mergeKey:
			merged = append(merged, entries(node.Content[i+1])...)
		default:
			list = append(list, entry{child.Value, child.Line, node.Content[i+1]})
		}
	}
	return append(list, merged...)
}
