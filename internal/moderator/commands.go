package moderator

import (
	"strconv"
	"strings"
	"time"

	"umpire/engine"
	"umpire/internal/referee"
	"umpire/internal/spelling"
	"umpire/internal/yamlfile"
	"umpire/parser"
	"umpire/parser/orders"
)

// command carries out a host's command.
func (v *visit) command(st orders.Statement) (string, error) {
	o := st.Order
	if v.Forgotten {
		return "", engine.Refuse("The game is over, and its people have been forgotten.")
	}
	switch o.Verb {
	case referee.VerbStart:
		return o.Text, v.start()
	case orders.Announce:
		v.publish(announcement{st.Body})
		return o.Text, nil
	case referee.VerbRelease, referee.VerbDiscard:
		return v.settleHeld(o.Verb, o.Name("code"))
	case referee.VerbUndo:
		return o.Text, v.undo(withoutWords(o.Name("anyway"), "please"))
	case referee.VerbAddress:
		return v.readdress(v.Players[o.Player("player")], o.Name("address"))
	case referee.VerbUnseal:
		if !v.blind() {
			return "", engine.Refuse("Nothing is hidden from you in this game.")
		}
		v.unseal()
		return o.Text, nil
	}
	if v.over() {
		return "", engine.Refuse("The game is over.")
	}
	switch o.Verb {
	case referee.VerbAdvance:
		return o.Text, v.advanceCommand(o.Name("phase"))
	case referee.VerbAdd:
		return v.add(o.Name("newcomer"))
	case referee.VerbAlias:
		return v.alias(v.Players[o.Player("player")], o.Name("other"))
	case referee.VerbUnlist:
		return v.unlist(tidyName(o.Name("name")))
	case referee.VerbReplace:
		return v.replace(v.Players[o.Player("old")], o.Name("new"))
	case referee.VerbRemove:
		return o.Text, v.remove(v.Players[o.Player("player")])
	}
	plain, err := v.clockCommand(o)
	if err == nil {
		v.record(Step{Who: v.from.Name, Title: plain}, nil)
	}
	return plain, err
}

func (v *visit) clockCommand(o engine.Order) (string, error) {
	if o.Verb == referee.VerbExtend && v.written.Before(v.match.Table.Phase.Opened) {
		return "", engine.Refuse("The phase that this was sent for has ended, so nothing was done. To go back to it, send “undo”.")
	}
	switch o.Verb {
	case referee.VerbPause, referee.VerbResume:
		return o.Text, v.setPaused(o.Verb == referee.VerbPause)
	case referee.VerbExtend:
		length, err := yamlfile.ParseDuration(withoutWords(o.Name("duration")))
		if err != nil {
			return "", refusal(err)
		}
		if length == 0 {
			return "", engine.Refuse("Give a length of time, as in “extend 12h”.")
		}
		from := v.match.Table.Ends()
		if !from.Add(length).After(v.clock()) && !v.queues() {
			from = v.clock()
		}
		return "extend " + yamlfile.Duration(length).String(), v.moveDeadline(from.Add(length))
	case referee.VerbDeadline:
		ends, err := parser.ParseFutureTime(withoutWords(o.Name("time"), "is", "to", "at"), v.zoneOf(v.from), v.written)
		if err != nil {
			return "", refusal(err)
		}
		// Times are shown without their year, so nobody would notice a wrong one.
		if ends.After(v.clock().AddDate(0, 6, 0)) {
			return "", engine.Refuse("%s is over six months away. Check the date, or for a long break send “pause”.", ends.In(v.zone()).Format("2 January 2006"))
		}
		return "deadline " + v.spell(ends), v.moveDeadline(ends)
	}
	if !v.match.Sealed() {
		return "", engine.Refuse("No undo has closed this phase. To give players more time, use extend or deadline.")
	}
	if ends := v.match.Table.Ends(); !ends.After(v.clock()) {
		return "", engine.Refuse("The deadline has passed. To reopen the phase, give a new one with “extend 12h” or “deadline TIME”.")
	}
	return o.Text, v.moveDeadline(v.match.Table.Ends())
}

// withoutWords drops closing punctuation and courtesy, and any of the words at the start.
func withoutWords(text string, words ...string) string {
	text = strings.TrimRight(withoutCourtesy(text), ".!* ")
	for _, word := range words {
		if first, rest, _ := strings.Cut(text, " "); strings.EqualFold(first, word) {
			text = rest
		}
	}
	return text
}

