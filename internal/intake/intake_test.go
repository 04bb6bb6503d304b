package intake_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"umpire/internal/connector"
	"umpire/internal/intake"
	"umpire/internal/roster"
	"umpire/internal/store"
	"umpire/parser"
)

var (
	noon       = time.Date(2027, time.January, 9, 12, 0, 0, 0, time.UTC)
	alice, bob = roster.Person{ID: 1, Name: "Alice"}, roster.Person{ID: 2, Name: "Bob"}
)

func TestHeldMailOutlastsThePhaseAndIsReleasedOnceByItsOwner(t *testing.T) {
	var in intake.Intake
	in.Hold(alice.ID, intake.Held{Code: "ABC", Asked: noon})
	in.AddUnread(alice.ID, intake.Unread{Text: "hm"})
	in.BeginPhase()
	_, byBob := in.TakeHeld(bob.ID, "ABC")
	_, first := in.TakeHeld(alice.ID, "ABC")
	_, second := in.TakeHeld(alice.ID, "ABC")
	if byBob || !first || second || len(in.Unread(alice.ID)) > 0 {
		t.Errorf("taken by Bob: %t, by Alice: %t, again: %t; unread: %v", byBob, first, second, in.Unread(alice.ID))
	}
}

func TestAForgerFillsOnlyOnePersonsPlacesAndOnlyForAWeek(t *testing.T) {
	var in intake.Intake
	for i := range 21 {
		if held := in.Hold(alice.ID, intake.Held{Code: fmt.Sprint(i), Asked: noon}); held != (i < 20) {
			t.Errorf("mail %d is held: %t", i+1, held)
		}
	}
	if !in.Hold(bob.ID, intake.Held{Asked: noon}) || !in.Hold(alice.ID, intake.Held{Asked: noon.AddDate(0, 0, 8)}) {
		t.Error("there is no room for Bob, or for Alice eight days on")
	}
}

func TestAnOrderClearsEarlierTalkButNotAQuestion(t *testing.T) {
	var in intake.Intake
	in.AddUnread(alice.ID, intake.Unread{Text: "earlier", Written: noon.Add(-time.Hour)})
	in.AddUnread(alice.ID, intake.Unread{Text: "may I?", Written: noon.Add(-time.Hour), Question: true})
	in.AddUnread(alice.ID, intake.Unread{Text: "later", Written: noon.Add(time.Hour)})
	want := func(texts ...string) {
		t.Helper()
		if got := in.Unread(alice.ID); !slices.EqualFunc(got, texts, func(u intake.Unread, text string) bool { return u.Text == text }) {
			t.Errorf("got %v, want %q", got, texts)
		}
	}
	in.Understood(alice.ID, noon)
	want("may I?", "later")
	in.Answered(alice.ID)
	want("later")
}

func TestMissingPagesCountFromTheFirstImported(t *testing.T) {
	var in intake.Intake
	in.NotePage("day 1", 5)
	in.NotePage("day 1", 3)
	if got := in.MissingPages("day 1", 6); !slices.Equal(got, []int{4, 6}) || in.MissingPages("day 2", 6) != nil {
		t.Errorf("got %v", got)
	}
}

func withRepeats(t *testing.T, test func(*intake.Intake, intake.Repeats)) {
	s, err := store.InMemory(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	var in intake.Intake
	if err := s.Update(t.Context(), func(tx *store.Tx) error { test(&in, in.Repeats(tx, "lg")); return nil }); err != nil {
		t.Fatal(err)
	}
}

func message(id, text string, at time.Time) connector.Message {
	return connector.Message{Piece: parser.Piece{ID: id, Text: text, Time: at}}
}

func TestAPMCountsOnceUnlessAnUndoDroppedIt(t *testing.T) {
	withRepeats(t, func(in *intake.Intake, r intake.Repeats) {
		exported, pasted := message("7", "vote Carol", noon.Add(20*time.Second)), message("", "Vote Carol", noon)
		r.AddMessage(alice, exported, 4, true)
		if !r.HasMessage(alice, exported) || !r.HasMessage(alice, pasted) {
			t.Error("it is not known again")
		}
		if r.HasMessage(bob, pasted) || r.HasMessage(alice, message("", "vote Carol", noon.Add(time.Minute))) {
			t.Error("another's PM, or a later one, is taken for it")
		}
		if in.Void(3, 4); r.HasMessage(alice, exported) {
			t.Error("it cannot be entered again after the undo")
		}
	})
}

func TestGoingBackToAnUndatedOrderIsNoRepeat(t *testing.T) {
	withRepeats(t, func(_ *intake.Intake, r intake.Repeats) {
		carol, dave := message("", "vote Carol", time.Time{}), message("", "vote Dave", time.Time{})
		r.AddMessage(alice, carol, 1, true)
		r.AddMessage(alice, dave, 2, true)
		if r.HasMessage(alice, carol) || !r.HasMessage(alice, dave) {
			t.Error("only the last undated order must be a repeat")
		}
	})
}

func TestAnEditedPostIsKnownAndSeenToHaveChanged(t *testing.T) {
	withRepeats(t, func(_ *intake.Intake, r intake.Repeats) {
		r.AddPost(message("7", "vote Carol", noon), 1)
		for post, want := range map[[2]string][2]bool{
			{"7", "vote Carol"}: {true, false}, {"7", "vote Dave"}: {true, true}, {"8", "vote Carol"}: {false, false},
		} {
			if seen, changed := r.HasPost(message(post[0], post[1], noon)); [2]bool{seen, changed} != want {
				t.Errorf("%q is seen: %t, changed: %t", post, seen, changed)
			}
		}
	})
}
