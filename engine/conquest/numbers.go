package conquest

import (
	"maps"
	"slices"
	"time"

	"umpire/engine"
	"umpire/internal/spelling"
)

const (
	highestNumber = 100
	maxStanding   = 50
)

// A pick is one side's number, or with Ninjas its two.
type pick struct {
	Numbers []int `json:"numbers"`
	// Written is zero for a number that the game supplied.
	Written time.Time `json:"written,omitzero"`
	// Since is, for a number sent ahead, the last action to have arrived before it.
	Since int `json:"since,omitempty"`
	// ShownTo are the spies who have been told of it.
	ShownTo []engine.Player `json:"shown_to,omitempty"`
}

func pickOf(m engine.Move) pick {
	return pick{Numbers: values[int](m.Order, "number"), Written: m.Written}
}

// miss is how far the closer of some numbers is from the draw.
func miss(numbers []int, draw int) int {
	least := highestNumber
	for _, n := range numbers {
		least = min(least, max(n-draw, draw-n))
	}
	return least
}

// counted drops a second number unless p's Ninjas were out while a was open.
func (g *game) counted(a *action, p engine.Player, picked pick) []int {
	if len(picked.Numbers) > 1 && g.Players[p].NinjaDay < a.Day {
		return picked.Numbers[:1]
	}
	return picked.Numbers
}

func checkRange(m engine.Move) error {
	for _, n := range values[int](m.Order, "number") {
		if n < 1 || n > highestNumber {
			return engine.Refuse("%d is out of range. Pick a number from 1 to %d.", n, highestNumber)
		}
	}
	return nil
}

func (g *game) checkPick(m engine.Move) error {
	if err := checkRange(m); err != nil {
		return err
	}
	n := len(values[int](m.Order, "number"))
	if n > 2 || n == 2 && m.Certain() && !g.inEffect(g.Players[m.By].NinjaDay) {
		return engine.Refuse("Pick one number, or two on a day when you have used Ninjas.")
	}
	return nil
}

const noNumbers = engine.Refusal("This game is turn-based, so dice take the place of numbers.")

func (g *game) checkStanding(_ *engine.Table, m engine.Move) error {
	switch {
	case g.options.turnBased():
		return noNumbers
	case len(m.Args) > maxStanding:
		return engine.Refuse("A rotation can hold %d numbers. Send fewer.", maxStanding)
	}
	return checkRange(m)
}

func (g *game) restartRotation(_ *engine.Table, m engine.Move) {
	if m.Verb == verbStandingAttack {
		g.Players[m.By].AttackIndex = 0
	} else {
		g.Players[m.By].DefenceIndex = 0
	}
}

func (g *game) checkNumber(_ *engine.Table, m engine.Move) error {
	if g.options.turnBased() {
		return noNumbers
	}
	if err := g.checkPick(m); err != nil || !m.Certain() {
		return err
	}
	at, err := g.numberIsFor(m)
	if err != nil {
		return err
	}
	earlier := g.Players[m.By].Early[at]
	if slot := g.slot(m.By, at); slot != nil {
		earlier = *slot
	}
	if g.proxy == nil && earlier.Written.After(m.Written) {
		return engine.Refuse("This was written before your last number for %s, which therefore stands.", g.board.Name(at))
	}
	return nil
}

// numberIsFor returns the territory that a number names, or else that of the
// one battle that waits for it.
func (g *game) numberIsFor(m engine.Move) (place, error) {
	if m.Has("territory") {
		return target(m.Order), nil
	}
	var places []place
	for _, a := range g.awaiting(m.By) {
		if !slices.Contains(places, a.Targets[0]) {
			places = append(places, a.Targets[0])
		}
	}
	switch len(places) {
	case 0:
		return 0, engine.Refuse("No battle is waiting for a number from you. To change one or send one ahead, name its territory, as in “number %d for %s”.", m.Number("number"), g.board.Name(0))
	case 1:
		return places[0], nil
	}
	return 0, engine.Refuse("Battles for %s are waiting for you. Say which you mean, as in “number %d for %s”.",
		spelling.List(g.board.Names(places), "and"), m.Number("number"), g.board.Name(places[0]))
}

// side returns p's pick in an attack that still takes numbers, or nil.
func (a *action) side(p engine.Player) *pick {
	switch {
	case a.Battle == nil || a.Battle.Expired:
		return nil
	case a.By == p:
		return &a.Battle.Attack
	case a.Battle.Defender == p:
		return &a.Battle.Defence
	}
	return nil
}

