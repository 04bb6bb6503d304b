package delivery

import (
	"log/slog"
	"slices"
	"time"

	"umpire/engine"
	"umpire/internal/roster"
	"umpire/internal/schedule"
	"umpire/internal/store"
	"umpire/templates"
)

// An Outgoing collects one game's letters and posts within a transaction.
type Outgoing struct {
	state *State
	tx    *store.Tx
	log   *slog.Logger
	game  func() Game

	collected
	made    *Made
	changed bool
	err     error
}

// collected is all that the next delivery holds.
type collected struct {
	drafts map[roster.ID]*draftLetter
	post   []notice
	// apart is for the hosts, in a mail without the post.
	apart  []notice
	turned bool
	ending bool
}

// Made is what a transaction has put out.
type Made struct {
	Posts   []store.Post
	Letters []store.Letter
}

// A notice is content that has not been worded yet.
type notice struct {
	content engine.Content
	store.Cause
	// mailed is set on a public notice that players are also sent.
	mailed bool
	// first is set on a private one that stands at the top of its letter.
	first bool
	// posted is set on a private one that says only what the thread does.
	posted bool
}

// A draftLetter is what one person is about to be sent.
type draftLetter struct {
	kind store.Kind
	// history comes first, then the receipt, the notices that lead, what was pending, and the other notices.
	history                  *history
	answer, leading, notices []notice
	// parent is the id of the message that is answered.
	parent  string
	subject string
	brief   bool
	// forPasting keeps the key out of a host's mail, and prompt marks one that
	// asks them to advance.
	forPasting, prompt bool
	greeting           bool
}

// Begin starts collecting. game is asked afresh each time, as the work changes it.
func (s *State) Begin(tx *store.Tx, log *slog.Logger, game func() Game) *Outgoing {
	return &Outgoing{state: s, tx: tx, log: log, game: game}
}

// Err returns the first failure, after which the transaction must not be committed.
func (o *Outgoing) Err() error { return o.err }

// Changed reports whether the [State] needs saving.
func (o *Outgoing) Changed() bool { return o.changed }

// Saved notes that the [State] has been saved.
func (o *Outgoing) Saved() { o.changed = false }

// Watch returns a list to which all that is delivered from now on is added.
func (o *Outgoing) Watch() *Made {
	o.made = &Made{}
	return o.made
}

// HasPost reports whether a post waits for the next delivery.
func (o *Outgoing) HasPost() bool { return len(o.post) > 0 }

func (o *Outgoing) reader(id roster.ID) *reader {
	o.changed = true
	return o.state.reader(id)
}

// Write words some content.
func (o *Outgoing) Write(zone *time.Location, contents ...engine.Content) templates.Markdown {
	wording := o.game().Wording
	texts := make([]templates.Markdown, len(contents))
	for i, content := range contents {
		var err error
		if texts[i], err = wording.Write(content.Template(), content, zone); o.err == nil {
			o.err = err
		}
	}
	return templates.Join(texts...)
}

func (o *Outgoing) word(n notice, zone *time.Location) item {
	return item{o.Write(zone, n.content), n.Cause}
}

// own returns content that is the moderator's, and does not follow from the play.
func (o *Outgoing) own(content engine.Content) notice {
	return notice{content: content, Cause: store.Cause{Delivery: o.state.Next(), Lasting: true}}
}

// draft makes sure that p gets a letter, of at least the given rank.
func (o *Outgoing) draft(p roster.Person, kind store.Kind) *draftLetter {
	if o.drafts == nil {
		o.drafts = map[roster.ID]*draftLetter{}
	}
	if o.drafts[p.ID] == nil {
		o.drafts[p.ID] = &draftLetter{kind: kind}
	}
	o.changed = true
	d := o.drafts[p.ID]
	d.kind = min(d.kind, kind)
	return d
}

// Tell sends someone news at once.
func (o *Outgoing) Tell(p roster.Person, content engine.Content) { o.tell(p, o.own(content)) }

