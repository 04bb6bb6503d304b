package moderator

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"umpire/engine"
	"umpire/internal/connector"
	"umpire/internal/mailaddr"
	"umpire/internal/referee"
	"umpire/internal/roster"
	"umpire/internal/store"
	"umpire/parser"
)

// A router finds whose a message is, and has it taken accordingly.
type router struct {
	t   *transaction
	msg *connector.Message
	// owner is set if it is known already whose key and address the message has, and that it asks to join no game.
	owner sender
	// isNew is set if it is known already that it was not taken before.
	isNew bool
}

func (r router) judge() (verdict, error) {
	switch mail := r.msg.Mail; {
	case mail == nil:
		return r.takeFromAccount()
	case r.t.Mail == nil:
		return ignored(nil, "games.yaml has no mail section"), nil
	case mail.Sender == connector.Umpire:
		return ignored(nil, "it is umpire's own mail"), nil
	case mail.Bounce != nil:
		return r.takeBounce()
	case mail.Sender == connector.Robot:
		return ignored(nil, "it is automatic mail: "+mail.Robot), nil
	case mail.Err != nil:
		return r.setAside()
	}
	v, err := r.route()
	if errors.Is(err, parser.ErrTooLarge) {
		r.msg.Mail.Err = err
		return r.setAside()
	}
	return v, err
}

func (r router) route() (verdict, error) {
	if r.owner.g != nil {
		return r.owner.take(r.msg.Proof != connector.Forged)
	}
	own, other, err := r.keyHolders(r.msg.Mail.Keys)
	if err != nil {
		return verdict{}, err
	}
	if v, taken, err := r.takeJoin(own); taken || err != nil {
		return v, err
	}
	if own.g != nil {
		return own.take(r.msg.Proof != connector.Forged)
	}
	if v, kept := r.t.unlistedAt(r.msg.Mail.Keys...); kept {
		return v, nil
	}
	known, err := r.sendersAt()
	switch {
	case err != nil:
		return verdict{}, err
	case len(known) > 0:
		return r.takeKeyless(known)
	}
	if v, taken, err := r.takeNotification(other); taken || err != nil {
		return v, err
	}
	if r.msg.Mail.Sender != connector.Person {
		return ignored(nil, "it is automatic mail: "+r.msg.Mail.Robot), nil
	}
	if other.g != nil {
		// Most likely a player at another of their addresses. The registered one decides.
		return other.take(false)
	}
	if v, kept := r.t.unlistedAt(mailaddr.Canonical(r.msg.Address)); kept {
		return v, nil
	}
	if v, taken, err := r.takeJoinSlip(); taken || err != nil {
		return v, err
	}
	return ignored(nil, "its sender is in no game"), nil
}

// keyHolders returns the first person who has one of the keys and the message's
// address, and the first who has one of them and another address. There a host
// comes first, since a PM sent on to one may hold its author's key.
func (r router) keyHolders(keys []string) (own, other sender, err error) {
	for _, key := range keys {
		games, err := r.t.openAt(key)
		if err != nil {
			return own, other, err
		}
		for _, g := range games {
			switch p, ok := g.Roster.HolderOf(key, r.msg.Arrived); {
			case ok && p.WritesFrom(r.msg.Address):
				return sender{g, p, r.msg}, other, nil
			case ok && p.Replaced.IsZero() && (other.g == nil || p.IsHost() && !other.who.IsHost()):
				other = sender{g, p, r.msg}
			}
		}
	}
	return own, other, nil
}

// sendersAt returns everyone with the message's address, in the game that its
// subject names if it names one, and otherwise in the games that are not over.
func (r router) sendersAt() ([]sender, error) {
	subject := strings.ToLower(r.msg.Mail.Content.Subject)
	var senders []sender
	for _, id := range preferring(r.t.tx.Routes(mailaddr.Canonical(r.msg.Address)), func(id string) bool { return strings.Contains(subject, "["+id+"]") }) {
		if r.t.Listed(id) == nil {
			continue
		}
		g, err := r.t.open(id)
		if err != nil {
			return nil, err
		}
		for _, people := range [][]roster.Person{g.Roster.Players(), g.Roster.Hosts(), g.Roster.Waiting()} {
			for _, p := range roster.At(people, r.msg.Address) {
				senders = append(senders, sender{g, p, r.msg})
			}
		}
	}
	return preferring(senders, func(s sender) bool { return !s.g.Over() }), nil
}