// awaiting returns the attacks that lack a number from p.
func (g *game) awaiting(p engine.Player) []*action {
	var waiting []*action
	for _, a := range g.Queue {
		if side := a.side(p); side != nil && side.Numbers == nil {
			waiting = append(waiting, a)
		}
	}
	return waiting
}

// slot returns where p's number for a territory goes: to the first battle there
// that lacks one, or else in place of the one in p's first battle there.
func (g *game) slot(p engine.Player, at place) *pick {
	var first *pick
	for _, a := range g.Queue {
		switch side := a.side(p); {
		case side == nil || !a.aimsAt(at):
		case side.Numbers == nil:
			return side
		case first == nil:
			first = side
		}
	}
	return first
}

func (g *game) number(_ *engine.Table, m engine.Move) {
	at, _ := g.numberIsFor(m)
	if slot := g.slot(m.By, at); slot != nil {
		*slot = pickOf(m)
		return
	}
	sender := &g.Players[m.By]
	if sender.Early == nil {
		sender.Early = map[place]pick{}
	}
	early := pickOf(m)
	early.Since = g.Actions
	sender.Early[at] = early
}

func (p *player) takeEarly(at place) pick {
	defer delete(p.Early, at)
	return p.Early[at]
}

func (g *game) supplyNumbers(t *engine.Table, a *action) {
	b, at := a.Battle, a.Targets[0]
	if b.Attack.Numbers == nil && g.Owners[at] != engine.Nobody {
		b.Attack = rotate(t, a.By, verbStandingAttack, &g.Players[a.By].AttackIndex)
	}
	if !a.isFought() || b.Defence.Numbers != nil {
		return
	}
	defender := &g.Players[b.Defender]
	switch b.Defence = defender.takeEarly(at); {
	case b.Defence.Numbers != nil:
	case b.Again != nil && b.LastWinner == b.Defender:
		b.Defence = pick{Numbers: b.Again}
	default:
		b.Defence = rotate(t, b.Defender, verbStandingDefence, &defender.DefenceIndex)
	}
}

// rotate returns the next of p's standing numbers, if there are any.
func rotate(t *engine.Table, p engine.Player, kind string, index *int) pick {
	standing, ok := t.Order(p, kind)
	if !ok {
		return pick{}
	}
	numbers := values[int](standing.Order, "number")
	next := numbers[*index%len(numbers)]
	*index++
	return pick{Numbers: []int{next}}
}

// passNumberOn leaves a holder's last number for the next attack in the stack.
func (g *game) passNumberOn(at place, holder engine.Player, numbers []int) {
	i := slices.IndexFunc(g.Queue, func(a *action) bool { return a.Battle != nil && a.aimsAt(at) })
	if i >= 0 && numbers != nil {
		g.Queue[i].Battle.LastWinner, g.Queue[i].Battle.Again = holder, numbers
	}
}

// Kept lists the numbers that p has sent and that have not been used.
func (g *game) Kept(_ *engine.Table, p engine.Player) []engine.Order {
	var kept []engine.Order
	add := func(at place, picked pick) {
		o := engine.Order{Verb: verbNumber}
		for i, n := range picked.Numbers {
			o.Args = append(o.Args, engine.Arg{Slot: "number", Item: i + 1, Number: int64(n)})
		}
		o.Args = append(o.Args, engine.Arg{Slot: "territory", Text: g.board.Name(at), Number: int64(at)})
		kept = append(kept, o)
	}
	for _, a := range g.Queue {
		if side := a.side(p); side != nil && !side.Written.IsZero() {
			add(a.Targets[0], *side)
		}
	}
	for _, at := range slices.Sorted(maps.Keys(g.Players[p].Early)) {
		add(at, g.Players[p].Early[at])
	}
	return kept
}

// Release withdraws one of the numbers that [game.Kept] lists.
func (g *game) Release(t *engine.Table, p engine.Player, o engine.Order) {
	defer g.proceed(t)
	for _, a := range g.Queue {
		if side := a.side(p); side != nil && a.aimsAt(target(o)) && slices.Equal(side.Numbers, values[int](o, "number")) {
			*side = pick{}
			return
		}
	}
	delete(g.Players[p].Early, target(o))
}
