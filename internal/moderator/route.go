package moderator

import (
	"cmp"
	"slices"
	"strings"

	"umpire/internal/store"
	"umpire/mailer"
	"umpire/parser"
	"umpire/parser/orders"
)

// A sender is a person in a game whom a mail may be from.
type sender struct {
	*game
	who *person
}

// route finds whose a mail is, and takes it accordingly.
func (s *session) route(in *incoming) (verdict, error) {
	own, other, err := s.keyHolders(in)
	if err != nil {
		return verdict{}, err
	}
	if v, taken, err := s.takeJoin(in, own); taken || err != nil {
		return v, err
	}
	if own.who != nil {
		return own.takeMail(in, !in.proof.DMARCFailed)
	}
	if v, kept := s.keepForShelf(in, in.keys...); kept {
		return v, nil
	}
	known, err := s.sendersAt(in)
	switch {
	case err != nil:
		return verdict{}, err
	case len(known) > 0:
		return s.takeKeyless(in, known)
	}
	if v, taken, err := s.takeNotification(in, other); taken || err != nil {
		return v, err
	}
	if in.Robot != mailer.Person {
		return verdict{fate: store.Ignored, reason: "it is automatic mail: " + in.Robot.String()}, nil
	}
	if other.who != nil {
		// Most likely a player at another of their addresses. The registered one decides.
		return other.takeMail(in, false)
	}
	if v, kept := s.keepForShelf(in, mailer.Canonical(in.FromAddress)); kept {
		return v, nil
	}
	return verdict{fate: store.Ignored, reason: "its sender is in no game"}, nil
}

// keyHolders returns the first person whose key the mail carries and whose
// address it is from, and the first whose key it carries from another address.
// There a host comes first, since a PM sent on to one may hold its author's key.
func (s *session) keyHolders(in *incoming) (own, other sender, err error) {
	if in.owner.who != nil {
		return in.owner, other, nil
	}
	for _, key := range in.keys {
		games, err := s.gamesAt(key)
		if err != nil {
			return own, other, err
		}
		for _, g := range games {
			if p := g.holderOf(key); p != nil && in.isFrom(p) {
				return sender{g, p}, other, nil
			} else if p != nil && (other.who == nil || p.isHost() && !other.who.isHost()) {
				other = sender{g, p}
			}
		}
	}
	return own, other, nil
}

// sendersAt returns everyone with the mail's address, in the game that its
// subject names if it names one, and otherwise in the games that are not over.
func (s *session) sendersAt(in *incoming) ([]sender, error) {
	ids := s.tx.Routes(mailer.Canonical(in.FromAddress))
	ids = preferring(ids, func(id string) bool { return strings.Contains(strings.ToLower(in.Subject), "["+id+"]") })
	var senders []sender
	for _, id := range ids {
		if s.games[id] == nil {
			continue
		}
		g, err := s.game(id)
		if err != nil {
			return nil, err
		}
		for _, p := range slices.Concat(peopleAt(g.Players, in.FromAddress), peopleAt(g.Hosts, in.FromAddress), peopleAt(g.Waiting, in.FromAddress)) {
			senders = append(senders, sender{g, p})
		}
	}
	return preferring(senders, func(c sender) bool { return !c.over() }), nil
}

// preferring returns the items that pass a test, or all if none does.
func preferring[T any](items []T, test func(T) bool) []T {
	if len(items) < 2 || !slices.ContainsFunc(items, test) {
		return items
	}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !test(item) })
}

func (s *session) takeKeyless(in *incoming, senders []sender) (verdict, error) {
	senders = preferring(senders, func(c sender) bool { return c.isConfirmedBy(in) })
	senders = preferring(senders, func(c sender) bool { return c.understands(in) })
	first := senders[0]
	if len(senders) > 1 && in.Robot == mailer.Person {
		first.ask(first.who, in, remark{"You are in more than one game, or have more than one part in this one, and I cannot tell " +
			"which your mail is for, so nothing in it counts. Send it again as a reply to a mail of the right one."})
		return verdict{first.game, store.Refused, "it has no key, and could be for several games"}, nil
	}
	signed := s.isSignedFor(in, s.Mail.Address)
	if signed && first.isReplay(in) {
		return verdict{first.game, store.Ignored, "it is a signed mail that was sent again"}, nil
	}
	return first.takeMail(in, signed)
}

// isSignedFor reports whether the sender's domain vouches that the mail was
// written to one of the addresses, and was not merely sent on to them.
func (*session) isSignedFor(in *incoming, addresses ...string) bool {
	return in.proof.Aligned && !in.proof.DMARCFailed && slices.ContainsFunc(in.proof.SignedRecipients, func(to string) bool {
		return slices.ContainsFunc(addresses, func(address string) bool { return mailer.Canonical(to) == mailer.Canonical(address) })
	})
}

