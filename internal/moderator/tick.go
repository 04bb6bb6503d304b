package moderator

import (
	"context"
	"slices"
	"time"

	"umpire/engine"
	"umpire/internal/connector"
	"umpire/internal/gamestate"
	"umpire/internal/journal"
	"umpire/internal/referee"
	"umpire/internal/roster"
	"umpire/internal/schedule"
	"umpire/internal/store"
	"umpire/parser/orders"
)

// Tick does all that is due: starts, deadlines, reminders and digests. No timer of
// a game runs out later than all its sources have been read through, and a game
// with a source that is out of reach waits.
func (m *Moderator) Tick(ctx context.Context, through schedule.Through) error {
	var due []string
	if err := m.store.View(ctx, func(tx *store.Tx) error { due = tx.Due(m.Now()); return nil }); err != nil {
		return err
	}
	return m.eachGame(ctx, due, func(g *game) {
		if at, ok := through.Of(g.Sources(), g.TrueNow); ok {
			timekeeper{g}.tick(at)
		}
	})
}

// NextWake returns when Tick next has work, or the zero time. For a game at a venue, its [Watch] says.
func (m *Moderator) NextWake(ctx context.Context) (next time.Time, err error) {
	err = m.store.View(ctx, func(tx *store.Tx) error { next = tx.NextWake(gamestate.AtVenue); return nil })
	return next, err
}

// A timekeeper does to a game what its schedule says is due.
type timekeeper struct{ g *game }

func (k timekeeper) tick(through time.Time) {
	g := k.g
	g.dirty = true
	g.Schedule.Tick(through)
	if g.Match == nil {
		lobby{g}.tick()
	} else if !g.Over() {
		if !g.Clock().Queues() {
			k.playQueue(through)
			k.runTimers(through)
		}
		k.promptHosts(through)
		k.remind()
	}
	g.deliver()
}

// wake returns when the game next needs a tick, or zero.
func (k timekeeper) wake() time.Time {
	g := k.g
	letters := g.Delivery.Wake(g.Config.Gather)
	if g.Match == nil {
		return schedule.Earliest(letters, lobby{g}.wake())
	}
	return schedule.Earliest(letters, g.Clock().Wake(g.Reminders()))
}

// catchUp resolves what has fallen due where umpire has no inbox to wait for, and
// reports whether a phase turned.
func (k timekeeper) catchUp() bool {
	g := k.g
	if g.Mail != nil && g.Mail.IMAP != nil || g.Config.Place != nil || g.Match == nil && !(lobby{g}).startIsDue() {
		return false
	}
	g.Schedule.Tick(time.Time{})
	if wake := k.wake(); wake.IsZero() || wake.After(g.Now()) {
		return false
	}
	before := g.Serial()
	k.tick(g.Now())
	return before > 0 && g.Serial() != before
}

// catchUpBefore is catchUp, unless a host's text is about the very phase that is
// due: it may be to extend a deadline that has just passed.
func (k timekeeper) catchUpBefore(hostText string) bool {
	return !holdsVerb(k.g.Game, hostText, referee.VerbAdvance, referee.VerbStart, referee.VerbExtend, referee.VerbDeadline, referee.VerbUndo) && k.catchUp()
}

func holdsVerb(g *gamestate.Game, text string, verbs ...string) bool {
	return holdsOrder(g, text, func(verb string) bool { return slices.Contains(verbs, verb) })
}

func holdsOrder(g *gamestate.Game, text string, matches func(verb string) bool) bool {
	if text == "" {
		return false
	}
	statements, _ := g.Grammar().Read(text)
	return slices.ContainsFunc(statements, func(st orders.Statement) bool { return st.IsOrder() && matches(st.Order.Verb) })
}

// runTimers runs out each timer up to a time, and ends a phase in which all are final.
func (k timekeeper) runTimers(until time.Time) {
	for g := k.g; g.failure() == nil; {
		timer, ok := g.Clock().NextDue(until, k)
		if !ok {
			return
		}
		ends, postponed := g.Clock().Postpone(timer, k)
		if !postponed {
			_ = k.runOut(timer, g.Now()) // the game is then paused, and its hosts are told
			continue
		}
		g.record(journal.Step{Title: "more time, after slow mail"})
		if change := (clockChange{Ends: ends, SlowMail: true}); timer.Name == engine.Deadline {
			change.Phase = g.PhaseTitle()
			g.postOrPublish(change)
		} else {
			g.out.Play(engine.Notice{Content: change, To: timer.Waiting})
		}
	}
}

// runTimersBefore runs out the timers before a message, and reports whether none is left.
// It runs none if a message that arrived before them may still come.
func (k timekeeper) runTimersBefore(written time.Time, msg *connector.Message) bool {
	g, until := k.g, written.Add(-time.Second)
	// The mailbox gives its messages in order, and so does a venue, but each knows nothing of the other's.
	if !msg.AfterGap && (g.Config.Place == nil || !slices.Contains(g.Sources(), connector.ByMail)) {
		k.runTimers(until)
		return true
	}
	timer, due := g.Clock().NextDue(until, k)
	return !due || timer.At.After(until)
}

