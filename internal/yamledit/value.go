package yamledit

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"umpire/internal/yamlfile"
)

// Text returns a value that can only be read as text.
func Text(text string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
}

// Bare returns a number or a switch.
func Bare(text string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: text} }

// List returns a list that is written on one line.
func List(items ...*yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle, Content: items}
}

// Map returns keys and values, given in turn, that are written on one line.
func Map(pairs ...*yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle, Content: pairs}
}

var (
	plain   = regexp.MustCompile(`^([A-Za-z][\w.@+/-]*( [\w.-]+)*|\d+[dhms%])$`)
	keyword = regexp.MustCompile(`^(?i:null|true|false|yes|no|on|off|y|n)$`)
)

// Quote writes text as a scalar that can mean nothing else. Go's escapes are all YAML's too.
func Quote(text string) string {
	if text = strings.TrimSpace(text); plain.MatchString(text) && !keyword.MatchString(text) {
		return text
	}
	return strconv.Quote(text)
}

func isFlow(n *yaml.Node) bool { return n.Style&yaml.FlowStyle != 0 }

func isBlock(n *yaml.Node) bool { return len(n.Content) > 0 && !isFlow(n) }

// inline writes a value on one line.
func inline(n *yaml.Node) string {
	var parts []string
	switch {
	case n.Kind == yaml.MappingNode:
		for pair := range slices.Chunk(n.Content, 2) {
			parts = append(parts, inline(pair[0])+": "+inline(pair[1]))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case n.Kind == yaml.SequenceNode:
		for _, item := range n.Content {
			parts = append(parts, inline(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case n.Tag == "!!str" || n.Tag == "!!timestamp":
		return Quote(n.Value)
	}
	return n.Value
}

// lines writes a value in its own style, with each line after a line break and an indent.
func lines(n *yaml.Node, indent int) string {
	margin, text := "\n"+strings.Repeat(" ", indent), ""
	switch {
	case !isBlock(n):
		return margin + inline(n)
	case n.Kind == yaml.SequenceNode:
		for _, item := range n.Content {
			text += margin + "- " + strings.TrimLeft(lines(item, indent+2), "\n ")
		}
		return text
	}
	for pair := range slices.Chunk(n.Content, 2) {
		if text += margin + inline(pair[0]) + ":"; isBlock(pair[1]) {
			text += lines(pair[1], indent+2)
		} else {
			text += " " + inline(pair[1])
		}
	}
	return text
}

// expand returns a copy with its aliases and merges written out.
func expand(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return expand(n.Alias)
	}
	c := &yaml.Node{Kind: n.Kind, Style: n.Style, Tag: n.Tag, Value: n.Value}
	for _, child := range n.Content {
		c.Content = append(c.Content, expand(child))
	}
	merge := slices.IndexFunc(c.Content, func(key *yaml.Node) bool { return key.Tag == "!!merge" })
	if c.Kind != yaml.MappingNode || merge < 0 || merge%2 != 0 {
		return c
	}
	sources := []*yaml.Node{c.Content[merge+1]}
	if c.Content = slices.Delete(c.Content, merge, merge+2); sources[0].Kind == yaml.SequenceNode {
		sources = sources[0].Content
	}
	for _, source := range sources {
		for pair := range slices.Chunk(source.Content, 2) {
			if len(pair) == 2 && find(c, pair[0].Value) < 0 {
				c.Content = append(c.Content, pair...)
			}
		}
	}
	return c
}

// find returns the place in n's Content of the value under a key or an index, or -1.
func find(n *yaml.Node, step string) int {
	if i, err := strconv.Atoi(step); n.Kind == yaml.SequenceNode && err == nil && i >= 0 && i < len(n.Content) {
		return i
	}
	for i := 0; n.Kind == yaml.MappingNode && i < len(n.Content); i += 2 {
		if yamlfile.FoldKey(n.Content[i].Value) == yamlfile.FoldKey(step) {
			return i + 1
		}
	}
	return -1
}

// with returns an expanded value, which may be nil, with another at a path in it. A nil one deletes.
func with(n *yaml.Node, path Path, value *yaml.Node) *yaml.Node {
	if len(path) == 0 {
		return value
	}
	kind := yaml.MappingNode
	if path[0] == End {
		kind = yaml.SequenceNode
	}
	if n == nil || n.Kind == yaml.ScalarNode || len(n.Content) == 0 {
		n = &yaml.Node{Kind: kind}
	}
	c := *n
	c.Content = slices.Clone(n.Content)
	switch i := find(n, path[0]); {
	case i < 0 && n.Kind == yaml.SequenceNode:
		c.Content = append(c.Content, with(nil, path[1:], value))
	case i < 0:
		c.Content = append(c.Content, Text(path[0]), with(nil, path[1:], value))
	case value == nil && len(path) == 1:
		c.Content = slices.Delete(c.Content, i-width(n)+1, i+1)
	default:
		c.Content[i] = with(n.Content[i], path[1:], value)
	}
	return &c
}

// width is how many nodes each entry of a collection has.
func width(n *yaml.Node) int {
	if n.Kind == yaml.MappingNode {
		return 2
	}
	return 1
}

// same reports whether two expanded values say the same, in any layout and order of keys.
func same(a, b *yaml.Node) bool {
	if a.Kind != b.Kind || strings.TrimSpace(a.Value) != strings.TrimSpace(b.Value) || len(a.Content) != len(b.Content) {
		return false
	}
	if a.Kind != yaml.MappingNode {
		return slices.EqualFunc(a.Content, b.Content, same)
	}
	for pair := range slices.Chunk(a.Content, 2) {
		if i := find(b, pair[0].Value); i < 0 || !same(pair[1], b.Content[i]) {
			return false
		}
	}
	return true
}
