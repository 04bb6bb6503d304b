package schedule_test

import (
	"slices"
	"testing"
	"time"

	"umpire/engine"
	"umpire/engine/contraband"
	"umpire/internal/connector"
	"umpire/internal/gametest"
	"umpire/internal/schedule"
)

// These bound the first phase of Contraband, in which all owe orders.
var opens, ends = gametest.Epoch, gametest.Epoch.Add(48 * time.Hour)

func clockAt(t *testing.T, now time.Time) (schedule.Clock, *gametest.Game) {
	g := gametest.Start(t, contraband.Rules(), gametest.Config{})
	return schedule.Clock{Schedule: &schedule.Schedule{}, Match: g.Match, Now: now}, g
}

type delays struct {
	held    []schedule.Unconfirmed
	notices []schedule.Notice
}

func (d delays) Unconfirmed(engine.Player) []schedule.Unconfirmed { return d.held }
func (d delays) Notices(time.Time) []schedule.Notice              { return slices.Clone(d.notices) }

func TestWhenADeadlineRunsOut(t *testing.T) {
	held := func(at time.Time) delays { return delays{held: []schedule.Unconfirmed{{Arrived: at, Asked: at}}} }
	unsent := func(seat engine.Player) delays {
		return delays{notices: []schedule.Notice{{Seat: seat, Waiting: true}}}
	}
	const alice, bob = 0, 1
	for name, c := range map[string]struct {
		after         time.Duration
		delays        delays
		confirms, due bool
	}{
		"early":                          {after: -time.Second},
		"on time":                        {due: true},
		"the host's to call":             {after: time.Hour, confirms: true},
		"a mail is held":                 {after: 29 * time.Minute, delays: held(ends.Add(-time.Hour))},
		"it was not confirmed":           {after: 30 * time.Minute, delays: held(ends.Add(-time.Hour)), due: true},
		"a late mail is held":            {after: time.Minute, delays: held(ends.Add(time.Second)), due: true},
		"one who owes has not been told": {after: time.Hour, delays: unsent(bob)},
		"another has not been told":      {delays: unsent(alice), due: true},
	} {
		clock, g := clockAt(t, ends.Add(c.after))
		g.Say("Alice", "smuggle 50")
		clock.Confirms = c.confirms
		if _, due := clock.NextDue(clock.Now, c.delays); due != c.due {
			t.Errorf("%s: due is %t", name, due)
		}
	}
}

func TestSlowMailGivesTheWholePhaseAgainOnce(t *testing.T) {
	for _, c := range []struct {
		delay time.Duration
		again bool
	}{{24 * time.Hour, false}, {25 * time.Hour, true}} {
		clock, _ := clockAt(t, ends)
		timer, sent := *clock.Match.Table.Timer(engine.Deadline), opens.Add(c.delay)
		slow := delays{notices: []schedule.Notice{{Seat: clock.Match.Owing()[0], Sent: sent}}}
		if to, again := clock.Postpone(timer, slow); again != c.again || again && !to.Equal(sent.Add(48*time.Hour)) {
			t.Errorf("after %v: got %v, %t", c.delay, to, again)
		}
		if _, again := clock.Postpone(timer, slow); again {
			t.Errorf("after %v: it was put off a second time", c.delay)
		}
	}
}

type before time.Duration

func (b before) Before(time.Duration) time.Duration { return time.Duration(b) }

func TestOverdueRemindersAreOneAndOnlyForThoseWhoOwe(t *testing.T) {
	clock, g := clockAt(t, opens)
	reminders := []schedule.Reminder{before(12 * time.Hour), before(2 * time.Hour)}
	if wake := clock.Wake(reminders); !wake.Equal(ends.Add(-12 * time.Hour)) {
		t.Errorf("it first wakes at %v", wake)
	}
	owing := g.Owing()
	g.Say(g.Table.Name(owing[0]), "smuggle 50")
	clock.Now = ends.Add(-time.Hour)
	due := clock.TakeReminders(reminders)
	if !slices.EqualFunc(due, owing[1:], func(d schedule.Due, p engine.Player) bool { return d.Seat == p }) {
		t.Errorf("reminded %v, want %v", due, owing[1:])
	}
	if again := clock.TakeReminders(reminders); len(again) > 0 || !clock.Wake(reminders).Equal(ends) {
		t.Errorf("reminded %v again, and wakes at %v", again, clock.Wake(reminders))
	}
}

func TestHostsAreAskedOnceToEndAPhase(t *testing.T) {
	clock, _ := clockAt(t, ends)
	clock.Confirms = true
	early, _ := clock.TakePrompt(ends.Add(-time.Second))
	first, _ := clock.TakePrompt(ends)
	second, _ := clock.TakePrompt(ends)
	if early || !first || second || !clock.NeedsHost() {
		t.Errorf("asked early: %t, on time: %t, again: %t", early, first, second)
	}
}

func TestWhenAnEnteredMessageCountsAsWritten(t *testing.T) {
	entered := ends.Add(time.Hour)
	for name, c := range map[string]struct {
		stated, want time.Time
		confirms     bool
	}{
		"dated":                     {stated: opens.Add(time.Hour), want: opens.Add(time.Hour)},
		"dated ahead":               {stated: entered.Add(time.Hour), want: entered},
		"undated":                   {want: entered},
		"undated, and vouched for":  {confirms: true, want: ends},
		"dated late, with the host": {confirms: true, stated: ends.Add(time.Minute), want: ends.Add(time.Minute)},
	} {
		clock, _ := clockAt(t, entered)
		clock.Confirms = c.confirms
		if got := clock.WrittenAt(c.stated, entered); !got.Equal(c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestADeadlineMovesOnlyIntoTheNextSixMonths(t *testing.T) {
	clock, _ := clockAt(t, opens.Add(time.Hour))
	for to, ok := range map[time.Time]bool{clock.Now: false, opens.AddDate(0, 5, 0): true, opens.AddDate(0, 7, 0): false} {
		if err := clock.CheckDeadline(to); (err == nil) != ok {
			t.Errorf("%v: %v", to, err)
		}
	}
}

func TestTheQueueIsPlayedInOrderOfWritingAndNoFurtherThanAsked(t *testing.T) {
	var s schedule.Schedule
	s.Enqueue(schedule.Queued{Text: "too new", Written: ends.Add(time.Second)})
	s.Enqueue(schedule.Queued{Text: "third", Written: ends})
	s.Enqueue(schedule.Queued{Text: "first", Written: opens})
	s.Requeue([]schedule.Queued{{Text: "second", Written: opens.Add(-time.Hour), Played: ends}})
	var played []string
	for entry, ok := s.Dequeue(ends); ok; entry, ok = s.Dequeue(ends) {
		played = append(played, entry.Text)
	}
	if !slices.Equal(played, []string{"first", "second", "third"}) || s.QueueLength() != 1 {
		t.Errorf("played %q, and %d wait", played, s.QueueLength())
	}
}

func TestAGameWaitsOnlyForItsOwnSources(t *testing.T) {
	mail := []connector.Venue{connector.ByMail}
	if at, ok := (schedule.Through{connector.ByMail: opens}).Of(mail, ends); !ok || !at.Equal(opens) {
		t.Errorf("with the mail read: %v, %t", at, ok)
	}
	if _, ok := (schedule.Through{}).Of(mail, ends); ok {
		t.Error("a game goes on without its mail")
	}
	if at, ok := (schedule.Through{}).Of(nil, ends); !ok || !at.Equal(ends) {
		t.Errorf("with no source: %v, %t", at, ok)
	}
}
