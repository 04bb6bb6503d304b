package yamledit

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"gopkg.in/yaml.v3"
)

// This file finds where values stand in the text. The YAML library says only where they begin.

func (d *Document) start(n *yaml.Node) (offset int) {
	for range n.Line - 1 {
		offset = min(d.lineEnd(offset)+1, len(d.text))
	}
	for range n.Column - 1 {
		_, size := utf8.DecodeRuneInString(d.text[offset:])
		offset += size
	}
	return offset
}

func (d *Document) lineStart(offset int) int { return strings.LastIndex(d.text[:offset], "\n") + 1 }

func (d *Document) lineEnd(offset int) int {
	line, _, _ := strings.Cut(d.text[offset:], "\n")
	return offset + len(line)
}

var (
	anchorsAndTags = regexp.MustCompile(`^(?:[&!]\S+\s+)*`)
	quoted         = regexp.MustCompile(`^(?s:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')`)
	toBracket      = regexp.MustCompile(`^(?:[\s,:]|#.*)*[\]}]`)
	toComma        = regexp.MustCompile(`^\s*,[ \t]*`)
	toColon        = regexp.MustCompile(`^[ \t]*:`)
)

// past returns the offset after what a pattern matches at an offset.
func (d *Document) past(offset int, pattern *regexp.Regexp) int {
	return offset + len(pattern.FindString(d.text[offset:]))
}

// end returns the offset just after a value's last character.
func (d *Document) end(n *yaml.Node) int {
	offset := d.past(d.start(n), anchorsAndTags)
	switch {
	case isBlock(n):
		return d.end(n.Content[len(n.Content)-1])
	case len(n.Content) > 0:
		return d.past(d.end(n.Content[len(n.Content)-1]), toBracket)
	case isFlow(n):
		return d.past(offset+1, toBracket)
	case n.Kind == yaml.AliasNode:
		return offset + len("*"+n.Value)
	case n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		return d.past(offset, quoted)
	case n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		offset = d.lineEnd(offset)
	}
	// The value has the characters of the text, but for its spaces.
	for _, r := range n.Value {
		if i := strings.IndexRune(d.text[offset:], r); !unicode.IsSpace(r) && i >= 0 {
			offset += i + utf8.RuneLen(r)
		}
	}
	return offset
}

// margin returns how far the keys or the dashes of a block are indented.
func (d *Document) margin(block *yaml.Node) int {
	first := block.Content[0]
	if block.Kind == yaml.MappingNode {
		return first.Column - 1
	}
	dash := d.dash(first)
	return dash - d.lineStart(dash)
}

// dash returns the offset of the dash before an item of a block.
func (d *Document) dash(item *yaml.Node) int {
	return max(0, strings.LastIndex(d.text[:d.start(item)], "-"))
}
