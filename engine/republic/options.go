package republic

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"umpire/engine"
	"umpire/internal/yamlfile"
)

type options struct {
	Deck      deck              `json:"deck"`
	OwnDeck   bool              `json:"own_deck,omitempty"`
	Garnets   [tableSize]int    `json:"garnets"`
	Tiebreak  []engine.Player   `json:"tiebreak,omitempty"`
	RoundTime yamlfile.Duration `json:"round_time"`
}

func configure(draft engine.Draft) (engine.Settings, error) {
	written := struct {
		Deck      string
		Garnets   map[string]int
		Tiebreak  []string
		RoundTime yamlfile.Duration `yaml:"round_time"`
	}{RoundTime: yamlfile.Duration(24 * time.Hour)}
	node := draft.Options
	node.Decode(&written)

	o := options{Deck: chosenDeck(draft, written.Deck), OwnDeck: written.Deck != "", RoundTime: written.RoundTime}
	if o.RoundTime <= 0 {
		node.Key("round_time").Problemf("round_time must be longer than nothing, such as 24h")
	}
	for name, count := range written.Garnets {
		at := node.Key("garnets").Key(name)
		if count < 0 {
			at.Problemf("%s cannot own fewer than 0 garnets", name)
		}
		if p, ok := engine.PlayerNamed(at, name, draft.Players); ok && p < tableSize {
			o.Garnets[p] = count
		}
	}
	for i, name := range written.Tiebreak {
		at := node.Key("tiebreak").Index(i)
		if p, ok := engine.PlayerNamed(at, name, draft.Players); ok && slices.Contains(o.Tiebreak, p) {
			at.Problemf("%s is in tiebreak twice; keep one", name)
		} else if ok {
			o.Tiebreak = append(o.Tiebreak, p)
		}
	}
	if len(draft.Players) != tableSize {
		return engine.Settings{}, fmt.Errorf("republic needs exactly %d players, and this game has %d", tableSize, len(draft.Players))
	}
	data, err := json.Marshal(o)
	return engine.Settings{Data: data}, err
}

func chosenDeck(draft engine.Draft, file string) deck {
	at, data := draft.Options.Key("deck"), shippedDeck
	if file != "" {
		var err error
		if data, err = draft.ReadFile(file); err != nil {
			at.Problemf("the deck cannot be read: %v", err)
			return deck{}
		}
	}
	d, err := readDeck(file, data)
	at.Include(err)
	return d
}
