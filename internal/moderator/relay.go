package moderator

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"umpire/engine"
	"umpire/internal/connector"
	"umpire/internal/delivery"
	"umpire/internal/gamestate"
	"umpire/internal/referee"
	"umpire/internal/roster"
	"umpire/internal/spelling"
	"umpire/internal/view"
	"umpire/parser"
	"umpire/parser/orders"
)

// A relay is a host's message, as far as it brings other people's with it.
type relay struct{ *handler }

// handleFromHost carries out a host's own commands and the players' messages that
// came with them. An advance waits until those are in.
func (g *game) handleFromHost(msg message, relayed []connector.Message, warnings []string) *handler {
	h, serial := g.begin(msg), g.Serial()
	h.receipt.Notes = warnings
	statements := relay{h}.withoutStrayCommands(h.read())
	advance := slices.IndexFunc(statements, func(st orders.Statement) bool { return st.Order.Verb == referee.VerbAdvance })
	if advance < 0 {
		advance = len(statements)
	}
	h.carryOut(statements[:advance])
	if h.undoRefused && len(relayed) > 0 {
		h.receipt.Refused = append(h.receipt.Refused, referee.Refused{Line: "the players' messages", Why: followsRefusedUndo})
	} else {
		relay{h}.enterAll(relayed)
	}
	inDoubt := len(warnings) > 0 || slices.ContainsFunc(h.pieces, func(r delivery.Receipt) bool { return r.Unread || len(r.Proposed) > 0 })
	if inDoubt && advance < len(statements) {
		const why = "Not all that came with this could be entered for certain. See to that, then send this by itself."
		statements[advance] = orders.Statement{Line: statements[advance].Line, Refusal: why}
	}
	h.carryOut(statements[advance:])
	if g.Match != nil && (g.Serial() != serial || slices.Contains(h.receipt.Accepted, referee.VerbStatus)) {
		h.remark(view.Summary(g.Game))
	}
	h.finish()
	return h
}

// withoutStrayCommands refuses a host's commands that stand among a player's
// orders. Such text was pasted without its author, and must not act as the host.
func (r relay) withoutStrayCommands(statements []orders.Statement) []orders.Statement {
	g, grammar := r.g, r.g.Grammar()
	isCommand := func(st orders.Statement) bool { return st.IsOrder() && grammar.Verb(st.Order).Host }
	isMove := func(st orders.Statement) bool {
		return !isCommand(st) && g.Match != nil && g.Match.IsGameVerb(st.Order.Verb)
	}
	if !slices.ContainsFunc(statements, isMove) {
		return statements
	}
	for i, st := range statements {
		if isCommand(st) {
			const why = "This stands among a player's orders, so it may not be yours. If it is, send it by itself."
			statements[i] = orders.Statement{Line: st.Line, Refusal: why}
		}
	}
	return statements
}

// enterAll enters other people's messages. Those without a time of their own count as written with the host's.
func (r relay) enterAll(messages []connector.Message) {
	for _, msg := range messages {
		r.pieces = append(r.pieces, r.enter(msg))
	}
}

func (r relay) enter(msg connector.Message) delivery.Receipt {
	g, posted := r.g, false
	if msg.Kind == parser.Paste {
		msg.Name, posted = strings.CutSuffix(msg.Name, gamestate.InThread)
	}
	author, fault := authorOf(g.Roster.TableAt(cmp.Or(msg.Time, r.written)), msg.Piece)
	if fault != nil && msg.Text != "" {
		if owner, given := g.ownerOf(msg, fault.cause, cmp.Or(msg.Time, r.written)); given {
			author, fault = owner, nil
		}
	}
	if fault == nil && msg.NoBody {
		fault = &unreadable{"The forum's mail does not hold the text.", "Open the PM, copy it, and send it under the line “as " + author.Name + ":”."}
	}
	if fault != nil {
		name := cmp.Or(msg.Name, msg.Address, "an unknown author")
		return delivery.Receipt{Name: name, Unread: true, Cause: fault.cause, Written: msg.Time, Text: msg.Text, Receipt: referee.Receipt{
			Refused: []referee.Refused{{Line: "the message from " + name, Why: fault.cause + " " + fault.advice}},
		}}
	}
	repeats := g.Intake.Repeats(g.tx, g.Key)
	if !g.Rules.RealTime {
		repeats.Return = r.returns.Count(author, msg)
	}
	if repeats.HasMessage(author, msg) {
		note := "This message had been entered before, and counts once."
		if msg.Time.IsZero() && msg.ID == "" {
			note += fmt.Sprintf(" If it is a new one, enter it under “as %s at TIME:”.", author.Name)
		}
		return delivery.Receipt{Name: author.Name, Repeat: true, Notes: []string{note}}
	}
	h := r.enterFor(author, msg.Piece, posted, "PM")
	// One that was refused outright may be entered again once the cause is mended.
	if len(h.receipt.Accepted)+len(h.receipt.Proposed) > 0 || len(h.receipt.Refused) == 0 {
		repeats.AddMessage(author, msg, g.Steps, !g.Rules.RealTime)
	}
	h.answer()
	return h.forHost()
}

