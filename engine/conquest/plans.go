package conquest

import (
	"slices"

	"umpire/engine"
)

const plansPerGame = 2

// A plan is what the game remembers of the if lines of one message.
type plan struct {
	Message int `json:"message"`
	// Watches holds the attack that its conditions mean by each territory, or 0
	// for the next one made there.
	Watches map[place]int `json:"watches"`
	// Used is set once any of its lines has been decided.
	Used bool `json:"used,omitempty"`
}

func (p *player) plan(message int) *plan {
	for i := range p.Plans {
		if p.Plans[i].Message == message {
			return &p.Plans[i]
		}
	}
	return nil
}

// watch points the plans that wait for an attack on a territory at a new one.
func (p *player) watch(at place, attack int) {
	for _, plan := range p.Plans {
		if id, watched := plan.Watches[at]; watched && id == 0 {
			plan.Watches[at] = attack
		}
	}
}

// checkDeferred refuses what cannot be a plan's branch or an order ahead.
func (g *game) checkDeferred(t *engine.Table, m engine.Move) error {
	sender := &g.Players[m.By]
	switch {
	case m.Life != engine.AtOnce || m.Verb == verbClaim:
		return engine.Refuse("“%s” cannot wait for a condition or a later day. Send it on a line of its own.", m.Text)
	case m.Planned && m.Post != nil:
		return engine.Refuse("A plan holds your numbers, so send it privately.")
	case m.Planned && sender.PlansLeft == 0 && sender.plan(m.Message) == nil:
		return engine.Refuse("Each player has %d contingency plans in a game, and you have none left. “cancel plans” gives back one that has not begun to run.", plansPerGame)
	case !m.Ahead.IsZero():
		return g.checkAhead(t, m)
	}
	return nil
}

func tests(e engine.Entry) []engine.Test { return slices.Concat(e.Plan.If...) }

// Booked counts a plan, in place of any earlier line with the same condition.
func (g *game) Booked(t *engine.Table, e engine.Entry) {
	if e.Plan == nil {
		return
	}
	sameTest := func(a, b engine.Test) bool { return a.String() == b.String() }
	for _, old := range t.Withdraw(func(old engine.Entry) bool {
		return old.By == e.By && old.Plan != nil && old.Message != e.Message && old.Ahead == e.Ahead && slices.EqualFunc(tests(old), tests(e), sameTest)
	}) {
		g.refundPlan(t, old)
	}
	if owner := &g.Players[e.By]; owner.plan(e.Message) == nil {
		owner.PlansLeft--
		owner.Plans = append(owner.Plans, plan{Message: e.Message, Watches: map[place]int{}})
	}
	if e.Ahead.IsZero() {
		g.bind(e)
		g.proceed(t)
	}
}

// bind settles which attacks a line's conditions mean.
func (g *game) bind(e engine.Entry) {
	watches := g.Players[e.By].plan(e.Message).Watches
	for _, test := range tests(e) {
		if _, bound := watches[target(test.Order)]; !bound {
			watches[target(test.Order)] = g.latestAttack(e.By, target(test.Order))
		}
	}
}

// rebind is for a line sent ahead, which means the attacks of its own day.
func (g *game) rebind(e engine.Entry) {
	for _, test := range tests(e) {
		delete(g.Players[e.By].plan(e.Message).Watches, target(test.Order))
	}
	g.bind(e)
}

// latestAttack returns p's last attack on a territory that is open or from
// today. A number sent ahead since then shows that p means one still to come.
func (g *game) latestAttack(p engine.Player, at place) (id int) {
	for _, r := range g.Past {
		if r.Attacker == p && r.Place == at && r.Day == g.Day {
			id = max(id, r.ID)
		}
	}
	for _, a := range g.Queue {
		if a.Battle != nil && a.By == p && a.aimsAt(at) {
			id = max(id, a.ID)
		}
	}
	if early, sent := g.Players[p].Early[at]; sent && early.Since >= id {
		return 0
	}
	return id
}

// refundPlan gives back a plan that is withdrawn whole before any of it has run.
func (g *game) refundPlan(t *engine.Table, e engine.Entry) {
	owner := &g.Players[e.By]
	rest := slices.ContainsFunc(t.Entries, func(other engine.Entry) bool {
		return other.Plan != nil && other.By == e.By && other.Message == e.Message
	})
	if withdrawn := owner.plan(e.Message); !rest && withdrawn != nil && !withdrawn.Used {
		owner.PlansLeft++
		owner.Plans = slices.DeleteFunc(owner.Plans, func(p plan) bool { return p.Message == e.Message })
	}
}

// watched returns the result that a plan's condition is about, once there is one.
func (g *game) watched(e engine.Entry, condition engine.Order) (result, bool) {
	id := g.Players[e.By].plan(e.Message).Watches[target(condition)]
	for _, r := range slices.Backward(g.Past) {
		if r.ID == id {
			return r, true
		}
	}
	return result{}, false
}

// Holds judges a condition of the plan being played. For one that is being sent,
// it only refuses what reads as a condition on the player's defence.
func (g *game) Holds(_ *engine.Table, p engine.Player, condition engine.Order) (bool, error) {
	if g.proxy != nil {
		r, _ := g.watched(*g.proxy, condition)
		return (r.Winner == p) == (condition.Verb == ifSucceeds), nil
	}
	if at := target(condition); g.Owners[at] == p && g.latestAttack(p, at) == 0 {
		return false, engine.Refuse("%s is your own, and a plan can depend only on an attack of yours. Name a territory that you attack.", g.board.Name(at))
	}
	return false, nil
}

// runPlan decides one line whose battles have settled, and reports whether there was one.
func (g *game) runPlan(t *engine.Table) bool {
	i := slices.IndexFunc(t.Entries, func(e engine.Entry) bool {
		return e.Plan != nil && e.Ahead.IsZero() && !slices.ContainsFunc(tests(e), func(test engine.Test) bool {
			_, settled := g.watched(e, test.Order)
			return !settled
		})
	})
	if i < 0 {
		return false
	}
	e := t.Entries[i]
	t.Entries = slices.Delete(t.Entries, i, i+1)
	g.Players[e.By].plan(e.Message).Used = true
	g.proxy = &e
	if m, ok := t.Choose(g, e); ok {
		g.carryOut(t, m)
	}
	g.proxy = nil
	return true
}
