package moderator

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"umpire/engine"
	"umpire/internal/connector"
	"umpire/internal/delivery"
	"umpire/internal/intake"
	"umpire/internal/journal"
	"umpire/internal/referee"
	"umpire/internal/roster"
	"umpire/internal/schedule"
	"umpire/parser"
	"umpire/parser/orders"
)

// A message is one person's own words, with their circumstances.
type message struct {
	from    roster.Person
	text    string
	written time.Time
	// via says how it came, for the journal: "mail", "PM", "thread".
	via string
	// setAside is text that the parser took for a signature.
	setAside string
	post     *engine.Post
	// source is set if it came straight from its writer.
	source *connector.Message

	// relayed is set when a host entered it for a player, and undated when they did not say when it was written.
	relayed, undated bool
	// unaware is set when the writer cannot have seen the current phase open.
	unaware bool
	// plain is set when the text is orders in their plain form, and fromQueue when
	// its turn has come in a real-time game's queue.
	plain, fromQueue bool
	// overtakes is set if a timer or a queued message comes before it, and some source has not been read that far.
	overtakes bool
	// copied is the part of a paste or an export that it was, if it was.
	copied *parser.Piece
	// warned is set when a host has been shown what an undo would lose.
	warned bool
}

// A handler works through one message.
type handler struct {
	g *game
	message
	receipt delivery.Receipt
	// pieces are the results of other people's messages that this one let in.
	pieces []delivery.Receipt

	play    *referee.Handling
	toQueue []string
	// seated are the players' ids as of when the message was read.
	seated []roster.ID
	// undoRefused is set once an undo has been. What follows it was meant for the game as it would have been.
	undoRefused bool
	// tooEarly counts the imported posts from before the start, and returns the times that a message has come up again.
	tooEarly int
	returns  intake.Returns
	// afterwards is work that must wait until the message is journalled.
	afterwards []func()
}

// handle carries out a message and journals it. The handler has what was made of it.
func (g *game) handle(msg message) *handler {
	h := g.begin(msg)
	statements := h.read()
	if g.Playing() && msg.from.IsSeated() {
		g.Match.Hear(msg.from.Seat, msg.written)
	}
	h.carryOut(statements)
	h.finish()
	h.showIfUnread(statements, false)
	return h
}

func (g *game) begin(msg message) *handler {
	msg.text = g.withoutKeys(msg.text)
	h := &handler{g: g, message: msg}
	h.receipt.Relayed = msg.relayed
	if g.Match != nil && !g.Clock().Queues() && !msg.fromQueue {
		h.reachItsTime()
	}
	if msg.from.IsHost() {
		h.seated = seatedIDs(g.Roster)
	}
	return h
}

// reachItsTime brings the match to the moment of the message, unless that must wait for an earlier one.
func (h *handler) reachItsTime() {
	g, at := h.g, h.g.Now()
	if g.Rules.RealTime {
		at = schedule.Earliest(h.written, at)
		h.overtakes = h.overtakes || !h.takeItsTurn(at)
	}
	if !h.overtakes {
		g.Match.At(at, g.Now())
	}
}

func seatedIDs(r *roster.Roster) (ids []roster.ID) {
	for _, p := range r.Players() {
		ids = append(ids, p.ID)
	}
	return ids
}

// readAs reads what a person wrote at a time. Names mean whom they meant then.
func (g *game) readAs(p roster.Person, text string, written time.Time) ([]orders.Statement, error) {
	if g.Match == nil || !p.IsSeated() {
		return g.GrammarFor(p.Seat).Read(text)
	}
	then := g.seatedAt(written)
	statements, err := then.Read(p.Seat, text)
	if then.Fault() != g.Match.Fault() {
		return g.Match.Read(p.Seat, text) // only the match itself can be paused
	}
	return g.respell(statements, written), err
}

func (g *game) seatedAt(written time.Time) *referee.Match {
	if !g.Roster.ReplacedSince(written) {
		return g.Match
	}
	return g.Match.AsSeated(g.Roster.TableAt(written).Seats())
}

