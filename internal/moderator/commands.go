package moderator

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"umpire/engine"
	"umpire/internal/journal"
	"umpire/internal/referee"
	"umpire/internal/roster"
	"umpire/internal/spelling"
	"umpire/internal/yamlfile"
	"umpire/parser"
	"umpire/parser/orders"
)

// A command is a host's message, as far as it steers the game.
type command struct{ *handler }

func (c command) do(st orders.Statement) (string, error) {
	g, o := c.g, st.Order
	player := func(slot string) roster.Person { return g.Roster.Player(o.Player(slot)) }
	if g.Forgotten {
		return "", engine.Refuse("The game is over, and its people have been forgotten.")
	}
	switch o.Verb {
	case referee.VerbStart:
		return o.Text, lobby{g}.start()
	case orders.Announce:
		g.publish(announcement{st.Body})
		return o.Text, nil
	case referee.VerbRelease, referee.VerbDiscard:
		return c.settleHeld(o.Verb, readCode(o.Name("code")))
	case referee.VerbUndo:
		return o.Text, c.undo(withoutWords(o.Name("anyway"), "please"))
	case referee.VerbAddress:
		return c.readdress(player("player"), o.Name("address"))
	case referee.VerbUnseal:
		if !g.sight.Blind() {
			return "", engine.Refuse("Nothing is hidden from you in this game.")
		}
		g.unseal()
		return o.Text, nil
	}
	if g.Over() {
		return "", engine.Refuse("The game is over.")
	}
	switch o.Verb {
	case referee.VerbAdvance:
		return o.Text, c.advance(withoutWords(o.Name("phase"), "the", "game", "now", "please"))
	case referee.VerbAdd:
		return c.add(o.Name("newcomer"))
	case referee.VerbAlias:
		return c.alias(player("player"), tidyName(o.Name("other")))
	case referee.VerbUnlist:
		return c.unlist(tidyName(o.Name("name")))
	case referee.VerbReplace:
		return c.replace(player("old"), o.Name("new"))
	case referee.VerbRemove:
		return o.Text, c.remove(player("player"))
	}
	plain, err := c.changeClock(o)
	if err == nil {
		g.record(journal.Step{Who: c.from.Name, Title: plain})
	}
	return plain, err
}

func (c command) changeClock(o engine.Order) (string, error) {
	g, t := c.g, c.g.Match.Table
	switch o.Verb {
	case referee.VerbPause:
		return o.Text, c.pause()
	case referee.VerbResume:
		return o.Text, c.resume()
	case referee.VerbExtend:
		return c.extend(withoutWords(o.Name("duration")))
	case referee.VerbDeadline:
		ends, err := parser.ParseFutureTime(withoutWords(o.Name("time"), "is", "to", "at"), c.zone(), c.written)
		if err != nil {
			return "", refusal(err)
		}
		return "deadline " + g.FormatTime(ends), c.moveDeadline(ends)
	}
	if !g.Match.Locked() {
		return "", engine.Refuse("No undo has closed this phase. To give players more time, use extend or deadline.")
	}
	if !t.Ends().After(g.Now()) {
		return "", engine.Refuse("The deadline has passed. To reopen the phase, give a new one with “extend 12h” or “deadline TIME”.")
	}
	return o.Text, c.moveDeadline(t.Ends())
}

func (c command) extend(typed string) (string, error) {
	g, t := c.g, c.g.Match.Table
	length, err := yamlfile.ParseDuration(typed)
	switch {
	case c.written.Before(t.Phase.Opened):
		return "", engine.Refuse("The phase that this was sent for has ended, so nothing was done. To go back to it, send “undo”.")
	case err != nil:
		return "", refusal(err)
	case length == 0:
		return "", engine.Refuse("Give a length of time, as in “extend 12h”.")
	}
	from := t.Ends()
	if !from.Add(length).After(g.Now()) && !g.Clock().Queues() {
		from = g.Now()
	}
	return "extend " + yamlfile.Duration(length).String(), c.moveDeadline(from.Add(length))
}

