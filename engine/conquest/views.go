package conquest

import (
	"cmp"
	"slices"
	"time"

	"umpire/engine"
	"umpire/engine/conquest/internal/atlas"
)

type summary struct {
	Territories, Homes, Annexes, Turns, Days, Gil int
	DayStarts                                     string
	DefenceTime                                   time.Duration
	TurnBased, ThreadOnly, Waters                 bool
	Example                                       string
	Prices                                        []price
}

type price struct {
	Item item
	Gil  int
}

func (g *game) Summary(*engine.Table) engine.Content { return g.summary() }

func (g *game) summary() summary {
	o := &g.options
	s := summary{
		Territories: len(g.board.Territories), Homes: o.Homes, Annexes: o.Annexes, Turns: cmp.Or(g.TurnsPerDay, o.TurnsPerDay), Days: o.Days, Gil: o.Gil,
		DayStarts: o.DayStarts.String(), DefenceTime: time.Duration(o.DefenceTime), TurnBased: o.turnBased(), ThreadOnly: o.threadOnly(),
		Waters: len(g.board.Where(g.board.IsWater)) >= watersNeeded, Example: g.board.Name(0),
	}
	for _, w := range catalogue {
		s.Prices = append(s.Prices, price{w.item, o.Prices[w.item]})
	}
	return s
}

type standing struct {
	Day, Days int
	Empires   []empire
	Out, Free []string
	Open      []openBattle
}

type empire struct {
	Player      string
	Territories []string
	Warlord     bool
}

type openBattle struct {
	Attacker    string
	Territories []string
	Item        item
	// Due is zero while it waits its place in the order.
	Due time.Time
}

func (g *game) Standing(t *engine.Table) engine.Content { return g.standing(t) }

func (g *game) standing(t *engine.Table) standing {
	s := standing{Day: g.Day, Days: g.options.Days, Free: g.board.Names(g.land(engine.Nobody)), Open: g.openBattles(t)}
	for _, p := range g.ranking() {
		if t.Seats[p].Out {
			s.Out = append(s.Out, t.Name(p))
		} else {
			s.Empires = append(s.Empires, empire{t.Name(p), g.board.Names(g.land(p)), g.realm(p) != nil})
		}
	}
	return s
}

// ranking lists all the players, those with the most territories first.
func (g *game) ranking() []engine.Player {
	players, held := make([]engine.Player, len(g.Players)), make([]int, len(g.Players))
	for p := range players {
		players[p], held[p] = engine.Player(p), len(g.land(engine.Player(p)))
	}
	slices.SortStableFunc(players, func(p, q engine.Player) int { return cmp.Compare(held[q], held[p]) })
	return players
}

func (g *game) openBattles(t *engine.Table) []openBattle {
	var open []openBattle
	for _, a := range g.Queue {
		row := openBattle{Attacker: t.Name(a.By), Territories: g.board.Names(a.Targets), Due: due(t, a.timer())}
		if a.Strike != nil {
			row.Item = a.Strike.Item
		}
		open = append(open, row)
	}
	return open
}

func due(t *engine.Table, timer string) time.Time {
	if running := t.Timer(timer); running != nil {
		return running.At
	}
	return time.Time{}
}

// A front is an open battle as one of its sides sees it.
type front struct {
	Territory, Rival string
	Attacking        bool
	Numbers          []int
	Due              time.Time
}

func (g *game) front(t *engine.Table, a *action, p engine.Player) front {
	f := front{
		Territory: g.board.Name(a.Targets[0]), Rival: t.Name(a.By), Attacking: a.By == p,
		Numbers: slices.Clone(a.side(p).Numbers), Due: due(t, a.timer()),
	}
	if f.Attacking {
		f.Rival = nameOf(t, g.Owners[a.Targets[0]])
	}
	return f
}

type brief struct {
	Day                   int
	Territories           []string
	Gil, Turns, PlansLeft int
	Homes, Annexes        int
	Items, InEffect       []item
	Fronts                []front
	Offers                []trade
	Pledges               []pledge
	// MayAct is set when the reader can attack and use items now.
	MayAct, Warlord, Demands      bool
	TurnBased, ThreadOnly, Closed bool
	Mover                         string
	GoEnds                        time.Time
	// Target is a territory to show in examples.
	Target string

	// The rest is public, and is what a bot sees in place of the picture.
	board     *atlas.Map
	owners    []engine.Player
	contested []place
	names     []string
	prices    []price
	lastDay   bool
}

func (g *game) Brief(t *engine.Table, p engine.Player) engine.Content {
	own := &g.Players[p]
	b := brief{
		Day: g.Day, Territories: g.board.Names(g.land(p)), Gil: own.Gil, Turns: own.Turns, PlansLeft: own.PlansLeft,
		Annexes: g.annexesLeft(p), Items: own.itemNames(), InEffect: g.secretsInEffect(p),
		MayAct: g.Day > 0 && g.checkMayAct(t, p) == nil, Warlord: g.realm(p) != nil,
		TurnBased: g.options.turnBased(), ThreadOnly: g.options.threadOnly(), Closed: g.Closing, Target: g.exampleTarget(p),
		board: g.board, owners: slices.Clone(g.Owners), contested: g.board.Where(g.contested), prices: g.summary().Prices, lastDay: g.isLastDay(),
	}
	if !slices.Contains(g.Owners, engine.Nobody) {
		b.Annexes = 0
	}
	_, b.Demands = t.Order(p, verbDemand)
	for _, seat := range t.Seats {
		b.names = append(b.names, seat.Name)
	}
	if g.Day == 0 {
		b.Homes = g.homesLeft(p)
	} else if b.TurnBased {
		b.Mover, b.GoEnds = nameOf(t, g.Mover), due(t, goTimer)
	}
	for _, a := range g.Queue {
		if a.side(p) != nil {
			b.Fronts = append(b.Fronts, g.front(t, a, p))
		}
	}
	for _, e := range offersTo(t, p) {
		b.Offers = append(b.Offers, termsOf(t, e.By, e.Order))
	}
	for _, e := range t.Orders(verbPool) {
		if it := wareOf(e.Order).item; slices.Contains(values[engine.Player](e.Order, "player"), p) {
			b.Pledges = append(b.Pledges, pledge{t.Name(e.By), it, e.Number("gil"), g.options.Prices[it]})
		}
	}
	return b
}

// exampleTarget prefers a free territory, and then one next to p's own.
func (g *game) exampleTarget(p engine.Player) string {
	land := g.land(p)
	choices := slices.Concat(
		g.board.Where(func(at place) bool { return g.Owners[at] == engine.Nobody && g.board.Touches(at, land) }),
		g.land(engine.Nobody),
		g.board.Where(func(at place) bool { return g.Owners[at] != p && g.board.Touches(at, land) }),
		[]place{0},
	)
	return g.board.Name(choices[0])
}