// respell gives orders from before a replacement the names of today.
func (g *game) respell(statements []orders.Statement, written time.Time) []orders.Statement {
	for i := range statements {
		if st := &statements[i]; g.Roster.ReplacedSince(written) && g.Match.IsGameVerb(st.Order.Verb) {
			g.Match.Respell(&st.Order, st.Plan)
		}
	}
	return statements
}

func (h *handler) read() (statements []orders.Statement) {
	var err error
	if h.plain {
		statements, err = h.g.Grammar().Read(h.text)
	} else {
		statements, err = h.g.readAs(h.from, h.text, h.written)
	}
	if err != nil {
		return []orders.Statement{{Line: "(the whole message)", Refusal: err.Error()}}
	}
	doubtful, _ := h.g.GrammarFor(h.from.Seat).Read(h.setAside)
	for _, st := range doubtful {
		if st.IsOrder() && st.Order.Verb != referee.VerbYes && st.Order.Verb != referee.VerbNo {
			const why = "This stands in or under what looks like a signature or a quote, so it was not applied. If you mean it, send it at the top of a message."
			statements = append(statements, orders.Statement{Line: st.Line, Refusal: why})
		}
	}
	return statements
}

const followsRefusedUndo = "This follows an undo that was not done, so it was not done either. Send it again with the undo."

func (h *handler) carryOut(statements []orders.Statement) {
	for _, st := range statements {
		st = h.doubtCopied(h.afresh(st))
		if st.Proposed && slices.Contains(h.g.meant, h.from.Name+": "+st.Plain()) {
			st.Proposed, st.Note = false, ""
		}
		if h.undoRefused && st.IsOrder() {
			st = orders.Statement{Line: st.Line, Refusal: followsRefusedUndo}
		}
		refused := len(h.receipt.Refused)
		h.receipt.Note(st, h.do)
		h.undoRefused = h.undoRefused || h.from.IsHost() && st.Order.Verb == referee.VerbUndo && len(h.receipt.Refused) > refused
		h.from = h.g.Roster.Get(h.from.ID)
	}
}

// afresh reads a host's statement again if an earlier one has changed who sits where.
func (h *handler) afresh(st orders.Statement) orders.Statement {
	if !h.from.IsHost() || st.Body != "" || !st.IsOrder() || slices.Equal(h.seated, seatedIDs(h.g.Roster)) {
		return st
	}
	if again, _ := h.g.Grammar().Read(st.Line); len(again) == 1 {
		return again[0]
	}
	return st
}

// do carries out one order, and returns its plain form or why it is refused.
func (h *handler) do(st orders.Statement) (plain string, err error) {
	g := h.g
	switch {
	case g.Match == nil || h.from.Seat == engine.Nobody:
		return h.withoutSeat(st)
	case h.overtakes && st.Proposed:
		// A question would lapse with the day that has yet to be ended.
		return "", engine.Refuse("I am not sure what this means. If it is “%s”, send that.", st.Plain())
	case h.mustQueue(st):
		return h.enqueue(st)
	case h.from.IsHost() && st.Order.Verb == engine.VerbReload:
		return st.Order.Text, command{h}.reloadScript()
	case h.from.IsHost() && st.Order.Verb == referee.VerbAdjustBalance:
		return h.adjustBalance(st)
	case !h.from.IsHost() && st.Order.Verb == referee.VerbPay:
		return h.pay(st)
	}
	return h.doInMatch(st)
}

func (h *handler) doInMatch(st orders.Statement) (plain string, err error) {
	g := h.g
	// A host's command may replace the match, so each is handled afresh.
	if h.play == nil || h.from.IsHost() {
		h.play = g.Match.Begin(h.circumstances())
	}
	do := func() error { plain, err = h.play.Do(st); return err }
	if h.from.IsHost() && g.Match.IsRuling(st) {
		err = g.undoable(journal.Step{Who: h.from.Name, Title: "the ruling “" + st.Order.Text + "”"}, do)
	} else if do() == nil && h.from.IsHost() && st.Order.Verb == orders.Tell && st.Order.Has("to") {
		g.Intake.Answered(g.Roster.Player(st.Order.Player("to")).ID)
	}
	h.receipt.Add(h.play.Receipt)
	h.play.Receipt = referee.Receipt{}
	return plain, err
}

