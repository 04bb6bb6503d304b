package daemon

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"umpire/internal/store"
)

// Another process wakes the daemon by writing one file, and reads the answer in
// a second. Neither is in the store, which may be the very trouble.

func pokePath(dir string) string   { return filepath.Join(dir, "poke") }
func answerPath(dir string) string { return filepath.Join(dir, "poke-answer") }

// Poke tells the daemon of a folder, if there is one, that the store has changed.
func Poke(dir string) error {
	return os.WriteFile(pokePath(dir), strconv.AppendInt(nil, time.Now().UnixNano(), 10), 0o600)
}

// An answer says how the pass over the inbox that followed a poke went.
type answer struct {
	began   time.Time
	problem string
}

// answerRoom is the size of the answer's file. It is written over in place, which a full disk allows.
const answerRoom = 2000

func makeRoomForAnswers(dir string) error {
	return os.WriteFile(answerPath(dir), bytes.Repeat([]byte("\n"), answerRoom), 0o600)
}

func (a answer) write(dir string) error {
	file, err := os.OpenFile(answerPath(dir), os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(file, "%d %.400s\n", a.began.UnixNano(), strings.Join(strings.Fields(a.problem), " "))
	return errors.Join(err, file.Close())
}

// readAnswer returns the zero answer if there is none.
func readAnswer(dir string) answer {
	data, _ := os.ReadFile(answerPath(dir))
	line, _, _ := strings.Cut(string(data), "\n")
	digits, problem, _ := strings.Cut(line, " ")
	nanos, _ := strconv.ParseInt(digits, 10, 64)
	return answer{time.Unix(0, nanos), problem}
}

// askToDrain has the daemon in another process drain the inbox.
func (d *Daemon) askToDrain(ctx context.Context) error {
	const patience, glance = 90 * time.Second, 25 * time.Millisecond
	asked := time.Now()
	if err := Poke(d.Dir); err != nil {
		return err
	}
	for ; time.Since(asked) < patience && ctx.Err() == nil; sleep(ctx, nil, glance) {
		if last := readAnswer(d.Dir); last.began.After(asked) && last.problem != "" {
			return errors.New(last.problem)
		} else if last.began.After(asked) {
			return nil
		}
		// The other process may have been a short one.
		if unlock, err := store.Lock(d.Dir); err == nil {
			unlock()
			return d.Drain(ctx)
		}
	}
	return cmp.Or(ctx.Err(), errors.New("the running umpire did not answer"))
}

// answerPokes drains the inbox once for however many pokes have come since the last time.
func (d *Daemon) answerPokes(ctx context.Context, poked signal) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-poked:
		}
		a := answer{began: time.Now()}
		// Whoever asks is about to give it work, so it must be able to write.
		err := d.Store.Update(ctx, func(tx *store.Tx) error { tx.Set("last poke", a.began); return nil })
		if err == nil {
			err = d.Drain(ctx)
		}
		if errors.Is(err, store.ErrFailed) {
			d.Log.Error("the store cannot be written", "problem", err)
			a.problem = "the running umpire cannot write its store; check that the disk has room"
		} else if err != nil {
			a.problem = err.Error()
		}
		if err := a.write(d.Dir); err != nil && ctx.Err() == nil {
			d.Log.Error("cannot answer another umpire command", "problem", err)
		}
	}
}
