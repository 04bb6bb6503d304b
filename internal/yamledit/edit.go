// Package yamledit changes single values in a YAML text, and leaves every other
// character as it is: encoding a document anew would move its comments and blank lines.
//
// After each change the text is read again. If it then says anything but what was
// asked for, as when other values are aliases of the changed one, nothing is changed.
package yamledit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"umpire/internal/yamlfile"
)

// A Path leads to a value by keys, and by the indexes of lists.
type Path []string

// End is the step to a new last item of a list.
const End = "\x00"

// To returns a longer path.
func (p Path) To(steps ...string) Path { return slices.Concat(p, steps) }

func (p Path) String() string { return strings.ReplaceAll(strings.Join(p, "."), End, "new") }

// ErrLayout means that a change cannot be made without touching something else.
var ErrLayout = errors.New("the way in which this is written keeps umpire from changing it alone; change it in a text editor")

// A Document is a YAML mapping with its text.
type Document struct {
	text string
	// root has the places in the text, and values what they come to.
	root, values *yaml.Node
}

// Parse reads a text whose lines end in "\n".
func Parse(text string) (*Document, error) {
	// This refuses aliases that would expand without end.
	if _, err := yamlfile.Parse("", []byte(text)); err != nil {
		return nil, err
	}
	var document yaml.Node
	if yaml.Unmarshal([]byte(text), &document) != nil || len(document.Content) == 0 || document.Content[0].Kind != yaml.MappingNode {
		return nil, ErrLayout
	}
	return &Document{text, document.Content[0], expand(document.Content[0])}, nil
}

func (d *Document) String() string { return d.text }

// Get returns the value at a path, with its aliases written out, or nil.
func (d *Document) Get(path Path) *yaml.Node {
	n := d.values
	for _, step := range path {
		i := find(n, step)
		if i < 0 {
			return nil
		}
		n = n.Content[i]
	}
	return n
}

// Set puts a value at a path, and makes what leads to it. A nil value deletes what is there.
func (d *Document) Set(path Path, value *yaml.Node) error {
	if old := d.Get(path); old == nil && value == nil || old != nil && value != nil && same(old, value) {
		return nil
	}
	want := with(d.values, path, value)
	next, err := Parse(d.edit(nil, d.root, want, path))
	if err != nil || !same(next.values, want) {
		return fmt.Errorf("%s: %w", path, ErrLayout)
	}
	*d = *next
	return nil
}

// edit returns the text in which the collection n, under a key or nil, has become want. They differ only along a path.
func (d *Document) edit(key, n, want *yaml.Node, path Path) string {
	at, wanted := find(n, path[0]), find(want, path[0])
	isGone := wanted < 0 || n.Kind == yaml.SequenceNode && len(want.Content) < len(n.Content)
	switch {
	case at < 0 && path[0] == End:
		return d.add(n, want.Content[len(want.Content)-1:])
	case at < 0 && !isGone:
		return d.add(n, want.Content[wanted-width(n)+1:wanted+1])
	case at < 0:
		return d.text
	case isGone && len(n.Content) == width(n):
		return d.replace(key, n, want, false)
	case isGone:
		return d.remove(n, at)
	}
	if key = nil; n.Kind == yaml.MappingNode {
		key = n.Content[at-1]
	}
	if child := n.Content[at]; len(path) > 1 && len(child.Content) > 0 {
		return d.edit(key, child, want.Content[wanted], path[1:])
	}
	return d.replace(key, n.Content[at], want.Content[wanted], isBlock(n))
}

func (d *Document) splice(from, to int, text string) string {
	return d.text[:from] + text + d.text[to:]
}

func (d *Document) add(n *yaml.Node, entry []*yaml.Node) string {
	added, last := &yaml.Node{Kind: n.Kind, Content: entry}, d.end(n.Content[len(n.Content)-1])
	if isFlow(n) {
		text := inline(added)
		return d.splice(last, last, ", "+text[1:len(text)-1])
	}
	return d.splice(d.lineEnd(last), d.lineEnd(last), lines(added, d.margin(n)))
}

// replace keeps the comment on the line of the key, if there is one.
func (d *Document) replace(key, old, value *yaml.Node, mayBeBlock bool) string {
	if key == nil {
		return d.splice(d.start(old), d.end(old), inline(value))
	}
	from := d.past(d.end(key), toColon)
	to := max(from, d.end(old))
	comment := d.text[to:d.lineEnd(to)]
	if isBlock(old) {
		comment, to = d.text[from:d.lineEnd(from)], d.lineEnd(to)
	} else if !mayBeBlock || !isBlock(value) {
		return d.splice(from, to, " "+inline(value))
	}
	if isBlock(value) {
		return d.splice(from, d.lineEnd(to), comment+lines(value, key.Column+1))
	}
	return d.splice(from, to, " "+inline(value)+comment)
}

// remove takes out one of several entries, by the place of its value.
func (d *Document) remove(n *yaml.Node, at int) string {
	first := at - width(n) + 1
	from, to := d.start(n.Content[first]), d.end(n.Content[at])
	switch isLast := at == len(n.Content)-1; {
	case isFlow(n) && isLast:
		return d.splice(d.end(n.Content[first-1]), to, "")
	case isFlow(n):
		return d.splice(from, d.past(to, toComma), "")
	case n.Kind == yaml.SequenceNode:
		from = d.dash(n.Content[at])
	case !isLast && strings.TrimSpace(d.text[d.lineStart(from):from]) != "": // it follows a dash
		return d.splice(from, d.start(n.Content[at+1]), "")
	}
	return d.splice(d.lineStart(from), min(d.lineEnd(to)+1, len(d.text)), "")
}
