package referee

import (
	"fmt"
	"time"

	"umpire/engine"
)

// An Event is one change to a match. It holds no address, key or private talk.
type Event struct {
	Kind EventKind `json:"kind"`
	At   time.Time `json:"at"`
	// Announced is left out when it equals At.
	Announced time.Time `json:"announced,omitzero"`
	// By is the sender of an order, or the player whom the event concerns.
	By engine.Player `json:"by"`
	// Text is an order's plain form, a timer's name or a newcomer's.
	Text string `json:"text,omitempty"`
	// Body is the words of a long ruling, or a corrected script.
	Body    string       `json:"body,omitempty"`
	Written time.Time    `json:"written,omitzero"`
	Message int          `json:"message,omitempty"`
	Relayed bool         `json:"relayed,omitempty"`
	Post    *engine.Post `json:"post,omitempty"`
	Until   time.Time    `json:"until,omitzero"`
	Aliases []string     `json:"aliases,omitempty"`
}

// An EventKind says what happened.
type EventKind string

// The kinds of event.
const (
	Opened    EventKind = "open"
	Ordered   EventKind = "order"
	Proposed  EventKind = "propose"
	Confirmed EventKind = "yes"
	Declined  EventKind = "no"
	Missed    EventKind = "miss"
	Aliased   EventKind = "alias"
	Woken     EventKind = "timer"
	Paused    EventKind = "pause"
	Resumed   EventKind = "resume"
	Moved     EventKind = "move"
	Restarted EventKind = "restart"
	Locked    EventKind = "seal"
	Removed   EventKind = "remove"
	Replaced  EventKind = "replace"
	Left      EventKind = "away"
	Returned  EventKind = "back"
	Corrected EventKind = "script"
	Heard     EventKind = "heard"
)

func (m *Match) log(e Event) {
	if e.At = m.Table.Now; !m.Table.Announced.Equal(e.At) {
		e.Announced = m.Table.Announced
	}
	m.events = append(m.events, e)
}

// Replay makes an event happen again. It fails if the event could not have
// happened in the match as it stands.
func (m *Match) Replay(e Event) error {
	earlier := m.fault
	m.fault = nil
	err := m.replay(e)
	if m.fault != nil {
		return m.fault
	}
	m.fault = earlier
	return err
}

func (m *Match) replay(e Event) error {
	if err := m.checkReplay(e); err != nil {
		return err
	}
	m.At(e.At, e.Announced)
	switch e.Kind {
	case Opened:
		m.Open()
	case Ordered, Proposed:
		return m.replayOrder(e)
	case Confirmed, Declined:
		m.closeProposals(e)
	case Missed:
		m.Miss(e.By, e.Written)
	case Corrected:
		return m.Correct(engine.Script{File: e.Text, Source: e.Body})
	case Aliased:
		m.Alias(e.By, e.Text)
	case Woken:
		m.Wake(e.Text)
	case Paused:
		m.Pause()
	case Resumed:
		m.Resume()
	case Moved:
		m.Move(e.Text, e.Until)
	case Restarted:
		m.Restart(e.Text)
	case Locked:
		m.Lock()
	case Removed:
		m.Remove(e.By)
	case Replaced:
		m.Replace(e.By, e.Text, e.Aliases)
	case Left:
		m.Away(e.By, e.Until)
	case Returned:
		m.Back(e.By)
	case Heard:
		m.Hear(e.By, e.Written)
	default:
		return fmt.Errorf("%q is not a kind of event", e.Kind)
	}
	return nil
}

func (m *Match) checkReplay(e Event) error {
	seated := e.By >= 0 && int(e.By) < len(m.Table.Seats)
	if opened := m.Table.Phase.Serial > 0; opened == (e.Kind == Opened) {
		return fmt.Errorf("a game opens once, before all else")
	}
	switch e.Kind {
	case Woken, Moved, Restarted:
		if m.Table.Timer(e.Text) == nil {
			return fmt.Errorf("no timer called %q is running", e.Text)
		}
	case Ordered, Proposed, Confirmed, Declined, Missed, Aliased, Removed, Replaced, Left, Returned, Heard:
		if !seated && (e.Kind != Ordered || e.By != engine.Host) {
			return fmt.Errorf("there is no seat %d", e.By)
		}
	}
	return nil
}

func (m *Match) replayOrder(e Event) error {
	text := e.Text
	if e.Body != "" {
		text += ": words"
	}
	statements, err := m.Grammar().Read(text)
	if err != nil || len(statements) != 1 || !statements[0].IsOrder() {
		return fmt.Errorf("%q is not an order", e.Text)
	}
	v := m.Begin(Message{By: e.By, Written: e.Written, Relayed: e.Relayed, Post: e.Post})
	v.number, statements[0].Proposed, statements[0].Body = e.Message, e.Kind == Proposed, e.Body
	_, err = v.Do(statements[0])
	return err
}
