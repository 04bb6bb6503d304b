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

// Anyone can forge a From header, so these bound what a forger can cause.
const (
	maxAskedPerHour = 5
	maxHeld         = 20
	maxHeldForHosts = 100
	heldLife        = 7 * 24 * time.Hour
	maxHeldText     = 20_000
)

// ask answers a mail that nothing proves to be p's, at p's registered address.
func (g *game) ask(p *person, in *incoming, contents ...engine.Content) {
	if g.dirty = true; !p.Asked.admit(g.clock(), time.Hour, maxAskedPerHour) {
		return
	}
	parcel := g.parcel(p, store.Receipt)
	parcel.answer = append(parcel.answer, contents...)
	if in.isFrom(p) {
		parcel.parent = in.MessageID
	}
}

var lookUps = []string{referee.VerbHelp, referee.VerbRules, referee.VerbStatus, referee.VerbOrders, referee.VerbConfirm}

// hold keeps a mail until the registered address confirms it.
func (c sender) hold(in *incoming, reading parser.Reading) verdict {
	p := c.who
	reading.Text = c.withoutKeys(reading.Text)
	if !p.isHost() {
		reading.Enclosed = nil
	}
	statements, _ := c.readAs(p, reading.Text, false)
	request := confirmRequest{Code: newCode(), Enclosed: len(reading.Enclosed)}
	for _, st := range statements {
		if st.IsOrder() && !slices.Contains(lookUps, st.Order.Verb) {
			request.Lines = append(request.Lines, st.Plain())
		}
	}
	if !in.isFrom(p) {
		request.From = in.FromAddress
	}
	p.Held = slices.DeleteFunc(p.Held, func(h held) bool { return c.clock().Sub(h.Asked) > heldLife })
	switch {
	case len(request.Lines)+request.Enclosed == 0:
		if in.isFrom(p) {
			c.answerUnproven(in, reading.Text, statements)
		}
		return verdict{c.game, store.Ignored, "it has no key, and holds no orders"}
	case len(p.Held) >= maxHeld || len(reading.Text) > maxHeldText:
		c.ask(p, in, remark{"A mail in your name came without your key, and could not be held, so nothing in it counts. If it is yours, send it again as a reply to this one."})
		return verdict{c.game, store.Refused, "it has no key, and too much of this sender's mail is held already"}
	}
	p.Held = append(p.Held, held{Code: request.Code, From: in.FromAddress, Arrived: in.Arrived, Asked: c.clock(), Reading: reading})
	if c.ask(p, in, request); c.bag.parcels[p] == nil {
		p.Pending = append(p.Pending, c.pend(request, c.zoneOf(p)))
		p.DigestDue = earliest(p.DigestDue, p.Asked.Since.Add(time.Hour))
	}
	return verdict{c.game, store.Held, "nothing proves who sent it; the registered address was asked to confirm"}
}

// answerUnproven answers a mail that would change nothing. The answer goes only
// to the registered address, so it needs no proof.
func (c sender) answerUnproven(in *incoming, text string, statements []orders.Statement) {
	v := &visit{game: c.game, message: message{from: c.who, text: text, written: c.clock()}, grammar: c.grammar(), seated: c.Players}
	v.carryOut(statements)
	c.ask(c.who, in, v.contents()...)
	if c.bag.parcels[c.who] != nil {
		v.showIfUnread(statements, true)
	}
}

func readCode(text string) string {
	// The code has no 0, 1 or 8, so these can only be slips for the letters.
	return strings.NewReplacer("0", "O", "1", "I", "8", "B").Replace(strings.ToUpper(tidyName(text)))
}

// isConfirmedBy reports whether a mail gives a code that only this person was sent.
func (c sender) isConfirmedBy(in *incoming) bool {
	if len(c.who.Held) == 0 {
		return false
	}
	reading, _ := c.read(in)
	statements, _ := c.grammar().Read(reading.Text)
	return slices.ContainsFunc(statements, func(st orders.Statement) bool {
		return st.Order.Verb == referee.VerbConfirm && indexOfCode(c.who.Held, readCode(st.Order.Name("code"))) >= 0
	})
}

func indexOfCode(list []held, code string) int {
	return slices.IndexFunc(list, func(h held) bool { return h.Code == code })
}

func takeHeld(list *[]held, code string) (h held, ok bool) {
	i := indexOfCode(*list, code)
	if i < 0 {
		return h, false
	}
	h = (*list)[i]
	*list = slices.Delete(*list, i, i+1)
	return h, true
}

func (v *visit) confirm(typed string) (string, error) {
	h, ok := takeHeld(&v.from.Held, readCode(typed))
	if !ok {
		return "", engine.Refuse("No mail of yours is held under that code. It may have been confirmed already.")
	}
	v.afterwards = append(v.afterwards, func() {
		confirmed := v.enterHeld(v.from, h)
		v.receipt.Add(confirmed.receipt.Receipt)
		v.pieces = append(v.pieces, confirmed.pieces...)
	})
	return "confirm " + h.Code, nil
}

// enterHeld lets a held message count, from when it first arrived.
func (g *game) enterHeld(p *person, h held) *visit {
	return g.enterReading(message{from: p, written: h.Arrived, via: "held mail", asksFirst: true}, h.Reading)
}

// settleHeld is a host's release or discard.
func (v *visit) settleHeld(verb, typed string) (string, error) {
	code := readCode(typed)
	if h, ok := takeHeld(&v.Held, code); ok {
		if verb == referee.VerbRelease {
			v.enterPieces(h.Reading.Enclosed)
		}
		return verb + " " + code, nil
	}
	for _, p := range v.everyone() {
		h, ok := takeHeld(&p.Held, code)
		if !ok {
			continue
		}
		if verb == referee.VerbRelease {
			released := v.enterHeld(p, h)
			released.receipt.Relayed = true
			released.answer()
			v.pieces = append(v.pieces, v.forHost(released))
		}
		return verb + " " + code, nil
	}
	return "", engine.Refuse("No message is held under that code. It may have been dealt with already.")
}
