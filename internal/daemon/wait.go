package daemon

import (
	"context"
	"reflect"
	"runtime/debug"
	"time"
)

// longestNap bounds each wait. Timers stop while a laptop sleeps, and the wall
// clock does not.
const longestNap = time.Minute

// leastNap keeps a loop from spinning on what is overdue.
const leastNap = 100 * time.Millisecond

// wait returns when there may be mail, or something is due.
func (r *receiver) wait(ctx context.Context) error {
	// The pass itself raised the signal. What it stood for is read next.
	r.toReceiver.clear()
	r.mu.Lock()
	awaited := len(r.waiters) > 0 || !reflect.DeepEqual(r.inbox(), r.account)
	r.mu.Unlock()
	next, err := r.Moderator.NextWake(ctx)
	if err != nil || awaited {
		return err
	}
	length := longestNap
	if r.source != nil {
		length = r.account.Poll
	}
	if !next.IsZero() {
		if next = next.Add(time.Second); !r.wanted.IsZero() {
			next, length = r.source.Reaches(r.wanted), min(length, longestNap)
		}
		length = min(length, max(leastNap, next.Sub(r.now())))
	}
	waiting, stop := context.WithCancel(ctx)
	defer stop()
	done := make(chan struct{})
	go func() {
		defer close(done)
		r.awaitSignal(waiting, length)
		stop()
	}()
	if r.source != nil {
		if err = r.source.Wait(waiting, length); waiting.Err() != nil {
			err = nil
		}
		stop()
	}
	<-done
	return err
}

// restAfter is how long a quiet spell must be before memory is given back.
const restAfter = 3 * time.Second

func (r *receiver) awaitSignal(ctx context.Context, length time.Duration) {
	if r.busy && length > restAfter {
		began := time.Now()
		if sleep(ctx, r.toReceiver, restAfter); time.Since(began) < restAfter {
			return
		}
		r.Moderator.Rest()
		debug.FreeOSMemory()
		r.busy, length = false, length-restAfter
	}
	sleep(ctx, r.toReceiver, length)
}
