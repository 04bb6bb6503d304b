package journal_test

import (
	"encoding/json"
	"errors"
	"slices"
	"testing"

	"umpire/internal/journal"
	"umpire/internal/store"
)

var order, result = journal.Step{}, journal.Step{Undoable: true}

func undo(step int) journal.Step { return journal.Step{Undoes: step} }

// with calls look on a store whose game lg has these steps, numbered from 1.
func with(t *testing.T, steps []journal.Step, look func(*store.Tx) error) error {
	s, err := store.InMemory(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	return s.Update(t.Context(), func(tx *store.Tx) error {
		for i, step := range steps {
			var checkpoint []byte
			if step.N = i + 1; step.Undoable {
				checkpoint = []byte("{}")
			}
			entry, _ := json.Marshal(step)
			tx.Append("lg", step.N, entry, checkpoint)
		}
		return look(tx)
	})
}

func numbers(steps []journal.Step) (ns []int) {
	for _, step := range steps {
		ns = append(ns, step.N)
	}
	return ns
}

func TestWhatStandsAndWhatAnUndoWouldTakeBack(t *testing.T) {
	for name, c := range map[string]struct {
		steps        []journal.Step
		before       int
		stand, since []int
	}{
		"no result":       {[]journal.Step{order, order}, 0, []int{1, 2}, nil},
		"two results":     {[]journal.Step{result, order, result, order}, 0, []int{1, 2, 3, 4}, []int{3, 4}},
		"the one before":  {[]journal.Step{result, order, result, order}, 3, []int{1, 2, 3, 4}, []int{1, 2, 3, 4}},
		"one undone":      {[]journal.Step{result, order, result, order, undo(3)}, 0, []int{1, 2, 5}, []int{1, 2, 5}},
		"both undone":     {[]journal.Step{order, result, result, undo(3), undo(2)}, 0, []int{1, 5}, nil},
		"two of three":    {[]journal.Step{result, result, result, undo(3), undo(2), order}, 0, []int{1, 5, 6}, []int{1, 5, 6}},
		"resolved afresh": {[]journal.Step{result, undo(1), result}, 0, []int{2, 3}, []int{3}},
	} {
		if err := with(t, c.steps, func(tx *store.Tx) error {
			all, readErr := journal.Read(tx, "lg", 0)
			since, err := journal.SinceUndoable(tx, "lg", c.before)
			if stand := numbers(journal.Effective(all)); len(all) != len(c.steps) || !slices.Equal(stand, c.stand) || !slices.Equal(numbers(since), c.since) {
				t.Errorf("%s: of %d steps %v stand, and %v since the last result", name, len(all), stand, numbers(since))
			}
			return errors.Join(readErr, err)
		}); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestADamagedStepIsReportedAndAnUndoReadsNoOlderOnes(t *testing.T) {
	err := with(t, []journal.Step{order, result}, func(tx *store.Tx) error {
		tx.RewriteEntry("lg", 1, []byte("{"))
		if since, err := journal.SinceUndoable(tx, "lg", 0); err != nil || len(since) != 1 {
			t.Errorf("got %v and %v", numbers(since), err)
		}
		_, err := journal.Read(tx, "lg", 0)
		return err
	})
	if !errors.Is(err, store.ErrDamaged) {
		t.Errorf("got %v", err)
	}
}
