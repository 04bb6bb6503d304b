package web

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"umpire/internal/settings"
	"umpire/internal/setup"
	"umpire/internal/yamledit"
	"umpire/internal/yamlfile"
)

// A section is a group of games.yaml as part of a form. Each control is sent with
// the value that it was shown with, so only what the host has changed is written.
type section struct {
	settings.Setting
	// Name begins those of its controls.
	Name, Title string
	Fields      []*field
	Sections    []*section
	Wrong       string
	// Removable is set if it is in the file and need not be, and Remove if the host wants it out.
	Removable, Remove bool

	path yamledit.Path
}

// emptyList is typed for a list with nothing in it, where leaving the field empty gives the default.
const emptyList = "none"

// A sectionReader makes sections of a file, and of what a form has sent.
type sectionReader struct {
	file *setup.File
	sent url.Values
	// shown has the values that are not shown as they are written, by name.
	shown map[string]string
}

func (r sectionReader) read(s settings.Setting, name string, path yamledit.Path) *section {
	node := r.file.Get(path)
	sec := &section{Setting: s, Name: name, Title: captionOf(s), path: path, Remove: r.sent.Has("remove." + name)}
	if s.Shape == settings.List {
		r.readRows(sec, node)
		return sec
	}
	sec.Removable = node != nil && s.ChosenBy == "" && !s.Short && !s.Required
	for i, child := range s.Fields {
		childName, at := strings.TrimPrefix(name+"."+child.Key, "."), path.To(child.Key)
		switch child.Fixed = child.Fixed || s.Fixed; {
		case child.Kind == settings.Group:
			sec.Sections = append(sec.Sections, r.read(child, childName, at))
		case s.Short && i == 0 && node != nil && node.Kind == yaml.ScalarNode:
			sec.Fields = append(sec.Fields, r.field(child, childName, node))
		case child.Kind == settings.Secret && sec.hasSecret(r.file, child.Key):
			child.Help = "One is saved, in a file of its own. Leave this empty to keep it."
			fallthrough
		case child.Kind == settings.Secret || child.Refusal == "" && !holdsSecret(s.Fields, child.Key):
			sec.Fields = append(sec.Fields, r.field(child, childName, r.file.Get(at)))
		}
	}
	return sec
}

// holdsSecret reports whether a key says where a secret is kept. A form takes the secret itself.
func holdsSecret(table settings.Table, key string) bool {
	return slices.ContainsFunc(table, func(s settings.Setting) bool {
		return s.Kind == settings.Secret && (key == s.Key+"_file" || key == s.Key+"_env")
	})
}

func (s *section) hasSecret(f *setup.File, key string) bool {
	return f.Get(s.path.To(key+"_file")) != nil || f.Get(s.path.To(key+"_env")) != nil
}

// readRows gives a list a section for each item, and one for a new item.
func (r sectionReader) readRows(list *section, node *yaml.Node) {
	item, count := list.Setting, 0
	item.Shape, item.Help = settings.One, ""
	for ; node != nil && node.Kind == yaml.SequenceNode && count < len(node.Content); count++ {
		row := r.read(item, list.Name+"."+strconv.Itoa(count), list.path.To(strconv.Itoa(count)))
		row.Title, row.Removable = fmt.Sprintf("%d. %s", count+1, row.Fields[0].Was), true
		list.Sections = append(list.Sections, row)
	}
	blank := r.read(item, list.Name+".new", list.path.To(strconv.Itoa(count)))
	blank.Title = "Add one"
	list.Sections = append(list.Sections, blank)
}

func (r sectionReader) field(s settings.Setting, name string, node *yaml.Node) *field {
	f := &field{Setting: s, Name: name, Saved: true, Was: cmp.Or(r.shown[name], textOf(s, node))}
	f.Value = f.Was
	if typed, was := newField(name, s, r.sent), newField("was."+name, s, r.sent); r.sent.Has(was.Name) && !slices.Equal(typed.items(), was.items()) {
		f.Value = typed.Value
	}
	return f
}

// textOf returns a value of the file as its control shows it.
func textOf(s settings.Setting, node *yaml.Node) string {
	var parts []string
	switch {
	case node == nil, node.Kind == yaml.ScalarNode && (node.Tag == "!!null" && node.Value != "Null" || node.Value == "false" && s.Default == "false"):
		return ""
	case node.Kind == yaml.MappingNode:
		for pair := range slices.Chunk(node.Content, 2) {
			parts = append(parts, pair[0].Value+": "+strings.ReplaceAll(textOf(settings.Setting{}, pair[1]), "\n", `\n`))
		}
		return strings.Join(parts, "\n")
	case node.Kind == yaml.SequenceNode && len(node.Content) == 0 && s.Default != "":
		return emptyList
	case node.Kind == yaml.SequenceNode:
		for _, item := range node.Content {
			parts = append(parts, item.Value)
		}
		return strings.Join(parts, ", ")
	}
	return strings.TrimSpace(node.Value)
}

func (f field) isChanged() bool { return f.Value != f.Was }

