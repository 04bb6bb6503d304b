package republic

import (
	"fmt"
	"testing"

	"umpire/internal/gametest"
)

func TestBidsOrderTheDraftAndAreSpent(t *testing.T) {
	g := start(t, "garnets: {Grace: 5, Bob: 3, Carol: 1}")
	g.Refuses("Bob", "bid 4", "you own 3")
	g.Refuses("Bob", "bid -1", "from 0")
	g.play("Grace: bid 3", "Bob: bid 2 garnets", "Carol: bid 1")
	g.told(gametest.Public, "1. Grace\n2. Bob\n3. Carol\n")
	for name, left := range map[string]int{"Grace": 2, "Bob": 1, "Carol": 0} {
		g.is(name+"'s garnets", g.player(name).Garnets, left)
	}

	g.Refuses("Bob", "slots 8", "1 to 7")
	g.Refuses("Bob", "slots 2, 2", "twice")
	g.play("Grace: slots 3", "Bob: slots 3, 1", "Carol: slots 1, 3")
	for name, slot := range map[string]int{"Grace": 3, "Bob": 1, "Carol": 2} {
		g.is(name+"'s slot", g.player(name).Slot, slot)
	}
	g.told("Carol", "had taken slots 1 and 3", "slot 2, the lowest that was free")
}

func TestDiceBreakTiedBids(t *testing.T) {
	firsts := map[string]bool{}
	for seed := range 60 {
		g := gametest.Start(t, Rules(), gametest.Config{Options: testDeck, Seed: fmt.Sprint(seed)})
		g.Advance()
		firsts[g.Game.Standing(g.Table).(standing).Order[0].Name] = true
	}
	if len(firsts) != tableSize {
		t.Errorf("only %v ever drafted first", firsts)
	}
}

func TestPregameShop(t *testing.T) {
	g := start(t, "")
	g.Advance()
	g.Refuses("Alice", "buy Palace", "not in the shop of the pregame")
	g.play("Alice: buy 4x Laurel, Bribe, Copper, Timber", "Bob: buy 5x Laurel", "Carol: buy Timber")
	g.owns("Alice", "Laurel", "Laurel", "Laurel", "Laurel", "Bribe", "Timber")
	g.told("Alice", "Copper was missed: it costs 2 CP and you had 1")
	g.owns("Bob", times(5, "Laurel")...)
	g.owns("Dave")
	g.is("Carol's CP", g.player("Carol").CP, 12)
	g.is("Dave's CP", g.player("Dave").CP, 12)
}

func TestAHostsCardsAreSecretDuringTheBidding(t *testing.T) {
	g := start(t, "")
	for _, name := range []string{"Copper", "Coper", "Co", "Nonesuch"} {
		g.Refuses("Alice", "round 1: buy "+name, "There is no published card called “"+name+"”.")
	}
	receipt := g.Send("Alice", "help\nbuy Coper\nbuy")
	gametest.Excludes(t, g.Text(receipt.Answers...)+fmt.Sprint(receipt.Refused), "Copper")
	g.Advance()
	g.Say("Alice", "buy Coper")
	g.Stands("Alice", "buy Copper")
}
