// Package connectortest is the suite that every source and every sink passes.
package connectortest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"umpire/internal/connector"
)

// An Origin is an empty place in which people write, for one test.
type Origin struct {
	// Write has a message with each text arrive, in order.
	Write func(texts ...string)
	// Open returns a source as a program that has just started would have it.
	Open func() connector.Source
	// Text returns a message's words.
	Text func(connector.Message) string
	// OverOneBatch is a number of messages that no one batch holds.
	OverOneBatch int
	// HostSaysThrough is set if only the host can say that all is in.
	HostSaysThrough bool
}

// TestSource checks the contract of [connector.Source].
func TestSource(t *testing.T, start func(*testing.T) Origin) {
	for name, test := range map[string]func(*reader){
		"a cursor gives nothing twice and loses nothing": (*reader).testCursor,
		"each batch's cursor survives a restart":         (*reader).testRestartAtEachBatch,
		"a message's id never changes":                   (*reader).testIDs,
		"Through is honest":                              (*reader).testThrough,
		"an ended context loses nothing":                 (*reader).testContext,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := &reader{t: t, Origin: start(t)}
			r.drain(r.Open()) // a source may leave alone what is there before its first fetch
			test(r)
		})
	}
}

// A reader fetches as the daemon does, and checks each batch.
type reader struct {
	t *testing.T
	Origin
	written []string

	cursor  connector.Cursor
	taken   []connector.Message
	through time.Time
}

func (r *reader) write(count int) {
	from := len(r.written)
	for i := range count {
		r.written = append(r.written, fmt.Sprint("smuggle ", from+i))
	}
	r.Write(r.written[from:]...)
}

func (r *reader) fetch(source connector.Source) (more bool) {
	r.t.Helper()
	batch, err := source.Fetch(r.t.Context(), r.cursor)
	if err != nil {
		r.t.Fatal(err)
	}
	for _, msg := range batch.Messages {
		if !msg.Arrived.After(r.through) {
			r.t.Fatalf("%q arrived at %v, though an earlier batch was through %v", r.Text(msg), msg.Arrived, r.through)
		}
	}
	if wantsNone := batch.More || r.HostSaysThrough; wantsNone != batch.Through.IsZero() || batch.Through.After(time.Now()) {
		r.t.Fatalf("a batch with More %v is through %v", batch.More, batch.Through)
	}
	if r.cursor, r.taken = batch.Cursor, append(r.taken, batch.Messages...); batch.Through.After(r.through) {
		r.through = batch.Through
	}
	return batch.More
}

func (r *reader) drain(source connector.Source) {
	r.t.Helper()
	for more := true; more; {
		more = r.fetch(source)
	}
}

// rewind forgets all that was taken after a cursor, as when its transaction fails.
func (r *reader) rewind(to connector.Cursor) { r.cursor, r.taken, r.through = to, nil, time.Time{} }

func (r *reader) wantAllOnceInOrder() {
	r.t.Helper()
	var got []string
	for _, msg := range r.taken {
		got = append(got, strings.TrimSpace(r.Text(msg)))
	}
	if !slices.Equal(got, r.written) {
		r.t.Fatalf("took %d messages of %d, beginning with %q", len(got), len(r.written), got[:min(len(got), 8)])
	}
}

func (r *reader) testCursor() {
	for _, count := range []int{1, 0, 3} {
		r.write(count)
		source := r.Open()
		r.drain(source)
		r.drain(source)
		r.wantAllOnceInOrder()
	}
}

func (r *reader) testRestartAtEachBatch() {
	r.write(r.OverOneBatch)
	start, source := r.cursor, r.Open()
	if r.fetch(source); len(r.taken) == len(r.written) {
		r.t.Fatal("all came in one batch")
	}
	// The same source is asked again in the middle of its fetch.
	r.rewind(start)
	for r.fetch(source) {
		source = r.Open()
	}
	r.wantAllOnceInOrder()
}

func (r *reader) testIDs() {
	ids := func() (ids []string) {
		for _, msg := range r.taken {
			ids = append(ids, msg.ID)
		}
		return ids
	}
	start := r.cursor
	r.Write("pass", "pass", "final")
	r.drain(r.Open())
	first := ids()
	if distinct := slices.Compact(slices.Sorted(slices.Values(first))); len(distinct) != 3 || distinct[0] == "" {
		r.t.Fatalf("three messages have the ids %q", first)
	}
	r.Write("unfinal")
	r.rewind(start)
	r.drain(r.Open())
	if again := ids(); len(again) != 4 || !slices.Equal(again[:3], first) {
		r.t.Errorf("the ids were %q, and are now %q", first, again)
	}
}

// testThrough relies on fetch, which fails at a message from before an earlier Through.
func (r *reader) testThrough() {
	began, kept := time.Now(), r.Open()
	for range 3 {
		r.drain(kept)
		r.write(1)
	}
	r.drain(r.Open())
	r.wantAllOnceInOrder()
	if !r.HostSaysThrough && r.through.Before(began.Add(-2*time.Minute)) {
		r.t.Errorf("a source that was opened after %v is only through %v, so no deadline could pass", began, r.through)
	}
}

func (r *reader) testContext() {
	r.write(2)
	ctx, cancel := context.WithCancel(r.t.Context())
	cancel()
	source := r.Open()
	if _, err := source.Fetch(ctx, r.cursor); !errors.Is(err, context.Canceled) {
		r.t.Errorf("got %v", err)
	}
	r.drain(source)
	r.wantAllOnceInOrder()
}
