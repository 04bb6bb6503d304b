package moderator

import (
	"slices"
	"strings"
	"time"

	"umpire/engine"
	"umpire/internal/referee"
	"umpire/internal/store"
	"umpire/parser"
	"umpire/parser/orders"
)

// A message is one person's own words, with their circumstances.
type message struct {
	from    *person
	text    string
	written time.Time
	// via says how it came, for the journal: "mail", "PM", "thread".
	via string
	// relayed is set when a host entered it for a player.
	relayed bool
	// unaware is set when the writer cannot have seen the current phase open.
	unaware bool
	// undated is set when a host entered it without saying when it was written.
	undated bool
	post    *engine.Post
	// setAside is text that the parser took for a signature.
	setAside string
	// mail is set if the message is a mail of the person's own.
	mail *incoming
	// asksFirst is set when its sender is there to be asked before something is lost.
	asksFirst bool
	// fromQueue is set when its turn has come in a real-time game fed by hand.
	fromQueue bool
}

// A visit is a message being worked through.
type visit struct {
	*game
	message
	// grammar knows the players as they were seated when the message was read.
	grammar *orders.Grammar
	seated  []*person
	play    *referee.Visit
	receipt receipt
	toQueue []string
	// afterwards is work that must wait until the message is journalled.
	afterwards []func()
	// pieces are the results of other people's messages that this one let in.
	pieces []receipt
	// repeats counts those that had been imported before.
	repeats int
}

// enter carries out a message, journals it, and returns what was made of it.
func (g *game) enter(msg message) *visit {
	v := g.begin(msg)
	statements := v.read()
	v.carryOut(statements)
	v.finish()
	v.showIfUnread(statements, false)
	return v
}

func (g *game) begin(msg message) *visit {
	msg.text = g.withoutKeys(msg.text)
	v := &visit{game: g, message: msg}
	v.receipt.Relayed = msg.relayed
	if g.match != nil && !g.queues() && !msg.fromQueue {
		at := g.clock()
		if g.rules.RealTime {
			at = earliest(msg.written, at)
			// Mail is taken in order of arrival, so all that came before this is in.
			if msg.mail != nil {
				g.runTimers(at.Add(-time.Second))
			}
		}
		g.match.At(at, g.clock())
	}
	v.grammar, v.seated = g.grammar(), slices.Clone(g.Players)
	return v
}

func (v *visit) read() []orders.Statement {
	statements, err := v.readAs(v.from, v.text, v.post != nil || v.fromQueue)
	if err != nil {
		return []orders.Statement{{Line: "(the whole message)", Refusal: err.Error()}}
	}
	doubtful, _ := v.grammar.Read(v.setAside)
	for _, st := range doubtful {
		if st.IsOrder() {
			const why = "This stands in what looks like a signature or a quote, so it was not applied. If you mean it, send it at the top of a message."
			statements = append(statements, orders.Statement{Line: st.Line, Refusal: why})
		}
	}
	return statements
}

// readAs reads a person's text. Text that is plain already needs no more than the grammar.
func (g *game) readAs(p *person, text string, plain bool) ([]orders.Statement, error) {
	if g.match == nil || p.seat < 0 || plain {
		return g.grammar().Read(text)
	}
	return g.match.Read(p.seat, text)
}

func (v *visit) carryOut(statements []orders.Statement) {
	for _, st := range statements {
		if st.Proposed && slices.Contains(v.meant, v.from.Name+": "+st.Plain()) {
			st.Proposed = false
		}
		v.receipt.Note(v.afresh(st), v.do)
	}
}

// afresh reads a statement again if an earlier one has changed who sits where.
func (v *visit) afresh(st orders.Statement) orders.Statement {
	if !v.from.isHost() || st.Body != "" || slices.Equal(v.seated, v.Players) {
		return st
	}
	if again, _ := v.game.grammar().Read(st.Line); len(again) == 1 && st.IsOrder() {
		return again[0]
	}
	return st
}

