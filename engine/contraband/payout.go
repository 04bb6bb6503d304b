package contraband

import (
	"cmp"
	"slices"

	"umpire/engine"
)

// A payout is one player's final account. It is private: from the eight of them
// anyone could tell who the traitors were.
type payout struct {
	Swiss      yen  `json:"swiss"`
	VaultShare yen  `json:"vault_share"`
	Earned     yen  `json:"earned"` // by treason
	Owed       yen  `json:"owed"`   // to traitors
	Stake      yen  `json:"stake"`
	Loans      yen  `json:"loans"`
	Penalties  yen  `json:"penalties"`
	Total      yen  `json:"total"`
	Advances   bool `json:"advances"`
}

func (payout) Template() string { return "contraband/payout" }

func (g *game) finish(t *engine.Table) {
	winner, decided := g.winningTeam()
	var advancing []engine.Player
	if decided {
		advancing = g.advancing(t, winner)
	}
	for p := range engine.Player(tableSize) {
		pay := g.payout(p)
		pay.Advances = slices.Contains(advancing, p)
		g.Payouts = append(g.Payouts, pay)
		t.Tell(pay, p)
	}
	t.Finish(advancing...)
	t.Publish(g.finalCount(t))
}

func (g *game) payout(p engine.Player) payout {
	account := g.Accounts[p]
	_, vaults := g.totals(teamOf(p).other())
	pay := payout{
		Swiss:      account.Swiss,
		VaultShare: vaults / teamSize,
		Earned:     yen(account.Treasons) * treasonPrice * (teamSize - 1),
		Owed:       yen(g.suffered(teamOf(p))-account.Treasons) * treasonPrice,
		Stake:      startingSwiss + startingVault,
		Loans:      account.Loans,
		Penalties:  account.Penalties,
	}
	// Only a ruling can leave odd yen. They go to the first in the list.
	if yen(p%teamSize) < vaults%teamSize {
		pay.VaultShare++
	}
	pay.Total = pay.Swiss + pay.VaultShare + pay.Earned - pay.Owed - pay.Stake - pay.Loans - pay.Penalties
	return pay
}

func (g *game) totals(tm team) (swiss, vaults yen) {
	for _, p := range tm.members() {
		swiss += g.Accounts[p].Swiss
		vaults += g.Accounts[p].Vault
	}
	return swiss, vaults
}

// winningTeam is not decided if the teams are level, and then both lose.
func (g *game) winningTeam() (winner team, decided bool) {
	swiss0, vaults0 := g.totals(0)
	swiss1, vaults1 := g.totals(1)
	lead := cmp.Or(cmp.Compare(swiss0+vaults0, swiss1+vaults1), cmp.Compare(swiss0, swiss1))
	if lead < 0 {
		return 1, true
	}
	return 0, lead > 0
}

// advancing returns the winners, each who missed too much replaced by a loser.
func (g *game) advancing(t *engine.Table, winner team) []engine.Player {
	missedTooMuch := func(p engine.Player) bool { return g.Accounts[p].Missed >= missesToRevival }
	advancing := slices.DeleteFunc(winner.members(), missedTooMuch)
	if places := teamSize - len(advancing); places > 0 {
		losers := slices.DeleteFunc(winner.other().members(), missedTooMuch)
		wealth := func(p engine.Player) yen { return g.Accounts[p].Swiss + g.Accounts[p].Vault }
		engine.Shuffle(&t.Dice, "ties among the richest losers", losers)
		slices.SortStableFunc(losers, func(a, b engine.Player) int { return cmp.Compare(wealth(b), wealth(a)) })
		advancing = append(advancing, losers[:min(places, len(losers))]...)
	}
	slices.Sort(advancing)
	return advancing
}

// Staked implements [engine.Payer]. The house lends each player all that they start with.
func (*game) Staked(engine.Player) int64 { return 0 }

// Winnings implements [engine.Payer].
func (g *game) Winnings(p engine.Player) int64 { return int64(g.Payouts[p].Total) }

// SecretPayouts implements [engine.SecretPayer].
func (*game) SecretPayouts() bool { return true }
