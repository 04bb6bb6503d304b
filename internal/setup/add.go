package setup

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"umpire/internal/yamledit"
)

// AddGame adds a game to the end of the list in the file at path, and leaves
// every other line as it is. The game is then the last of the config's.
func AddGame(path string, g Game) error {
	f, err := Open(path)
	if err != nil {
		return err
	}
	defer f.Discard()
	if err := f.addGame(g); err != nil {
		return err
	}
	return f.Save()
}

func (f *File) addGame(g Game) error {
	g = g.filled(func(id string) bool { return f.Was.Game(id) != nil })
	text, err := withGame(f.String(), g)
	if err == nil {
		f.Document, err = yamledit.Parse(text)
	}
	if err == nil && g.Venue != nil {
		var id string
		if id, err = f.SetAccount(*g.Venue); err == nil {
			err = f.PlayAt(len(f.Was.Games), id, *g.Venue)
		}
	}
	if err != nil {
		return err
	}
	return check(f.path, f.String())
}

// CopyGame adds a game like the one at an index, and returns its id. What belongs to one playing is left out.
func (f *File) CopyGame(index int, used []string) (id string, err error) {
	g := f.Was.Games[index]
	again := Game{Rules: g.Rules.Name, Title: g.Title + " (copy)", Used: used}.filled(func(id string) bool { return f.Was.Game(id) != nil })
	at := GamePath(len(f.Was.Games))
	return again.ID, errors.Join(
		f.Set(yamledit.Path{"games", yamledit.End}, f.Get(GamePath(index))),
		f.Set(at.To("id"), yamledit.Text(again.ID)), f.Set(at.To("title"), yamledit.Text(again.Title)),
		f.Set(at.To("start"), nil), f.Set(at.To("seed"), nil), f.Set(at.To("venue"), nil), f.Set(at.To("discord"), nil),
		f.Set(at.To("options", "assign"), nil),
	)
}

var (
	errNotAList = errors.New(`a game can be added only to a list whose games each start with "- " on a line of their own; add this one in an editor`)
	emptyList   = regexp.MustCompile(`:\s*(\[\s*\]|~|null)`)
)

// withGame edits the text itself, because encoding YAML anew moves comments and blank lines.
func withGame(text string, g Game) (string, error) {
	item, err := renderGame(g)
	if err != nil {
		return "", err
	}
	var document yaml.Node
	if yaml.Unmarshal([]byte(text), &document) != nil || len(document.Content) == 0 || document.Content[0].Style == yaml.FlowStyle {
		return "", errNotAList
	}
	lines, top := strings.Split(strings.TrimRight(text, "\n"), "\n"), document.Content[0].Content
	for i := 0; i < len(top); i += 2 {
		key, list, end := top[i], top[i+1], len(lines)
		if !strings.EqualFold(key.Value, "games") {
			continue
		}
		if i+2 < len(top) {
			end = top[i+2].Line - 1
		}
		// Comments at the margin belong to what follows.
		for end > key.Line && (strings.TrimSpace(lines[end-1]) == "" || strings.HasPrefix(lines[end-1], "#") || lines[end-1] == "...") {
			end--
		}
		switch {
		case len(list.Content) == 0:
			lines[key.Line-1] = emptyList.ReplaceAllString(lines[key.Line-1], ":")
			item = indented(item, key.Column+1)
		case list.Kind == yaml.SequenceNode && list.Style != yaml.FlowStyle:
			item = append([]string{""}, indented(item, list.Column-1)...)
		default:
			return "", errNotAList
		}
		return strings.Join(slices.Insert(lines, end, item...), "\n") + "\n", nil
	}
	return "", errNotAList
}

func indented(lines []string, spaces int) []string {
	for i := range lines {
		lines[i] = strings.Repeat(" ", spaces) + lines[i]
	}
	return lines
}
