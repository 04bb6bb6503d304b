package referee

import (
	"errors"
	"slices"
	"strings"
	"time"

	"umpire/engine"
	"umpire/parser/orders"
)

// A Proposal is an order that its writer may have meant. It counts only after a
// yes, and then from when it was written. It lapses with its phase, or when a
// newer order of its kind arrives.
type Proposal struct {
	Order engine.Order `json:"order"`
	Plan  *engine.Plan `json:"plan,omitempty"`
	Label orders.Label `json:"label,omitzero"`
	engine.Origin
	// Made is when its writer could first be asked.
	Made    time.Time `json:"made"`
	Relayed bool      `json:"relayed,omitempty"`
}

// Statement returns the order as if it had been written plainly.
func (p Proposal) Statement() orders.Statement {
	st := orders.Statement{Order: p.Order, Plan: p.Plan, Ahead: p.Label}
	st.Line = st.Plain()
	return st
}

// maxProposals bounds what can wait for one player's answer.
const maxProposals = 20

// ErrNothingAsked is the fate of a yes or a no that answers no proposal.
var ErrNothingAsked = errors.New("nothing waits for a yes or a no")

// Proposals returns p's open proposals, oldest first.
func (m *Match) Proposals(p engine.Player) []Proposal {
	if m.Table.Over || p < 0 || m.Table.Seats[p].Out {
		return nil
	}
	var open []Proposal
	for _, proposal := range m.state.Proposals {
		if proposal.By == p {
			open = append(open, proposal)
		}
	}
	return open
}

// Proposed returns p's open proposals in plain form: those that a yes would
// settle now, and those of earlier messages, which are asked about next.
func (m *Match) Proposed(p engine.Player) (latest, earlier []string) {
	open := m.Proposals(p)
	for _, proposal := range open {
		if proposal.Message == open[len(open)-1].Message {
			latest = append(latest, proposal.Statement().Line)
		} else {
			earlier = append(earlier, proposal.Statement().Line)
		}
	}
	return latest, earlier
}

// Question returns what p's yes would settle now, on one line.
func (m *Match) Question(p engine.Player) string {
	latest, _ := m.Proposed(p)
	return strings.Join(latest, "; ")
}

// propose keeps an order for a yes, if the plain order would be accepted.
func (h *Handling) propose(st orders.Statement) (string, error) {
	m := h.m
	if err := h.checkProposal(st); err != nil {
		return "", err
	}
	h.lapseProposals(st)
	if len(m.Proposals(h.By)) >= maxProposals {
		return "", engine.Refuse("Too much waits for your yes or no already. Answer that first, or send this as “%s”.", st.Plain())
	}
	m.state.Proposals = append(m.state.Proposals, Proposal{
		Order: st.Order, Plan: st.Plan, Label: st.Ahead, Origin: h.origin(), Made: m.Table.Announced, Relayed: h.Relayed,
	})
	return st.Plain(), nil
}

func (h *Handling) checkProposal(st orders.Statement) error {
	m := h.m
	switch verb := st.Order.Verb; {
	case h.By < 0 || !m.IsGameVerb(verb) && verb != VerbFinal && verb != VerbUnfinal && verb != VerbCancel:
		return engine.Refuse("If you mean “%s”, send just that, on a line of its own.", st.Plain())
	case !m.IsGameVerb(verb):
		if err := h.checkPlaying(false); err != nil {
			return err
		}
		return h.checkTime(m.Grammar().Verb(st.Order), false)
	}
	e, err := h.entryFor(st)
	if err == nil {
		err = m.checkNotOutdated(e)
	}
	if err == nil {
		err = m.check(e)
	}
	return err
}

// lapseProposals drops the writer's earlier proposals that an order takes the place of.
func (h *Handling) lapseProposals(st orders.Statement) {
	cancelsAll := st.Order.Verb == VerbCancel && !st.Order.Has("order")
	h.m.state.Proposals = slices.DeleteFunc(h.m.state.Proposals, func(p Proposal) bool {
		switch {
		case p.By != h.By || p.Written.After(h.Written):
			return false
		case cancelsAll && !st.Proposed:
			return true
		case p.Label != st.Ahead && (!h.m.isForNow(p.Label) || !h.m.isForNow(st.Ahead)):
			return false
		case p.Message == h.number:
			return p.Plan == nil && st.Plan == nil && st.Order.Replaces(p.Order)
		}
		return p.Order.Kind == st.Order.Kind && p.Order.Per == st.Order.Per
	})
}

func (m *Match) isForNow(label orders.Label) bool {
	return label == orders.Label{} || m.isCurrent(label)
}

// Answer closes and returns the proposals that a yes or a no is the answer to:
// those of the last message that its writer can have been asked about.
func (h *Handling) Answer(yes bool) ([]Proposal, error) {
	m := h.m
	asked := slices.DeleteFunc(m.Proposals(h.By), func(p Proposal) bool {
		return p.Message == h.number || p.Made.After(h.Written) && !h.Undated
	})
	if len(asked) == 0 {
		return nil, ErrNothingAsked
	}
	last := asked[len(asked)-1]
	// A question that came in time must be answered in time, or it would buy a look at the others' last moves.
	if yes && !h.Relayed && (m.Locked() || !m.ClosedAt(last.Made)) {
		if err := h.checkTime(engine.Verb{}, true); err != nil {
			return nil, err
		}
	}
	event := Event{Kind: Declined, By: h.By, Message: last.Message}
	if yes {
		event.Kind = Confirmed
	}
	m.closeProposals(event)
	return slices.DeleteFunc(asked, func(p Proposal) bool { return p.Message != last.Message }), nil
}

func (m *Match) closeProposals(e Event) {
	m.log(e)
	m.state.Proposals = slices.DeleteFunc(m.state.Proposals, func(p Proposal) bool { return p.By == e.By && p.Message == e.Message })
	// Whoever says no has yet to send what they did mean.
	if e.Kind == Declined {
		m.Table.Seats[e.By].Final = false
	}
}

// answer carries out a yes or a no. The orders that a yes lets in stand in the receipt in its place.
func (h *Handling) answer(st orders.Statement) (string, error) {
	yes := st.Order.Verb == VerbYes
	settled, err := h.Answer(yes)
	if err != nil || !yes {
		return st.Order.Text, err
	}
	for _, p := range settled {
		first := h.m.Begin(Message{By: p.By, Written: p.Written, Relayed: p.Relayed || h.Relayed, Post: p.Post})
		first.number = p.Message
		h.Note(p.Statement(), first.Do)
		h.Answers, h.Lifted = append(h.Answers, first.Answers...), h.Lifted || first.Lifted
	}
	return "", nil
}

// IsFinal reports whether p has said final, and has no question left to answer.
func (m *Match) IsFinal(p engine.Player) bool {
	return m.Table.Seats[p].Final && len(m.Proposals(p)) == 0
}
