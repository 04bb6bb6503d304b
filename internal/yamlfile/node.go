// Package yamlfile reads the YAML that hosts write. It is strict about meaning,
// forgiving about form, and collects every mistake with its file, line and fix
// instead of stopping at the first.
package yamlfile

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"
)

// Node is a place in a document, whether or not anything is written there.
// The nodes of one document share its list of problems, and are not for
// concurrent use.
//
// The zero Node is absent and belongs to no document, so it has nowhere to keep
// problems. Use [Empty] where they matter.
type Node struct {
	doc   *document
	value *yaml.Node // nil when absent
	near  *yaml.Node // value, or else the nearest ancestor that is written
	key   string     // what messages call it
	line  int
	path  string // see [Problem]
}

type document struct {
	name     string
	problems Problems
	// unread holds the values that were rejected. Whatever else is
	// said about one of them is an echo of the same mistake.
	unread map[*yaml.Node]bool
}

// Empty returns an absent node that collects problems under a file name.
func Empty(name string) Node {
	return Node{doc: &document{name: name, unread: map[*yaml.Node]bool{}}}
}

// Detached returns the same node with an empty list of problems of its own, so
// that it can be read again, even concurrently, without touching the original.
func (n Node) Detached() Node {
	if n.doc == nil {
		return Empty("")
	}
	n.doc, n.near = Empty(n.doc.name).doc, n.value
	return n
}

// Exists reports whether a value is written here. A key with nothing after it
// has none.
func (n Node) Exists() bool {
	return n.value != nil && !isNull(n.value)
}

// Line is the line of the node, or of its nearest written ancestor.
func (n Node) Line() int { return n.line }

// Text returns a single value as typed, and "" for anything else.
func (n Node) Text() string {
	if !n.IsScalar() {
		return ""
	}
	return n.value.Value
}

// IsScalar reports whether a single value is written here.
func (n Node) IsScalar() bool { return n.Exists() && n.value.Kind == yaml.ScalarNode }

// IsMapping reports whether keys and values are written here.
func (n Node) IsMapping() bool { return n.value != nil && n.value.Kind == yaml.MappingNode }

// With returns the same place as if it held a value, or a list of several.
func (n Node) With(values ...string) Node {
	n.value = &yaml.Node{Kind: yaml.SequenceNode}
	for _, value := range values {
		n.value.Content = append(n.value.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: value, Line: n.line})
	}
	if len(values) == 1 {
		n.value = n.value.Content[0]
	}
	return n
}

// Key returns the value under a key, whatever the key's letter case.
func (n Node) Key(name string) Node {
	folded := FoldKey(name)
	var alike entry
	for e := range entries(n.value) {
		if e.key.Value == name {
			return n.under(e)
		} else if alike.key == nil && FoldKey(e.key.Value) == folded {
			alike = e
		}
	}
	if alike.key != nil {
		return n.under(alike)
	}
	return Node{doc: n.doc, near: n.near, key: name, line: n.line, path: n.path + "." + folded}
}

// Index returns an item of a list. A lone value counts as a list of one.
func (n Node) Index(i int) Node {
	if all := n.items(); i >= 0 && i < len(all) {
		item := resolve(all[i])
		return Node{doc: n.doc, value: item, near: item, key: n.key, line: all[i].Line, path: n.path + "." + strconv.Itoa(i)}
	}
	return Node{doc: n.doc, near: n.near, key: n.key, line: n.line, path: n.path}
}

// Len is the number of items in a list.
func (n Node) Len() int { return len(n.items()) }

// Keys returns a mapping's keys as typed, in the order of the file.
func (n Node) Keys() []string {
	var keys []string
	for e := range entries(n.value) {
		keys = append(keys, e.key.Value)
	}
	return keys
}

