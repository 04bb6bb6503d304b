package moderator

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"umpire/engine"
	"umpire/internal/store"
	"umpire/mailer"
	"umpire/templates"
)

// mails reports whether p is written to by mail, rather than by a pasted PM.
func (g *game) mails(p *person) bool { return p.Address != "" && g.Mail != nil }

// send writes p's parcel as one letter, with the public news if p hears it.
func (g *game) send(p *person, hears bool, picture int64) {
	parcel, zone := g.bag.parcels[p], g.zoneOf(p)
	var body []templates.Markdown
	add := func(contents ...engine.Content) { body = append(body, g.writeAll(contents, zone)...) }

	playing := g.match != nil && p.seat >= 0 && !g.over() && !g.isOut(p)
	add(parcel.answer...)
	if playing && g.bag.turned {
		body = append(body, g.writeHead(p, zone))
	}
	for _, waiting := range p.Pending {
		body = append(body, waiting.Text)
	}
	add(parcel.notices...)
	if hears {
		for _, i := range g.bag.news {
			body = append(body, g.postIn(zone)[i])
		}
	}
	if playing && parcel.brief {
		add(g.match.Game.Brief(g.match.Table, p.seat))
	}
	if playing {
		body = append(body, g.writeFoot(g.foot(p, parcel.brief), zone))
	}
	p.Pending, p.DigestDue = nil, zeroTime
	if hears || !g.isOut(p) {
		p.KnowsOut = g.isOut(p)
	}

	letter := store.Letter{
		Game: g.id, Step: g.Deliveries + 1, Seat: int(p.seat), Name: p.Name, Created: g.clock(), Kind: parcel.kind,
		Envelope: store.Envelope{Subject: g.subject(parcel)}, Body: string(templates.Join(body...)), State: store.ToPaste,
	}
	if parcel.brief || parcel.forPasting || g.over() {
		letter.Picture = picture
	}
	if g.mails(p) {
		g.address(&letter, p, parcel)
	} else if p.seat >= 0 {
		g.handToHosts(letter)
	}
	g.tx.AddLetter(letter)
	g.made.letters = append(g.made.letters, letter)
}

// A commonLine names a head or a foot that holds nothing of its reader's own, so
// that a table's worth of them is written once.
type commonLine struct {
	zone                      *time.Location
	isHead, full, final, mail bool
}

func (g *game) writeCommon(line commonLine, content engine.Content) templates.Markdown {
	if g.bag.common == nil {
		g.bag.common = map[commonLine]templates.Markdown{}
	}
	if _, ok := g.bag.common[line]; !ok {
		g.bag.common[line] = g.write(content, line.zone)
	}
	return g.bag.common[line]
}

func (g *game) writeHead(p *person, zone *time.Location) templates.Markdown {
	head := phaseHead{Game: g.cfg.Title, Phase: g.phaseTitle(), Ends: g.match.Table.Ends()}
	if g.serial() > 1 {
		return g.writeCommon(commonLine{zone: zone, isHead: true}, head)
	}
	head.Welcome, head.Name = true, p.Name
	return g.write(head, zone)
}

func (g *game) writeFoot(f foot, zone *time.Location) templates.Markdown {
	if len(f.Orders)+len(f.Queued)+len(f.Advice)+len(f.Proposed) > 0 {
		return g.write(f, zone)
	}
	return g.writeCommon(commonLine{zone: zone, full: f.Full, final: f.Final, mail: f.ByMail}, f)
}

// subject depends on the phase alone for a player, so that it tells nothing.
func (g *game) subject(parcel *parcel) string {
	subject := fmt.Sprintf("[%s] %s", g.cfg.ID, cmp.Or(parcel.subject, g.phaseTitle()))
	switch {
	case parcel.kind == store.Reminder:
		return subject + " (reminder)"
	case len(parcel.answer) > 0 && parcel.subject == "" && !g.bag.turned:
		return "Re: " + subject
	}
	return subject
}

func (g *game) address(letter *store.Letter, p *person, parcel *parcel) {
	letter.State, letter.To, letter.FromName, letter.ReplyTo = store.Queued, p.Address, g.cfg.Title, g.Mail.Address
	if g.Mail.PlusAddresses {
		letter.ReplyTo = mailer.WithTag(g.Mail.Address, p.Key)
	}
	if !parcel.forPasting && !slices.Contains(g.bag.leavers, p) {
		letter.Key = p.Key
	}
	letter.MessageID = stamp{parcel.kind, parcel.prompt, g.serial(), p.Key}.messageID(g.Mail.Address)
	letter.References = slices.DeleteFunc([]string{p.Thread, parcel.parent}, func(id string) bool { return id == "" })
	letter.Answer = parcel.parent != ""
	p.Thread = cmp.Or(p.Thread, letter.MessageID)
}

// handToHosts keeps a letter for a player without an address, to be mailed to the hosts.
func (g *game) handToHosts(letter store.Letter) {
	if !slices.ContainsFunc(g.Hosts, g.mails) {
		return
	}
	if len(g.bag.pms) == 0 || letter.Kind < g.bag.pmKind {
		g.bag.pmKind = letter.Kind
	}
	to := cmp.Or(g.Players[letter.Seat].ForumName, letter.Name)
	g.bag.pms = append(g.bag.pms, forPasting{To: to, Parts: g.verbatim(templates.Markdown(letter.Body))})
}

// addPMs puts the PMs in a host's parcel. If that holds a post it is sent first,
// so that copying too much of the mail cannot put a player's secrets in the thread.
func (g *game) addPMs(host *person, picture int64) {
	if len(g.bag.pms) == 0 || !g.mails(host) {
		return
	}
	if post := g.bag.parcels[host]; post != nil && post.forPasting {
		g.send(host, false, picture)
		delete(g.bag.parcels, host)
	}
	parcel := g.parcel(host, g.bag.pmKind)
	parcel.notices, parcel.forPasting = append(parcel.notices, g.bag.pms...), true
}

// verbatim returns text in the forum's markup, in blocks that survive copying.
func (g *game) verbatim(body templates.Markdown) []templates.Markdown {
	var blocks []templates.Markdown
	for _, part := range templates.Post(body, g.cfg.Forum) {
		blocks = append(blocks, templates.Verbatim(part))
	}
	return blocks
}

func (g *game) foot(p *person, full bool) foot {
	m := g.match
	f := foot{
		Phase: g.phaseTitle(), Ends: m.Table.Ends(), Paused: m.Paused(), Closed: g.closed(),
		Orders: m.Standing(p.seat), Advice: m.Advice(p.seat), Final: m.IsFinal(p.seat),
		Full: full, FinalCounts: m.FinalCounts(), ByMail: g.mails(p),
	}
	f.Proposed, _ = m.Proposed(p.seat)
	for _, entry := range g.Queue {
		if entry.By == p.seat {
			f.Queued = append(f.Queued, strings.Split(entry.Text, "\n")...)
		}
	}
	return f
}

// closed reports whether the phase takes no more of the players' own orders.
func (g *game) closed() bool {
	return g.match.Sealed() || !g.rules.RealTime && g.match.ClosedAt(g.clock())
}
