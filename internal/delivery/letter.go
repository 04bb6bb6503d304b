package delivery

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"time"

	"umpire/engine"
	"umpire/internal/connector"
	"umpire/internal/mailaddr"
	"umpire/internal/roster"
	"umpire/internal/store"
	"umpire/templates"
)

// A round is one delivery being written.
type round struct {
	Game
	out     *Outgoing
	toAll   bool
	picture int64
	// posted has the post's notices in each zone that they have been needed in, and
	// common the lines that many players get alike.
	posted map[*time.Location][]item
	common map[commonLine]templates.Markdown
	// passages have what players are sent of the post, as it is stored.
	passages map[*time.Location]store.Passage
	// pms are the letters that the hosts are to paste, and pmKind the highest rank among them.
	pms    []notice
	pmKind store.Kind
	// scratch is the room in which the last letter was put together.
	scratch []byte
}

func (o *Outgoing) newRound() *round {
	d := &round{Game: o.game(), out: o, passages: map[*time.Location]store.Passage{}}
	if o.turned || o.ending {
		d.picture = d.drawBoard()
	}
	return d
}

// beginPhase clears what was counted for the last phase, and posts the new deadline.
func (d *round) beginPhase() {
	for _, r := range d.out.state.s.People {
		delete(r.Tallies, answers)
	}
	if !d.over() {
		d.out.post = append(d.out.post, notice{content: deadlineNote{d.Phase, d.Match.Table.Ends(), d.WaitsForHost()}})
	}
}

// A body is a letter's text, with the parts of it that an undo may need again.
type body struct {
	text  []byte
	parts []store.Part
	// dies is the delivery whose parts need not be marked, as they go with the letter.
	dies int
}

func (b *body) add(it item) {
	text := strings.TrimSpace(string(it.Text))
	if text == "" {
		return
	}
	if len(b.text) > 0 {
		b.text = append(b.text, "\n\n"...)
	}
	from := len(b.text)
	if b.text = append(b.text, text...); it.Delivery != 0 && it.Delivery != b.dies {
		b.parts = append(b.parts, store.Part{From: from, To: len(b.text), Cause: it.Cause})
	}
}

// write makes p's draft one letter, with the public news if p hears it.
func (d *round) write(p roster.Person, hearsNews bool) {
	draft, r, zone := d.out.drafts[p.ID], d.out.reader(p.ID), d.ZoneOf(p)
	letter := store.Letter{Game: d.Key, Delivery: d.out.state.Next(), Person: int(p.ID), Sink: d.sinkFor(p), Created: d.Now, Kind: draft.kind}
	b := body{text: d.scratch[:0]}
	if d.out.turned {
		b.dies = letter.Delivery
	}
	word := func(notices []notice) {
		for _, n := range notices {
			b.add(d.out.word(n, zone))
		}
	}
	if draft.history != nil {
		b.add(item{Text: d.out.Write(zone, *draft.history)})
		letter.History = &store.History{Length: len(b.text), Replaces: draft.history.Replaces}
	}
	word(draft.answer)
	if d.isPlaying(p) && d.out.turned {
		b.add(item{Text: d.head(p, zone)})
	}
	word(draft.leading)
	var brief engine.Content
	if d.isPlaying(p) && draft.brief {
		brief = d.Match.Game.Brief(d.Match.Table, p.Seat)
	}
	if led, ok := brief.(engine.Led); ok && d.out.turned {
		b.add(item{Text: d.out.Write(zone, led.Lead())})
	}
	for _, waiting := range r.Pending {
		b.add(waiting)
	}
	word(draft.notices)
	var news store.Passage
	if hearsNews {
		news = d.addNews(&b, zone)
	}
	if brief != nil {
		b.add(item{Text: d.out.Write(zone, brief)})
	}
	if d.isPlaying(p) {
		b.add(item{Text: d.foot(p, draft.brief, zone)})
	}
	d.noteRead(p, hearsNews)
	if letter.Body, d.scratch = templates.Markdown(b.text), b.text; p.IsSeated() {
		letter.Parts, letter.ToName, letter.ToAll = b.parts, p.Name, hearsNews
	}
	d.send(letter, news, p, draft)
}

// noteRead notes that p has had all that waited for them.
func (d *round) noteRead(p roster.Person, hearsNews bool) {
	r := d.out.reader(p.ID)
	r.Pending, r.DigestDue = nil, time.Time{}
	if hearsNews || !d.isOut(p) {
		r.KnowsOut = d.isOut(p)
	}
}

// addNews adds what players are sent of the post, and returns it as it is stored.
func (d *round) addNews(b *body, zone *time.Location) store.Passage {
	from := len(b.text)
	for i, n := range d.out.post {
		if n.mailed {
			b.add(d.postIn(zone)[i])
		}
	}
	if _, ok := d.passages[zone]; !ok {
		d.passages[zone] = d.out.tx.AddPassage(templates.Markdown(bytes.TrimSpace(b.text[from:])))
	}
	return d.passages[zone]
}

func (d *round) send(letter store.Letter, news store.Passage, p roster.Person, draft *draftLetter) {
	if letter.Subject = d.subject(draft); draft.brief || draft.forPasting || d.over() {
		letter.Picture = d.picture
	}
	switch letter.Sink {
	case store.MailSink:
		d.address(&letter.Envelope, p, draft)
	case store.PasteSink:
		d.handToHosts(letter, p)
	case store.AccountSink(d.Venue):
		letter.To, letter.Greeting = p.Account, draft.greeting
	}
	d.out.tx.AddLetterWith(letter, news)
	if made := d.out.made; made != nil {
		made.Letters = append(made.Letters, letter)
	}
	if letter.Sink == store.MailSink {
		d.copyToSharers(letter, news, p, draft)
	}
	delete(d.out.drafts, p.ID)
}

