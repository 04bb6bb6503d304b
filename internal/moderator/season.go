package moderator

import (
	"fmt"
	"strings"

	"umpire/engine"
	"umpire/internal/gamestate"
	"umpire/internal/referee"
	"umpire/internal/season"
	"umpire/internal/view"
	"umpire/parser/orders"
)

// This file has all that needs a season's other games: stakes, payments and balances.

func (g *game) saveAccount() { g.fail(g.SaveAccount(g.tx, g.sight.Blind())) }

// ledger returns that of the season in which the game opened.
func (g *game) ledger() (season.Ledger, error) {
	s := g.Config.Season
	if s == nil || gamestate.Key(s.ID) != g.Setup.Terms.Season {
		return season.Ledger{}, engine.Refuse("This game is no longer listed in its season, %s. Ask the host to put it back.", g.Setup.Terms.Season)
	}
	ledger, err := gamestate.LoadLedger(g.tx, *s)
	g.fail(err)
	return ledger, nil
}

// terms returns those on which the game would open now, or nil outside a season.
func (l lobby) terms(seats []engine.Seat) *referee.Terms {
	g, s := l.g, l.g.Config.Season
	if s == nil {
		return nil
	}
	terms := &referee.Terms{Season: gamestate.Key(s.ID), Currency: s.Currency, Prize: g.Config.Prize}
	for _, p := range s.People {
		terms.People = append(terms.People, p.Name)
	}
	if g.Rules.Currency == "" || season.SameCurrency(g.Rules.Currency, s.Currency) {
		ledger, err := gamestate.LoadLedger(g.tx, *s)
		g.fail(err)
		for _, seat := range seats {
			terms.Funds = append(terms.Funds, ledger.Free(seat.Name))
		}
	}
	return terms
}

// pay carries out a player's payment, if they have the means.
func (h *handler) pay(st orders.Statement) (string, error) {
	g, name := h.g, h.from.Name
	defer g.tx.LockAccounts()()
	ledger, err := g.ledger()
	if err != nil {
		return "", err
	}
	amount, _ := st.Order.Arg("amount")
	if free, staked := ledger.Free(name), ledger.Staked(name); amount.Number > free && staked > 0 {
		return "", engine.Refuse("You can pay %s at most. What is staked in a running game (%s) cannot be paid away.", season.InWords(free, ledger.Currency), season.Digits(staked))
	} else if amount.Number > free {
		return "", engine.Refuse("You have %s, so you cannot pay that.", season.InWords(season.Of(name, ledger.Balances()), ledger.Currency))
	}
	plain, err := h.doInMatch(st)
	g.saveAccount()
	return plain, err
}

// adjustBalance makes a change of a balance that a host has set, so that the journal needs no other game.
func (h *handler) adjustBalance(st orders.Statement) (string, error) {
	g, p := h.g, st.Order.Player("player")
	ledger, err := g.ledger()
	if err != nil {
		return "", err
	}
	amount, _ := st.Order.Arg("amount")
	change := amount.Number
	if !strings.ContainsAny(amount.Text, "+-") {
		change -= season.Of(g.Match.Table.Name(p), view.ForHosts(ledger).Balances())
	}
	if change == 0 || max(change, -change) > season.Most {
		return "", engine.Refuse("That would change nothing, or more than %s at one time.", season.Digits(season.Most))
	}
	sign := fmt.Sprintf("%+d", change)[:1]
	st.Order = g.Grammar().Complete(engine.Order{Verb: st.Order.Verb, Args: []engine.Arg{
		{Slot: "player", Number: int64(p)}, {Slot: "amount", Text: sign + season.Digits(max(change, -change)), Number: change},
	}})
	return h.doInMatch(st)
}

// A balance is where someone stands in a season. Standings are left out where they are private.
type balance struct {
	Season, Amount, Staked string
	Standings              []standing
}

type standing struct{ Name, Amount string }

func (balance) Template() string { return "season/balance" }

func balanceOf(name string, ledger season.Ledger) balance {
	b := balance{Season: ledger.ID, Amount: season.InWords(season.Of(name, ledger.Balances()), ledger.Currency)}
	if staked := ledger.Staked(name); staked > 0 {
		b.Staked = season.Digits(staked)
	}
	return b
}

func (h *handler) showBalance() error {
	ledger, err := h.g.ledger()
	if err != nil {
		return err
	}
	b := balanceOf(h.from.Name, ledger)
	if !ledger.IsPrivate() {
		for _, holding := range ledger.Standings() {
			b.Standings = append(b.Standings, standing{holding.Name, season.Digits(holding.Amount)})
		}
	}
	h.receipt.Answers = append(h.receipt.Answers, b)
	return nil
}

// tellBalances tells each player their own, as a game of a season opens or ends.
func (g *game) tellBalances() {
	if g.Setup.Terms == nil {
		return
	}
	ledger, err := g.ledger()
	for _, p := range g.Roster.Players() {
		if err == nil {
			g.out.Play(engine.Notice{Content: balanceOf(p.Name, ledger), To: []engine.Player{p.Seat}})
		}
	}
}
