package moderator

import (
	"slices"
	"time"

	"umpire/engine"
	"umpire/internal/store"
	"umpire/templates"
)

// A mailbag collects all that one message or deadline gives rise to, so that
// each person gets one letter and the thread one post.
type mailbag struct {
	parcels map[*person]*parcel
	// post is the public notices, and news the places of those that players are mailed.
	post   []engine.Content
	news   []int
	turned bool
	// written has the post's notices in each zone that they have been needed in,
	// and common the lines that many players get alike.
	written map[*time.Location][]templates.Markdown
	common  map[commonLine]templates.Markdown
	// pms are the letters for players without an address, and pmKind the highest rank among them.
	pms    []engine.Content
	pmKind store.Kind
	// leavers are no longer in the game, but may be owed a last letter.
	leavers []*person
}

// A parcel is what one person is about to be sent.
type parcel struct {
	kind store.Kind
	// answer is the receipt, which comes first; notices follow what was pending.
	answer, notices []engine.Content
	// parent is the Message-ID of the mail that is answered.
	parent  string
	subject string
	brief   bool
	// forPasting keeps the key out of a host's mail, and prompt marks one that
	// asks them to advance.
	forPasting, prompt bool
}

// parcel makes sure that p gets a letter, of at least the given rank.
func (g *game) parcel(p *person, kind store.Kind) *parcel {
	if g.bag.parcels == nil {
		g.bag.parcels = map[*person]*parcel{}
	}
	if g.bag.parcels[p] == nil {
		g.bag.parcels[p] = &parcel{kind: kind}
	}
	g.dirty = true
	g.bag.parcels[p].kind = min(g.bag.parcels[p].kind, kind)
	return g.bag.parcels[p]
}

func (g *game) tell(p *person, contents ...engine.Content) *parcel {
	parcel := g.parcel(p, store.Result)
	parcel.notices = append(parcel.notices, contents...)
	return parcel
}

func (g *game) tellHosts(content engine.Content) {
	for _, host := range g.Hosts {
		g.tell(host, content)
	}
}

// publish posts content, and mails it to everyone still playing.
func (g *game) publish(content engine.Content) {
	g.notify(engine.Notice{Content: content, Public: true})
}

func (g *game) notify(n engine.Notice) {
	g.dirty = true
	switch {
	case !n.Public:
	case n.Pace == engine.Gathered:
		g.News = append(g.News, g.pend(n.Content, g.zone()))
	case n.Pace == engine.Prompt:
		g.bag.news = append(g.bag.news, len(g.bag.post))
		fallthrough
	default:
		g.bag.post = append(g.bag.post, n.Content)
	}
	for _, seat := range n.To {
		switch {
		case seat != engine.Host:
			g.pace(g.Players[seat], n)
		case g.blind():
			g.Withheld = append(g.Withheld, g.write(n.Content, g.zone()))
		default:
			for _, host := range g.Hosts {
				g.pace(host, n)
			}
		}
	}
}

func (g *game) pend(content engine.Content, zone *time.Location) pending {
	return pending{g.write(content, zone), g.Deliveries + 1}
}

const (
	// promptDigests is how many gathered notices reach a person at once in one
	// interval. A quiet channel is then live, and a busy one a digest.
	promptDigests = 3
	// maxPending is how many notices may wait before they go regardless.
	maxPending = 200
)

func (g *game) pace(p *person, n engine.Notice) {
	g.dirty = true
	if n.Pace == engine.Prompt {
		g.tell(p, n.Content)
		return
	}
	p.Pending = append(p.Pending, g.pend(n.Content, g.zoneOf(p)))
	if n.Pace != engine.Gathered && len(p.Pending) < maxPending {
		return
	}
	interval := g.cfg.Gather
	if !p.isHost() {
		interval /= 4 // players are in conversation
	}
	if p.Digests.admit(g.clock(), interval, promptDigests) || len(p.Pending) >= maxPending {
		g.parcel(p, store.Digest)
	} else {
		p.DigestDue = earliest(p.DigestDue, p.Digests.Since.Add(interval))
	}
}

// earliest ignores zero times.
func earliest(times ...time.Time) (first time.Time) {
	for _, at := range times {
		if first.IsZero() || !at.IsZero() && at.Before(first) {
			first = at
		}
	}
	return first
}

// deliver empties the mailbag into the posts and the outbox.
func (g *game) deliver() {
	if !g.dirty || g.err != nil {
		return
	}
	ending := g.over() && !g.Ended
	if g.match != nil {
		g.Ended = g.over()
	}
	if ending {
		g.bag.post = append(g.bag.post, g.diceRevealed())
	}
	if g.bag.turned {
		g.beginPhase()
	}
	picture := g.picture(g.bag.turned || ending)
	g.makePosts(picture)
	g.releaseWithheld()
	everyone := g.bag.turned || ending || len(g.bag.news) > 0
	// Hosts come last, since they are sent what cannot be mailed to players.
	for _, p := range slices.Concat(g.Players, g.Waiting, g.bag.leavers, g.Hosts) {
		hears := everyone && p.seat >= 0 && (ending || !p.KnowsOut || !g.isOut(p))
		if hears {
			g.parcel(p, store.Result).brief = g.bag.turned || g.parcel(p, store.Result).brief
		}
		if !p.DigestDue.IsZero() && !p.DigestDue.After(g.clock()) {
			g.parcel(p, store.Digest)
		}
		if p.isHost() {
			g.addPMs(p, picture)
		}
		if g.bag.parcels[p] != nil {
			g.send(p, hears, picture)
		}
	}
	g.Deliveries++
	g.bag = mailbag{}
}

// postIn returns the post's notices with their times in a zone.
func (g *game) postIn(zone *time.Location) []templates.Markdown {
	if g.bag.written == nil {
		g.bag.written = map[*time.Location][]templates.Markdown{}
	}
	if g.bag.written[zone] == nil {
		g.bag.written[zone] = g.writeAll(g.bag.post, zone)
	}
	return g.bag.written[zone]
}

func (g *game) isOut(p *person) bool {
	return g.match != nil && p.seat >= 0 && g.match.Table.Seats[p.seat].Out
}

// beginPhase clears what was counted for the last phase.
func (g *game) beginPhase() {
	for _, p := range g.everyone() {
		p.Answers, p.Undated, p.Unread, p.WaitingPosts, p.Doubtful = tally{}, nil, nil, nil, nil
	}
	if !g.over() {
		g.bag.post = append(g.bag.post, g.deadlineNote())
	}
}

func (g *game) releaseWithheld() {
	if len(g.Withheld) == 0 || g.blind() {
		return
	}
	g.tellHosts(withheld{templates.Join(g.Withheld...)})
	g.Withheld = nil
}

// picture stores the board's picture, if the game has one and it is wanted.
func (g *game) picture(wanted bool) int64 {
	if !wanted {
		return 0
	}
	illustrator, ok := g.match.Game.(engine.Illustrator)
	if !ok {
		return 0
	}
	png, err := illustrator.PNG(g.match.Table)
	if err != nil {
		// The results matter more than their picture.
		g.log.Warn("cannot draw the board", "game", g.id, "problem", err)
		return 0
	}
	return g.tx.AddPicture(png)
}
