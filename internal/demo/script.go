package demo

import (
	"os"
	"path/filepath"
	"strconv"

	"umpire/engine"
	"umpire/engine/script"
)

// rulesLines returns the lines of a demo's config that name and title its game.
// A host's script is copied into the folder.
func rulesLines(rules engine.Rules, folder string) (string, error) {
	name, err := rules.Name, error(nil)
	if script.IsFile(name) {
		name = filepath.Base(name)
		err = os.WriteFile(filepath.Join(folder, name), []byte(rules.Script.Source), 0o600)
		name = strconv.Quote(name)
	}
	return "    rules: " + name + "\n    title: " + strconv.Quote(rules.Title+" demo") + "\n", err
}
