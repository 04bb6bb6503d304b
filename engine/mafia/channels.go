package mafia

import (
	"slices"
	"strconv"
	"strings"

	"umpire/engine"
	"umpire/internal/spelling"
)

// The names that a tell can have.
const (
	teamChannel      = "team"
	masonsChannel    = "masons"
	neighborsChannel = "neighbors"
	deadChannel      = "dead"

	neighboursSpelling = "neighbours"
)

// channelNames are the same in all closed games, whatever their roles.
func (s *fixed) channelNames() (names []string) {
	has := func(test func(role) bool) bool { return s.Known == closed || slices.ContainsFunc(s.Setup.Roles, test) }
	if has(func(r role) bool { return r.has(mason) }) {
		names = append(names, masonsChannel)
	}
	if has(func(r role) bool { return r.has(neighbor) || r.does(neighborize) }) {
		names = append(names, neighborsChannel, neighboursSpelling)
	}
	if s.DeadChat {
		names = append(names, deadChannel)
	}
	return names
}

// inCircle reports whether p's role knows the others who have it.
func (g *game) inCircle(p engine.Player) bool { return g.role(p).has(linked) || g.role(p).has(mason) }

// fellows returns the other living members of p's pair or lodge, whatever their side.
func (g *game) fellows(p engine.Player) []engine.Player {
	if !g.inCircle(p) {
		return nil
	}
	return g.living(func(q engine.Player) bool { return q != p && g.Players[q].Role == g.Players[p].Role })
}

// neighborhoodOf returns the living members of a neighborizer's channel, which outlasts its owner.
func (g *game) neighborhoodOf(owner engine.Player) []engine.Player {
	return g.living(func(q engine.Player) bool { return slices.Contains(g.Players[q].Neighborhoods, owner) })
}

// A neighborhood is a channel as one of its members knows it.
type neighborhood struct {
	// address is what they write after tell: "neighbors", or with several "neighbors 2".
	address string
	others  []engine.Player
}

// neighborhoods are in the order in which p joined them, so that their numbers last.
func (g *game) neighborhoods(p engine.Player) (all []neighborhood) {
	if g.role(p).has(neighbor) {
		all = append(all, neighborhood{others: g.living(func(q engine.Player) bool { return q != p && g.role(q).has(neighbor) })})
	}
	for _, owner := range g.Players[p].Neighborhoods {
		all = append(all, neighborhood{others: without(g.neighborhoodOf(owner), p)})
	}
	for i := range all {
		if all[i].address = neighborsChannel; len(all) > 1 {
			all[i].address += " " + strconv.Itoa(i+1)
		}
	}
	return all
}

// Channel implements [engine.ChannelRules]. A recruit's team is the enemy alone, or
// one careless message would give them all away to the recruit's old fellows.
func (g *game) Channel(t *engine.Table, p engine.Player, name string) (engine.Channel, error) {
	name = strings.Replace(name, neighboursSpelling, neighborsChannel, 1)
	switch out := g.Players[p].Out; {
	case name == deadChannel && out:
		return g.deadChannel(p)
	case out && !t.Over && g.settings.DeadChat:
		return engine.Channel{}, engine.Refuse("You are out of the game, so you can tell only the host, or the others who are out with “tell dead: …”.")
	case out && !t.Over:
		return engine.Channel{}, engine.Refuse("You are out of the game, so you can tell only the host.")
	case name == teamChannel && g.isEnemy(p):
		return reaching(teamChannel, g.comrades(p))
	}
	var meant []engine.Channel
	var choices []string
	if g.inCircle(p) && (name == teamChannel || name == masonsChannel && g.role(p).has(mason)) {
		meant, choices = append(meant, engine.Channel{Name: name, Listeners: g.fellows(p)}), append(choices, "“tell "+g.circleAddress(t, p)+":”")
	}
	for _, hood := range g.neighborhoods(p) {
		if name == teamChannel || name == neighborsChannel || name == hood.address {
			meant = append(meant, engine.Channel{Name: neighborsChannel, Listeners: hood.others})
			choices = append(choices, "“tell "+hood.address+":”")
		}
	}
	switch {
	case len(meant) > 1:
		return engine.Channel{}, engine.Refuse("That could mean more than one of your channels, so nothing was passed on. Use %s; “status” shows who is in each.", spelling.List(choices, "or"))
	case len(meant) == 1:
		return reaching(meant[0].Name, meant[0].Listeners)
	case name == teamChannel:
		return engine.Channel{}, noTeam
	}
	return engine.Channel{}, engine.Refuse("You are in no such channel. Send “status” to see whom you can write to.")
}

// circleAddress is how p reaches their fellows when "team" will not do.
func (g *game) circleAddress(t *engine.Table, p engine.Player) string {
	if g.role(p).has(mason) {
		return masonsChannel
	}
	return t.Name(g.landsOn(p))
}

func reaching(name string, listeners []engine.Player) (engine.Channel, error) {
	if len(listeners) == 0 {
		return engine.Channel{}, engine.Refuse("Nobody else is left in that channel.")
	}
	return engine.Channel{Name: name, Listeners: listeners}, nil
}

func (g *game) deadChannel(p engine.Player) (engine.Channel, error) {
	channel := engine.Channel{Name: deadChannel}
	for q := range engine.Player(len(g.Players)) {
		if q != p && g.Players[q].Out {
			channel.Listeners = append(channel.Listeners, q)
		}
	}
	if len(channel.Listeners) == 0 {
		return channel, engine.Refuse("Nobody else is out yet.")
	}
	return channel, nil
}

// Team implements [engine.TalkRules]. It leaves neighbors out: a venue gives a team a
// room only if all its members have the same one, which would tell of their sides.
func (g *game) Team(_ *engine.Table, p engine.Player) ([]engine.Player, error) {
	if g.isEnemy(p) {
		return g.comrades(p), nil
	}
	if !g.inCircle(p) {
		return nil, noTeam
	}
	return g.fellows(p), nil
}

const noTeam = engine.Refusal("Your role has no team channel. You can write to the host with “tell host: …”.")

// MayTell implements [engine.TalkRules]. Fellows can always write to each other
// by name, so that a recruit among them can keep up the conversation.
func (g *game) MayTell(_ *engine.Table, from, to engine.Player) error {
	if g.settings.Whispers || slices.Contains(g.fellows(from), to) {
		return nil
	}
	return engine.Refuse("This game has no whispers between players. Use the thread, “tell host: …”, or if you have a team “tell team: …”.")
}
