package settings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"umpire/internal/spelling"
	"umpire/internal/yamlfile"
)

// Read gives each setting its default, and then what the section says.
// Mistakes are recorded on the section's document.
func (t Table) Read(section yamlfile.Node) {
	t.setDefaults(section)
	t.Overlay(section)
}

// ReadShort is Read for a group that is [Setting.Short].
func (t Table) ReadShort(section yamlfile.Node) {
	if section.IsMapping() || isBlank(section) {
		t.Read(section)
		return
	}
	t.setDefaults(section)
	t[0].Read(section)
}

func (t Table) setDefaults(section yamlfile.Node) {
	for i := range t {
		if s := &t[i]; s.Default != "" && s.Into != nil {
			section.With(s.defaults()...).Decode(s.Into)
		}
	}
}

// Overlay is Read for values that already hold their defaults.
func (t Table) Overlay(section yamlfile.Node) {
	given := make([]bool, len(t))
	if section.Exists() && !section.IsMapping() {
		section.Reject(`wants "key: value" lines (%s), not %s`, strings.Join(t.keys(), ", "), section.Describe())
	}
	for key, at := range section.Entries(yamlfile.FoldKey) {
		switch i := t.index(yamlfile.FoldKey(key)); {
		case i < 0:
			// A misspelt key is one mistake, not also a missing one.
			if meant := t.index(t.reportUnknown(at, key)); meant >= 0 {
				given[meant] = true
			}
		case t[i].Refusal != "":
			at.Problemf("%s", t[i].Refusal)
		default:
			given[i] = t[i].Shape == List || !isBlank(at)
			t[i].Read(at)
		}
	}
	for i := range t {
		if s := &t[i]; s.Required && !given[i] {
			section.Key(s.Key).Problemf("%q is missing; %s", s.Key, s.howToSet())
		}
	}
}

func (t Table) keys() []string {
	var keys []string
	for _, s := range t.writable() {
		keys = append(keys, s.Key)
	}
	return keys
}

// reportUnknown returns the key that may have been meant, or "".
func (t Table) reportUnknown(at yamlfile.Node, key string) string {
	if before, _, ok := strings.Cut(key, ":"); ok {
		at.Problemf("put a space after %q", yamlfile.Brief(before)+":")
		return before
	}
	if near := spelling.Nearest(key, t.keys()); len(near) > 0 {
		at.Problemf("unknown key %q; did you mean %q?", key, near[0])
		return near[0]
	}
	at.Problemf("unknown key %q; the keys here are %s", yamlfile.Brief(key), cmp.Or(spelling.List(t.keys(), "and"), "none"))
	return ""
}

func (s Setting) howToSet() string {
	if s.Choices != nil {
		return "set it to " + spelling.List(s.Choices, "or")
	}
	return fmt.Sprintf("add it, like %s: %s", s.Key, s.Example)
}

func isBlank(at yamlfile.Node) bool {
	return !at.Exists() || at.IsScalar() && strings.TrimSpace(at.Text()) == ""
}

// Read checks the value at a node, and stores it.
func (s Setting) Read(at yamlfile.Node) {
	if !at.Exists() || s.Kind == Group || isBlank(at) && (s.Default != "" || s.Choices != nil) {
		return
	}
	values := s.valuesAt(at)
	for _, value := range values {
		s.checkRange(value)
	}
	if s.Choices != nil {
		chosen := make([]string, len(values))
		for i, value := range values {
			chosen[i] = s.choose(value)
		}
		if s.Shape == One && chosen[0] == "" {
			return
		}
		at = at.With(chosen...)
	}
	if s.Into != nil {
		at.Decode(s.Into)
	}
}

// Check says what is wrong with a value that was typed in a form, if anything.
func (s Setting) Check(items ...string) error {
	at := yamlfile.Empty("").Key(s.Key).With(items...)
	s.Read(at)
	return at.Err()
}

// valuesAt returns the single values of a setting of any shape.
func (s Setting) valuesAt(at yamlfile.Node) []yamlfile.Node {
	values := []yamlfile.Node{at}
	if s.Shape == ByName || s.Shape == ListByName {
		values = nil
		for _, value := range at.Entries(strings.TrimSpace) {
			values = append(values, value)
		}
	}
	if s.Shape == One || s.Shape == ByName {
		return values
	}
	var items []yamlfile.Node
	for _, list := range values {
		for i := range list.Len() {
			items = append(items, list.Index(i))
		}
	}
	return items
}

func (s Setting) checkRange(at yamlfile.Node) {
	switch s.Kind {
	case Bool:
		at.Decode(new(bool))
	case Duration:
		length := s.Shortest
		if at.Decode(&length); length < s.Shortest {
			at.Reject("%s is too short; give a length such as %s", at.Describe(), cmp.Or(s.Default, "24h"))
		}
	case Number:
		number := s.Min
		if at.Decode(&number); number < s.Min || s.Max != 0 && number > s.Max {
			at.Reject("%s is not allowed here; give a number %s", at.Describe(), s.span())
		}
	}
}

func (s Setting) span() string {
	if s.Max == 0 {
		return fmt.Sprintf("from %d up", s.Min)
	}
	return fmt.Sprintf("from %d to %d", s.Min, s.Max)
}

// Positive is the Shortest of a length that may be anything but nothing.
const Positive = time.Millisecond

var separators = strings.NewReplacer("-", "", "_", "", " ", "")

// choose returns the choice that a value names, or "" after reporting that there is none.
func (s Setting) choose(at yamlfile.Node) string {
	var typed string
	if at.Decode(&typed); s.OrFile != "" && strings.HasSuffix(strings.ToLower(strings.TrimSpace(typed)), s.OrFile) {
		return strings.TrimSpace(typed)
	}
	word := separators.Replace(spelling.Fold(typed))
	if i := slices.IndexFunc(s.Choices, func(choice string) bool { return separators.Replace(spelling.Fold(choice)) == word }); i >= 0 {
		return s.Choices[i]
	}
	if choice, ok := s.Aliases[word]; ok {
		return choice
	}
	if near := spelling.Nearest(typed, s.Choices); len(near) > 0 {
		at.Reject("%q is unknown; did you mean %q?", typed, near[0])
	} else {
		at.Reject("%q is unknown; use %s", yamlfile.Brief(typed), spelling.List(s.orFile(s.Choices, "a "+s.OrFile+" file"), "or"))
	}
	return ""
}

// orFile adds the words for a file to those for the choices, if the setting takes one.
func (s Setting) orFile(choices []string, file string) []string {
	if s.OrFile == "" {
		return choices
	}
	return append(slices.Clone(choices), file)
}
