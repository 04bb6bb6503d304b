package daemon

import (
	"context"
	"errors"
	"testing"
	"time"

	"umpire/internal/loopmail"
)

func TestOneDaemonAtATime(t *testing.T) {
	r := newRig(t, loopmail.Options{})
	stop := r.run()
	second := r.open()
	for _, err := range []error{second.Run(t.Context(), nil), second.Once(t.Context())} {
		if !errors.Is(err, ErrRunning) {
			t.Errorf("got %v", err)
		}
	}
	stop()
	must(t, second.Once(t.Context()))
}

func TestDrainWorksAfterTheDaemonHasStopped(t *testing.T) {
	r := newRig(t, loopmail.Options{})
	r.run()()
	r.send("Alice", loopmail.Inbox, "smuggle 100")
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
	defer cancel()
	must(t, r.Drain(ctx))
	r.wantApplied("Alice: smuggle 100")
}
