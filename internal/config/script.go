package config

import (
	"errors"
	"fmt"
	"io/fs"

	"umpire/engine"
	"umpire/engine/script"
)

// readScript gives a game the rules in its script. A mistake there is the game's
// own: one that has started has its copy, and the others must go on.
func (r *reader) readScript(name string, g *Game) {
	path := resolve(r.Dir, name)
	data, err := r.readShared(name)
	if err != nil {
		r.Files = append(r.Files, path) // so that its coming is noticed
	}
	known, seen := r.scripts[name]
	if !seen {
		known.rules, known.err = rulesIn(name, data, err)
		r.scripts[name] = known
	}
	if g.Rules, g.ScriptErr = known.rules, known.err; known.err != nil {
		g.Rules = script.Broken(name, known.err)
	}
}

type readScript struct {
	rules engine.Rules
	err   error
}

func rulesIn(name string, data []byte, err error) (engine.Rules, error) {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return engine.Rules{}, fmt.Errorf("%s: there is no such file; a script is looked for beside games.yaml", name)
	case err != nil:
		return engine.Rules{}, err
	}
	return script.FromFile(name, data)
}

// ReadScript returns the script of the game's rules as it is now, or nil if they have none.
func (g Game) ReadScript() (*engine.Script, error) {
	if !script.IsFile(g.Rules.Name) {
		return g.Rules.Script, nil
	}
	data, err := readFile(resolve(g.dir, g.Rules.Name))
	rules, err := rulesIn(g.Rules.Name, data, err)
	return rules.Script, err
}

// ScriptErrs returns the mistakes in the games' scripts, or nil.
func (c *Config) ScriptErrs() error {
	var errs []error
	said := map[string]bool{}
	for _, g := range c.Games {
		if g.ScriptErr != nil && !said[g.Rules.Name] {
			errs, said[g.Rules.Name] = append(errs, g.ScriptErr), true
		}
	}
	return errors.Join(errs...)
}
