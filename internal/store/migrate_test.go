package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sync/errgroup"

	"umpire/engine"
	"umpire/internal/roster"
)

// inFormat1 returns a folder with a store as the first release left it, after some statements.
func inFormat1(t *testing.T, statements ...string) (dir string) {
	t.Parallel()
	dir = t.TempDir()
	path := filepath.Join(dir, FileName)
	must(t, copyFile(filepath.Join("..", "moderator", "testdata", "stores", "format-1", "store.db"), path))
	s, _, err := open(t.Context(), path, false)
	must(t, err)
	for _, statement := range statements {
		_, err = s.conn.ExecContext(t.Context(), statement)
		must(t, err)
	}
	must(t, s.Close())
	return dir
}

// contents returns a file's format, and its tables and their rows as text.
func contents(t *testing.T, path string) (format int, text string) {
	s, format, err := open(t.Context(), path, false)
	must(t, err)
	defer s.Close()
	var dump strings.Builder
	must(t, s.View(t.Context(), func(tx *Tx) error {
		fmt.Fprintln(&dump, all(tx, itself[string], `SELECT sql FROM sqlite_schema WHERE sql NOT NULL ORDER BY name`))
		for _, table := range all(tx, itself[string], `SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name`) {
			row := one[string](tx, `SELECT group_concat('quote(' || name || ')', ' || ') FROM pragma_table_info(?)`, table)
			fmt.Fprintln(&dump, all(tx, itself[string], `SELECT `+row+` FROM `+table+` ORDER BY 1`))
		}
		return nil
	}))
	return format, dump.String()
}

func backupsIn(dir string) []string {
	paths, _ := filepath.Glob(filepath.Join(dir, "format-1-*.db"))
	return paths
}

func TestAnOlderStoreIsBackedUpAndUpgradedOnce(t *testing.T) {
	dir := inFormat1(t)
	_, before := contents(t, filepath.Join(dir, FileName))
	var commands errgroup.Group
	for range 3 {
		commands.Go(func() error {
			s, err := Open(t.Context(), dir)
			if err != nil {
				return err
			}
			return s.Close()
		})
	}
	must(t, commands.Wait())
	backups := backupsIn(dir)
	if format, _ := contents(t, filepath.Join(dir, FileName)); format != Format || len(backups) != 1 {
		t.Fatalf("the store has format %d, and the backups are %q", format, backups)
	}
	if format, kept := contents(t, backups[0]); format != 1 || kept != before {
		t.Errorf("the backup has format %d, and is what was stored: %t", format, kept == before)
	}
	unlock, err := Lock(dir)
	must(t, err)
	unlock()
}

func TestAnOlderStoreIsLeftAloneWhileItsDaemonRuns(t *testing.T) {
	dir := inFormat1(t)
	before, err := os.ReadFile(filepath.Join(dir, FileName))
	must(t, err)
	unlock, err := Lock(dir)
	must(t, err)
	if _, err := Open(t.Context(), dir); err == nil || !strings.Contains(err.Error(), "an older umpire is still running") {
		t.Errorf("got %v", err)
	}
	if after, _ := os.ReadFile(filepath.Join(dir, FileName)); !bytes.Equal(after, before) || len(backupsIn(dir)) > 0 {
		t.Errorf("the store is unchanged: %t, and the backups are %q", bytes.Equal(after, before), backupsIn(dir))
	}
	unlock()
	s, err := Open(t.Context(), dir)
	must(t, err)
	must(t, s.Close())
}

func TestAFailedUpgradeChangesNothing(t *testing.T) {
	for name, spoil := range map[string]string{
		"in the SQL":     `CREATE INDEX outbox_waiting ON posts (n)`,
		"in a late game": `UPDATE snapshots SET office = CAST('{"players": 7}' AS BLOB) WHERE game = 'republic'`,
	} {
		t.Run(name, func(t *testing.T) {
			dir := inFormat1(t, spoil)
			_, before := contents(t, filepath.Join(dir, FileName))
			if _, err := Open(t.Context(), dir); !errors.Is(err, ErrFailed) {
				t.Errorf("got %v", err)
			}
			if format, after := contents(t, filepath.Join(dir, FileName)); format != 1 || after != before || len(backupsIn(dir)) > 0 {
				t.Errorf("format %d, unchanged: %t, backups: %q", format, after == before, backupsIn(dir))
			}
		})
	}
}

