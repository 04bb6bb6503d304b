package contraband

import "umpire/engine"

// How players put each order in sentences.

var phrases = engine.Phrases

var (
	everydayAmounts = []engine.Term{
		{Name: "100", Aliases: phrases("max, maximum, full amount, full load, full case, all in, the lot, whole lot, hundo, hundy, a ton")},
		{Name: "50", Aliases: phrases("minimum")},
	}
	everydayLoads = append([]engine.Term{{Name: "nothing", Aliases: phrases("empty, empty handed, nada, zilch, zip, nil, nowt, naught, nought, no money, no cash")}}, everydayAmounts...)
)

var smuggleHints = engine.Hints{
	Words: phrases("smug, smuggler"),
	Loose: phrases(`carry, bring, take, run, move, send, sneak, pack, load, withdraw, push, haul, amount, case, briefcase, suitcase,
		bag, trunk, boot, transport, slip, stuff, ship, cross`),
	Idioms: []engine.Idiom{{
		Order: "smuggle nothing",
		Words: phrases("not|no|skip * smuggle, not * carry|bring|take|run|move|send * anything|money|cash|yen|thing"),
		Loose: phrases("sit * out, dry run, travel light, not * yen, skip * round, not * carry"),
	}},
	Leads: map[string][]string{
		"teammate": phrases("let, know, notice, notification, to, heads, loop, ping, alert, warn, cc, tip, info, told, with, teammate, notif"),
		"owner":    phrases("vault"),
	},
	Extras: phrases(`yen, money, cash, case, briefcase, suitcase, bag, through, across, border, customs, vault, full, big, whole, reserve,
		team, bluff, safe, flat, straight, plain, attempt, handed, checkpoint, anything, thing, give, send, get, option`),
	Unnamed: engine.ByAnyWords,
}

var (
	noticeWords  = phrases("notice, notification, notif, tip, hear, tell, come, get, receive, info, information, intel, send, anything, everything, whatever, news, message, inform, reach")
	forwardHints = engine.Hints{
		Words:  phrases("fwd, fw, relay, reroute"),
		Loose:  phrases("pass, send, copy, cc, bounce, route, redirect, share, leak, notice|notification|notif|info|intel, anything|everything|whatever * from|tell|send|give, anything|everything|whatever i"),
		Leads:  map[string][]string{"receiver": phrases("with, onto, >")},
		Extras: append(phrases("along, rule, straight, set, stuff, smuggle"), noticeWords...),
		When:   noticeWords,
	}
	stopForwardingHints = engine.Hints{
		Words:  phrases("stop|quit|cancel|clear|remove|drop|not|no * forward|fwd|relay, stop|quit pass|send|share, forward|fwd * nobody"),
		Extras: append(phrases("{player}, rule, anymore, longer, anyone"), noticeWords...),
	}
)

var treasonHints = engine.Hints{
	Words: phrases(`betray, defect, be|become|turn|go * traitor, volunteer|offer|apply|available * traitor, put|sign|count * traitor,
		sell * out, turn * coat, backstab, turn on * team, switch|change side|team`),
	Loose:  phrases("traitor, turncoat"),
	Extras: phrases("team, teammate, side, own, other, willing, available, open, volunteer, sign, put, name, list, hat, ring, throw, count, forward, candidate, bid"),
}

var passHints = engine.Hints{
	Words: phrases(`let * through|thru|go|pass|by|slide|walk|cross|past|way|in, wave * through|thru|on|by|past, no|not * doubt|challenge|call|inspect|inspection,
		_ can|may pass|go|through, _ get a pass, _ free to go, benefit * doubt, through he|she|they go`),
	Loose:  phrases("believe|trust her|him|them, all clear"),
	Extras: phrases("{player}, give, call, inspect, inspection, opponent, safe, through, case, free, unchecked, unsearched, unchallenged, way"),
}

var doubtHints = engine.Hints{
	Words:   phrases("challenge, accuse"),
	Loose:   phrases("call, inspect, inspection, guess, suspect, search, check, stop, bust, open"),
	Extras:  phrases("{player}, yen, opponent, bluff, case, briefcase, bag, full, carry, amount, her, his, their"),
	Unnamed: engine.ByAnyWords,
}

var voteHints = engine.Hints{
	Words:   phrases("elect, _ for|as * traitor, _ get|has my vote, _ get mine"),
	Loose:   phrases("traitor, back, support, nominate, treason"),
	Extras:  phrases("traitor, treason, candidate, cast, ballot, election, volunteer"),
	Unnamed: engine.ByValues,
}

var abstainHints = engine.Hints{
	Words:  phrases("abstention, leave me out * vote, sit out * vote, no|not|skip * vote, vote * nobody|neither|none, no traitor, not want * traitor, neither * traitor, neither * get * vote, traitor * nobody|neither|none"),
	Extras: phrases("traitor, treason, vote, candidate, election, either, anyone, anybody, volunteer, thing, ballot"),
}

var (
	switcherooHints = engine.Hints{Loose: phrases("swap, switch"), Extras: phrases("seat, use")}
	giveCardHints   = engine.Hints{Words: phrases("give|hand|lend|pass|send * card"), Extras: phrases("vault, over")}

	smugglesHints = engine.Hints{Words: phrases("smuggle, carry, run, bring, move"), Extras: phrases("notice, tell, show, word, learn, find, know, say, hear, get, that, yen, told")}
	opponentHints = engine.Hints{Words: phrases("opponent|he|she * smuggle|carry|run|bring|move"), Extras: smugglesHints.Extras}
	balanceHints  = engine.Hints{Words: phrases("have, got, hold, be"), Extras: phrases("account, left, free, yen, least")}
	inactiveHints = engine.Hints{Words: phrases("afk, absent, idle"), Extras: phrases("opponent")}
	offersHints   = engine.Hints{Words: phrases("treason, volunteer, betray"), Extras: phrases("commit, traitor")}
)
