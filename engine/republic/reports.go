package republic

import (
	"cmp"
	"fmt"
	"slices"
)

// A reason says why a card was passed over. The template republic/reason words it.
type reason string

const (
	unplayable    reason = "unplayable"
	notInHand     reason = "not in hand"
	noTarget      reason = "no target"
	targetOut     reason = "target out"
	tooLittleGP   reason = "too little GP"
	oneCopy       reason = "one copy"
	soldOut       reason = "sold out"
	tooDear       reason = "too dear"
	notInPile     reason = "not in pile"
	alreadyHeld   reason = "already held"
	onceDestroyed reason = "once destroyed"
	deckFull      reason = "deck full"
)

// A report is one player's round, step by step.
type report struct {
	Round, Slot     int
	Start, End      purse
	Play, Buy, Take charge
	Steps           []step
	// CutShort is the number of cards after which "play all" was stopped.
	CutShort                    int
	Hits                        []hit
	Budget                      int
	Purchases, Takes, Treasures []step
	BreakAsked, BreakPaid       int
}

func (report) Template() string { return "republic/report" }

type purse struct{ CP, AP, GP int }

func (a *account) purse() purse { return purse{a.CP, a.AP, a.GP} }

// A charge is the fate of an action's AP.
type charge struct {
	Ordered, Paid bool
	Cost, Had     int
}

// A step is the fate of one card in a list.
type step struct {
	Card     string
	Skipped  reason
	Outcomes []outcome
	// Cost and Left are in GP for a card played, and in CP for one bought.
	Cost, Left int
}

// An outcome is what came of one effect. The template republic/outcomes words it.
type outcome struct {
	Kind   effectKind
	Amount int
	Unit   unit
	Cards  []string
	Zone   zone
	// Who is the other player, and is set only for the one who played the card.
	Who string
}

// These outcomes come from no one effect.
const (
	landed      effectKind = "landed"
	wasBlocked  effectKind = "blocked"
	contributed effectKind = "contributed"
)

// A hit is a rival's card, as the player whom it reached sees it.
type hit struct {
	Card     string
	Blocked  bool
	Outcomes []outcome
}

// sortHits hides the order in which hits came, which would point at slots.
func sortHits(hits []hit) []hit {
	slices.SortFunc(hits, func(a, b hit) int {
		if order := cmp.Compare(a.Card, b.Card); order != 0 {
			return order
		}
		return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b))
	})
	return hits
}

type roundStart struct {
	Round, Bonus, ExtraDraws int
	Passives                 []step
	Hits                     []hit
}

func (roundStart) Template() string { return "republic/start" }

type opening struct {
	Players []string
	Rules   summary
}

func (opening) Template() string { return "republic/opening" }

type bidResult struct{ Bid, Place int }

func (bidResult) Template() string { return "republic/bid" }

type draftResult struct {
	Slot int
	// Taken are the slots that the player would rather have had.
	Taken     []string
	ByDefault bool
	Purchases []step
	Unspent   int
}

func (draftResult) Template() string { return "republic/draft" }

type ownScore struct {
	Glory, Points, Garnets int
	Deck                   []string
}

func (ownScore) Template() string { return "republic/score" }

type finalScores struct {
	Winner, Candidate, TokenGivenTo string
	Scores                          []finalScore
	Ties                            []tie
	Discard                         []string
}

func (finalScores) Template() string { return "republic/final" }

type finalScore struct {
	Name                      string
	Glory, Treasures, Garnets int
}

type tie struct{ Above, Below, By string }

type tokenGiven struct{ From, To string }

func (tokenGiven) Template() string { return "republic/token" }

type ruling struct {
	Field, Card string
	Value       int
	Added       bool
}

func (ruling) Template() string { return "republic/ruling" }

type newOrder struct{ Order []place }

func (newOrder) Template() string { return "republic/reordered" }
