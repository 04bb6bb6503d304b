// Package conquest is the real-time map game that the Gamingforce forum called
// GFF Risk. docs/games/conquest.md has its rules, and each of their headings
// has a file here.
//
// Whatever takes territory is an action, and joins one queue. After each order
// and timer, the game settles every action that is ready and that no earlier
// one holds up (see order.go).
package conquest

import (
	"encoding/json"
	"slices"
	"strings"

	"umpire/engine"
	"umpire/engine/conquest/internal/atlas"
)

// Rules returns the rules of Conquest.
func Rules() engine.Rules {
	return engine.Rules{
		Name:      "conquest",
		Title:     "Conquest",
		RealTime:  true,
		Sample:    engine.Sample{Players: 12, Options: "{map: europe, days: 4, gil: 40}"},
		Options:   optionTable,
		Configure: configure,
		Load: func(settings engine.Settings) (engine.Game, error) {
			g := &game{}
			err := json.Unmarshal(settings.Data, &g.options)
			g.board = g.options.Board
			return g, err
		},
		NewBot: newBot,
	}
}

// The phases.
const (
	claiming = "claiming"
	daytime  = "day"
)

type place = atlas.Place

type game struct {
	options options
	board   *atlas.Map
	// proxy is the plan or order ahead that the game is playing for its owner.
	proxy *engine.Entry

	Day         int             `json:"day"`
	TurnsPerDay int             `json:"turns_per_day"`
	Owners      []engine.Player `json:"owners"`
	Players     []player        `json:"players"`
	// Closing is set once the last day has ended and battles are still open.
	Closing bool `json:"closing,omitempty"`
	// Mover is whose go it is, in turn-based mode. Followers were still to go when it began.
	Mover     engine.Player `json:"mover"`
	Followers int           `json:"followers,omitempty"`

	// Queue holds the open actions in order of arrival.
	Queue   []*action `json:"queue,omitempty"`
	Actions int       `json:"actions"`
	// Past holds the attacks that have settled and are not archived, in the order in which they did.
	Past []result `json:"past,omitempty"`
}

// A player is all that belongs to one seat.
type player struct {
	Gil     int       `json:"gil"`
	Turns   int       `json:"turns"`
	Items   []holding `json:"items,omitempty"`
	Annexed int       `json:"annexed,omitempty"`
	// Conqueror took this player's last territory.
	Conqueror engine.Player `json:"conqueror"`

	// Early holds the numbers sent ahead of their battles.
	Early        map[place]pick `json:"early,omitempty"`
	AttackIndex  int            `json:"attack_index,omitempty"`
	DefenceIndex int            `json:"defence_index,omitempty"`

	// Pooling holds the message in which each standing pledge was first made.
	Pooling map[item]int `json:"pooling,omitempty"`

	PlansLeft int    `json:"plans_left"`
	Plans     []plan `json:"plans,omitempty"`

	// These are the last days on which each thing was in effect.
	ShieldDay int `json:"shield_day,omitempty"`
	SpyDay    int `json:"spy_day,omitempty"`
	NinjaDay  int `json:"ninja_day,omitempty"`
	WatersDay int `json:"waters_day,omitempty"`

	NinjaUses int `json:"ninja_uses,omitempty"`
	Bombs     int `json:"bombs,omitempty"`
}

// A rule is how one verb is checked and carried out. Either part may be nil.
type rule struct {
	check func(*engine.Table, engine.Move) error
	apply func(*engine.Table, engine.Move)
}

