// Package settings describes what a host can set. One [Table] reads a section of
// a file, and gives its JSON Schema, its reference table and its form fields, so
// that each key, default, choice and line of help is written once.
package settings

import (
	"regexp"
	"slices"
	"strings"
	"time"
)

// A Table is the settings of one section, in the order of the manual.
type Table []Setting

// A Setting is one key.
type Setting struct {
	Key string
	// Into points to where the value goes; see [yamlfile.Node.Decode]. With nil
	// the value is only checked. A group is read by its owner, with its Fields.
	Into  any
	Kind  Kind
	Shape Shape
	// Label names it on a form. It defaults to the key, as words.
	Label string
	// Help is a line of Markdown.
	Help string

	// Default is the value as a host would write it, with ", " between a list's items.
	Default string
	// Unset says in Markdown what holds with no value, where there is no fixed default.
	Unset    string
	Required bool
	Example  string
	// Fixed means that a game keeps the value that it started with.
	Fixed bool
	// Refusal, if set, is the answer to anyone who writes the key in a file.
	Refusal string

	// Choices, if any, are the only values. Aliases map other spellings to them.
	Choices []string
	Aliases map[string]string
	// OrFile, if set, lets the value also be the name of a file that ends so.
	OrFile string
	// Min and Max bound a Number. A Max of 0 is no bound.
	Min, Max int
	// Shortest bounds a Duration.
	Shortest time.Duration

	// Fields are a group's keys.
	Fields Table
	// Short means that a lone value stands for a group's first field.
	Short bool
	// ChosenBy names the key beside a group whose value picks its fields from Variants.
	ChosenBy string
	Variants map[string]Table
}

// A Kind is a type of value. A form has a control for each.
type Kind string

// The kinds. From Clock on they are read as text, and their owner checks them.
const (
	Text     Kind = ""
	Number   Kind = "number"
	Bool     Kind = "bool"
	Duration Kind = "duration"
	Group    Kind = "group"
	Clock    Kind = "clock"  // a time of day
	Moment   Kind = "moment" // a date and time
	Zone     Kind = "zone"
	Address  Kind = "address"
	Secret   Kind = "secret"
	Lines    Kind = "lines" // text that may have several
)

// A Shape is how many values a setting has.
type Shape int

// The shapes.
const (
	One        Shape = iota
	List             // [a, b]
	ByName           // {Alice: a}
	ListByName       // {Alice: [a, b]}
)

// A Value is what a form gave a setting: one item, or for a list any number.
type Value struct {
	Setting Setting
	Items   []string
}

// Names turns values of a named string type into Choices.
func Names[T ~string](values ...T) []string {
	names := make([]string, len(values))
	for i, value := range values {
		names[i] = string(value)
	}
	return names
}

// Find returns the setting at a path such as "mail.imap.host". The path is the
// program's own, so a wrong one panics.
func (t Table) Find(path string) Setting {
	key, rest, nested := strings.Cut(path, ".")
	i := t.index(key)
	if i < 0 {
		panic("there is no setting " + path)
	}
	if nested {
		return t[i].Fields.Find(rest)
	}
	return t[i]
}

func (t Table) index(key string) int {
	for i := range t {
		if t[i].Key == key {
			return i
		}
	}
	return -1
}

// Simple returns the settings that one control of a form can hold.
func (t Table) Simple() Table {
	return slices.DeleteFunc(t.writable(), func(s Setting) bool { return s.Kind == Group || s.Shape > List })
}

// writable returns the settings that a file may hold.
func (t Table) writable() Table {
	return slices.DeleteFunc(slices.Clone(t), func(s Setting) bool { return s.Refusal != "" })
}

func (s Setting) defaults() []string {
	if s.Shape == List {
		return strings.Split(s.Default, ", ")
	}
	return []string{s.Default}
}

var link = regexp.MustCompile(`\[([^\]]*)\]\([^)]*\)`)

// Plain returns a setting's Help or Unset without its links and code marks.
func Plain(markdown string) string {
	return strings.ReplaceAll(link.ReplaceAllString(markdown, "$1"), "`", "")
}