// preferring returns the items that pass a test, or all if none does.
func preferring[T any](items []T, test func(T) bool) []T {
	if len(items) < 2 || !slices.ContainsFunc(items, test) {
		return items
	}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !test(item) })
}

func (r router) takeKeyless(senders []sender) (verdict, error) {
	senders = preferring(preferring(senders, sender.confirms), sender.understands)
	first := senders[0]
	if len(senders) > 1 && r.msg.Mail.Sender == connector.Person {
		first.ask("You are in more than one game, or have more than one part in this one, and I cannot tell " +
			"which your mail is for, so nothing in it counts. Send it again as a reply to a mail of the right one.")
		return verdict{game: first.g, fate: store.Refused, reason: "it has no key, and could be for several games"}, nil
	}
	signed := r.isSignedFor(r.t.Mail.Address)
	if signed && r.isReplay() {
		return ignored(first.g, "it is a signed mail that was sent again"), nil
	}
	return first.take(signed)
}

// isSignedFor reports whether the sender's provider vouches that the message was
// written to one of the addresses, and was not merely sent on to them.
func (r router) isSignedFor(addresses ...string) bool {
	return r.msg.Proof == connector.Signed && slices.ContainsFunc(r.msg.Mail.SignedFor, func(to string) bool {
		return slices.ContainsFunc(addresses, func(address string) bool { return mailaddr.Same(to, address) })
	})
}

// isReplay reports whether what a signature covers has counted before, in any
// game, and whether by that signature or by a key that has since been retired.
func (r router) isReplay() bool { return r.t.tx.HasJudgedMail(r.msg.Mail.SignedPart) }

func mentionsJoin(mail parser.Mail) bool {
	mentions := func(text string) bool { return strings.Contains(strings.ToLower(text), referee.VerbJoin) }
	return mentions(mail.Subject) || slices.ContainsFunc(mail.Parts, func(part parser.Part) bool { return mentions(part.Plain) || mentions(part.HTML) })
}

// takeJoin takes a request to join a game. own is whose key and address the message has.
func (r router) takeJoin(own sender) (v verdict, taken bool, err error) {
	msg := r.msg
	if msg.Mail.Sender != connector.Person || msg.Address == "" || !mentionsJoin(msg.Mail.Content) {
		return v, false, nil
	}
	reading, _ := parser.ReadMail(msg.Mail.Content, parser.Options{})
	statements, _ := referee.NewGrammar(engine.Language{}, nil).Read(cmp.Or(reading.Text, reading.Subject))
	for _, st := range statements {
		id, _ := splitJoin(st.Order.Name("game"))
		if cfg := r.t.Listed(id); st.Order.Verb != referee.VerbJoin || cfg == nil || cfg.Signup == nil {
			continue
		}
		g, err := r.t.open(id)
		if err != nil || g.Over() {
			return v, false, err
		}
		applicant := sender{g: g, msg: msg}
		if known := roster.At(slices.Concat(g.Roster.Players(), g.Roster.Waiting()), msg.Address); len(known) > 0 {
			applicant.who = known[0]
		} else if newcomer, hasPlace := g.Roster.Apply(msg.Address, g.Now()); hasPlace {
			applicant.who = newcomer
		} else {
			return ignored(g, "too many people are waiting to join"), true, nil
		}
		// Another game's key proves an address, but gives no say over a place in this one.
		proven := own.g == g && own.who.ID == applicant.who.ID || own.g != nil && applicant.who.Name == ""
		v, err = applicant.take(proven && msg.Proof != connector.Forged)
		return v, true, err
	}
	return v, false, nil
}