// runOut wakes the game for a timer, of which players first hear at announced.
// Its error is the failure of the game's script.
func (k timekeeper) runOut(timer engine.Timer, announced time.Time) error {
	g := k.g
	wake := func() error {
		g.Match.At(g.Clock().RunsOut(timer, announced), announced)
		g.Match.Wake(timer.Name)
		return nil
	}
	if timer.Name != engine.Deadline {
		g.fail(wake())
		g.record(journal.Step{})
		return nil
	}
	g.log.Info("resolving", "game", g.Key, "phase", g.PhaseTitle())
	return g.undoable(journal.Step{Title: journal.ResultOf + g.PhaseTitle()}, wake)
}

// advance runs the deadline out now, after any timers that are due before it.
// What is still open then, such as a last day's battle, keeps its time.
func (k timekeeper) advance() error {
	g := k.g
	serial, now := g.Serial(), g.Now()
	if k.playQueue(now); g.Clock().Queues() {
		k.reach(now)
	} else if k.restartAfterLock() {
		g.record(journal.Step{})
	}
	for g.Serial() == serial && !g.Over() && g.failure() == nil {
		deadline := g.Match.Table.Timer(engine.Deadline)
		if deadline == nil {
			return engine.Refuse("The last phase has ended, and the game waits only for what is still open.")
		}
		timer := *deadline
		if next, ok := g.Match.Next(); ok && !next.At.After(now) {
			timer = next
		}
		if err := k.runOut(timer, now); timer.Name == engine.Deadline {
			return err
		}
	}
	return nil
}

// restartAfterLock gives their time again to those whom an undo kept from
// answering, and reports whether there are any. Orders that queue are played by
// when they were written, so there nobody was kept from anything.
func (k timekeeper) restartAfterLock() bool {
	return k.g.Match.Locked() && !k.g.Clock().Queues() && k.g.Match.RestartAnswers(func(engine.Timer) bool { return true })
}

// promptHosts tells the hosts, once, that the phase is theirs to end.
func (k timekeeper) promptHosts(through time.Time) {
	g := k.g
	due, early := g.Clock().TakePrompt(through)
	if !due {
		return
	}
	content := prompt{Phase: g.PhaseTitle(), AllFinal: early, RealTime: g.Clock().Queues(), Hidden: g.sight.Blind()}
	if !content.Hidden && !content.RealTime {
		content.Missing = g.Match.Table.Names(g.Match.Owing())
	}
	for _, p := range g.Roster.Players() {
		if question := g.Match.Question(p.Seat); question != "" && !content.Hidden {
			content.Asked = append(content.Asked, p.Name+": "+question)
		}
	}
	g.out.Prompt(content)
	if preview := g.Match.Preview(); preview != nil && !content.Hidden {
		g.out.Say(engine.Notice{Content: preview, To: []engine.Player{engine.Host}, Apart: true})
	}
}

func (k timekeeper) remind() {
	g := k.g
	for _, due := range g.Clock().TakeReminders(g.Reminders()) {
		content := reminder{Ends: due.Timer.At, Left: due.Timer.At.Sub(g.Now()).Round(time.Minute)}
		if content.Proposed, _ = g.Match.Proposed(due.Seat); due.Timer.Name == engine.Deadline {
			content.Phase = g.PhaseTitle()
		}
		content.Held = slices.ContainsFunc(k.Unconfirmed(due.Seat), func(held schedule.Unconfirmed) bool {
			return !held.Arrived.Before(g.Match.Table.Phase.Opened)
		})
		g.out.Remind(g.Roster.Player(due.Seat), content)
	}
}

// Unconfirmed implements [schedule.Delays].
func (k timekeeper) Unconfirmed(seat engine.Player) (messages []schedule.Unconfirmed) {
	for _, held := range k.g.Intake.Held(k.g.Roster.Player(seat).ID) {
		messages = append(messages, schedule.Unconfirmed{Arrived: held.Arrived, Asked: held.Asked})
	}
	return messages
}

// Notices implements [schedule.Delays].
func (k timekeeper) Notices(written time.Time) (notices []schedule.Notice) {
	g := k.g
	mails := g.Mail != nil && g.Mail.SMTP != nil
	if !mails && g.Config.Place == nil {
		return nil
	}
	for _, letter := range g.tx.LettersAt(g.Key, written) {
		venue, _ := letter.Sink.Venue()
		if letter.Kind == store.Result && (venue == connector.ByMail && mails || venue == connector.ByAccount && g.Config.Place != nil) {
			notices = append(notices, schedule.Notice{
				Seat: g.Roster.Get(roster.ID(letter.Person)).Seat, Waiting: letter.State == store.Waiting, Sent: letter.Sent, Rationed: venue == connector.ByAccount,
			})
		}
	}
	return notices
}