// node returns the value for the file, or nil if there is none.
func (f field) node() (*yaml.Node, error) {
	items := f.items()
	switch {
	case len(items) == 0:
		return nil, nil
	case f.IsList() && f.Default != "" && strings.EqualFold(f.Value, emptyList):
		return yamledit.List(), nil
	case !f.IsByName():
		return setup.Node(settings.Value{Setting: f.Setting, Items: items}), nil
	}
	byName := yamledit.Map()
	for _, line := range items {
		name, text, found := strings.Cut(line, ":")
		value := settings.Value{Setting: f.Setting, Items: []string{strings.ReplaceAll(strings.TrimSpace(text), `\n`, "\n")}}
		if !found {
			return nil, fmt.Errorf("the line %q has no colon after its name", yamlfile.Brief(line))
		} else if f.Shape == settings.ListByName {
			value.Items = splitAt(text, ",")
		}
		byName.Content = append(byName.Content, yamledit.Text(strings.TrimSpace(name)), setup.Node(value))
	}
	return byName, nil
}

// IsChanged reports whether the host has changed anything in the section.
func (s *section) IsChanged() bool {
	return s.Remove || slices.ContainsFunc(s.Fields, (*field).isChanged) || slices.ContainsFunc(s.Sections, (*section).IsChanged)
}

// IsWrong reports whether anything in the section is.
func (s *section) IsWrong() bool {
	return s.Wrong != "" || slices.ContainsFunc(s.Fields, func(f *field) bool { return f.Wrong != "" }) || slices.ContainsFunc(s.Sections, (*section).IsWrong)
}

// Hint is the line under the section's title.
func (s *section) Hint() string { return settings.Plain(s.Help) }

func (s *section) find(key string) *section {
	return s.Sections[slices.IndexFunc(s.Sections, func(sub *section) bool { return sub.Key == key })]
}

// take removes the settings that pass a test, and returns the captions of those that the host had changed.
func (s *section) take(test func(settings.Setting) bool) (changed []string) {
	s.Fields = slices.DeleteFunc(s.Fields, func(f *field) bool {
		if test(f.Setting) && f.isChanged() {
			changed = append(changed, f.Caption())
		}
		return test(f.Setting)
	})
	s.Sections = slices.DeleteFunc(s.Sections, func(sub *section) bool {
		if test(sub.Setting) && sub.IsChanged() {
			changed = append(changed, sub.Title)
		}
		return test(sub.Setting)
	})
	return changed
}

// write makes the host's changes in the file, but for removals.
func (s *section) write(file *setup.File) error {
	if s.Remove || !s.IsChanged() {
		return nil
	}
	if err := s.makeRoom(file); err != nil {
		return err
	}
	var mistakes setup.Mistakes
	for _, f := range s.Fields {
		if err := s.writeField(file, f); err != nil {
			mistakes = append(mistakes, yamlfile.Problem{Path: s.path.To(f.Key).String(), Message: err.Error()})
		}
	}
	if mistakes != nil {
		return mistakes
	}
	for _, sub := range s.Sections {
		if err := sub.write(file); err != nil {
			return err
		}
	}
	// A group that has been emptied is left out.
	if node := file.Get(s.path); s.Removable && node != nil && len(node.Content) == 0 {
		s.Remove = true
	}
	return nil
}

// makeRoom adds a list's new item, and writes out a group that is given by its first value alone.
func (s *section) makeRoom(file *setup.File) error {
	switch node := file.Get(s.path); {
	case strings.HasSuffix(s.Name, ".new"):
		return file.Set(s.path[:len(s.path)-1].To(yamledit.End), yamledit.Map(yamledit.Text(s.Fields[0].Key), yamledit.Text(s.Fields[0].Value)))
	case s.Short && s.Shape == settings.One && node != nil && node.Kind == yaml.ScalarNode:
		return file.Set(s.path, yamledit.Map(yamledit.Text(s.Fields[0].Key), node))
	}
	return nil
}

func (s *section) writeField(file *setup.File, f *field) error {
	moved := slices.ContainsFunc(s.Fields, func(other *field) bool {
		return (other.Key == "host" || strings.HasSuffix(other.Key, "url")) && other.isChanged()
	})
	switch {
	case f.Kind == settings.Secret && f.Value != "":
		return file.SetSecret(s.path, f.Key, f.Value)
	case f.Kind == settings.Secret && moved && s.hasSecret(file, f.Key):
		return errors.New("type this again, since it would now be sent to another server")
	case !f.isChanged():
		return nil
	}
	node, err := f.node()
	if err != nil {
		return err
	}
	return file.Set(s.path.To(f.Key), node)
}

// remove takes out what the host wants out, from the end, so that the indexes hold.
func (s *section) remove(file *setup.File) error {
	if s.Remove && s.Removable {
		return file.Set(s.path, nil)
	}
	for _, sub := range slices.Backward(s.Sections) {
		if err := sub.remove(file); err != nil {
			return err
		}
	}
	return nil
}

// blame puts a mistake beside the field that its path leads to, or else in the innermost section.
func (s *section) blame(path, message string) bool { return s.blameAt(s.path.String(), path, message) }

// blameAt is for a section that has come to be at a path, which the removal of an earlier row changes.
func (s *section) blameAt(own, path, message string) bool {
	if own != "" && !isUnder(path, own) {
		return false
	}
	child := func(key string) string { return strings.TrimPrefix(own+"."+yamlfile.FoldKey(key), ".") }
	for _, f := range s.Fields {
		if isUnder(path, child(f.Key)) {
			addSentence(&f.Wrong, message)
			return true
		}
	}
	for i, sub := range slices.DeleteFunc(slices.Clone(s.Sections), func(sub *section) bool { return sub.Remove }) {
		key := sub.Key
		if s.Shape == settings.List {
			key = strconv.Itoa(i)
		}
		if sub.blameAt(child(key), path, message) {
			return true
		}
	}
	if s.Name != "" {
		addSentence(&s.Wrong, message)
	}
	return s.Name != ""
}
