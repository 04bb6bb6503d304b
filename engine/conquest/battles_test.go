package conquest

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"umpire/engine"
	"umpire/internal/gametest"
)

func TestTheCloserNumberWinsAboveOrBelow(t *testing.T) {
	for _, c := range []struct {
		attack, defence int
		holder          string
	}{{1, -2, "Alice"}, {-1, 2, "Alice"}, {2, -1, "Bob"}, {-2, 1, "Bob"}, {1, -1, "Bob"}, {0, 0, "Bob"}} {
		g := dayTwo(t)
		draw, _ := g.numbers("Alice", "Texas")
		g.Say("Alice", fmt.Sprint("attack Texas with ", draw+c.attack))
		g.Say("Bob", fmt.Sprint("defend Texas with ", draw+c.defence))
		g.holds(c.holder, "Texas")
		g.has("Alice", 200, 3)
	}
}

func TestThePostShowsTheDrawButNoNumbers(t *testing.T) {
	g := dayTwo(t)
	g.Say("Alice", "attack Texas with 97")
	includes(t, g.Read("Bob"), "Alice attacks your Texas", "Mon 11 Jan, 09:00", "just the number")
	before, _ := json.Marshal(g.state().Battles)
	equal(t, "battles", string(before), `[{"territory":"Texas","attacker":"Alice","defender":"Bob","attack_number":97,"defence_number":null,"draw":null,"winner":null}]`)
	g.Say("Bob", "97")
	draw, _ := g.numbers("Alice", "Texas")
	post := g.public()
	includes(t, post, "Alice attacks Texas, held by Bob", fmt.Sprintf("Bob holds Texas against Alice. The draw was %d.", draw))
	excludes(t, post, "97")
}

func TestBadAttacksCostNothing(t *testing.T) {
	g := dayTwo(t)
	for order, why := range map[string]string{
		"attack Texas with 0": "from 1 to 100", "attack Texas with 101": "from 1 to 100", "attack Texas with -5": "from 1 to 100",
		"attack Xanadu": "no territory called", "attack Maine": "your own", "attack Texas with 5, 6": "Ninjas",
		"cancel attack Texas": "cannot be cancelled", "end turn": "real time",
	} {
		g.Refuses("Alice", order, why)
	}
	equal(t, "attacks on a list of territories", len(g.Send("Alice", "attack Texas, Utah").Accepted), 0)
}

func TestAFreeTerritoryIsSimplyTaken(t *testing.T) {
	g := dayTwo(t)
	g.Say("Alice", "attack Hawaii")
	g.holds("Alice", "Hawaii")
	equal(t, "battles", len(g.state().Battles), 0)
}

func TestDefaultsAfterADay(t *testing.T) {
	g := dayTwo(t)
	g.Say("Alice", "attack Texas with 5\nattack Kansas\nattack Oregon")
	g.Say("Carol", "50")
	g.Wait(24*time.Hour - time.Second)
	g.holds("Bob", "Texas")
	g.Wait(time.Second)
	g.holds("Alice", "Texas")
	g.holds("Bob", "Kansas")
	g.holds("Carol", "Oregon")
	includes(t, g.public(), "Bob sent no number in time", "Alice sent no number in time")
}

func TestThoseWithoutANumberAreRemindedAndTimeRunsFromTheNews(t *testing.T) {
	g := dayTwo(t)
	g.At(g.Table.Now, g.Table.Now.Add(6*time.Hour))
	g.Say("Alice", "attack Texas")
	timer := func() engine.Timer { return *g.Table.Timer("battle 1") }
	equal(t, "time given", timer().At.Sub(g.Table.Now), 30*time.Hour)
	equal(t, "reminded", fmt.Sprint(g.Table.Names(timer().Waiting)), "[Alice Bob]")
	g.Say("Alice", "12")
	equal(t, "reminded", fmt.Sprint(g.Table.Names(timer().Waiting)), "[Bob]")
}

// Three attacks queue on Texas. Alice takes it, and her number then meets
// Carol's without her being asked; her own second attack is void; Dave's is last.
func TestAStack(t *testing.T) {
	g := dayTwo(t)
	winning, losing := g.numbers("Alice", "Texas")
	g.Say("Alice", fmt.Sprint("attack Texas with ", winning))
	g.Say("Carol", fmt.Sprint("attack Texas with ", winning))
	g.Say("Alice", "attack Texas with 1")
	g.Say("Dave", "attack Texas")
	equal(t, "the second attack's defender", g.state().Battles[1].Defender, nil)
	g.Say("Bob", fmt.Sprint(losing))

	battles := g.state().Battles
	equal(t, "the second attack's defender", *battles[1].Defender, "Alice")
	equal(t, "her number", *battles[1].DefenceNumber, winning)
	equal(t, "the third attack is void", battles[2].Void, true)
	g.has("Alice", 200, 2)
	equal(t, "her number against Dave", *battles[3].DefenceNumber, winning)

	daves, fresh := g.numbers("Dave", "Texas")
	g.Say("Alice", fmt.Sprintf("number %d for Texas", fresh))
	g.Say("Dave", fmt.Sprint(daves))
	equal(t, "her new number", *g.state().Battles[3].DefenceNumber, fresh)
	g.holds("Dave", "Texas")
}

func TestAHolderWithNoNumberGetsAFreshDay(t *testing.T) {
	g := dayTwo(t)
	g.Say("Alice", "attack Texas")
	g.Say("Carol", "attack Texas with 9")
	g.Wait(47 * time.Hour)
	g.holds("Bob", "Texas")
	includes(t, g.Read("Bob"), "Carol attacks your Texas")
	g.Wait(time.Hour)
	g.holds("Carol", "Texas")
}

func TestOnlyThreadAttacksCountWhenTheOptionSaysSo(t *testing.T) {
	g := dayTwo(t, "attacks: thread")
	g.Refuses("Alice", "attack Texas with 5", "posted in the thread")
	g.post("Alice", "attack Texas with 5")
	equal(t, "the number posted in public", g.state().Battles[0].AttackNumber, nil)
	includes(t, g.Read("Alice"), "Numbers come privately")
	g.Say("Alice", "attack Texas with 6")
	equal(t, "the number sent privately", *g.state().Battles[0].AttackNumber, 6)
	g.has("Alice", 200, 3)
	excludes(t, g.Read(gametest.Public), "6")
}
