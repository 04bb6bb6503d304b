package conquest

import (
	"slices"

	"umpire/engine"
)

// How players put each order in sentences.

var phrases = engine.Phrases

var (
	numberLeads  = phrases("number, num, no, #, roll, pick, guess, use, battle, lucky")
	battleExtras = phrases("battle, fight, lucky, roll, guess, secret, magic, {player}")
	standingFor  = phrases("for everything, all * battle|fight, every battle|fight, attack and|or defence|defense|defend, standing number, both attack")
	standingRest = phrases("number, use, set, rotation, rotate, cycle, alternate, default, standing, always, future, on, now, order, all, every, any, between, turn")
	ifAgreed     = phrases("agree, accept, willing, interested, keen, have")
	onlyIfFought = phrases("attack, hit, invade, come, defend, need")
)

var verbHints = map[string]engine.Hints{
	verbAttack: {
		Words: phrases("invade, invasion, atk, att, counterattack, counter attack, assault"),
		Loose: phrases(`hit, strike, take, go for|after|at|into, march, storm, raid, conquer, target, move on|into|against, push, charge, grab, seize, capture, turn go|spent on,
			come for, _ is mine|next, _ will fall|burn, war, smash, try, roll|head into, advance, send * troop|army|force, retake, swing, crush, besiege, siege, descend, fall upon, have a go, counter`),
		Leads:   map[string][]string{"number": numberLeads},
		Extras:  append(phrases("troop, army, force, launch, turn, first, second, third, last, next, back, again, border, declare, spend, another, {turns}"), battleExtras...),
		Unnamed: engine.ByAnyWords,
	},
	verbNumber: {
		Words:   phrases("defend, defence, defense, def, num"),
		Loose:   phrases("hold, roll, guess, use, protect, block, counter, #"),
		Extras:  append(phrases("attack, against, line, ground, off"), battleExtras...),
		Unnamed: engine.ByAnyWords,
	},
	verbStandingAttack: {
		Words:  phrases("standing|default|auto * attack|atk|att|offence|offense, all|every|any|future * attack, always attack, attack default, now on * attack number|use"),
		Shared: standingFor, Extras: standingRest,
	},
	verbStandingDefence: {
		Words: phrases(`standing|default|auto * defence|defense|def|defend, all|every|any|future * defence|defense, always * defend, set * defence|defense,
			defence|defense|def * default|standing|always, defend * everything|always|default, whenever * attack|hit, anyone|anybody|someone|somebody * attack|hit|invade|come,
			defend|defence|defense * whenever|away|asleep|offline|absent, away|asleep|offline|absent * defend|defence|defense, now on * defend|defence|defense`),
		Shared: standingFor, Extras: append(phrases("defend, defence, defense, against, around, away, asleep, offline"), standingRest...), When: onlyIfFought,
	},
	verbClaim: {
		Words:   phrases("home, dibs, homeland"),
		Loose:   phrases("take, grab, start, settle, want, have, get, base, capital, plant * flag, set up, call, reserve"),
		Extras:  phrases("stake, lay, state, territory, country, land, sign, spot, base, two, both, free, position, shop, camp, game, count"),
		When:    phrases("free, available, taken, open, still, unclaimed, nobody"),
		Unnamed: engine.ByAnyWords,
	},
	verbAnnex: {
		Words:  phrases("annexation"),
		Loose:  phrases("take, grab, claim, expand, move into, settle, occupy, absorb, scoop, pick up, snag, add, have, nab, plant * flag"),
		Extras: phrases("free, state, territory, country, land, empty, two, both, unclaimed, neutral, freebie"),
		When:   phrases("free, available, open, still, unclaimed, nobody"),
	},
	verbDemand: {
		Words:  phrases("demand|collect|want|levy|claim|exact * tribute, pay * me tribute"),
		Extras: phrases("neighbour, neighbor, everyone, all, warlord"),
	},
	verbWaive:   {Words: phrases("waive|stop|drop|no|forgo * tribute"), Extras: phrases("collect, demand, more")},
	verbEndTurn: {Words: phrases("end|finish|pass * turn|go")},
	verbBuy: {
		Words:   phrases("purchase, sell me"),
		Loose:   phrases("get, grab, order, pick up, take, want, like, have, acquire, dealer, shop, give me, gimme, hook me up, spend, need"),
		Extras:  phrases("arm, thing, off, dealer, mr, shop, store, item, set, pair, batch, pack, unit, gil, money, {gil}"),
		Unnamed: engine.ByValues,
	},
	verbUse:        useHints,
	verbUseAgainst: useHints,
	verbPool: {
		Words:  phrases("chip in, pitch in, contribute, pledge"),
		Loose:  phrases("put, go in|halves, split, share"),
		Extras: phrases("toward, towards, buy, together, fund"),
	},
	verbGive: {
		Words:   phrases("transfer, donate, gift, wire"),
		Loose:   phrases("pay, send, hand, lend, loan, pass, slip, toss, chuck, move, throw, _ can|may have, _ get, let * have"),
		Extras:  phrases("account, over, spare, today, stash, funds, balance, treasury"),
		Unnamed: engine.ByAnyWords,
	},
	verbOffer: {
		Words: phrases("trade, swap, exchange, propose"),
		Loose: phrases("give, sell, deal, pay, send"),
		Leads: map[string][]string{
			"player":    phrases("with"),
			"territory": phrases("my"), "gil": phrases("my"), "item": phrases("my"),
			"their_territory": theirLeads, "their_gil": theirLeads, "their_item": theirLeads, "their_turns": theirLeads,
		},
		Extras: phrases("return, agree"), When: ifAgreed, Binding: true,
	},
	verbAccept:  {Words: phrases("take|agree|yes * offer|deal|trade"), Extras: phrases("offer, deal, trade, swap, proposal")},
	verbDecline: {Words: phrases("reject, refuse, turn * down, no deal"), Extras: phrases("offer, deal, trade, swap, proposal")},
	verbAlly:    {Words: phrases("alliance with, team up, join force"), Loose: phrases("alliance"), Extras: phrases("form, make, record, official, officially, enter, put, down, between, register"), When: ifAgreed},
	verbLeave:   {Words: phrases("leave|quit|exit|break|end|dissolve * alliance"), Extras: phrases("{player}")},
}

