package delivery

import (
	"umpire/engine"
	"umpire/internal/referee"
	"umpire/internal/roster"
	"umpire/internal/store"
)

// This file chooses who gets each notice, and by which sink.

// Play hands on a notice of the game's, as far as its audience and its pace say.
func (o *Outgoing) Play(n engine.Notice) {
	cause := store.Cause{Delivery: o.state.Next()}
	if chat, ok := n.Content.(referee.Chat); ok {
		if cause.Lasting = true; chat.Team {
			cause.TeamOf, cause.Channel = &chat.By, chat.Addressed
		}
	}
	o.route(n, cause)
}

// Say is Play for a notice of the moderator's own, which an undo of the play leaves standing.
func (o *Outgoing) Say(n engine.Notice) { o.route(n, o.own(nil).Cause) }

// TellHosts sends every host what is no secret of the game's.
func (o *Outgoing) TellHosts(content engine.Content, pace engine.Pace) {
	for _, host := range o.game().Roster.Hosts() {
		o.pace(host, o.own(content), pace)
	}
}

func (o *Outgoing) route(n engine.Notice, cause store.Cause) {
	g, s := o.game(), &o.state.s
	o.changed = true
	unworded := notice{content: n.Content, Cause: cause, mailed: n.Pace == engine.Prompt, first: n.First}
	if n.Public && n.Pace == engine.Gathered {
		s.News = append(s.News, o.word(unworded, g.Zone))
	} else if n.Public {
		o.post = append(o.post, unworded)
	}
	for _, seat := range n.To {
		switch {
		case seat != engine.Host:
			o.pace(g.Roster.Player(seat), unworded, n.Pace)
		case !g.HostsSeeSecrets && !n.NoSecret:
			s.Withheld = append(s.Withheld, o.Write(g.Zone, n.Content))
		case n.Apart:
			o.apart = append(o.apart, unworded)
		default:
			for _, host := range g.Roster.Hosts() {
				o.pace(host, unworded, n.Pace)
			}
		}
	}
}

// maxPending is how many notices may wait before they go regardless.
const maxPending = 200

// pace puts a notice in p's next letter, and decides when that goes.
func (o *Outgoing) pace(p roster.Person, n notice, pace engine.Pace) {
	if pace == engine.Prompt {
		o.tell(p, n)
		return
	}
	r := o.reader(p.ID)
	r.Pending = append(r.Pending, o.word(n, o.game().ZoneOf(p)))
	if pace == engine.Quiet && len(r.Pending) < maxPending {
		return
	}
	// What waits to be pasted is joined anyway.
	if o.game().sinkFor(p) == store.PasteSink {
		o.draft(p, store.Digest)
	} else if ok, later := o.admit(digests, p); ok || len(r.Pending) >= maxPending {
		o.draft(p, store.Digest)
	} else if r.DigestDue.IsZero() || later.Before(r.DigestDue) {
		r.DigestDue = later
	}
}

// makeLetters writes to all who have a draft or a digest that is due and, if
// there is public news, to every player who is still to hear it.
func (d *round) makeLetters() {
	if !d.toAll && len(d.out.drafts)+len(d.out.apart)+len(d.pms) == 0 && !d.out.state.hasDigestDue(d.Now) {
		return
	}
	// Hosts come last, since they are sent what cannot be mailed to players.
	for p := range d.Roster.All() {
		r := d.out.state.s.People[p.ID]
		knowsOut := r != nil && r.KnowsOut && d.isOut(p)
		hearsNews := d.toAll && p.IsSeated() && (d.out.ending || !knowsOut)
		if hearsNews {
			draft := d.out.draft(p, store.Result)
			draft.brief = draft.brief || d.out.turned
		}
		if r != nil && r.isDue(d.Now) {
			d.out.draft(p, store.Digest)
		}
		if p.IsHost() {
			d.addApart(p)
			d.addPMs(p)
		}
		if draft := d.out.drafts[p.ID]; draft != nil && d.isNeedless(p, draft) {
			d.noteRead(p, hearsNews)
		} else if draft != nil {
			d.write(p, hearsNews)
		}
	}
	// What waits for someone who is on no list would be due for ever.
	for _, r := range d.out.state.s.People {
		if r.isDue(d.Now) {
			*r = reader{}
		}
	}
}

// Mails reports whether p is written to by mail.
func (g Game) Mails(p roster.Person) bool { return p.Address != "" && g.Mailbox != "" }

// Reaches reports whether umpire writes to p by itself.
func (g Game) Reaches(p roster.Person) bool { return g.Mails(p) || g.Venue != "" && p.MayHaveAccount() }

// PostSink returns the way by which posts go, or "" if the host pastes them.
func (g Game) PostSink() store.Sink {
	switch {
	case g.Venue != "":
		return store.ThreadSink(g.Key)
	case g.Webhook:
		return store.WebhookSink(g.Key)
	}
	return ""
}

// PostPlace names that way to a host.
func (g Game) PostPlace() string {
	if g.Venue != "" {
		return "the thread"
	}
	return "Discord"
}

// sinkFor returns the way by which p's letters go.
func (g Game) sinkFor(p roster.Person) store.Sink {
	switch {
	case g.Mails(p):
		return store.MailSink
	case g.Reaches(p):
		return store.AccountSink(g.Venue)
	case p.IsSeated():
		return store.PasteSink
	}
	return store.DeskSink
}
