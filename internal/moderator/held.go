package moderator

import (
	"slices"

	"umpire/engine"
	"umpire/internal/connector"
	"umpire/internal/connector/paste"
	"umpire/internal/intake"
	"umpire/internal/referee"
	"umpire/internal/roster"
	"umpire/internal/store"
	"umpire/parser"
	"umpire/parser/orders"
)

// This file holds the messages that nothing proves, and lets them count once something does.

var lookUps = []string{referee.VerbHelp, referee.VerbRules, referee.VerbStatus, referee.VerbOrders, referee.VerbConfirm}

func (g *game) newHeld(msg *connector.Message, reading parser.Reading) intake.Held {
	return intake.Held{Code: g.Roster.Code(msg.ID), ID: msg.ID, From: msg.Address, Arrived: msg.Arrived, Asked: g.Now(), Reading: reading}
}

// hold keeps a message until the registered address confirms it.
func (s sender) hold(reading parser.Reading) verdict {
	g, p := s.g, s.who
	if reading.Text = g.withoutKeys(reading.Text); !p.IsHost() {
		reading.Enclosed = nil
	}
	held, ownAddress := g.newHeld(s.msg, reading), p.WritesFrom(s.msg.Address)
	request := confirmRequest{Code: held.Code, Enclosed: len(reading.Enclosed)}
	statements, _ := g.readAs(p, reading.Text, s.msg.Arrived)
	for _, st := range statements {
		answers := st.Order.Verb == referee.VerbYes || st.Order.Verb == referee.VerbNo
		if st.IsOrder() && !slices.Contains(lookUps, st.Order.Verb) && (!answers || g.Match != nil && len(g.Match.Proposals(p.Seat)) > 0) {
			request.Lines = append(request.Lines, st.Plain())
		}
	}
	if !ownAddress {
		request.From = s.msg.Address
	}
	switch {
	case len(request.Lines)+request.Enclosed == 0:
		if ownAddress {
			s.answerUnproven(reading.Text, statements)
		}
		return ignored(g, "it has no key, and holds no orders")
	case !g.Intake.Hold(p.ID, held):
		s.ask("A mail in your name came without your key, and could not be held, so nothing in it counts. If it is yours, send it again as a reply to this one.")
		return verdict{game: g, fate: store.Refused, reason: "it has no key, and too much of this sender's mail is held already"}
	}
	g.out.AskSoon(p, idToAnswer(s.msg, p), request)
	return verdict{game: g, fate: store.Held, reason: "nothing proves who sent it; the registered address was asked to confirm"}
}

// answerUnproven answers a message that would change nothing. The answer goes only
// to the registered address, so it needs no proof.
func (s sender) answerUnproven(text string, statements []orders.Statement) {
	h := &handler{g: s.g, message: message{from: s.who, text: text, written: s.g.Now()}, seated: seatedIDs(s.g.Roster)}
	h.carryOut(statements)
	if s.g.out.Ask(s.who, idToAnswer(s.msg, s.who), h.contents()...) {
		h.showIfUnread(statements, true)
	}
}

// confirms reports whether the message gives a code that only this person was sent.
func (s sender) confirms() bool {
	held := s.g.Intake.Held(s.who.ID)
	if len(held) == 0 {
		return false
	}
	reading, _ := s.read()
	statements, _ := s.g.Grammar().Read(reading.Text)
	return slices.ContainsFunc(statements, func(st orders.Statement) bool {
		return st.Order.Verb == referee.VerbConfirm && slices.ContainsFunc(held, func(h intake.Held) bool { return h.Code == readCode(st.Order.Name("code")) })
	})
}

func (h *handler) confirm(typed string) (string, error) {
	held, ok := h.g.Intake.TakeHeld(h.from.ID, readCode(typed))
	if !ok {
		return "", engine.Refuse("No mail of yours is held under that code. It may have been confirmed already.")
	}
	h.afterwards = append(h.afterwards, func() {
		confirmed := h.handleHeld(h.from, held, "its sender has confirmed it")
		h.receipt.Add(confirmed.receipt.Receipt)
		h.pieces = append(h.pieces, confirmed.pieces...)
	})
	return "confirm " + held.Code, nil
}

// handleHeld lets a held message count, from when it first arrived.
func (h *handler) handleHeld(p roster.Person, held intake.Held, reason string) *handler {
	h.g.tx.SetFate(held.ID, store.Applied, reason)
	return h.g.handleReading(message{from: p, written: held.Arrived, via: "held mail", overtakes: h.overtakes}, held.Reading)
}

// settleHeld is a host's release or discard.
func (c command) settleHeld(verb, code string) (string, error) {
	const released, discarded = "a host has released it", "a host has discarded it"
	g := c.g
	held, ok := g.Intake.TakeHeldForHosts(code)
	if ok && verb == referee.VerbRelease {
		g.tx.SetFate(held.ID, store.Applied, released)
		relay(c).enterAll(paste.Relayed(held.Reading.Enclosed, c.written))
	}
	for _, p := range g.Roster.Everyone() {
		if ok {
			break
		}
		if held, ok = g.Intake.TakeHeld(p.ID, code); ok && verb == referee.VerbRelease {
			h := c.handleHeld(p, held, released)
			h.receipt.Relayed = true
			h.answer()
			c.pieces = append(c.pieces, h.forHost())
		}
	}
	if !ok {
		return "", engine.Refuse("No message is held under that code. It may have been dealt with already.")
	}
	if verb == referee.VerbDiscard {
		g.tx.SetFate(held.ID, store.Ignored, discarded)
	}
	return verb + " " + code, nil
}