func (o *Outgoing) tell(p roster.Person, n notice) *draftLetter {
	d := o.draft(p, store.Result)
	if n.first {
		d.leading = append(d.leading, n)
	} else {
		d.notices = append(d.notices, n)
	}
	return d
}

// Remind sends a player a reminder, with where they stand. One whose letters the host pastes gets none.
func (o *Outgoing) Remind(p roster.Person, content engine.Content) {
	if o.game().Reaches(p) {
		d := o.draft(p, store.Reminder)
		d.notices, d.brief = append(d.notices, notice{content: content}), true
	}
}

// Prompt tells the hosts that the phase waits for them.
func (o *Outgoing) Prompt(content engine.Content) {
	g := o.game()
	for _, host := range g.Roster.Hosts() {
		d := o.tell(host, o.own(content))
		d.prompt, d.subject = true, g.Phase+" waits for you"
	}
}

// Answer sends someone the receipt for a message that a host entered for them.
func (o *Outgoing) Answer(p roster.Person, contents ...engine.Content) {
	d := o.draft(p, store.Receipt)
	for _, content := range contents {
		switch content.(type) {
		case Receipt, Remark:
			d.answer = append(d.answer, o.own(content))
		default: // what was looked up holds only as long as the game stays as it is
			d.answer = append(d.answer, notice{content: content})
		}
	}
}

// lateAnswers is how many of the receipts past the limit are sent afterwards.
const lateAnswers = 10

// Reply answers a person's own message, whose id is parent. Past the limit only
// its receipt goes, and later.
func (o *Outgoing) Reply(p roster.Person, parent string, contents ...engine.Content) {
	ok, later := o.admit(answers, p)
	if ok {
		o.Answer(p, contents...)
		o.drafts[p.ID].parent = parent
	} else if len(o.reader(p.ID).Pending) < lateAnswers {
		o.putOff(p, o.own(contents[0]), later)
	}
}

// Ask answers a message that nothing proves to be p's, at p's registered address.
// It reports whether the limit on that allows it.
func (o *Outgoing) Ask(p roster.Person, parent string, contents ...engine.Content) bool {
	ok, _ := o.admit(requests, p)
	if ok {
		o.Answer(p, contents...)
		o.drafts[p.ID].parent = parent
	}
	return ok
}

// AskSoon is Ask for what must arrive, if only once the limit allows.
func (o *Outgoing) AskSoon(p roster.Person, parent string, content engine.Content) {
	if !o.Ask(p, parent, content) {
		_, later := o.admit(requests, p)
		o.putOff(p, o.own(content), later)
	}
}

func (o *Outgoing) putOff(p roster.Person, n notice, until time.Time) {
	r := o.reader(p.ID)
	r.Pending, r.DigestDue = append(r.Pending, o.word(n, o.game().ZoneOf(p))), schedule.Earliest(r.DigestDue, until)
}

// Turned notes that a phase has begun, so that everyone is told of it.
func (o *Outgoing) Turned() { o.turned, o.changed = true, true }

// Ending notes that the game has just ended, so that everyone is told of it.
func (o *Outgoing) Ending() { o.ending, o.changed = true, true }

// Deliver makes the posts and letters of all that has been collected, and of the
// digests that are due. It reports whether everyone playing was written to.
func (o *Outgoing) Deliver() (toAll bool) {
	if o.err != nil {
		return false
	}
	d := o.newRound()
	if o.turned {
		d.beginPhase()
	}
	d.makePosts()
	d.keepStanding()
	if len(o.state.s.Withheld) > 0 && d.HostsSeeSecrets {
		o.Say(engine.Notice{Content: withheld{templates.Join(o.state.s.Withheld...)}, To: []engine.Player{engine.Host}})
		o.state.s.Withheld = nil
	}
	d.toAll = o.turned || o.ending || slices.ContainsFunc(o.post, func(n notice) bool { return n.mailed })
	d.makeLetters()
	o.state.s.Deliveries++
	o.collected = collected{}
	return d.toAll
}
