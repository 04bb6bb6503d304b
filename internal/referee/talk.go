package referee

import (
	"slices"

	"umpire/engine"
	"umpire/parser/orders"
)

// Chat is a message passed on under its sender's name.
type Chat struct {
	From string
	By   engine.Player
	// Team is set for talk in any channel. Channel is then its name, and Addressed the sender's name for it.
	Team               bool
	Channel, Addressed string
	Text               string
}

// Template implements [engine.Content].
func (Chat) Template() string { return "play/chat" }

const teamChannel = "team"

func (h *Handling) tell(st orders.Statement) (err error) {
	chat := Chat{From: h.m.Table.Name(h.By), By: h.By, Team: st.Order.Has("group"), Addressed: st.Order.Name("group"), Text: st.Body}
	channel := engine.Channel{Listeners: []engine.Player{st.Order.Player("to")}}
	if chat.Team {
		channel, err = h.m.channel(h.By, chat.Addressed)
	} else {
		err = h.mayTell(st.Order.Player("to"))
	}
	if err != nil {
		return err
	}
	chat.Channel = channel.Name
	notice := engine.Notice{Content: chat, To: channel.Listeners, Pace: engine.Gathered}
	if h.By == engine.Host {
		notice.Pace = engine.Prompt
	}
	h.m.Table.Notify(notice)
	return nil
}

const outCannotTell = engine.Refusal("You are out of the game, so you can tell only the host.")

func (m *Match) channel(from engine.Player, name string) (engine.Channel, error) {
	if from == engine.Host {
		return engine.Channel{}, engine.Refuse("A host has no team. Name a player, or use “announce: …”.")
	}
	if rules, ok := m.Game.(engine.ChannelRules); ok {
		return rules.Channel(m.Table, from, name)
	}
	rules, limited := m.Game.(engine.TalkRules)
	switch {
	case m.Table.Seats[from].Out && !m.Table.Over:
		return engine.Channel{}, outCannotTell
	case !limited:
		return engine.Channel{}, engine.Refuse("This game has no team channel. Name a player.")
	}
	team, err := rules.Team(m.Table, from)
	return engine.Channel{Name: teamChannel, Listeners: team}, err
}

func (h *Handling) mayTell(to engine.Player) error {
	t := h.m.Table
	rules, limited := h.m.Game.(engine.TalkRules)
	switch {
	case h.By == engine.Host:
	case t.Seats[h.By].Out && !t.Over:
		return outCannotTell
	case to == h.By:
		return engine.Refuse("That is you. Name another player.")
	case t.Over:
	case t.Seats[to].Out:
		return engine.Refuse("%s is out of the game.", t.Name(to))
	case limited:
		return rules.MayTell(t, h.By, to)
	}
	return nil
}

// WouldHear reports whether to would hear what from says in a channel. With no name, it asks about their team alone.
func (m *Match) WouldHear(from engine.Player, name string, to engine.Player) bool {
	var listeners []engine.Player
	if rules, limited := m.Game.(engine.TalkRules); limited && (name == "" || name == teamChannel) {
		listeners, _ = rules.Team(m.Table, from)
	}
	if name != "" && listeners == nil {
		channel, _ := m.channel(from, name)
		listeners = channel.Listeners
	}
	return slices.Contains(listeners, to)
}
