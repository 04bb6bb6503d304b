package mafia

import (
	"time"

	"umpire/engine"
)

// beginNight expects everyone and needs nothing, so that reminders and the
// night's length treat those who have orders to give like those who have none.
func (g *game) beginNight(t *engine.Table) {
	phase := engine.Phase{When: engine.When{Name: night}, Secret: true, Confirm: g.settings.dawnWaits()}
	g.begin(t, phase, "Night", t.EndAfter(time.Duration(g.settings.NightTime)), t.Playing())
	t.Publish(nightOpens{g.voice(), g.Day})
}

// A resolution is one phase's actions being worked out.
type resolution struct {
	*game
	t   *engine.Table
	all actions

	falls    []fall
	toll     toll
	recruits int
	account  account
}

// A stepName is a step's heading in the host's account.
type stepName string

const (
	planning    stepName = "Who acts"
	leaving     stepName = "Commuting"
	blocking    stepName = "Blocks, jails and rolestops"
	moving      stepName = "Redirects and swaps"
	choosing    stepName = "The team's choice"
	arriving    stepName = "Actions that cannot reach their target"
	covering    stepName = "Hiding, protecting and disguising"
	inquiring   stepName = "Inquiries"
	delivering  stepName = "Results and messages"
	linking     stepName = "Links"
	killing     stepName = "Kills"
	eliminating stepName = "Deaths"
	recruiting  stepName = "Recruiting"
)

// A step first does what concerns its actions together, and then has each of them act.
type step struct {
	name  stepName
	first func(*resolution)
}

// nightSteps is the order of resolution. Each effect names its step, and each
// step runs once, so no night can loop.
var nightSteps = []step{
	{planning, (*resolution).settleWhoActs},
	{leaving, nil},
	{blocking, (*resolution).settleBlocks},
	{moving, (*resolution).settleMoves},
	{choosing, (*resolution).settleTeamChoices},
	{arriving, (*resolution).turnAwayAll},
	{covering, nil},
	{inquiring, nil},
	{delivering, (*resolution).tellFindings},
	{linking, (*resolution).followLinks},
	{killing, (*resolution).settleKills},
	{eliminating, (*resolution).settleDeaths},
	{recruiting, (*resolution).settleRecruiting},
}

// daySteps are for the shots that are ordered by day. Whom they hit falls with the vote.
var daySteps = []step{
	{planning, (*resolution).spendUses},
	{linking, (*resolution).followLinks},
	{killing, (*resolution).settleKills},
}

func (g *game) resolve(t *engine.Table, steps []step) *resolution {
	n := &resolution{game: g, t: t, all: g.gatherActions(t), account: account{Night: g.Day}}
	for _, s := range steps {
		n.account.step = s.name
		if s.first != nil {
			s.first(n)
		}
		for _, a := range n.all.in(s.name) {
			if a.settled = true; a.rule.act != nil {
				a.rule.act(n, a)
			}
		}
	}
	g.remember(n.all)
	return n
}

func (g *game) resolveNight(t *engine.Table) *resolution {
	t.DecidePlans(g, everyPlan)
	return g.resolve(t, nightSteps)
}

func (g *game) endNight(t *engine.Table) {
	n := g.resolveNight(t)
	news := nightEnds{voice: g.voice(), Night: g.Day, Toll: n.toll, Enemies: g.settings.Setup.Sides.Enemy.Name}
	if g.settings.Known != closed {
		news.Recruits = n.recruits
	}
	t.Publish(news)
	g.narrate(t, n.toll)
	if g.settings.NightAccount {
		t.Notify(engine.Notice{Content: n.account, To: []engine.Player{engine.Host}, Apart: true})
	}
	if !g.finishIfOver(t) {
		g.beginDay(t)
	}
}

// settleWhoActs picks the carriers of the teams' kills, and holds everyone to the night's limit.
func (n *resolution) settleWhoActs() {
	if n.settings.KillCarrier {
		n.chooseCarriers()
	}
	if limit := n.settings.ActionsPerNight; limit > 0 {
		n.dropExcess(limit)
	}
	n.spendUses()
}

// dropExcess lets a team's kill go before its carrier's own abilities, which are then not used up.
func (n *resolution) dropExcess(limit int) {
	taken := make([]int, len(n.Players))
	for _, a := range n.all.live(kill).where(isTeamKill) {
		taken[a.By]++
	}
	n.all = n.all.where(func(a *action) bool {
		if isTeamKill(a) {
			return true
		}
		if taken[a.By]++; taken[a.By] <= limit {
			return true
		}
		n.explain(a, "is dropped, as its sender has no action left tonight")
		n.t.Tell(lapsed{n.describe(a), "You had no action left for it that night, so it was not used."}, a.By)
		return false
	})
}

// spendUses counts each try, but for recruiting, which is counted only when it works.
func (n *resolution) spendUses() {
	for _, a := range n.all {
		if a.Does != recruit {
			n.spend(a)
		}
	}
}
