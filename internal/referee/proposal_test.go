package referee_test

import (
	"slices"
	"testing"
	"time"

	"umpire/engine"
	"umpire/engine/contraband"
	"umpire/internal/referee"
)

// A doubter plays Contraband as Alice, a minute at a time.
type doubter struct {
	*testing.T
	*referee.Match
	setup referee.Setup
	now   time.Time
}

const alice engine.Player = 0

func newDoubter(t *testing.T) *doubter {
	setup, err := referee.SampleSetup(contraband.Rules(), referee.ExampleNames(8), "", "doubt")
	if err != nil {
		t.Fatal(err)
	}
	d := &doubter{T: t, setup: setup, now: time.Date(2027, 1, 9, 10, 0, 0, 0, time.UTC)}
	if d.Match, err = referee.New(contraband.Rules(), setup); err != nil {
		t.Fatal(err)
	}
	d.At(d.now, d.now)
	d.Open()
	return d
}

func (d *doubter) send(msg referee.Message, text string, proposed bool) referee.Receipt {
	d.now = d.now.Add(time.Minute)
	if d.At(d.now, d.now); msg.Written.IsZero() {
		msg.Written = d.now
	}
	statements, _ := d.Grammar().Read(text)
	v := d.Begin(msg)
	for _, st := range statements {
		st.Proposed = proposed
		v.Note(st, v.Do)
	}
	return v.Receipt
}

func (d *doubter) says(text string) referee.Receipt  { return d.send(referee.Message{}, text, false) }
func (d *doubter) hints(text string) referee.Receipt { return d.send(referee.Message{}, text, true) }

func (d *doubter) has(standing, proposed []string) {
	d.Helper()
	latest, earlier := d.Proposed(alice)
	if open := slices.Concat(earlier, latest); !slices.Equal(d.Standing(alice), standing) || !slices.Equal(open, proposed) {
		d.Errorf("%q stand and %q are proposed, want %q and %q", d.Standing(alice), open, standing, proposed)
	}
}

func list(orders ...string) []string { return orders }

func TestAProposalCountsAfterAYesFromWhenItWasWritten(t *testing.T) {
	d := newDoubter(t)
	d.hints("smuggle 100")
	written := d.now
	d.has(nil, list("smuggle 100"))
	if got := d.says("Yes!").Accepted; !slices.Equal(got, list("smuggle 100")) {
		t.Errorf("the yes accepted %q", got)
	}
	d.has(list("smuggle 100"), nil)
	if got := d.Table.Entries[0].Written; !got.Equal(written) {
		t.Errorf("it counts from %v, want %v", got, written)
	}
}

func TestAYesSettlesOnlyTheLastQuestionThatItsWriterCouldHaveSeen(t *testing.T) {
	d := newDoubter(t)
	d.hints("smuggle 100")
	d.hints("treason")
	if got := d.send(referee.Message{Written: d.now.Add(-90 * time.Second)}, "yes", false); !slices.Equal(got.Ignored, list("yes")) {
		t.Errorf("a yes from before both gave %+v", got)
	}
	d.says("no")
	d.has(nil, list("smuggle 100"))
	d.says("yes")
	d.has(list("smuggle 100"), nil)
}

func TestAProposalLapses(t *testing.T) {
	for name, then := range map[string]func(*doubter){
		"with a newer order of its kind": func(d *doubter) { d.says("smuggle 50"); d.says("cancel smuggle") },
		"with a cancel of everything":    func(d *doubter) { d.says("cancel") },
		"with its phase":                 func(d *doubter) { d.Wake(engine.Deadline) },
		"with its writer's seat":         func(d *doubter) { d.Replace(alice, "Ann", nil) },
	} {
		t.Run(name, func(t *testing.T) {
			d := newDoubter(t)
			d.hints("smuggle 100")
			then(d)
			d.says("yes")
			d.has(nil, nil)
		})
	}
}

func TestWhatWouldBeRefusedIsNotProposed(t *testing.T) {
	d := newDoubter(t)
	plain, hinted := d.says("smuggle 75 inform Erin"), d.hints("smuggle 75 inform Erin")
	if len(plain.Refused) != 1 || !slices.Equal(plain.Refused, hinted.Refused) {
		t.Errorf("the plain order gave %+v, and the doubtful one %+v", plain, hinted)
	}
	d.has(nil, nil)
}

func TestAnOpenProposalKeepsAPhaseFromEndingEarly(t *testing.T) {
	for answer, wantEnd := range map[string]bool{"yes": true, "no": false} {
		d := newDoubter(t)
		d.hints("smuggle 100")
		for p := range d.Table.Seats {
			d.send(referee.Message{By: engine.Player(p)}, "final", false)
		}
		if d.AllFinal() {
			t.Error("all are final with a proposal open")
		}
		if d.says(answer); d.AllFinal() != wantEnd {
			t.Errorf("after %q, all final is %v", answer, !wantEnd)
		}
	}
}

func TestAfterTheDeadlineOnlyTheHostCanSayYes(t *testing.T) {
	d := newDoubter(t)
	d.hints("smuggle 100")
	d.now = d.Table.Ends()
	if got := d.says("yes"); len(got.Refused) != 1 {
		t.Errorf("a late yes gave %+v", got)
	}
	d.send(referee.Message{Relayed: true}, "yes", false)
	d.has(list("smuggle 100"), nil)
}

func TestProposalsReplay(t *testing.T) {
	d := newDoubter(t)
	d.hints("smuggle 100")
	d.says("yes")
	d.hints("smuggle 50")
	d.says("no")
	d.hints("treason")
	again, _ := referee.New(contraband.Rules(), d.setup)
	for _, event := range d.Take().Events {
		if err := again.Replay(event); err != nil {
			t.Fatal(err)
		}
	}
	played, _ := d.Save()
	if replayed, _ := again.Save(); string(played) != string(replayed) {
		t.Errorf("played:\n%s\nreplayed:\n%s", played, replayed)
	}
}
