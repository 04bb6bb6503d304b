package mafia

import (
	"cmp"
	"slices"

	"umpire/engine"
)

func conditions(example code) []engine.Verb {
	return []engine.Verb{
		{Name: "alive", Example: "Bob is alive", Help: "That player is still in.", Forms: []string{"{player} is [still] (alive|in)"}},
		{Name: "dead", Example: "Bob is dead", Help: "That player is out.", Forms: []string{"{player} is (dead|out|eliminated)"}},
		{
			Name: "revealed", Example: "Bob was revealed as " + string(example),
			Help:  "That role was published when the player was eliminated.",
			Forms: []string{"{player} (was|is) revealed as [a|an|the] {role}"},
		},
		{
			Name: "votes", Example: "Bob has 3 votes",
			Help:  "That player has at least so many votes today, not counting plans. You can also write “exactly 3” or “fewer than 3”.",
			Forms: []string{"{player} has [{compare}] {number} (votes|vote)"},
		},
		{
			Name: "side", Example: "Bob is enemy", Help: "Your own latest investigation of that player said so.",
			Forms: []string{"{player} is [a|an] {side}"},
		},
	}
}

func (g *game) Holds(_ *engine.Table, p engine.Player, c engine.Order) (bool, error) {
	subject := c.Player("player")
	switch c.Verb {
	case "alive":
		return !g.Players[subject].Out, nil
	case "dead":
		return g.Players[subject].Out, nil
	case "revealed":
		exit := g.Players[subject].Exit
		return exit != nil && exit.ShownAs == code(c.Name("role")), nil
	case "votes":
		return g.hasVotes(subject, c)
	}
	for _, a := range slices.Backward(g.History) {
		if a.By == p && a.Does == investigate && a.Target == subject && !a.cancelled() {
			return string(a.Outcome) == c.Name("side"), nil
		}
	}
	return false, nil
}

func (g *game) hasVotes(subject engine.Player, c engine.Order) (bool, error) {
	if g.settings.Ballots == secretBallots {
		return false, engine.Refuse("Ballots are secret in this game, so a plan cannot test how many votes someone has.")
	}
	votes, asked := g.votesFor(subject, g.tally().ballots), c.Number("number")
	switch {
	case c.Has("compare"):
		return c.Compare("compare", int64(votes), int64(asked)), nil
	case asked == 0:
		return votes == 0, nil
	}
	return votes >= asked, nil
}

func everyPlan(engine.Entry) bool { return true }

// Advise implements [engine.Adviser]. It warns of plans that will not do what they seem to.
func (g *game) Advise(t *engine.Table, p engine.Player) []string {
	var countsAtNight, mayAbstain bool
	for _, e := range t.Entries {
		if e.By != p || e.Plan == nil {
			continue
		}
		if cmp.Or(e.Ahead, t.Phase.When).Name == night {
			countsAtNight = countsAtNight || slices.ContainsFunc(slices.Concat(e.Plan.If...), func(test engine.Test) bool { return test.Verb == "votes" })
		}
		mayAbstain = mayAbstain || slices.ContainsFunc(e.Branches(), func(o engine.Order) bool { return o.Verb == verbAbstain })
	}
	var advice []string
	if countsAtNight {
		advice = append(advice, "A plan for the night is judged when the day's ballots are gone, so in it everyone has 0 votes.")
	}
	if when := g.settings.AbstainCloses; mayAbstain && (when == closesAtBallot || when == closesDaily) {
		advice = append(advice, "A plan can abstain only if abstaining is still open at the deadline, and any vote for a person closes it.")
	}
	return advice
}
