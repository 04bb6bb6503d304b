package mafia

import (
	"cmp"
	"embed"
	"path"
	"slices"
	"strings"
	"sync"

	"umpire/engine"
	"umpire/internal/spelling"
	"umpire/internal/yamlfile"
)

//go:embed setups/*.yaml
var shipped embed.FS

// shippedSetups are parsed once, however many games use them. Tests read each,
// so neither step can fail.
var shippedSetups = sync.OnceValue(func() map[string]yamlfile.Node {
	setups := map[string]yamlfile.Node{}
	for _, name := range []string{"paranoia", "classic"} {
		data, _ := shipped.ReadFile("setups/" + name + ".yaml")
		setups[name], _ = yamlfile.Parse(name, data)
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
	RoleNodes  yamlfile.Node `yaml:"roles"`
	MixNode    yamlfile.Node `yaml:"mix"`
	Deal       *deal         `yaml:"deal"`
	MinPlayers int           `yaml:"min_players"`
	Options    options       `yaml:"options"`

	mix []code
}

// loadSetup reads the set-up that the options name. It reports mistakes on the
// options, and returns nil if there were any.
func loadSetup(draft engine.Draft) *setupFile {
	name, at := defaultSetup, draft.Options.Key("setup")
	at.Decode(&name)
	root, isShipped := shippedSetups()[spelling.Fold(name)]
	if isShipped {
		root = root.Detached()
	} else if data, err := draft.ReadFile(name); err != nil {
		at.Problemf("setup must be paranoia, classic or a YAML file, and %q cannot be read: %v", name, err)
		return nil
	} else if root, err = yamlfile.Parse(name, data); err != nil {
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

func readSetup(root yamlfile.Node) *setupFile {
	f := &setupFile{Options: defaultOptions(), MinPlayers: 3, setup: setup{
		Narrator: plainNarrator,
		Sides:    sides{Ally: sideNames{"Town", "Townsperson"}, Enemy: sideNames{"Mafia", "Mafioso"}},
	}}
	root.Decode(f)
	choose(root.Key("narrator"), "narrator", &f.Narrator, plainNarrator, computerNarrator)
	f.Options.check(root.Key("options"))
	if f.Clones < 0 || f.Clones > mostClones {
		root.Key("clones").Problemf("clones must be from 0 to %d", mostClones)
	}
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

// choose tidies a value that must be one of a few words.
func choose[T ~string](at yamlfile.Node, key string, value *T, allowed ...T) {
	tidy := T(strings.NewReplacer(" ", "_", "-", "_").Replace(spelling.Fold(string(*value))))
	if slices.Contains(allowed, tidy) {
		*value = tidy
		return
	}
	words := make([]string, len(allowed))
	for i, word := range allowed {
		words[i] = string(word)
	}
	if tidy == "" {
		at.Problemf("%s is missing; use %s", key, spelling.List(words, "or"))
		return
	}
	at.Problemf("%s cannot be %q; %s", key, *value, suggest(string(tidy), words))
}

func suggest(typed string, known []string) string {
	if near := spelling.Nearest(typed, known); len(near) > 0 {
		return "did you mean " + spelling.List(near, "or") + "?"
	}
	return "use " + spelling.List(known, "or")
}
