package view

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"umpire/internal/gamestate"
	"umpire/internal/season"
	"umpire/internal/spelling"
	"umpire/internal/store"
)

// A Season is a ledger as its hosts may see it.
type Season struct {
	ID       string `json:"id"`
	Currency string `json:"currency"`
	Private  bool   `json:"private"`
	// People are in the order of the standings.
	People []SeasonPerson `json:"people"`
	Games  []SeasonGame   `json:"games"`
}

// A SeasonPerson is one line of the standings.
type SeasonPerson struct {
	Name    string `json:"name"`
	Opening int64  `json:"opening"`
	// Standing counts only finished games. Balance adds the payments and adjustments in running ones, but for blind ones.
	Standing int64 `json:"standing"`
	Balance  int64 `json:"balance"`
}

// A SeasonGame is one game's part in a ledger.
type SeasonGame struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// State is "waiting", "running" or "over".
	State   string         `json:"state"`
	Blind   bool           `json:"blind,omitempty"`
	Entries []season.Entry `json:"entries"`
	// Listed is set if games.yaml has the game.
	Listed bool `json:"-"`
}

// ForHosts returns a ledger without the games to which their hosts are blind.
func ForHosts(ledger season.Ledger) season.Ledger {
	return ledger.Only(func(a season.Account) bool { return !a.Sealed })
}

// Season returns a season's ledger.
func (v *View) Season(ctx context.Context, id string) (s Season, err error) {
	catalog := v.Catalog()
	listed := catalog.Season(id)
	if ids := catalog.SeasonIDs(); listed == nil && len(ids) == 0 {
		return s, fmt.Errorf("%w: %s lists no seasons", gamestate.ErrNoSeason, catalog.Path)
	} else if listed == nil {
		return s, fmt.Errorf("%w; try %s", gamestate.ErrNoSeason, spelling.List(ids, "or"))
	}
	var ledger season.Ledger
	if err := v.read(ctx, func(tx *store.Tx) (err error) { ledger, err = gamestate.LoadLedger(tx, *listed); return err }); err != nil {
		return s, err
	}
	s = Season{ID: listed.ID, Currency: listed.Currency, Private: ledger.IsPrivate(), People: seasonPeople(ForHosts(ledger)), Games: []SeasonGame{}}
	for _, a := range ledger.Accounts {
		g := SeasonGame{ID: a.Game, Title: a.Title, State: "running", Blind: a.Sealed, Entries: []season.Entry{}, Listed: catalog.Listed(a.Game) != nil}
		if a.Over {
			g.State = "over"
		}
		if !a.Sealed {
			g.Entries = append(g.Entries, a.Entries...)
		}
		s.Games = append(s.Games, g)
	}
	for _, g := range catalog.Games {
		if g.Season == listed && !slices.ContainsFunc(s.Games, func(known SeasonGame) bool { return gamestate.Key(known.ID) == gamestate.Key(g.ID) }) {
			s.Games = append(s.Games, SeasonGame{ID: g.ID, Title: g.Title, State: "waiting", Entries: []season.Entry{}, Listed: true})
		}
	}
	return s, nil
}

func seasonPeople(ledger season.Ledger) []SeasonPerson {
	people, standings := []SeasonPerson{}, ledger.Standings()
	for _, h := range ledger.Balances() {
		people = append(people, SeasonPerson{h.Name, season.Of(h.Name, ledger.People), season.Of(h.Name, standings), h.Amount})
	}
	// Balances must not show even in the order of those who are level.
	slices.SortFunc(people, func(a, b SeasonPerson) int {
		return cmp.Or(cmp.Compare(b.Standing, a.Standing), cmp.Compare(a.Name, b.Name))
	})
	return people
}
