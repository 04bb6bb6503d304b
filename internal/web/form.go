package web

import (
	"cmp"
	"net/url"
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
}

func newField(name string, s settings.Setting, sent url.Values) field {
	return field{Setting: s, Name: name, Value: tidy(sent.Get(name))}
}

// fieldsOf returns a field for each of a table's simple settings, named by prefix and key.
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
	if f.Kind == settings.Moment {
		return strings.Replace(f.Value, "T", " ", 1)
	}
	return f.Value
}

func (f field) items() []string {
	separators := ""
	if f.Shape == settings.List {
		if separators = ",;"; f.Kind == settings.Address {
			separators += " "
		}
	}
	var items []string
	for item := range strings.FieldsFuncSeq(f.text(), func(c rune) bool { return strings.ContainsRune(separators, c) }) {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// Problem says what is wrong with the value by itself, or is "".
func (f field) Problem() string {
	if items := f.items(); len(items) > 0 {
		if err := f.Check(items...); err != nil {
			return strings.TrimPrefix(err.Error(), f.Key+": ")
		}
	}
	return ""
}

// Caption is the label's text.
func (f field) Caption() string {
	words := strings.ReplaceAll(f.Key, "_", " ")
	return cmp.Or(f.Label, strings.ToUpper(words[:1])+words[1:])
}

// Hint is the line under the control.
func (f field) Hint() string { return settings.Plain(f.Help) }

// Placeholder says what holds if the control is left empty, or else gives an example.
func (f field) Placeholder() string {
	usual := cmp.Or(f.title(f.Default), settings.Plain(f.Unset))
	switch {
	case f.Example != "":
		return "Such as " + f.Example
	case f.Required && f.Choices != nil:
		return "Choose…"
	case f.Required || usual == "":
		return ""
	}
	return "Default: " + usual
}

// IsCheckbox is false for a Bool that may be on by default: an empty box sends nothing.
func (f field) IsCheckbox() bool { return f.Kind == settings.Bool && f.Default == "false" }

// An option is one line of a select.
type option struct{ Value, Title string }

// Options returns the lines of a select, or none for another control.
func (f field) Options() []option {
	choices := f.Choices
	if f.Kind == settings.Bool {
		choices = []string{"true", "false"}
	}
	var options []option
	for _, choice := range choices {
		options = append(options, option{choice, f.title(choice)})
	}
	return options
}

func (f field) title(choice string) string { return cmp.Or(f.Titles[choice], choice) }

var inputTypes = map[settings.Kind]string{
	settings.Number: "number", settings.Clock: "time", settings.Moment: "datetime-local", settings.Address: "email", settings.Secret: "password",
}

// Type is that of an input.
func (f field) Type() string { return cmp.Or(inputTypes[f.Kind], "text") }

// IsList reports whether the control takes several values, with commas between.
func (f field) IsList() bool { return f.Shape == settings.List }
