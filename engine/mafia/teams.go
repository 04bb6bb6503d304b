package mafia

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"umpire/engine"
)

// A team is one group of enemies. Where a set-up names none, all are of the team "".
type team string

func (g *game) onOneTeam(p, q engine.Player) bool {
	return g.isEnemy(p) && g.isEnemy(q) && g.Players[p].Team == g.Players[q].Team
}

// comrades returns the other living members of p's team, if p is an enemy.
func (g *game) comrades(p engine.Player) []engine.Player {
	if !g.isEnemy(p) {
		return nil
	}
	return g.living(func(q engine.Player) bool { return q != p && g.onOneTeam(p, q) })
}

// teamName returns "Town", "Mafia" or "Fire Mafia", and nothing for a neutral.
func (g *game) teamName(s side, name team) string {
	if s != enemy || name == "" {
		return g.sideName(s)
	}
	_, first := utf8.DecodeRuneInString(string(name))
	return strings.ToUpper(string(name[:first])) + string(name[first:]) + " " + g.sideName(enemy)
}

func teamsAmong(roles []role) (teams []team) {
	for _, r := range roles {
		if r.Side == enemy && !slices.Contains(teams, r.Team) {
			teams = append(teams, r.Team)
		}
	}
	return teams
}

// teamFor returns the team of someone who becomes an enemy with no recruiter: the
// one that they were last on, or else that of the first enemy still in.
func (g *game) teamFor(p engine.Player) team {
	enemies := g.living(g.isEnemy)
	if g.isEnemy(p) || g.role(p).Side == enemy || len(enemies) == 0 {
		return g.Players[p].Team
	}
	return g.Players[enemies[0]].Team
}

func isTeamKill(a *action) bool { return a.ability.Team }

// teamsOf returns the teams whose kills are among some actions.
func teamsOf(some actions) (teams []team) {
	for _, a := range some.where(isTeamKill) {
		teams = append(teams, a.team)
	}
	return slices.Compact(slices.Sorted(slices.Values(teams)))
}

// carrierOf returns who is to make a kill: the sender, unless it names another.
func carrierOf(o engine.Order, by engine.Player) engine.Player {
	if o.Has(slotCarrier) {
		return o.Player(slotCarrier)
	}
	return by
}

// mostWanted returns the player whom most of a team's choices name. The dice break a tie.
func (n *resolution) mostWanted(choices actions, what string, named func(*action) engine.Player) engine.Player {
	counts := make([]int, len(n.Players))
	for _, a := range choices {
		counts[named(a)]++
	}
	top, _ := mostNamed(counts)
	taken := engine.Pick(&n.t.Dice, strings.TrimSpace(fmt.Sprintf("night %d %s %s", n.Day, what, choices[0].team)), top)
	if len(top) > 1 {
		n.explainFate(taken, "is picked by the dice for the %s, out of %s", what, top)
	}
	return taken
}

// chooseVictim returns the choices that name a team's most-named target, and outvotes the rest.
func (n *resolution) chooseVictim(name team) actions {
	choices := n.all.live(kill).where(func(a *action) bool { return isTeamKill(a) && a.team == name })
	taken := n.mostWanted(choices, "kill", func(a *action) engine.Player { return a.Target })
	for _, a := range choices {
		if a.Target != taken {
			a.Outcome = outvoted
			n.explain(a, "is outvoted: the team goes for %s", taken)
		}
	}
	return choices.live()
}

// settleTeamChoices counts the choices that were not blocked, as they have been moved.
func (n *resolution) settleTeamChoices() {
	for _, name := range teamsOf(n.all.live()) {
		n.chooseVictim(name)
	}
}

// chooseCarriers turns each team's choices into one action, before anything can block it.
func (n *resolution) chooseCarriers() {
	for _, name := range teamsOf(n.all) {
		agreed := n.chooseVictim(name)
		made := agreed[0]
		made.By = n.mostWanted(agreed, "carrier", func(a *action) engine.Player { return a.carrier })
		n.all = n.all.where(func(a *action) bool { return !slices.Contains(agreed[1:], a) })
		n.explainFate(made.By, "is the team's carrier")
	}
}

// A teamChoice is one enemy's wish for the kill. With no target it is a plan.
type teamChoice struct {
	Name, Target string
	// Carrier is set if the choice names one.
	Carrier string
	// Planned are those whom a plan could come to name.
	Planned   []string
	Withdrawn bool
}

func (teamChoice) Template() string { return "mafia/choice" }

func choiceOf(t *engine.Table, e engine.Entry) teamChoice {
	choice := teamChoice{Name: t.Name(e.By)}
	if e.Plan == nil {
		choice.Target, choice.Carrier = t.Name(e.Player("player")), e.Name(slotCarrier)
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
	for _, member := range g.living(func(q engine.Player) bool { return g.onOneTeam(p, q) }) {
		for _, e := range t.Entries {
			if e.By == member && e.Ahead.IsZero() && e.Concerns(teamKill.Order) {
				choices = append(choices, choiceOf(t, e))
			}
		}
	}
	return choices
}
