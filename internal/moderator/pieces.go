package moderator

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"umpire/engine"
	"umpire/internal/referee"
	"umpire/internal/spelling"
	"umpire/mailer"
	"umpire/parser"
	"umpire/parser/names"
	"umpire/parser/orders"
)

// enterFromHost carries out a host's own commands and the players' messages
// that came with them. An advance waits until those are in.
func (g *game) enterFromHost(msg message, reading parser.Reading) *visit {
	msg.text, msg.setAside = reading.Text, reading.SetAside
	v, serial := g.begin(msg), g.serial()
	v.receipt.Notes = reading.Warnings
	statements := v.withoutStrayCommands(v.read())
	advance := slices.IndexFunc(statements, func(st orders.Statement) bool { return st.Order.Verb == referee.VerbAdvance })
	if advance < 0 {
		advance = len(statements)
	}
	v.carryOut(statements[:advance])
	v.enterPieces(reading.Enclosed)
	inDoubt := len(reading.Warnings) > 0 || slices.ContainsFunc(v.pieces, func(r receipt) bool { return r.Unread || len(r.Proposed) > 0 })
	if inDoubt && advance < len(statements) {
		const why = "Not all that came with this could be entered for certain. See to that, then send this by itself."
		statements[advance] = orders.Statement{Line: statements[advance].Line, Refusal: why}
	}
	v.carryOut(statements[advance:])
	if v.match != nil && (v.serial() != serial || slices.Contains(v.receipt.Accepted, referee.VerbStatus)) {
		v.remark(v.hostStatus())
	}
	v.finish()
	return v
}

