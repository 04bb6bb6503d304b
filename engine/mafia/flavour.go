package mafia

import (
	"cmp"
	"strings"

	"umpire/engine"
	"umpire/internal/yamlfile"
)

// hostWords are what a host has written, line by line. They are shown as text, never as markup.
type hostWords []string

func (hostWords) Template() string { return "mafia/words" }

func wordsOf(text string) hostWords {
	if text = strings.TrimSpace(text); text == "" {
		return nil
	}
	return strings.Split(text, "\n")
}

// mostWords bounds one piece of a host's own text, in bytes.
const mostWords = 20_000

func checkWords(at yamlfile.Node, text string) {
	if len(text) > mostWords {
		at.Problemf("this text is too long; keep it to %d characters", mostWords)
	}
}

// readWordsByRole puts an option's text for each role in place of the set-up's own.
func (s *setup) readWordsByRole(node yamlfile.Node, field func(*role) *string) {
	var texts map[string]string
	node.Decode(&texts)
	for _, key := range node.Keys() {
		if c := code(key); s.resolve(node.Key(key), &c) {
			checkWords(node.Key(key), texts[key])
			*field(s.role(c)) = texts[key]
		}
	}
}

// narrate follows the post of a phase's result with the host's flavour and death scenes.
func (g *game) narrate(t *engine.Table, result toll) {
	if g.Flavour != "" {
		t.Publish(wordsOf(g.Flavour))
	}
	g.Flavour = ""
	g.tellScenes(t, result)
}

// tellScenes uses a role's scene only where that role is published.
func (g *game) tellScenes(t *engine.Table, result toll) {
	for _, p := range result.players {
		scene := g.Players[p].Scene
		if shown := g.Players[p].Exit.ShownAs; shown != "" {
			scene = cmp.Or(scene, g.settings.Setup.role(shown).Death)
		}
		if g.Players[p].Scene = ""; scene != "" {
			t.Publish(deathScene{t.Name(p), wordsOf(scene)})
		}
	}
}

type deathScene struct {
	Name  string
	Words hostWords
}

func (deathScene) Template() string { return "mafia/scene" }
