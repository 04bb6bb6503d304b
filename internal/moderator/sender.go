package moderator

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"umpire/internal/connector"
	"umpire/internal/connector/paste"
	"umpire/internal/delivery"
	"umpire/internal/journal"
	"umpire/internal/roster"
	"umpire/internal/schedule"
	"umpire/internal/store"
	"umpire/parser"
	"umpire/parser/orders"
)

// A sender is a person in a game whom a message may be from. Its g is nil for nobody.
type sender struct {
	g   *game
	who roster.Person
	msg *connector.Message
}

// idToAnswer returns the id of a message that a letter to p may name as its parent.
func idToAnswer(msg *connector.Message, p roster.Person) string {
	if msg.Mail == nil || !p.WritesFrom(msg.Address) {
		return ""
	}
	return msg.Mail.Content.MessageID
}

// ask answers, at the registered address, a message that nothing proves to be theirs.
func (s sender) ask(text string) {
	s.g.out.Ask(s.who, idToAnswer(s.msg, s.who), delivery.Remark{Text: text})
}

func (s sender) read() (parser.Reading, error) {
	read := parser.ReadMail
	if s.who.IsHost() {
		read = parser.ReadHostMail
	}
	options := s.g.ReadingOptions()
	options.Zone, options.Now = s.g.ForDelivery().ZoneOf(s.who), s.msg.Arrived
	reading, err := read(s.msg.Mail.Content, options)
	reading.Text = cmp.Or(reading.Text, reading.Subject)
	return reading, err
}

// understands reports whether the message holds something that this person could mean.
func (s sender) understands() bool {
	reading, _ := s.read()
	return s.g.understands(s.who, reading, s.msg.Arrived)
}

func (g *game) understands(p roster.Person, reading parser.Reading, written time.Time) bool {
	if p.IsHost() && slices.ContainsFunc(reading.Enclosed, func(piece parser.Piece) bool {
		_, unknown := authorOf(g.Roster.Players(), piece)
		return unknown == nil
	}) {
		return true
	}
	statements, _ := g.readAs(p, reading.Text, written)
	return slices.ContainsFunc(statements, func(st orders.Statement) bool {
		return st.IsOrder() && g.Grammar().Verb(st.Order).Host == p.IsHost()
	})
}

// take carries out the message as this person's own, or holds it if nothing proves that.
func (s sender) take(proven bool) (verdict, error) {
	g, mail := s.g, s.msg.Mail
	reading, err := s.read()
	if err != nil {
		return verdict{}, err
	}
	if mail.Sender != connector.Person {
		// A host's mail filter may mark what it forwards as automatic.
		if !s.who.IsHost() || !proven || len(reading.Enclosed) == 0 {
			return ignored(g, "it is automatic mail: "+mail.Robot), nil
		}
		reading.Text = ""
	}
	if proven && !s.reachPhaseAnswered() {
		s.ask("The game has been put back to " + g.PhaseTitle() + " from a backup, and your mail answers a later phase, " +
			"so nothing in it counts. Send it again as a reply to the mail of the phase that it is for.")
		return verdict{game: g, fate: store.Refused, reason: "it answers a phase that the restored game has not reached"}, nil
	}
	hostText := ""
	if s.who.IsHost() && proven {
		hostText = reading.Text
	}
	turned := timekeeper{g}.catchUpBefore(hostText)
	if !proven && (!s.who.WritesFrom(s.msg.Address) || !s.confirms()) {
		return s.hold(reading), nil
	}
	msg := message{from: s.who, via: "mail", source: s.msg}
	if !s.who.Replaced.IsZero() {
		msg.from = g.Roster.Player(s.who.LastSeat) // it came while the seat was still theirs
	}
	msg.written, msg.unaware = s.arrival()
	msg.unaware = msg.unaware || turned
	h := g.handleReading(msg, reading)
	for _, name := range mail.Unread {
		h.note("The attachment “%s” was not read. Orders must be in the mail itself, or in a plain text file.", name)
	}
	h.answerUnlessLooping()
	g.deliver()
	timekeeper{g}.catchUp()
	return h.verdict(), nil
}

