package mafia

import (
	"slices"

	"umpire/engine"
)

// How players put each order in sentences.

var phrases = engine.Phrases

var ballotHints = map[string]engine.Hints{
	kindVote: {
		Words: phrases("lynch, vtl, revote, _ get|has|earn * vote, _ get mine"),
		Loose: phrases(`eliminate, elim, hang, execute, terminate, yeet, hammer, ballot, accuse, nominate, string * up, get rid of, boot, wagon, bandwagon,
			_ has|need|got to go, _ must go, want * out|gone, point * finger, put|count me * on, denounce, report, oust, get|send|kick|throw * out|packing|home, termination|elimination|execution, sheep,
			move|shift|hop|jump|swing * to|onto, join * on, add me`),
		Extras:  phrases("cast, place, park, throw, drop, lock, stay, land, join, hop, jump, off, out, official, officially, formally, elimination, termination, pressure, traitor, pile, train"),
		Unnamed: engine.ByValues,
	},
	verbUnvote: {
		Words: phrases(`un vote, uv, vote|ballot withdrawn|retracted|removed|cancelled|pulled|rescinded|revoked, take|pull|get|move * vote|ballot * off|back|away, take|pull back|off * vote|ballot,
			remove|withdraw|retract|rescind|pull|cancel|clear|drop|lift|retire|revoke|undo|scrap * vote|ballot, take|get * me|name off`),
		Idioms: []engine.Idiom{{Order: verbUnvote, Loose: phrases("vote off")}},
		Loose:  phrases("hop|get|jump|back|step off, no longer * vote, not * vote * anymore, count me out"),
		Leads:  map[string][]string{"player": phrases("off, from")},
		Extras: phrases("wagon, vote, off"),
	},
	verbAbstain: {
		Words: phrases(`abstention, no lynch|elim|elimination|execution, nolynch, vote|lynch|eliminate * nobody, vote * no lynch|elim|elimination,
			vote to|for abstain|skip|sleep, skip * vote|lynch, vote * blank, blank vote|ballot`),
		Idioms: []engine.Idiom{{Order: verbAbstain, Loose: phrases("not|no * vote|lynch, not * eliminate|execute anyone|anybody, sit * out, pass, skip")}},
		Extras: phrases("vote, anyone, anybody, ballot, cast, mark, count"),
	},
}

// hintedBallots treats every vote as the one that may end the day, so that how
// it is read says nothing of the count.
func (g *game) hintedBallots() []engine.Verb {
	verbs := withHints(slices.Clone(ballotVerbs), ballotHints)
	for i := range verbs {
		verbs[i].Hints.Binding = g.settings.MajorityEndsDay && verbs[i].Name != verbUnvote
	}
	return verbs
}

func withHints(verbs []engine.Verb, hints map[string]engine.Hints) []engine.Verb {
	for i := range verbs {
		verbs[i].Hints = hints[verbs[i].Name]
	}
	return verbs
}

var (
	teamKillWords = phrases("nk, nightkill, night|factional|team|mafia kill, kill vote, vote * kill")
	ownKillWords  = phrases("shoot, shot, vig, dayvig, daykill, dayshot, day kill|vig, bullet, fire, gun, blast, zap, laser, pull * trigger, snipe, bang, pew")
	abilityExtras = phrases(`power, ability, mutation, action, role, result, team, side, party, carry, perform, cast, spend, run, place, out, over, door,
		one, only, attempt, cause, fold, comrade, loyalty, officer, vote, alignment, take, tell, show, give`)
)

// A set-up chooses its own word for each ability, so the others follow from what it does.
var effectWords = func() map[effect][]string {
	words := map[effect][]string{}
	for _, rule := range catalogue {
		if rule.words != "" {
			words[rule.does] = phrases(rule.words)
		}
	}
	return words
}()

func (a ability) hints() engine.Hints {
	h := engine.Hints{Loose: effectWords[a.Does], Extras: abilityExtras, Unnamed: engine.ByAnyWords}
	switch {
	case a.Team:
		h.Words = teamKillWords
	case a.Does == kill:
		h.Loose = slices.Concat(h.Loose, ownKillWords)
	}
	// What can be used only so often, or by day, is never guessed from unknown words.
	if a.Uses > 0 && a.Does != recruit || slices.Contains(a.When.phases(), day) {
		h.Unnamed = engine.ByValues
	}
	if a.Does.rule().aim == atNobody {
		h.Unnamed = engine.NeverUnnamed
	}
	return h
}

var conditionHints = map[string]engine.Hints{
	"alive":    {Words: phrases("live, survive, still in|around|here, make it"), Extras: phrases("game, still"), Opposite: "dead"},
	"dead":     {Words: phrases("die, gone, out, eliminate, lynch, kill, execute, vote out"), Extras: phrases("game, already, get, by, then"), Opposite: "alive"},
	"revealed": {Words: phrases("flip, turn out, show")},
	"votes":    {Extras: phrases("get, reach, hit, deadline, already")},
	"side":     {Words: phrases("come back, read, show, turn out, be")},
}

// Expects implements [engine.Expecter]. By day a name alone is a vote, and at
// night it is for the role's own ability before the team's kill.
func (g *game) Expects(t *engine.Table, m engine.Move) bool {
	if t.Phase.Name == day {
		return m.Kind == kindVote
	}
	own := slices.ContainsFunc(g.abilities(m.By), func(a ability) bool { return !a.Team && !g.spent(m.By, a) })
	return m.Verb != teamKill.Order || !own
}
