package referee

import (
	"errors"
	"slices"
	"time"

	"umpire/engine"
	"umpire/parser/orders"
)

// A Message is the circumstances of what one person sent at one time.
type Message struct {
	By      engine.Player // a player, or engine.Host
	Written time.Time
	// Relayed is set when a host entered it for the player.
	Relayed bool
	// Unaware is set when the writer cannot have seen the current phase open.
	Unaware bool
	// Undated is set when Written is only the latest time at which a host can vouch for it.
	Undated bool
	Post    *engine.Post
	// Request carries out the common orders that concern people rather than the
	// game. It returns the order's plain form, or a refusal.
	Request func(orders.Statement) (string, error)
}

// A Receipt says what was made of each line of a message.
type Receipt struct {
	Accepted []string  `json:"accepted"`
	Refused  []Refused `json:"refused"`
	Ignored  []string  `json:"ignored"`
	// Proposed are the orders that wait for a yes.
	Proposed []string `json:"proposed"`
	// Readings say how doubtful words were read.
	Readings []string `json:"readings,omitempty"`
	// Answers are what the sender looked up.
	Answers []engine.Content `json:"-"`
	// Lifted is set if the message lifted its sender's final.
	Lifted bool `json:"-"`
}

// Refused is a line that was not accepted.
type Refused struct {
	Line string `json:"line"`
	Why  string `json:"why"`
}

// Note records the fate of a statement. Unless it is talk or unreadable, do
// decides it, and returns its plain form or why it is refused. With neither, do
// has made its own notes.
func (r *Receipt) Note(st orders.Statement, do func(orders.Statement) (string, error)) {
	if st.Note != "" && !slices.Contains(r.Readings, st.Note) {
		r.Readings = append(r.Readings, st.Note)
	}
	if st.Refusal != "" && !st.IsOrder() {
		r.Refused = append(r.Refused, Refused{st.Line, st.Refusal})
		return
	}
	if st.IsTalk() {
		r.Ignored = append(r.Ignored, st.Line)
		return
	}
	plain, err := do(st)
	switch {
	case errors.Is(err, ErrNothingAsked):
		r.Ignored = append(r.Ignored, st.Line)
	case err != nil:
		r.Refused = append(r.Refused, Refused{st.Line, err.Error()})
	case st.Proposed:
		r.Proposed = append(r.Proposed, plain)
	case plain != "":
		r.Accepted = append(r.Accepted, plain)
	}
}

// Add puts another receipt's lines after r's own.
func (r *Receipt) Add(other Receipt) {
	r.Accepted = append(r.Accepted, other.Accepted...)
	r.Refused = append(r.Refused, other.Refused...)
	r.Ignored = append(r.Ignored, other.Ignored...)
	r.Proposed = append(r.Proposed, other.Proposed...)
	r.Readings = append(r.Readings, other.Readings...)
	r.Answers = append(r.Answers, other.Answers...)
	r.Lifted = r.Lifted || other.Lifted
}

// IsTalk reports whether nothing in the message was taken for an order.
func (r *Receipt) IsTalk() bool { return len(r.Accepted)+len(r.Refused)+len(r.Proposed) == 0 }

// A Handling is one message being worked through.
type Handling struct {
	Message
	Receipt
	m      *Match
	number int
}

// Begin starts on a message. Set the clock with [Match.At] first.
func (m *Match) Begin(msg Message) *Handling {
	msg.Written = msg.Written.UTC().Truncate(time.Second)
	return &Handling{Message: msg, m: m, number: m.state.Messages + 1}
}

// Number returns the number that the message's orders bear.
func (h *Handling) Number() int { return h.number }

// Play reads and carries out a whole message.
func (m *Match) Play(msg Message, text string) Receipt {
	statements, err := m.Read(msg.By, text)
	if err != nil {
		return Receipt{Refused: []Refused{{"(the whole message)", err.Error()}}}
	}
	h := m.Begin(msg)
	for _, st := range statements {
		h.Note(st, h.Do)
	}
	return h.Receipt
}

