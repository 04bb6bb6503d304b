package conquest

import (
	"fmt"
	"strings"
	"testing"
)

func (g table) use(name string, it item, targets string) {
	g.t.Helper()
	g.Say(name, fmt.Sprintf("buy %[1]s\nuse %[1]s %s", it, targets))
}

func TestAtomicBomb(t *testing.T) {
	g := dayTwo(t)
	g.Say("Alice", "buy Atomic Bomb")
	g.Refuses("Alice", "use Atomic Bomb on Texas, Kansas, Oklahoma", "Kansas does not")
	g.Refuses("Alice", "use Atomic Bomb on TX, OK, KS, NE, IA", "on A, B, C, D”")
	targets := []string{"Oklahoma", "Texas", "Kansas", "Colorado"}
	g.Say("Alice", "use Atomic Bomb on "+strings.Join(targets, ", "))
	for i, territory := range targets {
		equal(t, territory+" fell", g.state().Owners[territory] == "Alice", i < roll(4, "atomic bomb 1 of seat 1"))
	}
}

func TestTanks(t *testing.T) {
	g := dayTwo(t)
	g.Refuses("Alice", "use Tanks on Texas", "You hold no Tanks")
	g.Say("Alice", "buy 2 Tanks")
	g.Refuses("Alice", "use Tanks on Maine", "your own")
	g.Refuses("Alice", "use Tanks", "use Tanks on A”")
	g.Say("Alice", "use Tanks on Kansas")
	g.holds("Alice", "Kansas")
	g.has("Alice", 160, 4, tanks)
}

func TestPirates(t *testing.T) {
	g := dayTwo(t)
	g.use("Alice", pirates, "on Texas")
	g.holds("Alice", "Texas")
	g.Refuses("Alice", "use Pirates on Kansas", "has a coast")
	g.Refuses("Alice", "use Pirates on Pacific", "has a coast")
}

func TestMissilesCountBordersOverLand(t *testing.T) {
	g := open(t, "gil: 99\nholdings: {Alice: A, Bob: E, Carol: [F, G], Dave: [Isle, H]}\n"+mapOption(t, `territories:
  - {name: A, borders: [B, Sea]}
  - {name: B, borders: [C]}
  - {name: C, borders: [D]}
  - {name: D, borders: [E]}
  - {name: E, borders: [F]}
  - {name: F, borders: [Sea]}
  - {name: Isle, borders: [Sea]}
  - {name: Sea, water: true}
  - {name: G}
  - {name: H}`))
	g.Say("Alice", "buy 2 Missiles")
	g.Refuses("Alice", "use Missiles on E", "only 4 away")
	g.Say("Alice", "use Missiles on F\nuse Missiles on Isle")
	g.holds("Alice", "F", "Isle")
}

func TestBlitzkriegAndDeathRay(t *testing.T) {
	g := dayTwo(t)
	g.Refuses("Alice", "use Blitzkrieg on Texas, Kansas", "not connected")
	g.Refuses("Alice", "use Death Ray on Texas, Oklahoma", "on A, B, C”")
	g.Refuses("Alice", "use Blitzkrieg on Texas, Texas", "twice")
	g.use("Alice", deathRay, "on Texas, Kansas, Oklahoma")
	g.use("Alice", blitzkrieg, "on Oregon and Idaho")
	g.holds("Alice", "Texas", "Kansas", "Oklahoma", "Oregon", "Idaho")
	g.has("Alice", 315, 4)
}

func TestDoubleTeam(t *testing.T) {
	for _, form := range []string{"against Dave", ", Dave", "and Dave"} {
		g := dayTwo(t)
		g.Say("Alice", "pool 25 gil for Double Team with Carol")
		g.Say("Carol", "pool 20 gil for Double Team with Alice")
		g.Refuses("Alice", "use Double Team on Texas, Nebraska", "against PLAYER")
		g.Say("Alice", "use Double Team on Texas, Nebraska "+form)
		g.holds("Alice", "Texas")
		g.holds("Carol", "Nebraska")
		g.has("Alice", 175, 6)
		g.has("Dave", 200, 2)
	}
}

func TestShockAndAwe(t *testing.T) {
	g := dayTwo(t)
	g.Say("Dave", "pool 45 gil for Shock and Awe with Alice")
	g.Say("Alice", "pool 45 gil for Shock and Awe with Dave")
	g.Say("Carol", "give 4 turns to Alice")
	g.Refuses("Dave", "use Shock and Awe on TX, OK, KS, NE, WY, OR", "not connected")
	g.Say("Dave", "use Shock and Awe on TX, OK, KS, CO, WY, ID")
	g.holds("Dave", "Texas", "Kansas", "Wyoming")
	g.holds("Alice", "Oklahoma", "Colorado", "Idaho")
	g.has("Bob", 200, 3)
	g.has("Carol", 200, 0)
}

func TestOnAMapOfMembersANameCanMeanThePlayer(t *testing.T) {
	g := open(t, "holdings: {Alice: Alice, Bob: Bob, Carol: Carol, Dave: Dave}\n"+
		mapOption(t, "territories: [{name: Dave}, {name: Carol}, {name: Bob}, {name: Alice}]"))
	g.use("Alice", chemicals, "on Bob")
	g.has("Bob", 20, 1)
}
