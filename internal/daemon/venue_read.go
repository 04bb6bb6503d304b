package daemon

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"umpire/internal/connector"
	"umpire/internal/moderator"
	"umpire/internal/schedule"
	"umpire/internal/store"
)

// A followed is a thread in which games are being played.
type followed struct {
	source  connector.Source
	watches []moderator.Watch
	// latest is the index's mark as of the last fetch.
	latest          string
	fetched, reread time.Time
}

const (
	// unindexed is how many threads are fetched at each poll though the index shows no news.
	unindexed = 3
	// rereadEvery is how often a thread is looked through for edits, besides at each timer.
	rereadEvery = time.Hour
	// lagRetry is the wait for a site whose clock has yet to reach a timer.
	lagRetry = 3 * time.Second
)

// lagsTimer reports whether a game has a timer that the site has not been read through.
func (v *venue) lagsTimer(w moderator.Watch) bool {
	through, inReach := v.readThrough().Of([]connector.Venue{connector.ByAccount.Of(v.config.ID), connector.InThread.Of(w.Game)}, w.Timer)
	return !w.Timer.IsZero() && inReach && through.Before(w.Timer)
}

func (v *venue) nextRead() time.Time {
	next := v.lastRead.Add(v.config.Poll)
	for _, w := range v.watches {
		if _, isFollowed := v.threads[w.Thread]; !isFollowed && !w.Over {
			return schedule.AtOnce
		} else if v.lagsTimer(w) {
			// The further a site's clock is behind, the less often it is asked.
			wait := max(lagRetry, v.lastRead.Sub(w.Timer)/2)
			next = schedule.Earliest(next, later(w.Timer, v.lastRead).Add(wait))
		}
	}
	return next
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// A harvest is what one source has given.
type harvest struct {
	// name is that of its cursor, and feeds are the sources of games that it stands for.
	name    string
	feeds   []connector.Venue
	games   []string
	batch   connector.Batch
	changed bool
	err     error
}

// read takes all that is new at the site, in the order in which it was written.
func (v *venue) read(ctx context.Context) error {
	defer func() { v.lastRead = v.now() }()
	if v.follow(); len(v.watches) == 0 {
		return nil
	}
	latest := v.index(ctx)
	inbox := harvest{name: "private", feeds: []connector.Venue{connector.ByAccount.Of(v.config.ID)}}
	for _, w := range v.watches {
		inbox.games = append(inbox.games, w.Game)
	}
	harvests := []harvest{v.fetch(ctx, v.private, inbox)}
	for _, id := range v.toFetch(latest) {
		if harvests[0].err != nil {
			break // the whole site is out of reach
		}
		thread, h := v.threads[id], harvest{name: "thread " + id}
		for _, w := range thread.watches {
			h.feeds, h.games = append(h.feeds, connector.InThread.Of(w.Game)), append(h.games, w.Game)
		}
		if h = v.fetch(ctx, thread.source, h); h.err == nil {
			thread.latest = latest[id]
		}
		thread.fetched, harvests = v.now(), append(harvests, h)
	}
	if err := v.take(ctx, harvests); err != nil {
		clear(v.threads) // so that each is fetched again, whatever the index says
		return err
	}
	var errs []error
	for _, h := range harvests {
		errs = append(errs, h.err, v.report(ctx, h))
	}
	return errors.Join(errs...)
}

// follow makes sure of a source for each thread, and for the private messages.
func (v *venue) follow() {
	// A game that has begun may have been put back from a backup that has no cursor.
	since := func(watches []moderator.Watch) time.Time {
		first := time.Now()
		for _, w := range watches {
			if !w.Over {
				first = schedule.Earliest(first, w.Since)
			}
		}
		return first
	}
	if v.private == nil {
		v.private = v.account.Private(since(v.watches), v.members)
	}
	byThread := map[string][]moderator.Watch{}
	for _, w := range v.watches {
		if !w.Over {
			byThread[w.Thread] = append(byThread[w.Thread], w)
		}
	}
	maps.DeleteFunc(v.threads, func(id string, _ *followed) bool { return byThread[id] == nil })
	for id, watches := range byThread {
		if v.threads[id] == nil {
			v.threads[id] = &followed{source: v.account.Thread(id, since(watches)), reread: v.now()}
		}
		v.threads[id].watches = watches
	}
}

func (v *venue) members() (accounts []string) {
	for _, w := range v.watches {
		accounts = append(accounts, w.Accounts...)
	}
	return slices.Compact(slices.Sorted(slices.Values(accounts)))
}

// index returns nil if every thread is to be fetched.
func (v *venue) index(ctx context.Context) map[string]string {
	indexer, ok := v.account.(connector.Indexer)
	if !ok || len(v.threads) <= unindexed {
		return nil
	}
	latest, err := indexer.Latest(ctx, slices.Sorted(maps.Keys(v.threads)))
	if err != nil {
		return map[string]string{} // the few that are fetched anyway will say what is wrong
	}
	return latest
}

// toFetch returns the threads with news or a timer, and the few that have waited longest.
func (v *venue) toFetch(latest map[string]string) (ids []string) {
	stalest := slices.SortedFunc(maps.Keys(v.threads), func(a, b string) int {
		return cmp.Or(v.threads[a].fetched.Compare(v.threads[b].fetched), cmp.Compare(a, b))
	})
	for i, id := range stalest {
		thread := v.threads[id]
		mark, indexed := latest[id]
		wanted := latest == nil || i < unindexed || indexed && mark != thread.latest
		for _, w := range thread.watches {
			_, known := v.readThrough()[connector.InThread.Of(w.Game)]
			atTimer := !w.Timer.IsZero() && !w.Timer.After(v.now()) && (v.lagsTimer(w) || !known)
			wanted = wanted || atTimer || thread.fetched.IsZero()
			rereader, can := thread.source.(connector.Rereader)
			if can && !w.Opened.IsZero() && (atTimer && !thread.reread.After(w.Timer) || thread.fetched.IsZero() && atTimer || i == 0 && v.now().Sub(thread.reread) > rereadEvery) {
				rereader.Reread(w.Opened)
				thread.reread = v.now()
			}
		}
		if wanted {
			ids = append(ids, id)
		}
	}
	return ids
}

func (v *venue) cursorName(h harvest) string {
	return "venue " + v.config.URL + " " + v.config.ID + " " + h.name
}

// fetch gathers all of a source's batches into one. After an error, it has those before.
func (v *venue) fetch(ctx context.Context, source connector.Source, h harvest) harvest {
	if h.err = v.Store.View(ctx, func(tx *store.Tx) error { h.batch.Cursor = tx.Cursor(v.cursorName(h)); return nil }); h.err != nil {
		return h
	}
	for batch, err := range connector.Batches(ctx, source, h.batch.Cursor) {
		if h.err = err; err == nil {
			h.changed = h.changed || len(batch.Messages) > 0 || !bytes.Equal(batch.Cursor, h.batch.Cursor)
			batch.Messages = append(h.batch.Messages, batch.Messages...)
			h.batch = batch
		}
	}
	return h
}

func (v *venue) take(ctx context.Context, harvests []harvest) error {
	var messages []connector.Message
	for _, h := range harvests {
		messages = append(messages, h.batch.Messages...)
	}
	if !slices.ContainsFunc(harvests, func(h harvest) bool { return h.changed }) {
		return nil
	}
	for i := range messages {
		messages[i].Venue = v.config.ID
	}
	slices.SortStableFunc(messages, func(a, b connector.Message) int { return a.Time.Compare(b.Time) })
	_, err := v.Moderator.Take(ctx, messages, func(tx *store.Tx) {
		for _, h := range harvests {
			if h.changed {
				tx.SetCursor(v.cursorName(h), h.batch.Cursor)
			}
		}
	})
	return err
}

// passingTrouble is how long a site may be out of reach before its hosts are written to.
const passingTrouble = 15 * time.Minute

// report records how far a source has been read, and tells the hosts what is wrong with it.
func (v *venue) report(ctx context.Context, h harvest) error {
	if errors.Is(ctx.Err(), context.Canceled) { // the daemon is stopping, and the venue is not at fault
		return nil
	}
	through := h.batch.Through
	if h.err != nil {
		through = time.Time{}
	} else if v.Now != nil {
		through = v.Now() // a rehearsal's clock is not the site's
	}
	for _, feed := range h.feeds {
		v.noteThrough(feed, through)
		v.noteTrouble(ctx, store.Reading(feed), h.err)
	}
	duty := store.Reading(h.feeds[0])
	if h.err == nil {
		delete(v.alerted, duty)
		return v.showWarnings(ctx, v.cursorName(h), h.feeds[0], h.batch.Warnings)
	}
	var trouble store.Trouble
	if err := v.Store.View(ctx, func(tx *store.Tx) error { trouble = tx.Trouble(duty); return nil }); err != nil {
		return err
	}
	failure, isFailure := errors.AsType[*connector.Failure](h.err)
	if needsHost := isFailure && failure.NeedsHost; v.alerted[duty] || !needsHost && v.now().Sub(trouble.Since) < passingTrouble {
		return nil
	}
	v.alerted[duty] = true
	return v.Moderator.AlertGames(ctx, h.games, "umpire cannot read "+v.config.ID+": "+h.err.Error()+
		". Deadlines wait. To go on meanwhile, paste what waits from the desk, and use “umpire advance --force”.")
}