// Do carries out one order, and returns its plain form or a refusal.
func (h *Handling) Do(st orders.Statement) (string, error) {
	if err := h.checkSender(st); err != nil {
		return "", err
	}
	if answers, ok := h.lookUp(st.Order.Verb); ok && !st.Proposed {
		h.Answers = append(h.Answers, answers...)
		return st.Order.Text, nil
	}
	var do func(orders.Statement) (string, error)
	event := Event{Kind: Ordered, By: h.By, Written: h.Written, Message: h.number, Post: h.Post, Relayed: h.Relayed}
	switch verb := st.Order.Verb; {
	case st.Proposed:
		do, event.Kind = h.propose, Proposed
	case verb == VerbYes || verb == VerbNo:
		return h.answer(st)
	case verb == orders.Tell && st.Order.Name("group") != "host":
		return st.Order.Text, h.tell(st)
	case verb == VerbFinal || verb == VerbUnfinal:
		do = h.final
	case verb == VerbCancel:
		do = h.cancel
	case verb == VerbPay:
		do = h.pay
	case verb == VerbAdjustBalance:
		do = h.adjustBalance
	case h.m.IsGameVerb(verb):
		do = h.order
	case h.Request != nil:
		return h.Request(st)
	default:
		return "", engine.Refuse("That cannot be done here.")
	}
	var plain string
	err := h.m.guard(func() (err error) {
		before := h.m.Table.Phase
		if plain, err = do(st); err != nil {
			return err
		}
		if !st.Proposed {
			h.lapseProposals(st)
		}
		event.Text, event.Body = plain, st.Body
		h.m.state.Messages = max(h.m.state.Messages, h.number)
		h.m.log(event)
		h.m.afterTurn(before)
		return nil
	})
	return plain, err
}

// IsGameVerb reports whether a verb is the game's own rather than a common one.
func (m *Match) IsGameVerb(name string) bool {
	return slices.ContainsFunc(m.language().Verbs, func(verb engine.Verb) bool { return verb.Name == name })
}

// IsRuling reports whether a statement is one of the game's own host commands, or its season's.
func (m *Match) IsRuling(st orders.Statement) bool {
	return m.IsGameVerb(st.Order.Verb) && m.Grammar().Verb(st.Order).Host || st.Order.Verb == VerbAdjustBalance
}

var forHostsToo = []string{VerbStatus, VerbHelp, VerbRules, VerbTimezone, VerbNewKey, VerbConfirm, VerbYes, VerbNo, orders.Tell}

func (h *Handling) checkSender(st orders.Statement) error {
	for _, order := range (engine.Entry{Order: st.Order, Plan: st.Plan}).Branches() {
		verb := h.m.Grammar().Verb(order)
		deferred := st.Plan != nil || st.Ahead != orders.Label{}
		switch {
		case verb.Host && h.By != engine.Host:
			return engine.Refuse("Only a host can do that. To ask for it, send “tell host: …”.")
		case !verb.Host && h.By == engine.Host && !slices.Contains(forHostsToo, verb.Name):
			return engine.Refuse("That is a player's order. To enter it for someone, put “as NAME:” on the line above it.")
		case st.Plan != nil && (verb.Host || !h.m.IsGameVerb(verb.Name)):
			return engine.Refuse("“%s” cannot be part of a plan.", order.Text)
		case deferred && (verb.Host || !h.m.IsGameVerb(verb.Name)) && !h.m.isCurrent(st.Ahead):
			return engine.Refuse("“%s” cannot be sent ahead. Send it on a line of its own when you mean it.", order.Text)
		}
	}
	return nil
}

func (h *Handling) lookUp(verb string) ([]engine.Content, bool) {
	game, t := h.m.Game, h.m.Table
	switch verb {
	case VerbOrders:
		return nil, true // every receipt lists them
	case VerbHelp:
		return []engine.Content{NewHelp(h.m.withSeason(h.m.languageFor(h.By)), h.By == engine.Host)}, true
	case VerbRules:
		return []engine.Content{game.Summary(t)}, true
	case VerbStatus:
		if h.By == engine.Host || t.Over || t.Seats[h.By].Out {
			return []engine.Content{game.Standing(t)}, true
		}
		return []engine.Content{game.Standing(t), game.Brief(t, h.By)}, true
	}
	return nil, false
}
