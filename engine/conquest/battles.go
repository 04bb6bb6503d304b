package conquest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"umpire/engine"
)

// battleTimer begins the name of each battle's timer.
const battleTimer = "battle "

// A battle is the state of an open attack.
type battle struct {
	// Try counts its player's attacks on the territory that day.
	Try int `json:"try"`
	// Defender is Nobody until the attack is at the top of its stack.
	Defender engine.Player `json:"defender"`
	Attack   pick          `json:"attack,omitzero"`
	Defence  pick          `json:"defence,omitzero"`
	// Again is the number of LastWinner, who won the battle before it in the stack.
	Again      []int         `json:"again,omitempty"`
	LastWinner engine.Player `json:"last_winner,omitempty"`
	Expired    bool          `json:"expired,omitempty"`
}

// A result is a settled attack. A long game keeps a thousand, hence the short keys.
type result struct {
	ID       int           `json:"i"`
	Day      int           `json:"y"`
	Place    place         `json:"t"`
	Attacker engine.Player `json:"a"`
	Defender engine.Player `json:"d"`
	Attack   []int         `json:"m,omitempty"`
	Defence  []int         `json:"n,omitempty"`
	Draw     int           `json:"r,omitempty"`
	// Winner is Nobody if the attack was void.
	Winner engine.Player `json:"w"`
}

func (a *action) timer() string { return battleTimer + strconv.Itoa(a.ID) }

func (g *game) checkAttack(t *engine.Table, m engine.Move) error {
	if m.Has("player") {
		return engine.Refuse("%s is a player, and an attack names one territory. Send “status” to see who holds what.", m.Name("player"))
	}
	at := target(m.Order)
	if !g.options.turnBased() && m.Post == nil {
		if err := g.checkPick(m); err != nil {
			return err
		}
	}
	if !m.Certain() || g.suppliesNumber(m) {
		return nil
	}
	if err := g.checkMayAct(t, m.By); err != nil {
		return err
	}
	switch {
	case g.options.threadOnly() && m.Post == nil && g.proxy == nil:
		return engine.Refuse("In this game only attacks posted in the thread count. Post “attack %[1]s” there, and send your number privately, as in “number 40 for %[1]s”.", g.board.Name(at))
	case g.Owners[at] == m.By:
		return engine.Refuse("%s is your own. Name a territory that you do not hold.", g.board.Name(at))
	case g.Players[m.By].Turns == 0:
		return engine.Refuse("You have no turn left today. The next day brings %d more.", g.TurnsPerDay)
	}
	return g.checkReach(m.By, at)
}

// suppliesNumber reports whether a private attack only repeats one from the
// thread in order to give its number.
func (g *game) suppliesNumber(m engine.Move) bool {
	return g.options.threadOnly() && m.Post == nil && g.proxy == nil && m.Has("number") &&
		slices.ContainsFunc(g.awaiting(m.By), func(a *action) bool { return a.By == m.By && a.aimsAt(target(m.Order)) })
}

func (g *game) attack(t *engine.Table, m engine.Move) {
	if g.suppliesNumber(m) {
		g.number(t, m)
		return
	}
	if g.proxy == nil {
		g.dropAhead(t, m.By, m.Message)
	}
	at, attacker := target(m.Order), &g.Players[m.By]
	attacker.Turns--
	b := &battle{Try: g.tries(m.By, at) + 1, Defender: engine.Nobody}
	switch {
	case g.options.turnBased():
	case m.Has("number") && m.Post == nil:
		b.Attack = pickOf(m)
	default:
		b.Attack = attacker.takeEarly(at)
		if m.Has("number") {
			t.Tell(numberInPublic{Territory: g.board.Name(at)}, m.By)
		}
	}
	stacked, holder := g.contested(at), g.Owners[at]
	g.enqueue(&action{By: m.By, Targets: []place{at}, Battle: b})
	attacker.watch(at, g.Actions)
	news := declaration{Attacker: t.Name(m.By), Territory: g.board.Name(at), Holder: nameOf(t, holder), Stacked: stacked}
	if stacked && holder != engine.Nobody {
		report(t, news, holder)
	} else {
		report(t, news)
	}
}

// tries counts p's attacks on a territory today.
func (g *game) tries(p engine.Player, at place) (n int) {
	for _, r := range g.Past {
		if r.Day == g.Day && r.Attacker == p && r.Place == at {
			n++
		}
	}
	for _, a := range g.Queue {
		if a.Battle != nil && a.Day == g.Day && a.By == p && a.aimsAt(at) {
			n++
		}
	}
	return n
}

// prepareBattles gives the attack at the top of each stack its defender, and
// each side the number that it has left ready.
func (g *game) prepareBattles(t *engine.Table) {
	stacked := make([]bool, len(g.Owners))
	for _, a := range g.Queue {
		if b := a.Battle; b != nil {
			if holder := g.Owners[a.Targets[0]]; !stacked[a.Targets[0]] && holder != b.Defender {
				b.Defender, b.Defence, b.Expired = holder, pick{}, false
				t.StopTimer(a.timer())
			}
			if !g.options.turnBased() && !b.Expired {
				g.supplyNumbers(t, a)
				g.showSpies(t, a)
			}
		}
		for _, at := range a.Targets {
			stacked[at] = true
		}
	}
}