// copyToSharers sends each of the others who play a seat a mail of their own.
func (d *round) copyToSharers(letter store.Letter, news store.Passage, p roster.Person, draft *draftLetter) {
	for _, address := range p.SharedWith {
		d.address(&letter.Envelope, p, draft)
		letter.To = address
		d.out.tx.AddLetterWith(letter, news)
	}
}

// isCopy reports whether one of some letters only repeats the one before it for another who plays the seat.
func isCopy(letters []store.Letter, i int) bool {
	return i > 0 && letters[i].To != letters[i-1].To && letters[i].Person == letters[i-1].Person && letters[i].Delivery == letters[i-1].Delivery
}

// subject tells a player's onlookers nothing: it names the phase, and at most a public event.
func (d *round) subject(draft *draftLetter) string {
	subject := SubjectTag(d.ID) + cmp.Or(draft.subject, d.Phase)
	for _, n := range slices.Concat(draft.leading, draft.notices) {
		if event, ok := n.content.(engine.Headliner); ok && event.Headline() != "" {
			return subject + headlineMark + event.Headline()
		}
	}
	switch {
	case draft.kind == store.Reminder:
		return subject + reminderMark
	case len(draft.answer) > 0 && draft.subject == "" && !d.out.turned:
		return "Re: " + subject
	}
	return subject
}

const (
	reminderMark = " (reminder)"
	headlineMark = " | "
)

// SubjectTag begins the subject of each of a game's letters.
func SubjectTag(id string) string { return "[" + id + "] " }

// PhaseIn returns the phase that the subject of a reply to a game's letter names, or "".
func PhaseIn(subject, id string) string {
	_, phase, _ := strings.Cut(subject, SubjectTag(id))
	phase, _, _ = strings.Cut(phase, headlineMark)
	return strings.TrimSuffix(phase, reminderMark)
}

func (d *round) address(e *connector.Envelope, p roster.Person, draft *draftLetter) {
	if e.To, e.FromName, e.ReplyTo = p.Address, d.Title, d.Mailbox; d.Tagged {
		e.ReplyTo = mailaddr.WithTag(d.Mailbox, p.Key)
	}
	if !draft.forPasting && !slices.ContainsFunc(d.Roster.Former(), func(left roster.Person) bool { return left.ID == p.ID }) {
		e.Key = p.Key
	}
	r := d.out.reader(p.ID)
	e.MessageID = connector.Stamp{Prompt: draft.prompt, Serial: d.serial(), Key: p.Key}.NewID(d.Mailbox)
	e.References = slices.DeleteFunc([]string{r.Thread, draft.parent}, func(id string) bool { return id == "" })
	e.Answer, r.Thread = draft.parent != "", cmp.Or(r.Thread, e.MessageID)
}

// A commonLine names a head or a foot that holds nothing of its reader's own, so
// that a table's worth of them is written once.
type commonLine struct {
	zone                   *time.Location
	isHead, full, final    bool
	mail, account, excused bool
}

func (d *round) writeCommon(line commonLine, content engine.Content) templates.Markdown {
	if d.common == nil {
		d.common = map[commonLine]templates.Markdown{}
	}
	if _, ok := d.common[line]; !ok {
		d.common[line] = d.out.Write(line.zone, content)
	}
	return d.common[line]
}

func (d *round) head(p roster.Person, zone *time.Location) templates.Markdown {
	head := phaseHead{Game: d.Name, Phase: d.Phase, Ends: d.Match.Table.Ends()}
	if d.serial() > 1 {
		return d.writeCommon(commonLine{zone: zone, isHead: true}, head)
	}
	head.Welcome, head.Name = true, p.Name
	return d.out.Write(zone, head)
}

func (d *round) foot(p roster.Person, full bool, zone *time.Location) templates.Markdown {
	f := d.footOf(p)
	if f.Full = full; len(f.Orders)+len(f.Queued)+len(f.Advice)+len(f.Proposed) > 0 {
		return d.out.Write(zone, f)
	}
	return d.writeCommon(commonLine{zone: zone, full: f.Full, final: f.Final, mail: f.ByMail, account: f.ByAccount, excused: f.Excused}, f)
}

func (g Game) footOf(p roster.Person) foot {
	m := g.Match
	f := foot{
		Phase: g.Phase, Ends: m.Table.Ends(), Paused: m.Paused(), Closed: g.Closed(),
		Orders: m.Standing(p.Seat), Advice: m.Advice(p.Seat), Final: m.IsFinal(p.Seat), ByMail: g.Mails(p),
		FinalCounts: m.FinalCounts() && m.NeedsFinal(p.Seat), Excused: m.Table.Phase.Excuses(p.Seat),
	}
	f.ByAccount, f.HostPlays = g.Reaches(p) && !f.ByMail, g.Queues()
	f.Proposed, _ = m.Proposed(p.Seat)
	for _, text := range g.Schedule.Queued(p.Seat) {
		f.Queued = append(f.Queued, strings.Split(text, "\n")...)
	}
	return f
}

// Foot returns the end of a player's letters, or nothing if they are not playing.
func (g Game) Foot(p roster.Person) []engine.Content {
	if !g.isPlaying(p) {
		return nil
	}
	return []engine.Content{g.footOf(p)}
}
