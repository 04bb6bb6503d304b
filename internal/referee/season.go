package referee

import (
	"math/big"
	"regexp"
	"slices"
	"strings"

	"umpire/engine"
	"umpire/internal/season"
	"umpire/internal/spelling"
	"umpire/parser/orders"
)

// This file has a match's part in a season. Whether a payer has the means
// depends on other games, so that is for the caller to check.

// Terms are those on which a game is played in a season.
type Terms struct {
	Season   string `json:"season"`
	Currency string `json:"currency"`
	// Prize is paid to each winner.
	Prize int64 `json:"prize,omitempty"`
	// Funds is [engine.Table.Funds]. It is nil for a game that counts in another currency.
	Funds []int64 `json:"funds,omitempty"`
	// People are the season's. They can be paid even without a seat.
	People []string `json:"people,omitempty"`
}

// The verbs of a game in a season.
const (
	VerbPay           = "season payment"
	VerbBalance       = "season balance"
	VerbAdjustBalance = "season adjustment"
)

// SeasonVerbs returns the orders and the ruling that a season adds to a game.
func SeasonVerbs() []engine.Verb {
	return []engine.Verb{
		{
			Name: VerbPay, Life: engine.AtOnce, Example: "pay 3 to Bob", Forms: []string{"pay {amount:money} to {player:payee}", "pay {player:payee} {amount:money}"},
			Help: "Pays anyone else in the season, at once, from your balance.",
		},
		{
			Name: VerbBalance, Life: engine.AtOnce, Example: "balance", Forms: []string{"balance [?]", "my balance [?]"},
			Help: "Shows your balance in the season, and the standings unless they are private.",
		},
		{
			Name: VerbAdjustBalance, Host: true, Life: engine.AtOnce, Example: "adjust Bob season +5",
			Forms: []string{"adjust {player} season [to] {amount:money}", "adjust {player} {currency} [to] {amount:money}"},
			Help:  "Sets a player's balance in the season, or with + or - moves it.",
		},
	}
}

// withSeason adds to a language what the match's season does.
func (m *Match) withSeason(language engine.Language) engine.Language {
	if m.terms == nil {
		return language
	}
	currency := strings.TrimSuffix(strings.ToLower(m.terms.Currency), "s")
	words := map[string]engine.Vocabulary{
		"money":    {Read: func(text string) (engine.Arg, bool) { return readMoney(text, currency) }},
		"payee":    m.payees(),
		"currency": {Noun: "currency", Terms: []engine.Term{{Name: "balance", Aliases: []string{currency, currency + "s"}}}},
	}
	for name, vocabulary := range language.Words {
		words[name] = vocabulary
	}
	language.Verbs, language.Words = slices.Concat(language.Verbs, SeasonVerbs()), words
	return language
}

// payees lists the seats in their order, and then the season's other people.
func (m *Match) payees() engine.Vocabulary {
	payees, seated := engine.Vocabulary{Noun: "player"}, map[string]bool{}
	for _, seat := range m.Table.Seats {
		payees.Terms = append(payees.Terms, engine.Term{Name: seat.Name, Aliases: seat.Aliases})
		seated[spelling.Fold(seat.Name)] = true
	}
	for _, name := range m.terms.People {
		if !seated[spelling.Fold(name)] {
			payees.Terms = append(payees.Terms, engine.Term{Name: name})
		}
	}
	return payees
}

var (
	money       = regexp.MustCompile(`^([+-]?) ?¥?(\d{1,3}(?:,\d{3})+|\d{1,13}(?:\.\d{1,6})?) ?(k|m|mil|million)?$`)
	multipliers = map[string]int64{"": 1, "k": 1e3, "m": 1e6, "mil": 1e6, "million": 1e6}
)

// readMoney reads "3", "+3 garnets", "1,500" or "37.5m".
func readMoney(text, currency string) (engine.Arg, bool) {
	parts := money.FindStringSubmatch(strings.TrimSpace(strings.TrimSuffix(strings.TrimSuffix(text, currency+"s"), currency)))
	if parts == nil {
		return engine.Arg{}, false
	}
	value, _ := new(big.Rat).SetString(strings.ReplaceAll(parts[2], ",", ""))
	value.Mul(value, big.NewRat(multipliers[parts[3]], 1))
	// Where a dot groups thousands, 1.000 is not 1.
	if !value.IsInt() || value.Cmp(big.NewRat(season.Most, 1)) > 0 || parts[3] == "" && strings.Contains(parts[2], ".") {
		return engine.Arg{}, false
	}
	arg := engine.Arg{Text: parts[1] + season.Digits(value.Num().Int64()), Number: value.Num().Int64()}
	if parts[1] == "-" {
		arg.Number = -arg.Number
	}
	return arg, true
}

