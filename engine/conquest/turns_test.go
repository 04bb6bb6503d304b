package conquest

import (
	"testing"
	"time"
)

func TestPlayersMoveInOrderAndALapIsADay(t *testing.T) {
	g := open(t, usual+"mode: turns\nturns_per_day: 2")
	g.has("Alice", 0, 2)
	g.Refuses("Bob", "attack Iowa", "Alice's go")
	g.Refuses("Alice", "attack Texas", "only your neighbours")
	g.Refuses("Alice", "number 5 for Texas", "dice")
	g.Say("Alice", "attack NY\nattack PA")
	g.Say("Bob", "end turn")
	g.Wait(24*time.Hour - time.Second)
	equal(t, "mover", g.state().Mover, "Carol")
	g.Wait(time.Second)
	g.Say("Dave", "end my turn")
	equal(t, "day", g.state().Day, 2)
	g.has("Alice", 5, 2)
	g.Wait(96 * time.Hour)
	equal(t, "day", g.state().Day, 3)
}

func TestOneDieEachAndTheDefenderWinsTies(t *testing.T) {
	seen := map[string]bool{}
	g := open(t, chain(t, 40)+"mode: turns\nturns_per_day: 40\nholdings: {Alice: T1, Bob: T2, Carol: T39, Dave: T40}")
	for try := 1; try <= 40; try++ {
		g.Say("host", "adjust T2 owner Bob")
		g.Say("Alice", "attack T2")
		attack, defence := roll(6, "day 1: attack %d of seat 1 on T2, attacker", try), roll(6, "day 1: attack %d of seat 1 on T2, defender", try)
		equal(t, "taken", g.state().Owners["T2"] == "Alice", attack > defence)
		seen["tie"], seen["win"] = seen["tie"] || attack == defence, seen["win"] || attack > defence
	}
	equal(t, "ties and wins were tried", seen["tie"] && seen["win"], true)
}

func TestTanksReachOnlyNeighbours(t *testing.T) {
	g := open(t, usual+"mode: turns\ngil: 20")
	g.Say("Alice", "buy Tanks")
	g.Refuses("Alice", "use Tanks on Texas", "only your neighbours")
	g.Say("Alice", "use Tanks on NY")
}

func TestExtendingTheDeadlineExtendsTheGo(t *testing.T) {
	g := open(t, usual+"mode: turns")
	g.Move("deadline", g.Table.Ends().Add(12*time.Hour))
	g.Wait(35 * time.Hour)
	equal(t, "mover", g.state().Mover, "Alice")
	g.Wait(time.Hour)
	equal(t, "mover", g.state().Mover, "Bob")
}

func TestAnAbsentPlayersOrdersAreTheirGo(t *testing.T) {
	g := open(t, usual+"mode: turns")
	g.Away(0, g.Table.Now.Add(999*time.Hour))
	g.Say("Alice", "tomorrow: attack NY\ntomorrow: attack PA")
	g.Advance()
	g.holds("Alice", "New York", "Pennsylvania")
	equal(t, "mover", g.state().Mover, "Bob")
}