func (v *visit) setPaused(paused bool) error {
	switch {
	case v.queues():
		return engine.Refuse("This game moves only when you advance it, so it cannot be paused. To make the day longer, use extend.")
	case paused && v.match.Paused():
		return engine.Refuse("The game is already paused.")
	case !paused && !v.match.Paused():
		return engine.Refuse("The game is not paused.")
	case paused:
		// A mail that beat the deadline stops it, however late it is taken.
		t := v.match.Table
		if left := t.Ends().Sub(v.written); left > 0 && v.match.ClosedAt(t.Now) && !v.match.Sealed() && !t.Timer(engine.Deadline).Called {
			v.match.Move(engine.Deadline, t.Now.Add(left))
		}
		v.match.Pause()
	default:
		v.match.Resume()
	}
	v.publish(clockChange{Phase: v.phaseTitle(), Ends: v.match.Table.Ends(), Paused: paused, Resumed: !paused})
	return nil
}

func (g *game) moveDeadline(ends time.Time) error {
	switch {
	case g.match.Table.Ends().IsZero():
		return engine.Refuse("There is no deadline to move.")
	case g.match.Paused():
		return engine.Refuse("The game is paused. Send “resume” first, on the line above this one.")
	case !ends.After(g.clock()) && !g.queues() || !ends.After(g.match.Table.Now):
		return engine.Refuse("%s has passed. To end the phase now, send “advance”.", g.spell(ends))
	}
	g.restartAfterSeal()
	g.match.Move(engine.Deadline, ends)
	g.Prompted, g.PromptedFinal = zeroTime, 0
	g.publish(clockChange{Phase: g.phaseTitle(), Ends: ends})
	return nil
}

func (v *visit) advanceCommand(argument string) error {
	argument = withoutWords(argument, "the", "game", "now", "please")
	if v.match == nil && argument != "" {
		return engine.Refuse("The game has not started, so nothing was done.")
	} else if v.match == nil {
		return v.start()
	}
	if first, rest, _ := strings.Cut(argument, " "); strings.EqualFold(first, "through") || strings.EqualFold(first, "thru") {
		return v.advanceThrough(rest)
	}
	if argument != "" && !v.isPhase(argument) {
		return engine.Refuse("The game is in %s, not in “%s”, so nothing was done.", v.phaseTitle(), argument)
	}
	if argument == "" && (v.unaware || v.written.Before(v.match.Table.Phase.Opened)) {
		return engine.Refuse("The phase that this was sent for has ended, so nothing was done. To end this one too, send “advance %s”.", v.phaseTitle())
	}
	return v.advance()
}

// isPhase reports whether text names the current phase: "night 2", "round 3",
// "inspection" or its whole title.
func (g *game) isPhase(text string) bool {
	words := func(text string) []string {
		return strings.FieldsFunc(spelling.Fold(text), func(r rune) bool { return strings.ContainsRune(" :,", r) })
	}
	phase := g.match.Table.Phase
	known := map[string]bool{phase.Name: true, strconv.Itoa(phase.Number): true, "phase": true}
	for _, word := range words(phase.Title) {
		known[word] = true
	}
	for _, word := range words(text) {
		if !known[word] {
			return false
		}
	}
	return true
}

// advance resolves the current phase now, after any timers that come before that.
func (g *game) advance() error {
	serial := g.serial()
	if g.queues() {
		now := g.clock()
		g.playQueue(now)
		g.reach(now)
	} else if g.restartAfterSeal() {
		g.record(Step{}, nil)
	}
	for g.serial() == serial && !g.over() && g.err == nil {
		deadline := g.match.Table.Timer(engine.Deadline)
		if deadline == nil {
			return engine.Refuse("The last phase has ended, and the game waits only for what is still open.")
		}
		timer := *deadline
		if next, ok := g.match.Next(); ok && !next.At.After(g.clock()) {
			timer = next
		}
		g.runOut(timer, g.clock())
	}
	return nil
}

func (g *game) unseal() {
	if g.blind() {
		g.Unsealed = true
		g.publish(sealBroken{})
		g.record(Step{Who: "host", Title: "breaking the seal"}, nil)
	}
}