// withoutStrayCommands refuses a host's commands that stand among a player's
// orders. Such text was pasted without its author, and must not act as the host.
func (v *visit) withoutStrayCommands(statements []orders.Statement) []orders.Statement {
	isCommand := func(st orders.Statement) bool { return st.IsOrder() && v.grammar.Verb(st.Order).Host }
	isMove := func(st orders.Statement) bool {
		return st.IsOrder() && !isCommand(st) && v.match != nil && v.match.IsGameVerb(st.Order.Verb)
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

// enterPieces enters other people's messages. Those without a time of their own
// count as written with the host's.
func (v *visit) enterPieces(pieces []parser.Piece) {
	if !slices.ContainsFunc(pieces, func(piece parser.Piece) bool { return piece.Time.IsZero() }) {
		pieces = slices.SortedStableFunc(slices.Values(pieces), func(a, b parser.Piece) int { return a.Time.Compare(b.Time) })
	}
	for _, piece := range pieces {
		v.pieces = append(v.pieces, v.enterPiece(piece, v.message))
	}
}

func (g *game) enterPiece(piece parser.Piece, entered message) receipt {
	var post *engine.Post
	if name, posted := strings.CutSuffix(piece.Name, inThread); posted && piece.Kind == parser.Paste {
		piece.Name, post = name, &engine.Post{}
	}
	p, fault := g.authorOf(piece)
	if fault == nil && piece.NoBody {
		fault = &unreadable{"The forum's mail does not hold the text.", "Open the PM, copy it, and send it under the line “as " + p.Name + ":”."}
	}
	if fault != nil {
		name := cmp.Or(piece.Name, piece.Address, "an unknown author")
		return receipt{Name: name, Unread: true, Cause: fault.cause, Written: piece.Time, Text: piece.Text, Receipt: referee.Receipt{
			Refused: []referee.Refused{{Line: "the message from " + name, Why: fault.cause + " " + fault.advice}},
		}}
	}
	if g.isRepeat(p, piece) {
		note := "This message had been entered before, and counts once."
		if piece.Time.IsZero() && piece.ID == "" {
			note += fmt.Sprintf(" If it is a new one, enter it under “as %s at TIME:”.", p.Name)
		}
		return receipt{Name: p.Name, Repeat: true, Notes: []string{note}}
	}
	v := g.enterCopied(message{
		from: p, text: piece.Text, setAside: piece.SetAside, via: "PM", relayed: true, post: post, undated: piece.Time.IsZero(),
		written: g.writtenAt(piece.Time, entered.written), unaware: entered.unaware && piece.Time.IsZero(),
	}, piece)
	// One that was refused outright may be entered again once the cause is mended.
	if len(v.receipt.Accepted)+len(v.receipt.Proposed) > 0 || len(v.receipt.Refused) == 0 {
		g.markEntered(p, piece)
	}
	v.answer()
	return g.forHost(v)
}

// enterCopied enters a message that a host has copied. A post counts as it would on a saved page.
func (g *game) enterCopied(msg message, piece parser.Piece) *visit {
	if msg.post == nil {
		return g.enter(msg)
	}
	public, notes, misses, _ := g.publicOrders(piece)
	msg.text = strings.Join(public, "\n")
	v := g.enter(msg)
	v.receipt.Refused = append(v.receipt.Refused, misses...)
	v.receipt.Notes = append(v.receipt.Notes, notes...)
	return v
}

// forHost returns what a host may see of a player's receipt.
func (g *game) forHost(v *visit) receipt {
	r := v.receipt
	r.Name, r.Relayed, r.Answers, r.Written = v.from.Name, false, nil, v.written
	if g.blind() {
		// Whether an order is legal can tell a role or a balance.
		r.Receipt, r.Notes = referee.Receipt{}, []string{"Entered. The game is blind, so only the player is told what was made of it."}
	}
	return r
}

// writtenAt returns when a message that a host enters counts as written.
func (g *game) writtenAt(stated, entered time.Time) time.Time {
	if g.match == nil {
		return entered
	}
	t := g.match.Table
	if stated.IsZero() {
		// A host who enters it while the phase waits for them vouches that it came in time.
		if g.waitsForHost() && !g.rules.RealTime && g.match.ClosedAt(entered) && !t.Timer(engine.Deadline).Called {
			return t.Ends()
		}
		return entered
	}
	if stated.Before(t.Phase.Opened) && !stated.Before(t.Phase.Opened.Truncate(timeShown)) {
		return t.Phase.Opened
	}
	return earliest(stated.UTC(), entered)
}

// An unreadable says why a piece cannot be entered, and what a host who writes
// by mail can do about it.
type unreadable struct{ cause, advice string }

// authorOf finds the player who wrote a piece. A name that anyone could choose,
// such as the one beside a mail address, proves nothing.
func (g *game) authorOf(piece parser.Piece) (*person, *unreadable) {
	var p *person
	switch {
	case piece.Via != "" && g.playerAt(piece.Via) != nil:
		return nil, &unreadable{"It looks like a forum's mail, but came from the address of " + g.playerAt(piece.Via).Name + ".", "Nothing in it was applied."}
	case piece.Address != "":
		p = g.playerAt(piece.Address)
	case piece.Kind == parser.Paste:
		p = g.playerCalled(piece.Name)
	case piece.Kind != parser.Forward:
		p = g.playerOnForum(piece.Name)
	}
	if p != nil {
		return p, nil
	}
	who := cmp.Or(piece.Address, piece.Name, "Its author")
	why := who + " is not a player in this game"
	if near := spelling.Nearest(piece.Name, namesOf(g.Players)); len(near) > 0 {
		why += " (is it " + spelling.List(near, "or") + "?)"
	}
	return nil, &unreadable{why + ".", "If a player wrote it, send its text again under the line “as NAME:”."}
}

func (g *game) playerAt(address string) *person {
	matches := peopleAt(g.Players, address)
	if len(matches) != 1 {
		return nil
	}
	return matches[0]
}

// peopleAt returns those with exactly this address, or else with it but for a +tag.
func peopleAt(people []*person, address string) []*person {
	var exact, loose []*person
	for _, p := range people {
		if p.Address != "" && strings.EqualFold(p.Address, address) {
			exact = append(exact, p)
		} else if p.Address != "" && mailer.Canonical(p.Address) == mailer.Canonical(address) {
			loose = append(loose, p)
		}
	}
	if exact != nil {
		return exact
	}
	return loose
}

// playerOnForum matches exactly, letter case aside, since anyone can register a name that looks like another.
func (g *game) playerOnForum(name string) *person {
	name = spelling.Fold(name)
	for _, p := range g.Players {
		if own := spelling.Fold(cmp.Or(p.ForumName, p.Name)); own == name || "@"+own == name {
			return p
		}
	}
	return nil
}

// playerCalled finds a player by a whole name, as a host may type it.
func (g *game) playerCalled(name string) *person {
	terms := make([]engine.Term, len(g.Players))
	for i, p := range g.Players {
		terms[i] = engine.Term{Name: p.Name, Aliases: p.otherNames()}
	}
	if match := names.New(terms).Find(name, nil); len(match.Terms) == 1 && match.Rung <= names.Joined {
		return g.Players[match.Terms[0]]
	}
	return nil
}

const (
	// inThread follows the name in "as Bob in the thread:", for a public order
	// from a forum whose pages cannot be imported.
	inThread = " in the thread"
	// timeShown is how exactly forums show times.
	timeShown = time.Minute
	// clockSlack is how far a forum's clock may be ahead of the host's.
	clockSlack = 10 * time.Minute
)
