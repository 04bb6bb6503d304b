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
var shippedSetups = func() map[string]func() *setupFile {
	setups := map[string]func() *setupFile{}
	for _, name := range shippedNames {
		setups[name] = sync.OnceValue(func() *setupFile {
			data, _ := shipped.ReadFile("setups/" + name + ".yaml")
			root, _ := yamlfile.Parse(name, data)
			return readSetup(root)
		})
	}
	return setups
}()

var shippedNames = []string{
	"paranoia", "classic", "newd3", "matrix6", "c9", "mountainous", "nightless", "vengeful", "fire-and-ice", "werewolf",
}

const defaultSetup = "paranoia"

// Limits on a set-up and its table.
const (
	mostRoles   = 100
	mostPlayers = 200
	mostClones  = 99
	mostMixes   = 100
)

// A setupFile is a set-up with what is needed only until the game opens.
type setupFile struct {
	setup
	root       yamlfile.Node
	Deal       *deal
	MinPlayers int
	// UsualPlayers is what simulate seats for a deal.
	UsualPlayers int
	Options      options

	// mixes has one, if the file has a mix.
	mixes [][]code
}

var hyphens = strings.NewReplacer(" ", "-", "_", "-")

// loadSetup reads the set-up that the options name. It reports mistakes on the
// options, and returns nil if there were any.
func loadSetup(draft engine.Draft) *setupFile {
	name, at := defaultSetup, draft.Options.Key("setup")
	at.Decode(&name)
	if read, ok := shippedSetups[hyphens.Replace(spelling.Fold(name))]; ok {
		return read()
	}
	data, err := draft.ReadFile(name)
	if err != nil {
		at.Problemf("setup must be paranoia, classic or a YAML file, or one of %s, and %q cannot be read: %v", spelling.List(shippedNames[2:], "and"), name, err)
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
		{Key: "roles", Kind: settings.Group, Shape: settings.ByName, Fields: new(role).table(), Help: "Each [role](#a-role) under its code; at most 100."},
		{Key: "mix", Kind: settings.Number, Shape: settings.ByName, Max: mostPlayers, Unset: "the game's `roles`", Help: "How many there are of each role."},
		{Key: "mixes", Kind: settings.Group, Shape: settings.List, Help: "Instead of `mix`, several of one size, of which the dice pick one."},
		{Key: "deal", Kind: settings.Group, Fields: new(deal).table(), Help: "Instead of `mix`, a [rule for any number](#any-number-of-players)."},
		{Key: "min_players", Into: &f.MinPlayers, Kind: settings.Number, Max: mostPlayers, Default: "3", Help: "The smallest table."},
		{Key: "usual_players", Into: &f.UsualPlayers, Kind: settings.Number, Max: mostPlayers, Unset: "20", Help: "How many bots `simulate` seats for a `deal`."},
		{Key: "title", Into: &f.Title, Unset: "the file's name", Help: "The name in the first post, unless the game is closed."},
		{Key: "credit", Into: &f.Credit, Help: "A sentence on whose design it is, shown with the rules."},
		{Key: "narrator", Into: &f.Narrator, Choices: settings.Names(plainNarrator, computerNarrator), Default: string(plainNarrator),
			Help: "Whose [wording](mafia.md#wording) the posts have."},
		{Key: "sides", Kind: settings.Group, Unset: "Town and Mafia", Help: "A `name` and a `member` for `ally` and for `enemy`."},
		{Key: "recruits_shown_as", Into: &f.RecruitsShownAs, Unset: "their own", Help: "The role that is published for an eliminated recruit."},
		{Key: "clearances", Into: &f.Clearances, Shape: settings.List, Help: "Levels from the lowest, gained when an enemy is revealed."},
		{Key: "clones", Into: &f.Clones, Kind: settings.Number, Max: mostClones, Help: "Spare lives for deaths in role-play."},
		{Key: "options", Kind: settings.Group, Unset: "as in classic", Help: "Defaults for the game's [options](mafia.md#options), from `day_time` on."},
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