// isFought reports whether an attack has someone to face.
func (a *action) isFought() bool {
	return a.Battle != nil && a.Battle.Defender != engine.Nobody && a.Battle.Defender != a.By
}

// isReady reports whether an action needs nothing more from any player.
func (g *game) isReady(a *action) bool {
	return !a.isFought() || g.options.turnBased() || a.Battle.Expired || len(a.silent()) == 0
}

// silent returns the sides of a battle that have no number.
func (a *action) silent() []engine.Player {
	var silent []engine.Player
	if a.Battle.Attack.Numbers == nil {
		silent = append(silent, a.By)
	}
	if a.isFought() && a.Battle.Defence.Numbers == nil {
		silent = append(silent, a.Battle.Defender)
	}
	return silent
}

// callBattles starts the clock of each battle that has just opened and tells
// its defender, and keeps the list of those to remind up to date.
func (g *game) callBattles(t *engine.Table) {
	for _, a := range g.Queue {
		if !a.isFought() || a.Battle.Expired {
			continue
		}
		if timer := t.Timer(a.timer()); timer != nil {
			timer.Waiting = a.silent()
			continue
		}
		t.SetTimer(a.timer(), t.Announced.Add(time.Duration(g.options.DefenceTime)), a.silent()...)
		defender := a.Battle.Defender
		t.Notify(engine.Notice{Content: challenge{front: g.front(t, a, defender), Only: len(g.awaiting(defender)) == 1}, To: []engine.Player{defender}, First: true})
		if a.Battle.Attack.Numbers == nil {
			whisper(t, challenge{front: g.front(t, a, a.By), Only: len(g.awaiting(a.By)) == 1}, a.By)
		}
	}
}

// expire closes to new numbers the battle of a timer, or with [battleTimer]
// itself every battle whose clock is running.
func (g *game) expire(t *engine.Table, timer string) {
	for _, a := range g.Queue {
		if a.isFought() && (timer == battleTimer || timer == a.timer()) {
			a.Battle.Expired = true
			t.StopTimer(a.timer())
		}
	}
}

func (g *game) settleBattle(t *engine.Table, a *action) {
	t.StopTimer(a.timer())
	b, at := a.Battle, a.Targets[0]
	r := result{ID: a.ID, Day: a.Day, Place: at, Attacker: a.By, Defender: b.Defender, Attack: b.Attack.Numbers, Winner: engine.Nobody}
	switch {
	case t.Seats[a.By].Out:
		report(t, voided{Player: t.Name(a.By), Territories: g.board.Names(a.Targets), Out: true})
		g.passNumberOn(at, b.LastWinner, b.Again)
		if b.Defence.Numbers != nil && !b.Defence.Written.IsZero() {
			g.passNumberOn(at, b.Defender, b.Defence.Numbers)
		}
	case b.Defender == a.By:
		report(t, voided{Player: t.Name(a.By), Territories: g.board.Names(a.Targets)}, a.By)
		g.passNumberOn(at, b.LastWinner, b.Again)
	case b.Defender == engine.Nobody:
		r.Winner = a.By
		report(t, settlement{Player: t.Name(a.By), How: verbAttack, Territories: g.board.Names(a.Targets)}, a.By)
		g.passNumberOn(at, a.By, b.Attack.Numbers)
	default:
		g.fight(t, a, &r)
	}
	g.Past = append(g.Past, r)
	if r.Winner == a.By {
		g.conquer(t, a.Targets, a.By)
	}
}

// fight decides a battle and reports it.
func (g *game) fight(t *engine.Table, a *action, r *result) {
	b := a.Battle
	label := fmt.Sprintf("day %d: attack %d of seat %d on %s", a.Day, b.Try, a.By+1, g.board.Name(r.Place))
	shielded := slices.Contains(a.Shielded, b.Defender)
	r.Attack, r.Defence = g.counted(a, a.By, b.Attack), g.counted(a, b.Defender, b.Defence)
	news := outcome{Territory: g.board.Name(r.Place), Attacker: t.Name(a.By), Defender: t.Name(b.Defender)}
	switch {
	case g.options.turnBased():
		// The defender's die is not shown: a lower one that won would give a shield away.
		r.Attack, r.Defence = []int{g.rollDie(t, a.By, label+", attacker")}, []int{g.rollDie(t, b.Defender, label+", defender")}
		news.Die, news.Taken = r.Attack[0], r.Attack[0] > r.Defence[0] && !shielded
	case r.Attack == nil:
		news.Silent = news.Attacker
	case r.Defence == nil && !shielded:
		news.Silent, news.Taken = news.Defender, true
	default:
		r.Draw = t.Dice.Roll(label, highestNumber)
		news.Draw, news.Taken = r.Draw, !shielded && miss(r.Attack, r.Draw) < miss(r.Defence, r.Draw)
	}
	report(t, news, a.By, b.Defender)
	if news.Taken {
		r.Winner = a.By
		g.passNumberOn(r.Place, a.By, r.Attack)
	} else {
		r.Winner = b.Defender
		g.passNumberOn(r.Place, b.Defender, r.Defence)
	}
}

// lastBattleEnds returns when the last running battle's time is up.
func lastBattleEnds(t *engine.Table) time.Time {
	last := t.Announced
	for _, timer := range t.Timers {
		if strings.HasPrefix(timer.Name, battleTimer) && timer.At.After(last) {
			last = timer.At
		}
	}
	return last
}