var everydayItems = []engine.Term{
	{Name: string(chemicals), Aliases: phrases("chem weapons, chem, chems, chemical, gas, gassing")},
	{Name: string(blackout), Aliases: phrases("comms blackout, comm blackout, coms blackout")},
	{Name: string(satellite), Aliases: phrases("sat defense, sat defence, sat def, sats")},
	{Name: string(atomicBomb), Aliases: phrases("nuking, nuclear bomb, bombing")},
	{Name: string(energyBoost), Aliases: phrases("energy")},
}

var theirLeads = phrases("for, her, his, their, 's, get, receive")

var useHints = engine.Hints{
	Words: phrases("activate, deploy, detonate, unleash"),
	Loose: phrases(`launch, dispatch, enable, run, fire, drop, send, pop, trigger, raise, roll, hit, turn|switch on, put up, release, play, attack, take, aim, engage, set off,
		throw, burn, sic, call in, power up, strike, drive, item, weapon, _ get`),
	Leads:   map[string][]string{"territory": phrases("at, into, in, >, to, onto, over, target, hit, take")},
	Extras:  phrases("priority, order, target, first, second, third, last, finally, item, loose, out, off, straight, new, list"),
	Unnamed: engine.ByValues,
}

var (
	failsHints = engine.Hints{
		Words:  phrases("fail, lose in|at, miss, hold, repel, flop, bounce, go wrong|badly, unsuccessful, fall through"),
		Loose:  phrases("lose"),
		Extras: phrases("attack, battle, one, first"), Opposite: ifSucceeds,
	}
	succeedsHints = engine.Hints{
		Words:  phrases("succeed, win, work, take, get, fall, capture, successful, go well|through, land"),
		Extras: failsHints.Extras, Opposite: ifFails,
	}
)

func withHints(verbs []engine.Verb) []engine.Verb {
	for i := range verbs {
		verbs[i].Hints = verbHints[verbs[i].Name]
	}
	return verbs
}

// Expects implements [engine.Expecter]. A territory with a number is for the
// battle that waits there, if there is one, and free land is annexed while it can be.
func (g *game) Expects(_ *engine.Table, m engine.Move) bool {
	if m.Verb == verbBuy {
		return g.Players[m.By].holds(wareOf(m.Order).item) == 0
	}
	if m.Verb == verbGive {
		return !m.Has("item")
	}
	if !m.Has("territory") {
		return true
	}
	at := target(m.Order)
	waits := slices.ContainsFunc(g.awaiting(m.By), func(a *action) bool { return a.aimsAt(at) })
	switch m.Verb {
	case verbNumber:
		return g.Owners[at] == m.By || g.slot(m.By, at) != nil
	case verbAttack:
		return !waits && (m.Has("number") || g.Owners[at] != engine.Nobody || g.annexesLeft(m.By) == 0)
	}
	return true
}