func (g *game) rule(verb string) rule {
	switch verb {
	case verbClaim:
		return rule{g.checkClaim, g.claim}
	case verbAnnex:
		return rule{g.checkAnnex, g.annex}
	case verbAttack:
		return rule{g.checkAttack, g.attack}
	case verbNumber:
		return rule{g.checkNumber, g.number}
	case verbStandingAttack, verbStandingDefence:
		return rule{g.checkStanding, g.restartRotation}
	case verbBuy:
		return rule{g.checkBuy, g.buy}
	case verbPool:
		return rule{g.checkPool, g.pool}
	case verbUse, verbUseAgainst:
		return rule{g.checkUse, g.use}
	case verbGive:
		return rule{g.checkGive, g.give}
	case verbOffer:
		return rule{g.checkOffer, g.offer}
	case verbAccept:
		return rule{g.checkAccept, g.accept}
	case verbDecline:
		return rule{checkDecline, decline}
	case verbAlly:
		return rule{checkOthers, ally}
	case verbLeave:
		return rule{nil, leaveAlliance}
	case verbDemand:
		return rule{checkOthers, nil}
	case verbEndTurn:
		return rule{g.checkEndTurn, g.endTurn}
	case verbPresent:
		return rule{nil, g.markPresent}
	case verbAdjust:
		return rule{g.checkAdjust, g.adjust}
	case verbTurnsPerDay:
		return rule{g.checkTurnsPerDay, g.setTurnsPerDay}
	}
	return rule{}
}

func (g *game) Check(t *engine.Table, m engine.Move) error {
	if t.Over {
		return engine.Refuse("The game is over. To change the result, undo it first.")
	}
	if g.Closing && slices.Contains([]string{verbBuy, verbPool, verbGive, verbOffer}, m.Verb) {
		return lastDayOver
	}
	if !m.Certain() {
		if err := g.checkDeferred(t, m); err != nil {
			return err
		}
	}
	if check := g.rule(m.Verb).check; check != nil {
		return check(t, m)
	}
	return nil
}

func (g *game) Apply(t *engine.Table, m engine.Move) {
	g.carryOut(t, m)
	g.proceed(t)
}

func (g *game) carryOut(t *engine.Table, m engine.Move) {
	if apply := g.rule(m.Verb).apply; apply != nil {
		apply(t, m)
	}
}

func (g *game) Wake(t *engine.Table, timer string) {
	switch {
	case t.Phase.Name == claiming:
		g.endSetUp(t)
	case timer == engine.Deadline:
		g.endDay(t)
	case timer == absenteeTimer:
		g.playAhead(t, func(engine.Entry) bool { return true })
	case timer == goTimer:
		g.timeOutGo(t)
	case strings.HasPrefix(timer, battleTimer):
		g.expire(t, timer)
	}
	g.proceed(t)
}

// Cancelled implements [engine.Watcher].
func (g *game) Cancelled(t *engine.Table, e engine.Entry) {
	switch {
	case e.Plan != nil:
		g.refundPlan(t, e)
	case e.Verb == verbPool:
		delete(g.Players[e.By].Pooling, item(e.Per))
	}
}

// proceed does all that has become possible since the last order or timer.
func (g *game) proceed(t *engine.Table) {
	if t.Phase.Name == claiming {
		g.completePools(t)
		g.awaitClaims(t)
	}
	if t.Over || t.Phase.Name == claiming {
		return
	}
	g.settleAll(t)
	g.completePools(t)
	g.callBattles(t)
	if !g.declareWinner(t) && g.options.turnBased() && g.passGo(t) {
		g.proceed(t)
	}
}

func (g *game) settleAll(t *engine.Table) {
	for more := true; more; more = g.runPlan(t) || g.settleNext(t) {
		g.endGrace(t)
		g.rewardWaters(t)
		g.prepareBattles(t)
	}
}

// land returns the territories of a player, or with Nobody the free ones.
func (g *game) land(p engine.Player) []place {
	return g.board.Where(func(at place) bool { return g.Owners[at] == p })
}

// report adds to the gathered post, and to the next digest of those concerned.
// What follows from a published notice joins that notice's post instead, since
// the gathered one would come out before it.
func report(t *engine.Table, c engine.Content, concerned ...engine.Player) {
	pace := engine.Gathered
	if slices.ContainsFunc(t.Notices, func(n engine.Notice) bool { return n.Public && n.Pace == engine.Prompt }) {
		pace = engine.Quiet
	}
	t.Notify(engine.Notice{Content: c, Public: true, Pace: pace})
	if len(concerned) > 0 {
		whisper(t, c, concerned...)
	}
}

// whisper sends private news that needs no answer in time.
func whisper(t *engine.Table, c engine.Content, to ...engine.Player) {
	t.Notify(engine.Notice{Content: c, To: to, Pace: engine.Gathered})
}