func (v *visit) do(st orders.Statement) (string, error) {
	if v.match == nil || v.from.seat == engine.Nobody {
		return v.withoutSeat(st)
	}
	if v.queues() && st.Order.Verb == referee.VerbYes {
		return "", v.queueProposals()
	}
	if v.queues() && !v.fromQueue && !v.from.isHost() && !st.Proposed && v.mustQueue(st) {
		return v.enqueue(st)
	}
	// A host's command may replace the match, so each has a visit of its own.
	if v.play == nil || v.from.isHost() {
		v.play = v.match.Visit(v.circumstances())
	}
	plain, err := v.doInPlay(st)
	v.receipt.Add(v.play.Receipt)
	v.play.Receipt = referee.Receipt{}
	return plain, err
}

func (v *visit) circumstances() referee.Message {
	return referee.Message{By: v.from.seat, Written: v.written, Relayed: v.relayed, Unaware: v.unaware, Undated: v.undated, Post: v.post, Errand: v.errand}
}

func (v *visit) doInPlay(st orders.Statement) (plain string, err error) {
	if !v.from.isHost() || !v.match.IsRuling(st) {
		return v.play.Do(st)
	}
	err = v.undoable(Step{Who: v.from.Name, Title: "the ruling “" + st.Order.Text + "”"}, func() error {
		plain, err = v.play.Do(st)
		return err
	})
	return plain, err
}

// mostReceived bounds how much of a message the journal keeps.
const mostReceived = 8000

func (v *visit) finish() {
	if len(v.toQueue) > 0 {
		v.receipt.Queued = true
		v.addToQueue(queued{By: v.from.seat, Text: strings.Join(v.toQueue, "\n"), Written: v.written, Relayed: v.relayed, Post: v.post})
	}
	v.record(Step{
		Who: v.from.Name, Written: v.written, Via: v.via, Receipt: &v.receipt.Receipt,
		Received: strings.ToValidUTF8(v.text[:min(len(v.text), mostReceived)], ""),
	}, nil)
	v.herald()
	for _, work := range v.afterwards {
		work()
	}
}

func (v *visit) remark(text string) { v.receipt.Answers = append(v.receipt.Answers, remark{text}) }

// contents returns the receipt and all that goes with it.
func (v *visit) contents() []engine.Content {
	var contents []engine.Content
	if r := v.receipt; !r.IsTalk() || len(r.Notes) > 0 || len(v.pieces) == 0 {
		contents = append(contents, r.shortened())
	}
	for _, piece := range v.pieces {
		contents = append(contents, piece.shortened())
	}
	return append(contents, v.receipt.Answers...)
}

// shortened leaves out most of a long message's talk.
func (r receipt) shortened() receipt {
	const mostLines, longestLine = 6, 100
	r.MoreIgnored = max(0, len(r.Ignored)-mostLines)
	r.Ignored = slices.Clone(r.Ignored[:len(r.Ignored)-r.MoreIgnored])
	for i, line := range r.Ignored {
		if len(line) > longestLine {
			r.Ignored[i] = strings.ToValidUTF8(line[:longestLine], "") + "…"
		}
	}
	return r
}

// The most answers that one person's mail gets in an hour. The count begins
// again with each phase. Orders past it still count.
const (
	playerAnswers = 30
	hostAnswers   = 120
	// lateAnswers is how many of the receipts past the limit are sent afterwards.
	lateAnswers = 10
)

// answer sends the receipt to the message's author.
func (v *visit) answer() {
	p, most := v.from, playerAnswers
	if p.isHost() {
		most = hostAnswers
	}
	if v.mail != nil && !p.Answers.admit(v.clock(), time.Hour, most) {
		if len(p.Pending) < lateAnswers {
			p.Pending = append(p.Pending, v.pend(v.receipt.shortened(), v.zoneOf(p)))
		}
		p.DigestDue = earliest(p.DigestDue, p.Answers.Since.Add(time.Hour))
		return
	}
	parcel := v.parcel(p, store.Receipt)
	parcel.answer = append(parcel.answer, v.contents()...)
	if v.mail != nil && v.mail.isFrom(p) {
		parcel.parent = v.mail.MessageID
	}
}

func (g *game) readingOptions() parser.Options {
	options := parser.Options{Zone: g.zone(), Now: g.clock(), DateOrder: g.cfg.DateOrder, IsPlayer: func(name string) bool {
		return g.playerCalled(strings.TrimSuffix(name, inThread)) != nil
	}}
	if g.cfg.Board != nil {
		options.Boards = []parser.Board{*g.cfg.Board}
	}
	return options
}
