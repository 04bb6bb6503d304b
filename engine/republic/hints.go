package republic

import "umpire/engine"

// How players put each order in sentences.

var phrases = engine.Phrases

// Lists skip what cannot be had, so a condition on that says nothing new.
var ifAvailable = phrases(`sold, gone, left, available, unavailable, afford, taken, there, stock, enough, still, out, free, open, get, have, can,
	possible, money, cp, spare, leftover, remain, beat, snipe, grab, take, expensive, none, fail, that, it, they, those`)

var bidHints = engine.Hints{
	Words: phrases("wager, bet"),
	Loose: phrases("garnet, put in|up|down, spend, offer, pay, throw, stake, toss, chuck, risk"),
	Idioms: []engine.Idiom{{
		Order: "bid 0",
		Words: phrases("not|no|skip * bid, bid * nothing|none|nil|nada|zilch, no garnet, not * spend * garnet, pass on * bid"),
		Loose: phrases("keep|save|hold|hoard * garnet, sit * out, pass, nothing"),
	}, {
		Order: "bid 1", Words: phrases("single|lone|solitary garnet"), Loose: phrases("a garnet"),
	}, {
		Order: "bid 2", Loose: phrases("couple|pair * garnet"),
	}},
	Extras:  phrases("g, garnet, draft, order, position, auction, single, whole, total, anything, precious"),
	Unnamed: engine.ByAnyWords,
}

var slotsHints = engine.Hints{
	Loose: phrases("priority, prio, preference, pref, prefer, rank, position, seat, spot, order"),
	Extras: phrases(`play, turn, first, second, third, last, next, best, worst, top, st, nd, rd, th, backup, fallback, ideally, preferably,
		follow, finally, draft, list, want, get, take, give`),
	When: ifAvailable, Ranked: true, Unnamed: engine.ByValues,
}

var aimLeads = map[string][]string{"target": phrases("aim, to, >, for, onto, vs, hit, toward, towards")}

var playHints = engine.Hints{
	Loose: phrases("use, lay, drop, cast, lead, open with, throw, put down, hit, cash, run, slap"),
	Leads: aimLeads,
	Extras: phrases(`card, ap, hand, first, second, third, last, next, finally, lastly, follow, finish, end, start, both, sequence, down, out, off,
		spend, other`),
	When: phrases("afford, enough, can, possible"), Unnamed: engine.ByAnyWords,
}

var (
	playAllHints = engine.Hints{
		Words: phrases("play|dump|use * everything, play * all, play|dump|throw|lay|put * whole|entire|full|complete hand, play the lot, empty|dump my hand, play my hand"),
		Loose: phrases("all * card, whole hand"),
		Leads: aimLeads, Extras: phrases("card, hand, down, ap, can, got, have, whatever, any, table"),
	}
	playNothingHints = engine.Hints{
		Idioms: []engine.Idiom{{Order: verbPlayNothing, Words: phrases("not|no|skip * play, play * nothing"), Loose: phrases("sit * out, pass, skip * round|turn")}},
		Extras: phrases("card, anything, hand"),
	}
)

var takeHints = engine.Hints{
	Words: phrases("discard, pile, salvage, scavenge"),
	Loose: phrases("grab, pick up, get, snag, fish, pull, nab, retrieve, scoop, claim, pickup, trash, recover, yoink, steal, snatch, will have, dumpster, bin, rescue"),
	Extras: phrases(`card, ap, priority, prio, preference, pref, first, second, third, last, choice, backup, fallback, out, list, ideally,
		preferably, spend, back, whichever, off`),
	When: ifAvailable, Ranked: true,
}

var buyHints = engine.Hints{
	Words: phrases("shop, purchase, store, market, cart"),
	Loose: phrases("get, grab, pick up, take, order, spend, deck, snag, draft, snap up, want, add, cop, will have"),
	Extras: phrases(`card, cp, ap, list, unlock, open, pregame, start, priority, prio, first, second, third, last, next, copy, total, backup,
		fallback, finally, follow, rest, each, build, hit, visit, ideally, preferably, leftover, remaining, off, proceeds`),
	When: ifAvailable, Ranked: true, Unnamed: engine.ByAnyWords,
}

var limitBreakHints = engine.Hints{
	Words: phrases("lb, limitbreak, limit breaker"),
	Loose: phrases("limit, break, draw * extra|more|additional, extra|more|additional card|draw"),
	Extras: phrases(`ap, x, card, draw, extra, more, next, round, dump, spend, put, use, last, remaining, leftover, spare, rest, other, bigger,
		hand, sink, pour, throw, burn, left, point, full, whole`),
}

var (
	giveTokenHints = engine.Hints{Words: phrases("token"), Extras: phrases("give, life, second, spare, extra, hand")}
	drewHints      = engine.Hints{Words: phrases("draw, get, pull, come up, show up, turn up")}
	figureHints    = engine.Hints{Words: phrases("have, got, be, reach"), Extras: phrases("cp, ap, gp, least")}
)

// Expects implements [engine.Expecter]. To "get" a card is to take it only if it is in the discard pile.
func (g *game) Expects(_ *engine.Table, m engine.Move) bool {
	return m.Verb != verbTake || g.Discard.has(listed(m.Order)[0])
}
