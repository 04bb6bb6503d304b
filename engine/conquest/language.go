package conquest

import (
	"regexp"
	"slices"
	"strconv"

	"umpire/engine"
	"umpire/internal/spelling"
)

const (
	verbAttack          = "attack"
	verbNumber          = "number"
	verbStandingAttack  = "standing attack"
	verbStandingDefence = "standing defence"
	verbClaim           = "claim"
	verbAnnex           = "annex"
	verbBuy             = "buy"
	verbUse             = "use"
	verbUseAgainst      = "use against"
	verbPool            = "pool"
	verbGive            = "give"
	verbOffer           = "offer"
	verbAccept          = "accept"
	verbDecline         = "decline"
	verbDemand          = "demand tribute"
	verbWaive           = "waive tribute"
	verbAlly            = "ally"
	verbLeave           = "leave alliance"
	verbEndTurn         = "end turn"
	verbPresent         = "present"
	verbAdjust          = "adjust"
	verbTurnsPerDay     = "turns per day"

	ifFails    = "fails"
	ifSucceeds = "succeeds"
)

func (g *game) Language() engine.Language {
	// The examples name territories of this game's own map.
	a, b := g.board.Name(0), g.board.Name(1)
	territories := engine.Vocabulary{Noun: "territory"}
	// Without a verb no alias counts, or “ok 57” would be for Oklahoma.
	named := engine.Vocabulary{Noun: "territory"}
	for _, t := range g.board.Territories {
		named.Terms = append(named.Terms, engine.Term{Name: t.Name})
		territories.Terms = append(territories.Terms, engine.Term{Name: t.Name, Aliases: t.Aliases})
	}
	items := engine.Vocabulary{Noun: "item", Countable: true, Everyday: everydayItems}
	hostile := engine.Vocabulary{Noun: "item", Countable: true, Everyday: everydayItems}
	for _, w := range catalogue {
		term := engine.Term{Name: string(w.item), Aliases: w.aliases}
		if items.Terms = append(items.Terms, term); w.opponent {
			hostile.Terms = append(hostile.Terms, term)
		}
	}
	fields := engine.Vocabulary{Noun: "field", Listed: true, Terms: []engine.Term{
		{Name: "gil"}, {Name: "turns"}, {Name: "plans_left", Aliases: []string{"plans"}},
	}}
	return engine.Language{
		Phases: []engine.PhaseKind{{Name: claiming}, {Name: daytime, Unit: "day", NoFinal: true}},
		Verbs:  withHints(slices.Concat(warVerbs(a, b), tradeVerbs(a), hostVerbs())),
		Conditions: []engine.Verb{{
			Name: ifFails, Help: "Your attack on it was lost or void.", Example: a + " fails", Hints: failsHints,
			Forms: []string{"{territory} (fails|fail|failed|holds)", "[my|the] attack on {territory} (fails|fail|failed)", "[i] (lose|fail) (in|at) {territory}"},
		}, {
			Name: ifSucceeds, Help: "Your attack took it.", Example: a + " succeeds", Hints: succeedsHints,
			Forms: []string{
				"{territory} (succeeds|succeed|succeeded|works|falls)", "[my|the] attack on {territory} (succeeds|succeed|works)",
				"[i] (win|take|get) [in|at] {territory}",
			},
		}},
		Words: map[string]engine.Vocabulary{
			"territory": territories, "item": items, "hostile": hostile, "field": fields,
			"named": named, "short": {Read: readShort},
			"gil":   {Read: amountOf(gilPattern, "gil", "gil"), Unit: "gil"},
			"turns": {Read: amountOf(turnsPattern, "turn", "turns")},
		},
	}
}

