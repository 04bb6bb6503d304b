// Package season works out a season's ledger: people, one currency, and what
// each game has moved between them. It is pure.
//
// No balance is stored. Each game's [Account] follows from that game as it
// stands, so an undo or a restore takes its payments back with it.
package season

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"umpire/internal/spelling"
)

// A Season is what games.yaml says of one.
type Season struct {
	ID, Currency string
	// Private keeps each balance from the other players.
	Private bool
	People  []Holding
}

// A Holding is an amount that is somebody's.
type Holding struct {
	Name   string `json:"name"`
	Amount int64  `json:"amount"`
}

// Most bounds an opening balance, a payment and an adjustment.
const Most = 1_000_000_000_000

// An Entry moves an amount. Where a name is "", it comes from or goes to the bank.
type Entry struct {
	From   string `json:"from"`
	To     string `json:"to"`
	Amount int64  `json:"amount"`
	Reason Reason `json:"reason"`
}

// A Reason says what kind of entry one is.
type Reason string

// The reasons.
const (
	Payment    Reason = "payment"
	Adjustment Reason = "adjustment"
	Result     Reason = "result"
	Prize      Reason = "prize"
)

// FromBank returns the entry that gives someone an amount, or takes one that is below zero.
func FromBank(name string, amount int64, reason Reason) Entry {
	if amount < 0 {
		return Entry{From: name, Amount: -amount, Reason: reason}
	}
	return Entry{To: name, Amount: amount, Reason: reason}
}

// An Account is one game's part in a season.
type Account struct {
	Game  string `json:"game"`
	Title string `json:"title"`
	Over  bool   `json:"over"`
	// Sealed is set while the game's hosts are blind.
	Sealed bool `json:"sealed,omitempty"`
	// SecretPayouts is set if each player may know only their own result.
	SecretPayouts bool `json:"secret_payouts,omitempty"`
	// Stakes cannot be paid away. A finished game has none.
	Stakes  []Holding `json:"stakes,omitempty"`
	Entries []Entry   `json:"entries,omitempty"`
}

// A Ledger is a season with the accounts of its games.
type Ledger struct {
	Season
	Accounts []Account
}

// IsPrivate reports whether players may see only their own balances. Leaving a
// secret payout out of the standings would not do: what is paid on from it would show.
func (l Ledger) IsPrivate() bool {
	return l.Private || slices.ContainsFunc(l.Accounts, func(a Account) bool { return a.SecretPayouts })
}

// Same reports whether two names are one person's.
func Same(a, b string) bool { return spelling.Fold(a) == spelling.Fold(b) }

// Only returns the ledger with only some of its accounts.
func (l Ledger) Only(keep func(Account) bool) Ledger {
	l.Accounts = slices.DeleteFunc(slices.Clone(l.Accounts), func(a Account) bool { return !keep(a) })
	return l
}

// Balances returns what everyone has, the richest first. Whoever is not listed in the season begins with nothing.
func (l Ledger) Balances() []Holding {
	var balances []Holding
	places := map[string]int{}
	add := func(name string, amount int64) {
		key := spelling.Fold(name)
		if _, known := places[key]; !known && name != "" {
			places[key], balances = len(balances), append(balances, Holding{Name: name})
		}
		if name != "" {
			balances[places[key]].Amount += amount
		}
	}
	for _, p := range l.People {
		add(p.Name, p.Amount)
	}
	for _, a := range l.Accounts {
		for _, e := range a.Entries {
			add(e.From, -e.Amount)
			add(e.To, e.Amount)
		}
	}
	slices.SortStableFunc(balances, func(a, b Holding) int { return cmp.Compare(b.Amount, a.Amount) })
	return balances
}

// Standings returns the balances without anything of a game that is not over.
func (l Ledger) Standings() []Holding {
	return l.Only(func(a Account) bool { return a.Over }).Balances()
}

// Of adds up what is someone's.
func Of(name string, holdings []Holding) (amount int64) {
	for _, h := range holdings {
		if Same(h.Name, name) {
			amount += h.Amount
		}
	}
	return amount
}

// Staked returns what someone has in games that are running.
func (l Ledger) Staked(name string) (amount int64) {
	for _, a := range l.Accounts {
		amount += Of(name, a.Stakes)
	}
	return amount
}

// Free returns what someone can pay or stake.
func (l Ledger) Free(name string) int64 { return max(0, Of(name, l.Balances())-l.Staked(name)) }

// SameCurrency reports whether two names are of one currency, in the singular or the plural.
func SameCurrency(a, b string) bool {
	return strings.TrimSuffix(spelling.Fold(a), "s") == strings.TrimSuffix(spelling.Fold(b), "s")
}

// Digits writes an amount with commas.
func Digits(amount int64) string {
	if amount < 0 {
		return "-" + Digits(-amount)
	}
	text := strconv.FormatInt(amount, 10)
	for i := len(text) - 3; i > 0; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

// InWords writes an amount with its currency: "1 garnet", "2,000 yen".
func InWords(amount int64, currency string) string {
	if amount == 1 {
		currency = strings.TrimSuffix(currency, "s")
	}
	return Digits(amount) + " " + currency
}
