package republic

import (
	"encoding/json"
	"fmt"
	"slices"

	"umpire/engine"
	"umpire/internal/settings"
	"umpire/internal/yamlfile"
)

type options struct {
	Deck      deck              `json:"deck"`
	OwnDeck   bool              `json:"own_deck,omitempty"`
	Garnets   [tableSize]int    `json:"garnets"`
	Tiebreak  []engine.Player   `json:"tiebreak,omitempty"`
	RoundTime yamlfile.Duration `json:"round_time"`
}

// writtenOptions are the options as the host names them.
type writtenOptions struct {
	Deck      string
	Garnets   map[string]int
	Tiebreak  []string
	RoundTime yamlfile.Duration
}

func optionTable() settings.Table { return new(writtenOptions).table() }

func (o *writtenOptions) table() settings.Table {
	return settings.Table{
		{Key: "deck", Into: &o.Deck, Unset: "umpire's own",
			Help: "A [deck file](republic-deck.md). A running game keeps the deck that it opened with."},
		{Key: "garnets", Into: &o.Garnets, Kind: settings.Number, Shape: settings.ByName,
			Help: "What each player has to bid with, as in `{Alice: 3}`. In a [season](../seasons.md), the most that each brings from it."},
		{Key: "tiebreak", Into: &o.Tiebreak, Shape: settings.List, Unset: "the dice",
			Help: "The season's order of players, best first. Anyone left out ranks below those named."},
		{Key: "round_time", Into: &o.RoundTime, Kind: settings.Duration, Shortest: settings.Positive, Default: "24h",
			Help: "The length of a round. Bidding and the draft always take 24 hours."},
	}
}

func configure(draft engine.Draft) (engine.Settings, error) {
	var written writtenOptions
	node := draft.Options
	written.table().Read(node)

	o := options{Deck: chosenDeck(draft, written.Deck), OwnDeck: written.Deck != "", RoundTime: written.RoundTime}
	for name, count := range written.Garnets {
		at := node.Key("garnets").Key(name)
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
