package mafia

import (
	"cmp"
	"embed"
	"path"
	"slices"
	"strings"
	"sync"

	"umpire/engine"
	"umpire/internal/settings"
	"umpire/internal/spelling"
	"umpire/internal/yamlfile"
)

//go:embed setups/*.yaml
var shipped embed.FS

// shippedSetups are read once, however many games use them, and never changed.
// Tests read each, so no step can fail.
var shippedSetups = sync.OnceValue(func() map[string]*setupFile {
	setups := map[string]*setupFile{}
	for _, name := range []string{"paranoia", "classic"} {
		data, _ := shipped.ReadFile("setups/" + name + ".yaml")
		root, _ := yamlfile.Parse(name, data)
		setups[name] = readSetup(root)
	}
	return setups
})

const defaultSetup = "paranoia"

// Limits on a set-up and its table.
const (
	mostRoles   = 100
	mostPlayers = 200
	mostClones  = 99
)

// A setupFile is a set-up with what is needed only until the game opens.
type setupFile struct {
	setup
	root       yamlfile.Node
	Deal       *deal
	MinPlayers int
	Options    options

	mix []code
}

// loadSetup reads the set-up that the options name. It reports mistakes on the
// options, and returns nil if there were any.
func loadSetup(draft engine.Draft) *setupFile {
	name, at := defaultSetup, draft.Options.Key("setup")
	at.Decode(&name)
	if file, ok := shippedSetups()[spelling.Fold(name)]; ok {
		return file
	}
	data, err := draft.ReadFile(name)
	if err != nil {
		at.Problemf("setup must be paranoia, classic or a YAML file, and %q cannot be read: %v", name, err)
		return nil
	}
	root, err := yamlfile.Parse(name, data)
	if err != nil {
		at.Include(err)
		return nil
	}
	file := readSetup(root)
	if err := root.Err(); err != nil {
		at.Include(err)
		return nil
	}
	file.Title = cmp.Or(file.Title, strings.TrimSuffix(path.Base(name), path.Ext(name)))
	return file
}

func (f *setupFile) table() settings.Table {
	return settings.Table{
		{Key: "title", Into: &f.Title},
		{Key: "narrator", Into: &f.Narrator, Choices: settings.Names(plainNarrator, computerNarrator), Default: string(plainNarrator)},
		{Key: "sides", Kind: settings.Group},
		{Key: "recruits_shown_as", Into: &f.RecruitsShownAs},
		{Key: "clearances", Into: &f.Clearances, Shape: settings.List},
		{Key: "clones", Into: &f.Clones, Kind: settings.Number, Max: mostClones},
		{Key: "roles", Kind: settings.Group, Shape: settings.ByName},
		{Key: "mix", Kind: settings.Number, Shape: settings.ByName, Max: mostPlayers},
		{Key: "deal", Kind: settings.Group},
		{Key: "min_players", Into: &f.MinPlayers, Default: "3"},
		{Key: "options", Kind: settings.Group},
	}
}

func readSides(node yamlfile.Node) sides {
	settings.Table{{Key: "ally"}, {Key: "enemy"}}.Read(node)
	read := func(key string, names sideNames) sideNames {
		settings.Table{{Key: "name", Into: &names.Name}, {Key: "member", Into: &names.Member}}.Read(node.Key(key))
		return names
	}
	return sides{Ally: read("ally", sideNames{"Town", "Townsperson"}), Enemy: read("enemy", sideNames{"Mafia", "Mafioso"})}
}

func readSetup(root yamlfile.Node) *setupFile {
	f := &setupFile{root: root}
	f.table().Read(root)
	f.Sides = readSides(root.Key("sides"))
	f.Options.table().Read(root.Key("options"))
	f.Options.check(root.Key("options"))
	if slices.Contains(f.Clearances, "") {
		root.Key("clearances").Problemf("each of the clearances needs a name")
	}
	if !f.readRoles(root.Key("roles")) {
		return f
	}
	f.resolve(root.Key("recruits_shown_as"), &f.RecruitsShownAs)
	if shown := f.find(string(f.RecruitsShownAs)); shown != nil && shown.Side != enemy {
		root.Key("recruits_shown_as").Problemf("recruits_shown_as must be a role of side enemy, and %s is not", shown.Code)
	}
	f.readDealing(root)
	return f
}

// resolve replaces a role as the host typed it with its code. Nothing typed is no mistake.
func (s *setup) resolve(at yamlfile.Node, typed *code) bool {
	if *typed == "" {
		return false
	}
	if r := s.find(string(*typed)); r != nil {
		*typed = r.Code
		return true
	}
	var codes []string
	for _, r := range s.Roles {
		codes = append(codes, string(r.Code))
	}
	at.Problemf("there is no role %q; %s", *typed, suggest(string(*typed), codes))
	return false
}

func suggest(typed string, known []string) string {
	if near := spelling.Nearest(typed, known); len(near) > 0 {
		return "did you mean " + spelling.List(near, "or") + "?"
	}
	return "use " + spelling.List(known, "or")
}
