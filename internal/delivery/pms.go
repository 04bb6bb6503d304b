package delivery

import (
	"slices"

	"umpire/engine"
	"umpire/internal/referee"
	"umpire/internal/roster"
	"umpire/internal/store"
)

// This file spares a host the PMs that would tell their readers nothing. The choice
// rests on the reader's own letter alone, so it shows nobody anything about another.

// isNeedless reports whether a draft would have to be pasted, and holds only clean receipts and what the thread has.
func (d *round) isNeedless(p roster.Person, draft *draftLetter) bool {
	if d.AllPMs || d.sinkFor(p) != store.PasteSink || draft.history != nil || len(draft.leading)+len(d.out.reader(p.ID).Pending) > 0 {
		return false
	}
	if slices.ContainsFunc(draft.notices, func(n notice) bool { return !n.posted }) || slices.ContainsFunc(draft.answer, needsReading) {
		return false
	}
	switch {
	case !d.isPlaying(p):
		return true
	case slices.ContainsFunc(draft.answer, isPlayed) && len(d.Match.Advice(p.Seat)) > 0:
		return false
	case !draft.brief:
		return true
	case d.out.turned && d.serial() == 1: // the first brief is all new
		return false
	}
	_, recaps := d.Match.Game.Brief(d.Match.Table, p.Seat).(engine.Recap)
	return recaps
}

// isPlayed is false for the receipt of orders that only queue, and so have changed nothing yet.
func isPlayed(n notice) bool {
	r, _ := n.content.(Receipt)
	return !r.Queued
}

// needsReading reports whether part of an answer says more than that all was taken as it was written.
func needsReading(n notice) bool {
	r, ok := n.content.(Receipt)
	return !ok || len(r.Refused)+len(r.Proposed)+len(r.Readings)+len(r.Notes) > 0 || r.Lifted ||
		r.ShownToHost && len(r.Accepted) == 0 || slices.Contains(r.Accepted, referee.VerbOrders)
}