func (c command) moveDeadline(ends time.Time) error {
	g := c.g
	if err := g.Clock().CheckDeadline(ends); err != nil {
		if warning := g.ClockWarning(); warning != "" && ends.After(g.TrueNow) && !ends.After(g.Now()) {
			return engine.Refusal(warning)
		}
		return err
	}
	timekeeper{g}.restartAfterLock()
	g.Match.Move(engine.Deadline, ends)
	g.Clock().SetPrompted(false)
	g.publish(clockChange{Phase: g.PhaseTitle(), Ends: ends})
	return nil
}

func (c command) pause() error {
	g, t := c.g, c.g.Match.Table
	switch {
	case g.Match.Paused():
		return engine.Refuse("The game is already paused.")
	case g.Clock().Queues():
		return engine.Refuse("This game moves only when you advance it, so it cannot be paused. To make the day longer, use extend.")
	}
	// A message that beat the deadline stops it, however late it is taken.
	if left := t.Ends().Sub(c.written); left > 0 && g.Match.ClosedAt(t.Now) && !g.Match.Locked() && !t.Timer(engine.Deadline).Called {
		g.Match.Move(engine.Deadline, t.Now.Add(left))
	}
	g.Match.Pause()
	g.publish(clockChange{Phase: g.PhaseTitle(), Ends: t.Ends(), Paused: true})
	return nil
}

func (c command) resume() error {
	g := c.g
	if !g.Match.Paused() {
		return engine.Refuse("The game is not paused.")
	}
	// Orders began to queue during the pause. Its end is now, whatever has been played.
	if g.Clock().Queues() {
		timekeeper{g}.playQueue(g.Now())
		g.Match.At(g.Now(), g.Now())
	}
	g.Match.Resume()
	g.publish(clockChange{Phase: g.PhaseTitle(), Ends: g.Match.Table.Ends(), Resumed: true})
	return nil
}

func (c command) advance(argument string) error {
	g := c.g
	first, rest, _ := strings.Cut(argument, " ")
	switch {
	case g.Match == nil && argument != "":
		return engine.Refuse("The game has not started, so nothing was done.")
	case g.Match == nil:
		return lobby{g}.start()
	case strings.EqualFold(first, "through") || strings.EqualFold(first, "thru"):
		return c.advanceThrough(rest)
	case argument != "" && !namesPhase(argument, g.Match.Table.Phase):
		return engine.Refuse("The game is in %s, not in “%s”, so nothing was done.", g.PhaseTitle(), argument)
	case argument == "" && (c.unaware || c.written.Before(g.Match.Table.Phase.Opened)):
		return engine.Refuse("The phase that this was sent for has ended, so nothing was done. To end this one too, send “advance %s”.", g.PhaseTitle())
	}
	return timekeeper{g}.advance()
}

// namesPhase reports whether text names a phase: "night 2", "round 3",
// "inspection" or its whole title.
func namesPhase(text string, phase engine.Phase) bool {
	words := func(text string) []string {
		return strings.FieldsFunc(spelling.Fold(text), func(r rune) bool { return strings.ContainsRune(" :,", r) })
	}
	known := map[string]bool{phase.Name: true, strconv.Itoa(phase.Number): true, "phase": true}
	for _, word := range words(phase.Title) {
		known[word] = true
	}
	for _, word := range words(text) {
		if !known[word] {
			return false
		}
	}
	// "Trip 1, card 1" has no word that "Trip 1, card 2" lacks.
	numbers := digits.FindAllString(text, -1)
	return numbers == nil || slices.Equal(numbers, digits.FindAllString(phase.Title, -1)) || slices.Equal(numbers, []string{strconv.Itoa(phase.Number)})
}

var digits = regexp.MustCompile(`\d+`)
