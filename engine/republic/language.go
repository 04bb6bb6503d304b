package republic

import "umpire/engine"

// The verbs that the rules act on. The four actions are also kinds of order.
const (
	verbBid         = "bid"
	verbSlots       = "slots"
	verbPlay        = "play"
	verbPlayAll     = "play all"
	verbPlayNothing = "play nothing"
	verbTake        = "take"
	verbBuy         = "buy"
	verbLimitBreak  = "limit break"
	verbGiveToken   = "give token"
	verbAdjust      = "adjust"
	verbAdjustCards = "adjust cards"
)

func (g *game) Language() engine.Language {
	cards, one, other := g.cardWords()
	return engine.Language{
		Phases:     []engine.PhaseKind{{Name: phaseBidding}, {Name: phaseDraft}, {Name: phaseRound, Unit: "round"}},
		Verbs:      verbs(one, other),
		Conditions: conditions(one),
		Words: map[string]engine.Vocabulary{
			"card":   cards,
			"figure": vocabulary("figure", "cp", "ap", "gp", "glory"),
			"field":  vocabulary("field", "cp", "ap", "gp", "glory", "garnets", "slot"),
			"place":  vocabulary("place", string(inDeck), string(inHand)),
			"edit":   vocabulary("change", "add", "remove"),
		},
	}
}

// cardWords returns the cards' names, and two for examples. A host's own cards
// are secret until the draft, so neither help nor a suggestion may know them.
func (g *game) cardWords() (cards engine.Vocabulary, one, other string) {
	if g.options.OwnDeck && g.DraftOrder == nil && g.Round == 0 {
		return engine.Vocabulary{Noun: "published card", Countable: true}, "CARD", "CARD"
	}
	cards = engine.Vocabulary{Noun: "card", Countable: true}
	for _, c := range g.cards {
		cards.Terms = append(cards.Terms, engine.Term{Name: c.Name})
	}
	// Examples come from the pregame shop, so that they suit any deck.
	first := g.options.Deck.Shops[0]
	return cards, g.cards[first[0].Card].Name, g.cards[first[len(first)-1].Card].Name
}

func vocabulary(noun string, names ...string) engine.Vocabulary {
	v := engine.Vocabulary{Noun: noun}
	for _, name := range names {
		v.Terms = append(v.Terms, engine.Term{Name: name})
	}
	return v
}

func verbs(one, other string) []engine.Verb {
	// The bare name is tried first, since a card's own may begin with "The".
	const card = "({card}|(a|an|the|my) {card})"
	const aim = " [(on|at|against|targeting|target|@) {target:player}]"
	inRounds, inShops := []string{phaseRound}, []string{phaseDraft, phaseRound}
	return []engine.Verb{{
		Name: verbBid, Phases: []string{phaseBidding}, Example: "bid 2", Hints: bidHints,
		Forms: []string{"bid {number} [garnets|garnet]"},
		Help:  "Bids garnets to draft earlier. Every bid is spent.",
	}, {
		Name: verbSlots, Phases: []string{phaseDraft}, Example: "slots 3, 1, 2", Hints: slotsHints,
		Forms: []string{"(slots|slot) {number}..."},
		Help:  "Ranks the play slots that you want, best first.",
	}, {
		Name: verbPlay, Phases: inRounds, Example: "play 2x " + one + ", " + other, Hints: playHints,
		Forms: []string{"play (" + card + aim + ")..."},
		Help:  "For 3 AP, plays cards from your hand in that order.",
	}, {
		Name: verbPlayAll, Kind: verbPlay, Phases: inRounds, Example: "play all", Hints: playAllHints,
		Forms: []string{"play (all|everything|all cards|all my cards|my hand|my whole hand)" + aim},
		Help:  "For 3 AP, plays all that it can: currency, then treasures, actions and resources. Cards that need a target are played only if you name one.",
	}, {
		Name: verbPlayNothing, Kind: verbPlay, Phases: inRounds, Example: "play nothing", Hints: playNothingHints,
		Forms: []string{"play nothing", "pass"},
		Help:  "Plays no cards, and costs no AP.",
	}, {
		Name: verbTake, Phases: inRounds, Example: "take " + other + ", " + one, Hints: takeHints,
		Forms: []string{"take " + card + "... [from [the] discard [pile]]"},
		Help:  "For 1 AP, takes the first of these that is in the discard pile. Not in round 1.",
	}, {
		Name: "take nothing", Kind: verbTake, Life: engine.Clearing, Phases: inRounds, Example: "take nothing",
		Forms: []string{"take nothing"},
		Help:  "Withdraws your take order.",
	}, {
		Name: verbBuy, Phases: inShops, Example: "buy " + one + ", " + other, Hints: buyHints,
		Forms: []string{"buy " + card + "..."},
		Help:  "Buys down the list with your CP. In a round it costs 1 AP, and gets one copy of a card at most.",
	}, {
		Name: "buy nothing", Kind: verbBuy, Life: engine.Clearing, Phases: inShops, Example: "buy nothing",
		Forms: []string{"buy nothing"},
		Help:  "Withdraws your shopping list.",
	}, {
		Name: verbLimitBreak, Phases: inRounds, Example: "limit break 1", Hints: limitBreakHints,
		Forms: []string{"(limit break|limit-break|limitbreak) [for] {number} [ap]"},
		Help:  "Spends that much AP to draw as many more cards next round.",
	}, {
		Name: verbGiveToken, Life: engine.AtOnce, AfterEnd: true, Example: "give token to Bob", Hints: giveTokenHints,
		Forms: []string{"give [my|the|a] token [of life] to {player}"},
		Help:  "After the game, hands the winner's second Token of Life to another player.",
	}, {
		Name: verbAdjust, Life: engine.AtOnce, Host: true, Example: "adjust Bob gp +2",
		Forms: []string{"adjust {player} {field} [to] {value:change}"},
		Help:  "Sets a player's cp, ap, gp, glory, garnets or slot, or with a sign moves it. A new slot is swapped with its holder's.",
	}, {
		Name: verbAdjustCards, Life: engine.AtOnce, Host: true, Example: "adjust Bob deck add " + one,
		Forms: []string{"adjust {player} {place} {edit} {card}"},
		Help:  "Adds a card to a player's deck or hand, or removes one from the game.",
	}}
}

func conditions(one string) []engine.Verb {
	return []engine.Verb{{
		Name: "drew", Example: "drew " + one, Hints: drewHints,
		Forms: []string{"[i] (drew|draw|have drawn) [a|an] [{copies:number} [x]] {card}"},
		Help:  "You have drawn that card this round, or at least that many copies.",
	}, {
		Name: "has", Example: "hand has " + one,
		Forms: []string{"[my] {place} (has|have|holds|contains) [a|an] [{copies:number} [x]] {card}", "{card} [is] in [my] {place}"},
		Help:  "Your hand, or your whole deck, holds that card, or at least that many copies.",
	}, {
		Name: "figure", Example: "gp >= 6", Hints: figureHints,
		Forms: []string{"[my] {figure} {compare} {number}", "[i] have {compare} {number} {figure}"},
		Help:  "Compares your cp, ap, gp or glory with a number.",
	}, {
		Name: "size", Example: "deck size > 12",
		Forms: []string{"[my] {place} size {compare} {number}"},
		Help:  "Compares the number of cards in your hand or deck.",
	}}
}