func (g *game) handleReading(msg message, reading parser.Reading) *handler {
	msg.text, msg.setAside = reading.Text, reading.SetAside
	if msg.from.IsHost() {
		return g.handleFromHost(msg, paste.Relayed(reading.Enclosed, msg.written), reading.Warnings)
	}
	h := g.handle(msg)
	if len(reading.Enclosed) > 0 {
		h.note("The message that you forwarded was not read. Only your own words can be your orders.")
	}
	return h
}

// answered returns the stamp of the letter that is answered, if that was to this person.
func (s sender) answered() *connector.Stamp {
	if stamp := s.msg.Mail.Answers; stamp != nil && stamp.Key == s.who.Key {
		return stamp
	}
	return nil
}

// arrival returns when the message counts as written, and whether its writer is
// taken not to know of the current phase.
func (s sender) arrival() (written time.Time, unaware bool) {
	g, mail := s.g, s.msg.Mail
	reply := schedule.Reply{Arrived: s.msg.Arrived, Answers: s.answered(), FromHost: s.who.IsHost(), HasWritten: g.Delivery.HasAnswered(s.who.ID)}
	written, unaware = g.Clock().Arrival(reply)
	switch {
	case g.Match == nil || s.who.IsHost():
	// A rehearsal has set our clock far ahead of the mail server's.
	case written.Before(g.Started) && slices.Contains(mail.Keys, s.who.Key):
		return g.Now(), false
	// The subject is all there is to go by where a provider rewrites Message-IDs.
	case mail.Answers == nil && g.Clock().MeantLastPhase(reply):
		unaware = s.namesLastPhase()
	}
	return written, unaware
}

func (s sender) namesLastPhase() bool {
	named := delivery.PhaseIn(s.msg.Mail.Content.Subject, s.g.Config.ID)
	if named == "" || named == s.g.PhaseTitle() {
		return false
	}
	result, _ := s.g.lastUndoable(func(step journal.Step) bool { return strings.HasPrefix(step.Title, journal.ResultOf) })
	return result.Title == journal.ResultOf+named
}

// reachPhaseAnswered reports whether the game is at least as far as the letter that
// is answered. After a restore it may not be, and then opens, or ends a phase, if that is due.
func (s sender) reachPhaseAnswered() bool {
	g, stamp := s.g, s.answered()
	if stamp == nil || stamp.Serial <= g.Serial() {
		return true
	}
	// A letter of this store's own is from a phase that an undo has taken back.
	if _, own := g.tx.LetterWithID(g.Key, s.msg.Mail.InReplyTo); own {
		return true
	}
	if g.Match == nil {
		lobby{g}.tick()
	} else if !g.Clock().Queues() {
		timekeeper{g}.runTimers(schedule.Earliest(s.msg.Arrived.Add(-time.Second), g.Now()))
	}
	g.deliver()
	return stamp.Serial <= g.Serial()
}

func (h *handler) verdict() verdict {
	v, all := verdict{game: h.g, fate: store.Applied}, h.wholeReceipt()
	switch blind := h.g.sight.Blind(); {
	case len(all.Accepted) > 0 && len(all.Refused) > 0 && !blind:
		v.reason = "some of it was refused; the receipt says why"
	case blind && !h.from.IsHost():
		v.reason = "answered; the game is blind, so the rest is secret"
	case len(all.Accepted) > 0:
		v.reason = "accepted"
	case len(all.Proposed) > 0:
		v.reason = "its sender was asked what it means"
	case len(all.Refused) > 0:
		v.fate, v.reason = store.Refused, "nothing in it could be accepted; the receipt says why"
	default:
		v.fate, v.reason = store.Ignored, "it holds no new orders"
	}
	return v
}
