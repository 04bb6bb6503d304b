package delivery

import (
	"strconv"

	"umpire/engine"
	"umpire/internal/roster"
	"umpire/internal/store"
	"umpire/templates"
)

// This file has the letters that only a venue has.

func (d *round) queueForThread(letter store.Letter, title string) {
	letter.Game, letter.Delivery, letter.Sink, letter.Created = d.Key, d.out.state.Next(), store.ThreadSink(d.Key), d.Now
	letter.Thread, letter.Subject = d.Thread, title
	d.out.tx.AddLetter(letter)
}

// keepStanding has one message in each phase show the public position, such as the
// vote count, from when that first changes.
func (d *round) keepStanding() {
	if !d.Chat || d.Match == nil || d.over() || d.Match.Rules.RealTime {
		return
	}
	// Were the time that is left to count as a change, each edit would show that someone had written in private.
	timeless := *d.Match.Table
	timeless.Now = timeless.Phase.Opened
	s, position := &d.out.state.s, d.out.Write(d.Zone, d.Match.Game.Standing(&timeless))
	if position == s.Standing {
		return
	}
	for _, letter := range d.out.tx.WaitingFor(store.ThreadSink(d.Key)) {
		if letter.Slot != "" {
			letter.State = store.Withdrawn
			d.out.tx.UpdateLetter(letter)
		}
	}
	s.Standing, d.out.changed = position, true
	// As a phase begins, its post says the same.
	if text := d.out.Write(d.Zone, d.Match.Game.Standing(d.Match.Table)); !d.out.turned && len(templates.Post(text, d.Forum)) == 1 {
		d.queueForThread(store.Letter{Kind: store.Digest, Body: text, Details: store.Details{Slot: strconv.Itoa(d.serial())}}, d.Phase)
	}
}

// Greet writes to a player at a chat venue, once, since only that shows whether they can be written to.
func (o *Outgoing) Greet(p roster.Person, content engine.Content) {
	if g := o.game(); g.Chat && g.sinkFor(p) == store.AccountSink(g.Venue) && o.reader(p.ID).Greeted != p.ForumName {
		o.reader(p.ID).Greeted = p.ForumName
		o.tell(p, o.own(content)).greeting = true
	}
}

// Readdress follows the search for p's account. What waits for it goes there, or if there is none, to the hosts.
func (o *Outgoing) Readdress(p roster.Person) {
	g := o.game()
	for _, letter := range o.tx.WaitingFor(store.AccountSink(g.Venue)) {
		if letter.Game != g.Key || roster.ID(letter.Person) != p.ID {
			continue
		}
		if letter.To, letter.Sink = p.Account, g.sinkFor(p); letter.Greeting && p.Unfound {
			letter.State = store.Withdrawn
			o.tx.UpdateLetter(letter)
		}
		o.tx.Redirect(letter)
	}
}
