package setup

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/robustio"
	"gopkg.in/yaml.v3"

	"umpire/internal/config"
	"umpire/internal/games"
	"umpire/internal/plaintext"
)

// AddGame adds a game to the end of the list in the file at path, and leaves
// every other line as it is. The game is then the last of the config's.
func AddGame(path string, g Game) error {
	data, err := robustio.ReadFile(path)
	if err != nil {
		return err
	}
	cfg, err := config.Parse(path, data, games.All())
	if err != nil {
		return fmt.Errorf("mend these before adding a game:\n%w", err)
	}
	text, err := withGame(plaintext.Decode(data), g.filled(func(id string) bool { return cfg.Game(id) != nil }))
	if err != nil {
		return err
	}
	if err := check(path, text); err != nil {
		return err
	}
	if bytes.Contains(data, []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return replace(path, text)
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

// replace swaps the file in whole, so that a running daemon never reads half of it.
func replace(path, text string) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".games-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(fill(draft, text), os.Chmod(draft.Name(), info.Mode())); err != nil {
		return err
	}
	return robustio.Rename(draft.Name(), path)
}