func warVerbs(a, b string) []engine.Verb {
	byDay := []string{daytime}
	return []engine.Verb{{
		Name: verbAttack, Life: engine.AtOnce, Phases: byDay, Public: true, Example: "attack " + a + " with 40",
		Forms: []string{
			"(attack|invade) {territory} [with {number}...]", "(attack|invade) {territory} [using|with|w/] [a|number] {number}...",
			// This is always refused. Without it, a player called Mary is read as Maryland.
			"(attack|invade) {player} [[using|with|w/] [a|number] {number}...]",
		},
		Help: "Spends a turn on one territory. Your number, from 1 to 100, can come with it or later.",
	}, {
		Name: verbNumber, Life: engine.AtOnce, Example: "number 57 for " + a,
		Forms: []string{
			"(number|numbers) {number}... [(for|on) {territory}]", "(defend|defence|defense) [{territory}] [with|w/] [number] {number}...",
			"[my] number [for {territory}] [is] {number}...", "(pick|choose) {number}... [(for|on) {territory}]",
			"{number:short}... [(for|on) {territory}]", "{territory:named} [with|w/] {number:short}...",
		},
		Help: "Gives your number in a battle, or ahead of one. When only one battle waits for you, the number alone will do.",
	}, {
		Name: verbStandingAttack, Life: engine.Lasting, Example: "standing attack 12, 60",
		Forms: []string{"standing (attack|attacks) [number|numbers] [is|of] {number}..."},
		Help:  "Supplies numbers, in rotation, for your attacks that have none.",
	}, {
		Name: verbStandingDefence, Life: engine.Lasting, Example: "standing defence 50",
		Forms: []string{"standing (defence|defense) [number|numbers] [is|of] {number}..."},
		Help:  "Supplies numbers, in rotation, whenever you are attacked and have sent none.",
	}, {
		Name: verbClaim, Life: engine.AtOnce, Phases: []string{claiming}, Public: true, Example: "claim " + a + ", " + b,
		Forms: []string{"(claim|pick) {territory}..."}, Help: "Takes free territories as your homes, first come first served.",
	}, {
		Name: verbAnnex, Life: engine.AtOnce, Phases: byDay, Public: true, Example: "annex " + a + ", " + b,
		Forms: []string{"annex {territory}..."}, Help: "On day 1, takes free territories without spending a turn.",
	}, {
		Name: verbDemand, Life: engine.Lasting, Public: true, Example: "demand tribute from Bob, Carol",
		Forms: []string{"demand tribute [from {player}...]", "demand tribute from (all|everyone)"},
		Help:  "Whenever you end a day as a warlord, collects from your neighbours, or from those named.",
	}, {
		Name: verbWaive, Kind: verbDemand, Life: engine.Clearing, Public: true, Example: "waive tribute",
		Forms: []string{"waive tribute"}, Help: "Stops collecting tribute.",
	}, {
		Name: verbEndTurn, Life: engine.AtOnce, Phases: byDay, Public: true, Example: "end turn",
		Forms: []string{"end [my] (turn|go)"}, Help: "In a turn-based game, ends your go.",
	}}
}

func tradeVerbs(a string) []engine.Verb {
	const goods = "({gil}|{turns}|[a|an|my] {item}|{territory})..."
	const theirs = "({their_gil:gil}|{their_turns:turns}|[a|an|your] {their_item:item}|{their_territory:territory})..."
	byDay := []string{daytime}
	return []engine.Verb{{
		Name: verbBuy, Life: engine.AtOnce, Example: "buy Tanks",
		Forms: []string{"(buy|purchase) ([a|an|the|some] {item})..."}, Help: "Buys from the arms dealer, in secret.",
	}, {
		// This comes before the other use, so that a player called Al is not read as Alabama.
		Name: verbUseAgainst, Life: engine.AtOnce, Phases: byDay, Public: true, Example: "use Chemical Weapons on Bob",
		Forms: []string{
			"use [a|an|the|my] {item:hostile} (on|against) {opponent:player}",
			"use [a|an|the|my] {item:hostile} on {territory}... (against|from|and|,) {opponent:player}",
		},
		Help: "Uses Chemical Weapons on a player. A Double Team also takes two territories: “use Double Team on A, B against NAME”.",
	}, {
		Name: verbUse, Life: engine.AtOnce, Phases: byDay, Public: true, Example: "use Tanks on " + a,
		Forms: []string{
			"use [a|an|the|my] {item} [(on|against|to take) {territory}...]",
			// This is always refused. Without it, a player called Mary is read as Maryland.
			"use [a|an|the|my] {item} (on|against|to take) {opponent:player}",
		},
		Help: "Uses any other item. No item costs a turn.",
	}, {
		Name: verbPool, Life: engine.Lasting, Per: "item", Example: "pool 20 gil for Double Team with Bob",
		Forms: []string{"pool {gil} for [a|an|the] {item} with {player}...", "pool {gil} with {player}... for [a|an|the] {item}"},
		Help:  "Pledges gil toward an alliance item. Nobody pays until the price is met.",
	}, {
		Name: verbGive, Life: engine.AtOnce, Example: "give 10 gil to Bob",
		Forms: []string{"(give|pay) " + goods + " to {player}", "(give|pay) {player} " + goods},
		Help:  "Hands over gil, items or today's turns.",
	}, {
		Name: verbOffer, Life: engine.Lasting, Per: "player", Example: "offer 10 gil to Bob for Tanks",
		Forms: []string{"offer " + goods + " to {player} for " + theirs, "offer {player} " + goods + " for " + theirs},
		Help:  "Proposes a trade of gil, items, turns or territories, which go one for one.",
	}, {
		Name: verbAccept, Life: engine.AtOnce, Example: "accept Bob",
		Forms: []string{"accept [{player}]", "accept [the|your] offer [from {player}]", "accept {player} 's offer"},
		Help:  "Takes an offer, which binds both sides at once. With one offer waiting, the name can be left out.",
	}, {
		Name: verbDecline, Life: engine.AtOnce, Example: "decline Bob",
		Forms: []string{"(decline|reject) [{player}]", "(decline|reject) [the|your] offer [from {player}]", "(decline|reject) {player} 's offer"},
		Help:  "Turns an offer down.",
	}, {
		Name: verbAlly, Life: engine.Lasting, Example: "ally with Bob", Per: "player",
		Forms: []string{"ally with {player}..."}, Help: "Records an alliance, which binds nobody.",
	}, {
		Name: verbLeave, Life: engine.AtOnce, Example: "leave alliance",
		Forms: []string{"leave [the|my] alliance"}, Help: "Strikes you from the record of alliances.",
	}}
}

