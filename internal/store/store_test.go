package store

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// filled returns a closed store's folder, with one game in it.
func filled(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "my data #1")
	s, err := Open(t.Context(), dir)
	must(t, err)
	must(t, s.Update(t.Context(), func(tx *Tx) error {
		tx.SaveGame(Game{ID: "lg", Revision: 1, State: bytes.Repeat([]byte("office "), 5000)})
		return nil
	}))
	if runtime.GOOS != "windows" {
		files, _ := filepath.Glob(filepath.Join(dir, "*"))
		for _, path := range append(files, dir) {
			if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o077 != 0 {
				t.Errorf("%s is not private: %v, %v", path, info.Mode(), err)
			}
		}
	}
	must(t, s.Close())
	return dir
}

func revision(t *testing.T, s *Store) (n int64) {
	must(t, s.View(t.Context(), func(tx *Tx) error {
		n = tx.Revision("lg")
		return nil
	}))
	return n
}

func TestWritesThatWaitTheirTurnAreReadAndKeptInOrder(t *testing.T) {
	s, err := Open(t.Context(), filled(t))
	must(t, err)
	defer s.Close()
	whileBusy := func(tx *Tx, revisions ...int64) {
		tx.mu.Lock()
		defer tx.mu.Unlock()
		for _, revision := range revisions {
			tx.SaveGame(Game{ID: "lg", Revision: revision, State: []byte("{}")})
		}
	}
	must(t, s.Update(t.Context(), func(tx *Tx) error {
		if whileBusy(tx, 2, 3); tx.Revision("lg") != 3 {
			t.Errorf("read revision %d", tx.Revision("lg"))
		}
		whileBusy(tx, 4, 5)
		return nil
	}))
	err = s.Update(t.Context(), func(tx *Tx) error {
		whileBusy(tx, 6)
		tx.mu.Lock()
		defer tx.mu.Unlock()
		tx.Append("lg", 1, nil, nil) // an entry is required
		return nil
	})
	if got := revision(t, s); got != 5 || !errors.Is(err, ErrFailed) {
		t.Errorf("the revision is %d, after %v", got, err)
	}
}

func TestAFailedStepTakesBackTheWholeTransaction(t *testing.T) {
	s, err := Open(t.Context(), filled(t))
	must(t, err)
	defer s.Close()
	err = s.Update(t.Context(), func(tx *Tx) error {
		tx.SaveGame(Game{ID: "lg", Revision: 2, State: []byte("x")})
		tx.AddMail(Mail{Fingerprint: "twice"}, nil)
		tx.AddMail(Mail{Fingerprint: "twice"}, nil)
		return nil
	})
	if got := revision(t, s); !errors.Is(err, ErrFailed) || got != 1 {
		t.Errorf("got revision %d and %v", got, err)
	}
}

func TestAStoreThatCannotBeUsedIsLeftAlone(t *testing.T) {
	for name, c := range map[string]struct {
		spoil func([]byte) []byte
		want  error
	}{
		"newer":       {func(b []byte) []byte { b[63] = 99; return b }, ErrNewer},
		"emptied":     {func([]byte) []byte { return nil }, ErrDamaged},
		"overwritten": {func([]byte) []byte { return bytes.Repeat([]byte("text "), 900) }, ErrDamaged},
		"cut short":   {func(b []byte) []byte { return b[:len(b)/2] }, ErrDamaged},
		"holed":       {func(b []byte) []byte { clear(b[8192:16384]); return b }, ErrDamaged},
	} {
		path := filepath.Join(filled(t), FileName)
		data, err := os.ReadFile(path)
		must(t, err)
		data = c.spoil(data)
		must(t, os.WriteFile(path, data, 0o600))
		s, err := Open(t.Context(), filepath.Dir(path))
		if err == nil {
			err = errors.Join(s.Check(t.Context()), s.Close())
		}
		if after, _ := os.ReadFile(path); !errors.Is(err, c.want) || !bytes.Equal(after, data) {
			t.Errorf("%s: got %v, and the file is unchanged: %t", name, err, bytes.Equal(after, data))
		}
	}
}

func TestBackupAndRestore(t *testing.T) {
	dir, backup := filled(t), filepath.Join(t.TempDir(), "backup.db")
	s, err := Open(t.Context(), dir)
	must(t, err)
	must(t, s.Backup(t.Context(), backup))
	if s.Backup(t.Context(), backup) == nil {
		t.Error("a backup overwrote another")
	}
	must(t, s.Update(t.Context(), func(tx *Tx) error { tx.Unlist("lg"); return nil }))
	must(t, s.Close())

	if _, err := Restore(t.Context(), "store_test.go", dir, time.Now()); !errors.Is(err, ErrDamaged) {
		t.Errorf("restoring from a stray file: %v", err)
	}
	aside, err := Restore(t.Context(), backup, dir, time.Now())
	must(t, err)
	for folder, want := range map[string]int64{dir: 1, aside: 2} {
		s, err := Open(t.Context(), folder)
		must(t, err)
		if got := revision(t, s); got != want {
			t.Errorf("%s has revision %d, want %d", folder, got, want)
		}
		must(t, s.Close())
	}
}
