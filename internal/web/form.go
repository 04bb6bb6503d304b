package web

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"umpire/internal/settings"
)

// A field is a setting as one control of a form. The template "field" shows it.
type field struct {
	settings.Setting
	// Name is the control's, and Value is what was typed in it.
	Name, Value string
	// Titles are shown for choices in place of their names.
	Titles map[string]string
	// Wrong is what was found wrong with it beside the other settings.
	Wrong string
	// Saved is set on a form that changes games.yaml, and Was is then the value there.
	Saved bool
	Was   string
}

func newField(name string, s settings.Setting, sent url.Values) field {
	return field{Setting: s, Name: name, Value: tidy(sent.Get(name))}
}

// fieldsOf returns a field for each of a table's settings that one control can hold, named by prefix and key.
func fieldsOf(prefix string, table settings.Table, sent url.Values) []field {
	var fields []field
	for _, s := range table.Simple() {
		fields = append(fields, newField(prefix+s.Key, s, sent))
	}
	return fields
}

// valuesOf returns what was typed in the fields. An empty one is left out, so that its default holds.
func valuesOf(fields []field) []settings.Value {
	var values []settings.Value
	for _, f := range fields {
		if items := f.items(); len(items) > 0 {
			values = append(values, settings.Value{Setting: f.Setting, Items: items})
		}
	}
	return values
}

// text returns the value as games.yaml would have it.
func (f field) text() string {
	if f.Kind == settings.Moment && f.Type() != "text" {
		return strings.Replace(f.Value, "T", " ", 1)
	}
	return f.Value
}

func (f field) items() []string {
	separators := ""
	if f.IsByName() {
		separators = "\n"
	} else if f.Shape == settings.List {
		if separators = ",;"; f.Type() == "email" {
			separators += " "
		}
	}
	return splitAt(f.text(), separators)
}

func splitAt(text, separators string) (items []string) {
	for item := range strings.FieldsFuncSeq(text, func(c rune) bool { return strings.ContainsRune(separators, c) }) {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// Problem says what is wrong with the value, or is "".
func (f field) Problem() string {
	if items := f.items(); f.Wrong == "" && len(items) > 0 && !f.Saved {
		if err := f.Check(items...); err != nil {
			return forForm(err.Error())
		}
	}
	return f.Wrong
}

// Caption is the label's text.
func (f field) Caption() string { return captionOf(f.Setting) }

func captionOf(s settings.Setting) string {
	words := strings.ReplaceAll(s.Key, "_", " ")
	return cmp.Or(s.Label, strings.ToUpper(words[:1])+words[1:])
}

// inFileForm matches the part of a setting's help that shows how to write it in the file.
var inFileForm = regexp.MustCompile(", as in `\\{.*\\}`")

// Hint is the line under the control.
func (f field) Hint() string {
	hint := settings.Plain(strings.ReplaceAll(inFileForm.ReplaceAllString(f.Help, ""), "`[]`", "“"+emptyList+"”"))
	switch {
	case f.Shape == settings.ListByName:
		return hint + " One to a line: a name, a colon, and its list with commas between."
	case f.IsByName():
		return hint + " One to a line: a name, a colon, and its value."
	case f.IsList():
		return hint + " Put commas between them."
	case f.Type() == "time" && f.Default != "":
		return hint + " " + f.Placeholder()
	}
	return hint
}

// Placeholder says what holds if the control is left empty, or else gives an example.
func (f field) Placeholder() string {
	usual := cmp.Or(f.title(f.Default), settings.Plain(f.Unset))
	switch {
	case f.Example != "":
		return "Such as " + f.Example
	case f.Required && f.Choices != nil:
		return "Choose…"
	case strings.HasPrefix(usual, "see "):
		return "As suits the players"
	case f.Required || usual == "":
		return ""
	}
	return "Default: " + usual
}

// IsCheckbox is false for a Bool that may be on by default: an empty box sends nothing.
func (f field) IsCheckbox() bool {
	return f.Kind == settings.Bool && f.Default == "false" && (f.Value == "" || f.Value == "true")
}

// An option is one line of a select.
type option struct{ Value, Title string }

// Options returns the lines of a select, or none for another control. A value that was written by hand is among them.
func (f field) Options() []option {
	choices := f.Choices
	if f.Kind == settings.Bool {
		choices = []string{"true", "false"}
	}
	if choices == nil || f.Shape != settings.One {
		return nil
	} else if f.Value != "" && !slices.Contains(choices, f.Value) {
		choices = append(slices.Clone(choices), f.Value)
	}
	var options []option
	for _, choice := range choices {
		options = append(options, option{choice, f.title(choice)})
	}
	return options
}

func (f field) title(choice string) string {
	if f.Kind == settings.Bool {
		return cmp.Or(map[string]string{"true": "yes", "false": "no"}[choice], choice)
	}
	return cmp.Or(f.Titles[choice], choice)
}

// An inputType is a type of control, and the values that a browser would neither empty nor refuse in it.
type inputType struct {
	name  string
	holds *regexp.Regexp
}

var inputs = map[settings.Kind]inputType{
	settings.Number:  {"number", regexp.MustCompile(`^-?\d+$`)},
	settings.Clock:   {"time", regexp.MustCompile(`^\d\d:\d\d$`)},
	settings.Moment:  {"datetime-local", regexp.MustCompile(`^\d{4}-\d\d-\d\dT\d\d:\d\d$`)},
	settings.Address: {"email", regexp.MustCompile(`^(?:[\w.+-]+@[\w.-]+[,; ]*)+$`)},
	settings.Secret:  {"password", regexp.MustCompile(``)},
}

// Type is that of an input.
func (f field) Type() string {
	if special, ok := inputs[f.Kind]; ok && (f.Value == "" || special.holds.MatchString(f.Value)) {
		return special.name
	}
	return "text"
}

// IsList reports whether the control takes several values, with commas between.
func (f field) IsList() bool { return f.Shape == settings.List }

// IsByName reports whether the control takes a line for each of several names.
func (f field) IsByName() bool { return f.Shape == settings.ByName || f.Shape == settings.ListByName }

// HasLines reports whether the control is a text area.
func (f field) HasLines() bool {
	return f.Kind == settings.Lines || f.IsByName() || strings.Contains(f.Value, "\n")
}

// Shown is the value that the page holds. A secret is never sent back.
func (f field) Shown() string {
	if f.Kind == settings.Secret && f.Saved {
		return ""
	}
	return f.Value
}

// IsNeeded reports whether a browser is to insist on a value. Any part of the file may be left out whole.
func (f field) IsNeeded() bool { return f.Required && !f.Saved }