// Entries yields a mapping's keys as typed, with their values. Of keys that
// fold makes equal it yields the first, and reports the others.
func (n Node) Entries(fold func(string) string) iter.Seq2[string, Node] {
	return func(yield func(string, Node) bool) {
		firstLine := map[string]int{}
		for e := range entries(n.value) {
			key := fold(e.key.Value)
			if line, repeated := firstLine[key]; !repeated {
				firstLine[key] = e.key.Line
				if !yield(e.key.Value, n.under(e)) {
					return
				}
			} else if !e.merged {
				n.under(e).Problemf("%q is already set on line %d; keep one of the two", Brief(e.key.Value), line)
			}
		}
	}
}

// Reject records, under its key, why a written value cannot be used.
func (n Node) Reject(format string, args ...any) {
	subject := n.key + ":"
	if n.key == "" {
		subject = "the file"
	}
	n.Problemf("%s %s", subject, fmt.Sprintf(format, args...))
	n.doc.unread[n.value] = true
}

// Problemf records a mistake at this node's line, unless the value has been rejected.
func (n Node) Problemf(format string, args ...any) {
	if n.doc != nil && !n.doc.unread[n.near] {
		n.doc.problems = append(n.doc.problems, Problem{n.doc.name, n.line, fmt.Sprintf(format, args...), n.path})
	}
}

// Include adds another file's [Problems], or any other error at this node's
// line. It ignores nil.
func (n Node) Include(err error) {
	var problems Problems
	switch {
	case err == nil || n.doc == nil:
	case errors.As(err, &problems):
		n.doc.problems = append(n.doc.problems, problems...)
	default:
		n.Problemf("%v", err)
	}
}

// Err returns all the problems of the document so far as [Problems], or nil.
func (n Node) Err() error {
	if n.doc == nil || len(n.doc.problems) == 0 {
		return nil
	}
	return n.doc.problems.sorted(n.doc.name)
}

func (n Node) items() []*yaml.Node {
	switch {
	case !n.Exists():
		return nil
	case n.value.Kind == yaml.SequenceNode:
		return n.value.Content
	}
	return []*yaml.Node{n.value}
}

func (n Node) under(e entry) Node {
	return Node{doc: n.doc, value: e.value, near: e.value, key: e.key.Value, line: e.key.Line, path: n.path + "." + FoldKey(e.key.Value)}
}

type entry struct {
	key, value *yaml.Node
	merged     bool // came through "<<", so an earlier entry may override it
}

// entries yields a mapping's own entries, then those merged into it.
func entries(mapping *yaml.Node) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		if mapping == nil || mapping.Kind != yaml.MappingNode {
			return
		}
		var merged []entry
		for i := 0; i+1 < len(mapping.Content); i += 2 {
			key, value := resolve(mapping.Content[i]), resolve(mapping.Content[i+1])
			if key.Tag == "!!merge" && value.Kind != yaml.ScalarNode {
				merged = append(merged, mergedFrom(value)...)
			} else if !yield(entry{key: key, value: value}) {
				return
			}
		}
		for _, e := range merged {
			if !yield(e) {
				return
			}
		}
	}
}

func mergedFrom(sources *yaml.Node) (merged []entry) {
	for _, source := range (Node{value: sources}).items() {
		for e := range entries(resolve(source)) {
			merged = append(merged, entry{e.key, e.value, true})
		}
	}
	return merged
}

func resolve(value *yaml.Node) *yaml.Node {
	if value.Kind == yaml.AliasNode {
		return value.Alias
	}
	return value
}

// isNull differs from YAML in leaving "Null" free to be somebody's name.
func isNull(value *yaml.Node) bool {
	return value.Tag == "!!null" && value.Value != "Null" && value.Value != "NULL"
}

// FoldKey returns the form in which two spellings of one key are equal.
func FoldKey(key string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == ' ' {
			return '_'
		}
		return unicode.ToLower(r)
	}, key)
}

// Print writes what is at the node in one form, whatever its layout, comments and order of keys.
func (n Node) Print(w io.Writer) {
	var value any
	if n.Exists() && n.value.Decode(&value) == nil {
		fmt.Fprintf(w, "%v", value)
	}
}
