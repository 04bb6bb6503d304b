package settings

import (
	"cmp"
	"fmt"
	"strings"

	"umpire/internal/spelling"
)

// Reference returns the table in Markdown, for the manual.
func (t Table) Reference() string {
	var page strings.Builder
	page.WriteString("| Key | Values | Default | Meaning |\n|---|---|---|---|\n")
	for _, s := range t.writable() {
		fmt.Fprintf(&page, "| `%s` | %s | %s | %s |\n", s.Key, s.valuesInWords(), s.defaultInWords(), s.Help)
	}
	return page.String()
}

var kindWords = map[Kind]string{
	Text: "text", Lines: "text", Bool: "`true` or `false`", Duration: "a length of time", Group: "a section", Clock: "a time of day",
	Moment: "a date and time", Zone: "a time zone", Address: "a mail address",
}

func (s Setting) valuesInWords() string {
	words := kindWords[s.Kind]
	if s.Choices != nil {
		var codes []string
		for _, choice := range s.Choices {
			codes = append(codes, "`"+choice+"`")
		}
		words = spelling.List(s.orFile(codes, "a `"+s.OrFile+"` file"), "or")
	} else if s.Kind == Number {
		words = s.span()
	}
	switch s.Shape {
	case List:
		return "a list"
	case ByName:
		return "for each name, " + words
	case ListByName:
		return "for each name, a list"
	}
	return words
}

func (s Setting) defaultInWords() string {
	switch {
	case s.Required:
		return "required"
	case s.Default == "":
		return cmp.Or(s.Unset, "none")
	case s.Shape == List:
		return "`[" + s.Default + "]`"
	}
	return "`" + s.Default + "`"
}