// enterFor enters what an author wrote for their seat, whoever holds it now.
func (r relay) enterFor(author roster.Person, piece parser.Piece, posted bool, via string) *handler {
	g := r.g
	msg := message{
		from: g.Roster.Player(author.Seat), text: piece.Text, setAside: piece.SetAside, via: via, relayed: true,
		written: g.Clock().WrittenAt(piece.Time, r.written), undated: piece.Time.IsZero(), unaware: r.unaware && piece.Time.IsZero(),
	}
	if piece.Kind == parser.Paste || piece.Kind == parser.Export {
		msg.copied = &piece
	}
	if posted && g.Match != nil {
		return r.enterPublic(msg, g.readPost(piece.Lines, msg.written), engine.Post{})
	}
	return g.handle(msg)
}

// doubtCopied makes a proposal of an order from a paste or an export that would
// change one which came by another way, if another player may have typed the line
// that names its author, or if it may be older than it seems.
func (h *handler) doubtCopied(st orders.Statement) orders.Statement {
	g := h.g
	if h.copied == nil || !st.IsOrder() || st.Proposed || !g.Playing() {
		return st
	}
	changesOtherWay := func(st orders.Statement) bool {
		return h.copied.UnsureBounds && slices.ContainsFunc(g.Match.Displaced(h.from.Seat, st), func(e engine.Entry) bool {
			return !g.Intake.WasPasted(h.from.ID, e.Message)
		})
	}
	switch {
	case st.Order.Verb == referee.VerbYes:
		if slices.ContainsFunc(g.Match.Proposals(h.from.Seat), func(p referee.Proposal) bool { return changesOtherWay(p.Statement()) }) {
			return orders.Statement{Line: st.Line, Refusal: "The author of the message above this one could have typed it. To settle the question, enter it by itself."}
		}
	case changesOtherWay(st):
		st.Proposed, st.Note = true, "This would change an order that came by another way, and it stands in a paste under someone else's message, who could have typed it."
	case h.copied.UnsureDay && len(g.Match.Displaced(h.from.Seat, st)) > 0:
		st.Proposed, st.Note = true, "This would change an order that stands, and its date does not show which of them is the newer."
	}
	return st
}

// An unreadable says why a message cannot be entered, and what a host who writes
// by mail can do about it.
type unreadable struct{ cause, advice string }

// authorOf finds the player who wrote a piece. A name that anyone could choose,
// such as the one beside a mail address, proves nothing.
func authorOf(table roster.Table, piece parser.Piece) (p roster.Person, fault *unreadable) {
	found := false
	switch forger, forged := table.WithAddress(piece.Via); {
	case forged:
		return p, &unreadable{"It looks like a forum's mail, but came from the address of " + forger.Name + ".", "Nothing in it was applied."}
	case piece.Address != "":
		p, found = table.WithAddress(piece.Address)
	case piece.Kind == parser.Paste:
		p, found = table.Called(piece.Name)
	case piece.Kind != parser.Forward:
		p, found = table.OnForum(piece.Name)
	}
	if found {
		return p, nil
	}
	why := cmp.Or(piece.Address, piece.Name, "Its author") + " is not a player in this game"
	if near := spelling.Nearest(piece.Name, roster.Names(table)); len(near) > 0 {
		why += " (is it " + spelling.List(near, "or") + "?)"
	}
	return p, &unreadable{why + ".", "If a player wrote it, send its text again under the line “as NAME:”."}
}
