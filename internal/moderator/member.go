package moderator

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"umpire/engine"
	"umpire/internal/connector"
	"umpire/internal/connector/paste"
	"umpire/internal/delivery"
	"umpire/internal/gamestate"
	"umpire/internal/referee"
	"umpire/internal/roster"
	"umpire/internal/spelling"
	"umpire/internal/store"
	"umpire/parser"
	"umpire/parser/orders"
)

// This file takes the private messages that come to umpire's account at a venue.
// The site vouches for each author's id, so none needs a key.

// A member is someone in a game whose account a message is from.
type member struct {
	g   *game
	who roster.Person
	msg *connector.Message
}

// gamesAt opens the games at the message's venue that a route leads to.
func (r router) gamesAt(route string) (games []*game, err error) {
	for _, id := range r.t.tx.Routes(route) {
		if cfg := r.t.Listed(id); cfg == nil || cfg.Place == nil || cfg.Place.Venue.ID != r.msg.Venue {
			continue
		}
		g, err := r.t.open(id)
		if err != nil {
			return nil, err
		}
		games = append(games, g)
	}
	return games, nil
}

func (r router) takeFromAccount() (verdict, error) {
	if r.msg.Public() {
		games, err := r.gamesAt(gamestate.ThreadRoute(r.msg.Venue, r.msg.Thread))
		for _, g := range games {
			livePost{g, r.msg}.take()
			g.dirty = true
			g.deliver()
			g.SaveRoutes(g.tx)
			err = cmp.Or(err, g.failure())
		}
		return verdict{}, err
	}
	if v, taken, err := r.takeMemberJoin(); taken || err != nil {
		return v, err
	}
	members, err := r.members()
	switch {
	case err != nil:
		return verdict{}, err
	case len(members) == 0:
		return ignored(nil, "its sender is in no game"), nil
	case r.msg.Edited || r.msg.Deleted:
		return members[0].noteChange(), nil
	case len(members) > 1:
		first := members[0]
		first.g.out.Ask(first.who, "", delivery.Remark{Text: "You are in more than one game, and I cannot tell which your message is for, so nothing in it counts. " +
			"Send it again with the game's tag at its start: " + spelling.List(tagsOf(members), "or") + "."})
		return verdict{game: first.g, fate: store.Refused, reason: "it could be for several games"}, nil
	}
	return members[0].take()
}

func tagOf(g *game) string { return strings.TrimSpace(delivery.SubjectTag(g.Key)) }

func tagsOf(members []member) (tags []string) {
	for _, m := range members {
		tags = append(tags, tagOf(m.g))
	}
	return tags
}

// members returns whom a private message may be from, one in each game that it may be for.
func (r router) members() (members []member, err error) {
	games, err := r.gamesAt(gamestate.AccountRoute(r.msg.Account))
	for _, g := range games {
		for _, p := range g.Roster.Accounts().AuthorsAt(r.msg.Account, r.msg.Time) {
			members = append(members, member{g, p, r.msg})
		}
	}
	members = preferring(members, func(m member) bool { return m.text() != m.msg.Text })
	members = preferring(members, func(m member) bool { return strings.Contains(strings.ToLower(m.msg.Subject), tagOf(m.g)) })
	members = preferring(preferring(members, func(m member) bool { return !m.g.Over() }), member.understands)
	// A host who also plays means their seat, unless they give a command.
	return slices.CompactFunc(members, func(a, b member) bool { return a.g == b.g }), err
}

// text returns the message's words without the game's tag.
func (m member) text() string {
	if text, tag := m.msg.Text, tagOf(m.g); len(text) >= len(tag) && strings.EqualFold(text[:len(tag)], tag) {
		return strings.TrimSpace(text[len(tag):])
	}
	return m.msg.Text
}

func (m member) read() (parser.Reading, error) {
	if m.who.IsHost() {
		return parser.ReadPaste(m.text(), m.g.ReadingOptions())
	}
	return parser.Reading{Text: m.text()}, paste.CheckSize(m.msg.Text)
}

func (m member) understands() bool {
	reading, _ := m.read()
	return m.g.understands(m.who, reading, m.msg.Time)
}

func (m member) take() (verdict, error) {
	g := m.g
	reading, err := m.read()
	if err != nil {
		g.out.Ask(m.who, "", delivery.Remark{Text: "Your message could not be read, so nothing in it counts. " + spelling.Sentence(err)})
		return verdict{game: g, fate: store.Refused, reason: "it is too large"}, nil
	}
	msg := message{from: m.who, via: "PM", source: m.msg, written: g.Clock().WrittenAt(m.msg.Time, g.Now())}
	if m.who.IsSeated() {
		msg.from = g.Roster.Player(m.who.Seat) // it may have come while the seat was still another's
	}
	msg.unaware = g.cannotKnowPhase(msg.from, msg.written)
	h := g.handleReading(msg, reading)
	h.answerUnlessLooping()
	return h.verdict(), nil
}

func (m member) noteChange() verdict {
	m.g.out.Ask(m.who, "", delivery.Remark{Text: "You edited or deleted a message that I had read, and that changes nothing. To change an order, send a new message."})
	if m.who.IsSeated() && !m.g.sight.Blind() {
		m.g.alerts.mention(m.who.Name + " has edited or deleted a private message. What it first said stands.")
	}
	return ignored(m.g, "it is a change to a message that was read")
}

// takeMemberJoin takes a request to join a game of the venue.
func (r router) takeMemberJoin() (v verdict, taken bool, err error) {
	statements, _ := referee.NewGrammar(engine.Language{}, nil).Read(r.msg.Text)
	for _, st := range statements {
		id, _ := splitJoin(st.Order.Name("game"))
		cfg := r.t.Listed(id)
		if st.Order.Verb != referee.VerbJoin || r.msg.Edited || cfg == nil || cfg.Signup == nil || cfg.Place == nil || cfg.Place.Venue.ID != r.msg.Venue {
			continue
		}
		g, err := r.t.open(id)
		if err != nil || g.Over() {
			return v, false, err
		}
		return lobby{g}.joinFromAccount(r.msg, st), true, nil
	}
	return v, false, nil
}

func (l lobby) joinFromAccount(msg *connector.Message, st orders.Statement) verdict {
	g := l.g
	known := roster.WithAccount(slices.Concat(g.Roster.Players(), g.Roster.Waiting()), msg.Account)
	if len(known) == 0 {
		p, hasPlace := g.Roster.Apply("", g.Now())
		if !hasPlace {
			return ignored(g, "too many people are waiting to join")
		}
		g.Roster.SetForumName(p.ID, msg.Name)
		g.fail(g.Roster.Accounts().Bind(p.ID, msg.Account))
		known = append(known, g.Roster.Get(p.ID))
	}
	h := g.handle(message{from: known[0], text: st.Line, via: "PM", source: msg, written: g.Now(), plain: true})
	h.answerUnlessLooping()
	return h.verdict()
}

// skipFromAccount is the last way to take a message at which the code fails.
func (r router) skipFromAccount() (verdict, error) {
	r.t.tx.AddAlert(store.Alert{Created: r.t.now, Text: fmt.Sprintf("A post or message of %s at %s could not be taken, for a fault of umpire's own. "+
		"If it holds orders, enter them under “as NAME at TIME:”.", r.msg.Time.UTC().Format("2 Jan, 15:04 MST"), r.msg.Venue)})
	return verdict{fate: store.Held, reason: "set aside"}, nil
}