// isReplay reports whether what a signature covers has counted before, in any
// game, and whether by that signature or by a key that has since been retired.
func (s *session) isReplay(in *incoming) bool { return s.tx.HasJudgedMail(in.ReplayKey()) }

func (c sender) read(in *incoming) (parser.Reading, error) {
	read := parser.ReadMail
	if c.who.isHost() {
		read = parser.ReadHostMail
	}
	options := c.readingOptions()
	options.Zone, options.Now = c.zoneOf(c.who), in.Arrived
	reading, err := read(in.Mail, options)
	reading.Text = cmp.Or(reading.Text, reading.Subject)
	return reading, err
}

// understands reports whether the mail holds something that this person could mean.
func (c sender) understands(in *incoming) bool {
	reading, _ := c.read(in)
	if c.who.isHost() && slices.ContainsFunc(reading.Enclosed, func(piece parser.Piece) bool {
		_, unknown := c.authorOf(piece)
		return unknown == nil
	}) {
		return true
	}
	grammar := c.grammar()
	statements, _ := c.readAs(c.who, reading.Text, false)
	return slices.ContainsFunc(statements, func(st orders.Statement) bool {
		return st.IsOrder() && grammar.Verb(st.Order).Host == c.who.isHost()
	})
}

// talkAnswersPerDay is how many of one person's mails without any order are
// answered. It ends a loop with a robot that bears no mark of one, however slow.
const talkAnswersPerDay = 20

// takeMail carries out a mail as a person's own, or holds it if nothing proves that.
func (c sender) takeMail(in *incoming, proven bool) (verdict, error) {
	reading, err := c.read(in)
	if err != nil {
		return verdict{}, err
	}
	if in.Robot != mailer.Person {
		// A host's mail filter may mark what it forwards as automatic.
		if !c.who.isHost() || !proven || len(reading.Enclosed) == 0 {
			return verdict{c.game, store.Ignored, "it is automatic mail: " + in.Robot.String()}, nil
		}
		reading.Text = ""
	}
	if proven && !c.reachPhaseOf(in) {
		c.ask(c.who, in, remark{"The game has been put back to " + c.phaseTitle() + " from a backup, and your mail answers a later phase, " +
			"so nothing in it counts. Send it again as a reply to the mail of the phase that it is for."})
		return verdict{c.game, store.Refused, "it answers a phase that the restored game has not reached"}, nil
	}
	unaware := c.catchUpBefore(c.who.isHost() && proven, reading.Text)
	if !proven && (!in.isFrom(c.who) || !c.isConfirmedBy(in)) {
		return c.hold(in, reading), nil
	}
	msg := message{from: c.who, via: "mail", mail: in, asksFirst: true}
	msg.written, msg.unaware = c.arrival(in)
	msg.unaware = msg.unaware || unaware || c.isLateBySubject(in, msg.written)
	v := c.enterReading(msg, reading)
	for _, name := range in.Unread {
		v.note("The attachment “%s” was not read. Orders must be in the mail itself, or in a plain text file.", name)
	}
	if !v.receipt.IsTalk() || len(v.pieces) > 0 || c.admits(c.who, "talk", talkAnswersPerDay) {
		v.answer()
	}
	c.deliver()
	c.catchUp()
	return v.verdict(), nil
}

func (g *game) enterReading(msg message, reading parser.Reading) *visit {
	if msg.from.isHost() {
		return g.enterFromHost(msg, reading)
	}
	msg.text, msg.setAside = reading.Text, reading.SetAside
	v := g.enter(msg)
	if len(reading.Enclosed) > 0 {
		v.note("The message that you forwarded was not read. Only your own words can be your orders.")
	}
	return v
}

func (v *visit) verdict() verdict {
	all := v.report()
	switch {
	case len(all.Accepted) > 0 && len(all.Refused) > 0 && !v.blind():
		return verdict{v.game, store.Applied, "some of it was refused; the receipt says why"}
	case v.blind() && !v.from.isHost():
		return verdict{v.game, store.Applied, "answered; the game is blind, so the rest is secret"}
	case len(all.Accepted) > 0:
		return verdict{v.game, store.Applied, "accepted"}
	case len(all.Proposed) > 0:
		return verdict{v.game, store.Applied, "its sender was asked what it means"}
	case len(all.Refused) > 0:
		return verdict{v.game, store.Refused, "nothing in it could be accepted; the receipt says why"}
	}
	return verdict{v.game, store.Ignored, "it holds no new orders"}
}