func hostVerbs() []engine.Verb {
	return []engine.Verb{{
		Name: verbAdjust, Life: engine.AtOnce, Host: true, Example: "adjust Bob gil +5",
		Forms: []string{
			"adjust {player} {field} {value:change}",
			"adjust {player} [items|item] {item} {value:change}",
			"adjust {player} (territory|owns) {territory}",
			"adjust {territory} (owner|to) {player}",
			"adjust {territory} [owner|to] (free|nobody)",
		},
		Help: "Sets or moves a player's gil, turns, plans_left or count of an item. “adjust Bob territory NAME” hands over a territory, and “adjust NAME free” frees one.",
	}, {
		Name: verbTurnsPerDay, Life: engine.AtOnce, Host: true, Example: "turns per day 5",
		Forms: []string{"[adjust] (turns per day|turns_per_day) {value:change}"}, Help: "Raises everyone's turns, from today on.",
	}, {
		Name: verbPresent, Life: engine.AtOnce, Host: true, Example: "present Bob",
		Forms: []string{"present {player}"}, Help: "Rules that an absent player is about, which drops their orders ahead.",
	}}
}

var (
	gilPattern   = regexp.MustCompile(`^(-?\d{1,9}) ?(?:gil|gils|g)$`)
	turnsPattern = regexp.MustCompile(`^(-?\d{1,9}|a|one|two|three|four) ?turns?$`)
	countWords   = map[string]int{"a": 1, "one": 1, "two": 2, "three": 3, "four": 4}
)

func amountOf(pattern *regexp.Regexp, one, many string) func(string) (engine.Arg, bool) {
	return func(text string) (engine.Arg, bool) {
		match := pattern.FindStringSubmatch(text)
		if match == nil {
			return engine.Arg{}, false
		}
		n, err := strconv.Atoi(match[1])
		if err != nil {
			n = countWords[match[1]]
		}
		return engine.Arg{Text: spelling.Count(n, one, many), Number: int64(n)}, true
	}
}

// readShort reads a number that stands without a verb. A longer one is more
// likely a year or part of a signature than a mistaken pick.
func readShort(text string) (engine.Arg, bool) {
	n, err := strconv.Atoi(text)
	return engine.Arg{Text: strconv.Itoa(n), Number: int64(n)}, err == nil && len(text) <= 3 && text[0] >= '0'
}

// values returns all that an order has in a slot: numbers, places or players.
func values[T ~int](o engine.Order, slot string) []T {
	var found []T
	for _, arg := range o.Args {
		if arg.Slot == slot {
			found = append(found, T(arg.Number))
		}
	}
	return found
}

func target(o engine.Order) place    { return place(o.Number("territory")) }
func targets(o engine.Order) []place { return values[place](o, "territory") }
