// Package contraband is the smuggling and bluffing game of the Liar Game forum
// series. docs/games/contraband.md has its rules, and each of their headings
// has a file here.
package contraband

import (
	"encoding/json"
	"fmt"
	"time"

	"umpire/engine"
)

// Rules returns the rules of Contraband.
func Rules() engine.Rules {
	return engine.Rules{
		Name:      "contraband",
		Title:     "Contraband",
		Currency:  "yen",
		Sample:    engine.Sample{Players: tableSize, Options: "switcheroos: {Alice: 1}"},
		Options:   optionTable,
		Configure: configure,
		Load: func(settings engine.Settings) (engine.Game, error) {
			g := &game{}
			return g, json.Unmarshal(settings.Data, &g.options)
		},
		NewBot: newBot,
	}
}

const (
	seating    = "seating"
	smuggling  = "smuggling"
	inspection = "inspection"

	rounds      = 8
	earlyRounds = 4
	seatingTime = 24 * time.Hour

	startingSwiss = 100 * million
	startingVault = 300 * million
)

type game struct {
	options options

	Round    int                `json:"round"`
	Accounts [tableSize]account `json:"accounts"`
	// Seats holds the players at A to H.
	Seats [tableSize]engine.Player `json:"seats"`

	// These are this round's, from when inspection opens.
	Runs    [tableSize]run  `json:"runs"`
	Notices []notice        `json:"notices,omitempty"`
	Offers  []engine.Player `json:"offers,omitempty"`

	Payouts []payout `json:"payouts,omitempty"`
}

// An account is all that belongs to one player.
type account struct {
	Swiss yen `json:"swiss"`
	Vault yen `json:"vault"`
	// CardHolder can open this player's vault.
	CardHolder engine.Player `json:"card_holder"`
	// Informed are the teammates told of this player's 75m runs.
	Informed    []engine.Player `json:"informed,omitempty"`
	Switcheroos int             `json:"switcheroos,omitempty"`
	Treasons    int             `json:"treasons,omitempty"`
	Loans       yen             `json:"loans,omitempty"`
	Missed      int             `json:"missed,omitempty"`
	Penalties   yen             `json:"penalties,omitempty"`
}

func (g *game) Open(t *engine.Table) {
	var owners []engine.Player
	for p := range engine.Player(tableSize) {
		g.Seats[p] = p
		g.Accounts[p] = account{Swiss: startingSwiss, Vault: startingVault, CardHolder: p, Switcheroos: g.options.Switcheroos[p]}
		if g.Accounts[p].Switcheroos > 0 {
			owners = append(owners, p)
		}
	}
	if owners == nil {
		t.Publish(opening{Teams: g.rosters(t), Rules: g.summary(), Schedule: g.schedule(t)})
		g.beginRound(t)
		return
	}
	t.Publish(opening{Teams: g.rosters(t), Rules: g.summary(), Seating: true})
	phase := engine.Phase{When: engine.When{Name: seating}, Title: "Seating", Secret: true}
	t.Begin(phase, t.EndAfter(seatingTime), owners)
}

func (g *game) beginRound(t *engine.Table) {
	g.Round++
	g.Runs, g.Notices, g.Offers = [tableSize]run{}, nil, nil
	length := g.options.SmugglingTime
	if g.Round <= earlyRounds {
		length = g.options.EarlySmugglingTime
	}
	g.begin(t, smuggling, kindSmuggle, time.Duration(length))
}

func (g *game) begin(t *engine.Table, name, needs string, length time.Duration) {
	t.Begin(engine.Phase{
		When:  engine.When{Name: name, Number: g.Round},
		Title: fmt.Sprintf("Round %d: %s", g.Round, name),
		Needs: []string{needs},
	}, t.EndAfter(length), t.Playing())
	t.Publish(phaseOpens{Round: g.Round, Inspection: name == inspection, Pairs: g.pairs(t, g.Round)})
}

func (g *game) Wake(t *engine.Table, _ string) {
	switch t.Phase.Name {
	case seating:
		g.switchSeats(t)
		g.beginRound(t)
	case smuggling:
		g.loadRuns(t)
		g.sendNotices(t)
		g.collectOffers(t)
		g.handOverCards(t)
		g.begin(t, inspection, kindCall, time.Duration(g.options.InspectionTime))
	case inspection:
		g.countMissedInspections(t)
		t.DecidePlans(g, everyPlan)
		g.settle(t)
		g.electTraitors(t)
		if g.Round == rounds {
			g.finish(t)
		} else {
			g.beginRound(t)
		}
	}
}

func (g *game) Check(t *engine.Table, m engine.Move) error {
	if m.Ahead.Number > rounds {
		return engine.Refuse("There are only %d rounds.", rounds)
	}
	switch m.Verb {
	case "switcheroo":
		return g.checkSwitcheroo(t, m)
	case "smuggle":
		return g.checkSmuggle(t, m)
	case "forward", "stop forwarding":
		return checkForward(m)
	case "treason":
		return g.checkTreason(m)
	case "give card":
		return g.checkGiveCard(t, m)
	case "doubt":
		return g.checkDoubt(m)
	case "vote":
		return g.checkVote(t, m)
	case "adjust", "move card":
		return g.checkRuling(t, m)
	}
	return nil
}

// Apply carries out only rulings: players' orders wait for the deadline.
func (g *game) Apply(t *engine.Table, m engine.Move) {
	switch {
	case m.By == engine.Host:
		g.rule(t, m)
	case m.Kind == kindGift:
		g.keepLatestGift(t, m)
	}
}

// Remove leaves the seat as it is, to miss every phase.
func (*game) Remove(*engine.Table, engine.Player) {}