func (h *Handling) pay(st orders.Statement) (string, error) {
	t, to := h.m.Table, st.Order.Player("player")
	amount, _ := st.Order.Arg("amount")
	switch {
	case amount.Number < 1:
		return "", engine.Refuse("A payment is at least 1.")
	case to == h.By:
		return "", engine.Refuse("That is you. Name another player.")
	case len(h.m.state.Payments) >= maxPayments:
		return "", engine.Refuse("This game has had %d payments, which is the most there can be.", maxPayments)
	}
	payee := st.Order.Name("player")
	if int(to) < len(t.Seats) {
		payee = t.Name(to)
		t.Notify(engine.Notice{Content: paid{t.Name(h.By), season.InWords(amount.Number, h.m.terms.Currency)}, To: []engine.Player{to}, Pace: engine.Gathered})
	}
	h.m.state.Payments = append(h.m.state.Payments, season.Entry{From: t.Name(h.By), To: payee, Amount: amount.Number, Reason: season.Payment})
	return st.Order.Text, nil
}

// maxPayments bounds a game's size.
const maxPayments = 5000

// adjustBalance takes the amount as a change, with or without its sign.
func (h *Handling) adjustBalance(st orders.Statement) (string, error) {
	t, p := h.m.Table, st.Order.Player("player")
	amount, _ := st.Order.Arg("amount")
	h.m.state.Payments = append(h.m.state.Payments, season.FromBank(t.Name(p), amount.Number, season.Adjustment))
	t.Tell(adjusted{amount.Number < 0, season.InWords(max(amount.Number, -amount.Number), h.m.terms.Currency)}, p)
	return st.Order.Text, nil
}

type paid struct{ From, Amount string }

type adjusted struct {
	Taken  bool
	Amount string
}

func (paid) Template() string     { return "season/paid" }
func (adjusted) Template() string { return "season/adjusted" }

// ForgetUnstakedFunds cuts the funds in an opened match's terms down to its stakes.
// The terms go into its record, which needs no more and must not show a private balance.
func (m *Match) ForgetUnstakedFunds() {
	payer, pays := m.Game.(engine.Payer)
	// The table and the terms share this slice.
	for p := range m.Table.Funds {
		m.Table.Funds[p] = 0
		if pays {
			m.Table.Funds[p] = payer.Staked(engine.Player(p))
		}
	}
}

// Account returns what the match has staked and moved, given who held the seats as it opened.
//
// A stake stays that of whoever brought it. A replacement takes the seat's
// winnings, and its losses beyond the stake.
func (m *Match) Account(first []engine.Seat) season.Account {
	t := m.Table
	a := season.Account{Over: t.Over, Entries: slices.Clone(m.state.Payments)}
	add := func(name string, amount int64, reason season.Reason) {
		if amount != 0 {
			a.Entries = append(a.Entries, season.FromBank(name, amount, reason))
		}
	}
	if secretive, ok := m.Game.(engine.SecretPayer); ok && m.terms.Funds != nil {
		a.SecretPayouts = secretive.SecretPayouts()
	}
	payer, pays := m.Game.(engine.Payer)
	for i := 0; pays && m.terms.Funds != nil && i < len(first); i++ {
		p := engine.Player(i)
		switch stake := payer.Staked(p); {
		case !t.Over && stake > 0:
			a.Stakes = append(a.Stakes, season.Holding{Name: first[p].Name, Amount: stake})
		case !t.Over:
		case season.Same(first[p].Name, t.Name(p)):
			add(t.Name(p), payer.Winnings(p), season.Result)
		default:
			lost := min(stake, max(0, -payer.Winnings(p)))
			add(first[p].Name, -lost, season.Result)
			add(t.Name(p), payer.Winnings(p)+lost, season.Result)
		}
	}
	for _, p := range t.Winners {
		add(t.Name(p), m.terms.Prize, season.Prize)
	}
	return a
}