func TestWaitingLettersKeepWhatAnUndoMustKnow(t *testing.T) {
	alice := engine.Player(0)
	cases := []struct {
		step string
		want []Part
	}{
		{`"who": "host", "receipt": {"accepted": ["announce"]}`, []Part{{To: 5, Cause: Cause{Delivery: 900, Lasting: true}}}},
		{`"who": "Alice", "receipt": {"accepted": ["tell team"]}`, []Part{{To: 5, Cause: Cause{Delivery: 901, Lasting: true, TeamOf: &alice}}}},
		{`"who": "Replaced", "receipt": {"accepted": ["tell team"]}`, nil},
		{`"who": "Bob", "events": [{"kind": "order"}]`, nil},
		{`"undoable": true, "carried": [{"seat": 1, "pending": [{"text": "lo", "delivery": 900}]}]`, []Part{{From: 3, To: 5, Cause: Cause{Delivery: 900, Lasting: true}}}},
	}
	var statements []string
	for i, c := range cases {
		statements = append(statements,
			fmt.Sprintf(`INSERT INTO journal VALUES ('mafia', %d, CAST('{"delivery": %[1]d, %s}' AS BLOB), NULL)`, 900+i, c.step),
			fmt.Sprintf(`INSERT INTO outbox (game, step, seat, name, created, kind, state, picture, envelope, body)
				VALUES ('mafia', %d, 1, 'Bob', 1, 0, 4, 0, CAST('{}' AS BLOB), 'hello')`, 900+i))
	}
	s, err := Open(t.Context(), inFormat1(t, statements...))
	must(t, err)
	defer s.Close()
	var letters []Letter
	must(t, s.View(t.Context(), func(tx *Tx) error { letters = tx.Letters("mafia", 900); return nil }))
	for i, c := range cases {
		if diff := cmp.Diff(c.want, letters[i].Parts); diff != "" || letters[i].Sink != PasteSink || letters[i].State != Waiting {
			t.Errorf("%s: %+v\n%s", c.step, letters[i], diff)
		}
	}
}

func TestWhoeverWasReplacedIsKnownAsTheSeatsEarlierHolder(t *testing.T) {
	const retelling = "Hello Bob. You are a cop.\n\n# Now"
	letter := func(step int, name string, state int, body string) string {
		return fmt.Sprintf(`INSERT INTO outbox (game, step, seat, name, created, kind, state, picture, envelope, body)
			VALUES ('mafia', %d, 1, '%s', 1, 0, %d, 0, CAST('{}' AS BLOB), '%s')`, step, name, state, body)
	}
	// An Alice was replaced, and another now has a different seat.
	s, err := Open(t.Context(), inFormat1(t,
		letter(899, "Alice", 6, "You are a cop."), letter(900, "Alice", 6, "You are a goon."),
		letter(901, "Alice", 6, "You are a cop."), letter(902, "Bob", 4, retelling+" and so on"),
		`INSERT INTO journal VALUES ('mafia', 902, CAST('{"delivery": 902, "at": "2027-01-09T10:06:00Z", "title": "replace Alice with Bob", "retold": 1}' AS BLOB), NULL)`))
	must(t, err)
	defer s.Close()
	var letters []Letter
	var state struct{ Roster *roster.Roster }
	must(t, s.View(t.Context(), func(tx *Tx) error {
		game, _ := tx.Game("mafia")
		letters = tx.Letters("mafia", 899)
		return json.Unmarshal(game.State, &state)
	}))
	saidAgain, undone, retold, history := letters[0], letters[1], letters[2], letters[3]
	want := []roster.ID{roster.ID(retold.Person), roster.ID(history.Person)}
	if got := state.Roster.Holders(state.Roster.Player(1)); !slices.Equal(got, want) || undone.Person != retold.Person {
		t.Errorf("the seat's holders are %v, want %v", got, want)
	}
	// No part of a history outlives an undo, since it is then told afresh.
	if saidAgain.State != Withdrawn || undone.State != Withdrawn || retold.State != Retold || history.Parts != nil ||
		!cmp.Equal(history.History, &History{Length: len(retelling), Replaces: "Alice"}) {
		t.Errorf("the letters are %+v", letters)
	}
}

// Keys follow from what the upgrade makes, and mail that is taken again must find the same ones.
func TestAnOlderBackupIsUpgradedAlikeEachTime(t *testing.T) {
	backup := filepath.Join(inFormat1(t), FileName)
	var states [2][]byte
	for i := range states {
		dir := t.TempDir()
		_, err := Restore(t.Context(), backup, dir, time.Now())
		must(t, err)
		s, err := Open(t.Context(), dir)
		must(t, err)
		must(t, s.View(t.Context(), func(tx *Tx) error {
			game, _ := tx.Game("mafia")
			states[i] = game.State
			return nil
		}))
		must(t, s.Close())
	}
	if len(states[0]) == 0 || !bytes.Equal(states[0], states[1]) {
		t.Errorf("first:\n%s\nthen:\n%s", states[0], states[1])
	}
}
