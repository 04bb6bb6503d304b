package mafia

import (
	"slices"

	"umpire/engine"
)

// comrades returns the other living enemies, if p is one.
func (g *game) comrades(p engine.Player) []engine.Player {
	return g.living(func(q engine.Player) bool { return q != p && g.isEnemy(p) && g.isEnemy(q) })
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

// Team implements [engine.TalkRules]. A recruit's team is the enemy alone, or
// one careless message would give them all away to the recruit's old fellows.
func (g *game) Team(_ *engine.Table, p engine.Player) ([]engine.Player, error) {
	team := g.fellows(p)
	switch {
	case g.isEnemy(p):
		team = g.comrades(p)
	case !g.inCircle(p):
		return nil, engine.Refuse("Your role has no team channel. You can write to the host with “tell host: …”.")
	}
	if len(team) == 0 {
		return nil, engine.Refuse("Nobody else is left in your team's channel.")
	}
	return team, nil
}

// MayTell implements [engine.TalkRules]. Fellows can always write to each other
// by name, so that a recruit among them can keep up the conversation.
func (g *game) MayTell(_ *engine.Table, from, to engine.Player) error {
	if g.settings.Whispers || slices.Contains(g.fellows(from), to) {
		return nil
	}
	return engine.Refuse("This game has no whispers between players. Use the thread, “tell host: …”, or if you have a team “tell team: …”.")
}

// A teamChoice is one enemy's wish for the kill. With no target it is a plan.
type teamChoice struct {
	Name, Target string
	// Planned are those whom a plan could come to name.
	Planned   []string
	Withdrawn bool
}

func (teamChoice) Template() string { return "mafia/choice" }

func choiceOf(t *engine.Table, e engine.Entry) teamChoice {
	choice := teamChoice{Name: t.Name(e.By)}
	if e.Plan == nil {
		choice.Target = t.Name(e.Player("player"))
		return choice
	}
	for _, branch := range e.Branches() {
		if branch.Kind == teamKill.Order {
			choice.Planned = append(choice.Planned, t.Name(branch.Player("player")))
		}
	}
	return choice
}

// shareChoice tells the team of an entry, if it concerns their kill.
func (g *game) shareChoice(t *engine.Table, e engine.Entry, withdrawn bool) {
	if team := g.comrades(e.By); len(team) > 0 && e.Concerns(teamKill.Order) {
		choice := choiceOf(t, e)
		choice.Withdrawn = withdrawn
		t.Notify(engine.Notice{Content: choice, To: team, Pace: engine.Gathered})
	}
}

func (g *game) teamChoices(t *engine.Table, p engine.Player) []teamChoice {
	var choices []teamChoice
	for _, member := range g.living(func(q engine.Player) bool { return g.isEnemy(p) && g.isEnemy(q) }) {
		for _, e := range t.Entries {
			if e.By == member && e.Ahead.IsZero() && e.Concerns(teamKill.Order) {
				choices = append(choices, choiceOf(t, e))
			}
		}
	}
	return choices
}