func (h *handler) circumstances() referee.Message {
	return referee.Message{By: h.from.Seat, Written: h.written, Relayed: h.relayed, Unaware: h.unaware, Undated: h.undated, Post: h.post, Request: h.request}
}

// mostReceived bounds how much of a message the journal keeps.
const mostReceived = 8000

func (h *handler) finish() {
	g := h.g
	if len(h.toQueue) > 0 {
		h.addToQueue(schedule.Queued{Text: strings.Join(h.toQueue, "\n"), Written: h.written, Relayed: h.relayed, Post: h.post})
	}
	if h.copied != nil && h.play != nil && !h.receipt.IsTalk() {
		g.Intake.NotePasted(h.from.ID, h.play.Number())
	}
	g.record(journal.Step{
		Who: h.from.Name, Written: h.written, Via: h.via, Receipt: &h.receipt.Receipt, Queued: h.receipt.Queued,
		Received: strings.ToValidUTF8(h.text[:min(len(h.text), mostReceived)], ""),
	})
	lobby{g}.announce()
	for _, work := range h.afterwards {
		work()
	}
}

// showIfUnread quotes a player's private message to the hosts if it needs a person to read it.
func (h *handler) showIfUnread(statements []orders.Statement, unproven bool) {
	g, p := h.g, h.from
	if !g.Playing() || !p.IsSeated() || h.plain || g.sight.Blind() {
		return
	}
	if len(h.receipt.Proposed) > 0 {
		g.Intake.NoteDoubtful(p.ID, h.play.Number(), h.text)
	}
	understood := len(h.receipt.Accepted)+len(h.receipt.Proposed) > 0
	owes := g.Match.Owes(p.Seat) && len(g.Schedule.Queued(p.Seat)) == 0
	if understood && (!owes || h.relayed) {
		g.Intake.Understood(p.ID, h.written)
	}
	asks := slices.ContainsFunc(statements, func(st orders.Statement) bool { return st.Question })
	if !asks && (understood || !owes) {
		return
	}
	h.receipt.ShownToHost = true
	unread := g.Intake.AddUnread(p.ID, intake.Unread{Name: p.Name, Written: h.written, Text: h.text + "\n" + g.withoutKeys(h.setAside), Question: asks, Unproven: unproven})
	g.out.TellHosts(unreadNote{unread, "as " + p.Name + " at " + h.written.In(g.Zone()).Format("2006-01-02 15:04:05 -0700") + ":"}, engine.Gathered)
}

func (h *handler) zone() *time.Location { return h.g.ForDelivery().ZoneOf(h.from) }

func (h *handler) remark(text string) {
	h.receipt.Answers = append(h.receipt.Answers, delivery.Remark{Text: text})
}

func (h *handler) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(h.receipt.Notes, note) {
		h.receipt.Notes = append(h.receipt.Notes, note)
	}
}

// contents returns the receipt and all that goes with it.
func (h *handler) contents() []engine.Content {
	var contents []engine.Content
	if !h.receipt.IsTalk() || len(h.receipt.Notes) > 0 || len(h.pieces) == 0 {
		contents = append(contents, h.receipt.Shortened())
	}
	for _, piece := range h.pieces {
		contents = append(contents, piece.Shortened())
	}
	return append(contents, h.receipt.Answers...)
}

// answer sends the receipt to the message's author.
func (h *handler) answer() {
	if h.source == nil {
		h.g.out.Answer(h.from, h.contents()...)
	} else {
		h.g.out.Reply(h.from, idToAnswer(h.source, h.from), h.contents()...)
	}
}

// answerUnlessLooping answers only so much talk, which may be a robot's.
func (h *handler) answerUnlessLooping() {
	if !h.receipt.IsTalk() || len(h.pieces) > 0 || h.g.out.Admit(delivery.TalkAnswers, h.from) {
		h.answer()
	}
}

// forHost returns what a host may see of a player's receipt.
func (h *handler) forHost() delivery.Receipt {
	r := h.receipt
	r.Name, r.Written = h.from.Name, h.written
	return h.g.sight.Receipt(r)
}
