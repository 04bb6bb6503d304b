package config

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"

	"umpire/engine"
	"umpire/internal/yamlfile"
)

const maxPlayers = 500

// Configure checks the game's options and head count for the players who have
// signed up, and returns the settings to open it with. It reads afresh any file
// that the options name, and is safe for concurrent use.
func (g Game) Configure(names []string) (engine.Settings, error) {
	draft := g.draft(names)
	settings, headCount := g.Rules.Configure(draft)
	if err := errors.Join(headCount, draft.Options.Err()); err != nil {
		return engine.Settings{}, err
	}
	return settings, nil
}

func (g Game) draft(names []string) engine.Draft {
	return engine.Draft{Players: names, Options: g.options.Detached(), ReadFile: func(name string) ([]byte, error) { return readFile(resolve(g.dir, name)) }}
}

// Roles returns those of the game's set-up, if its rules deal any.
func (g Game) Roles() []engine.Role {
	if g.Rules.Roles == nil {
		return nil
	}
	return g.Rules.Roles(g.draft(g.Names()))
}

// configure has the rules check a game's options. Those of a sign-up game are
// tried on a full table, with stand-ins in the empty seats.
func (r *reader) configure(node yamlfile.Node, g *Game) {
	names := g.Names()
	if g.Signup != nil {
		if seats := g.Signup.Seats; seats < 1 || seats > maxPlayers {
			return // the table has reported it
		} else if seats < len(names) {
			node.Key("signup").Key("seats").Problemf(`signup needs "seats:" from %d to %d, counting the players who are listed`, len(names), maxPlayers)
			return
		}
		for len(names) < g.Signup.Seats {
			names = append(names, fmt.Sprintf("(empty seat %d)", len(names)+1))
		}
	}
	written := sha256.New()
	node.Key("options").Print(written)
	settings, headCount := g.Rules.Configure(engine.Draft{Players: names, Options: node.Key("options"), ReadFile: func(name string) ([]byte, error) {
		data, err := r.readShared(name)
		written.Write(data)
		return data, err
	}})
	g.OptionsText = hex.EncodeToString(written.Sum(nil)[:12])
	switch {
	case g.Signup == nil && len(names) == 0:
		node.Key("players").Problemf(`this game has no players; list them under "players:", or let them join with "signup: {seats: 8}"`)
	case g.Signup == nil:
		node.Key("players").Include(headCount)
	case headCount != nil:
		node.Key("signup").Key("seats").Problemf("%v; change the number of seats", headCount)
	}
	if g.Blind && settings.NotBlind != "" {
		node.Key("blind").Problemf("blind: %s; remove this line", settings.NotBlind)
	}
	g.Confirm = g.Confirm || settings.Confirm && g.Place == nil
	if len(names) == len(g.Players) && headCount == nil {
		// Most games have the same, and a large config stays in memory.
		if last := len(r.Games) - 1; last >= 0 && bytes.Equal(r.Games[last].Settings.Data, settings.Data) {
			settings.Data = r.Games[last].Settings.Data
		}
		g.Settings = settings
	}
}

// readShared reads a map or a deck once, however many games name it.
func (r *reader) readShared(name string) ([]byte, error) {
	path := resolve(r.Dir, name)
	if data, ok := r.files[path]; ok {
		return data, nil
	}
	data, err := readFile(path)
	if err == nil {
		r.files[path], r.Files = data, append(r.Files, path)
	}
	return data, err
}
