package conquest

import (
	"fmt"
	"testing"
	"time"
)

func TestASatelliteStopsOneItemButNoBlackoutOrAttack(t *testing.T) {
	g := dayTwo(t)
	g.Say("Bob", "buy 2 Satellite Defenses")
	g.Refuses("Bob", "use Satellite", "by themselves")
	g.use("Alice", blackout, "")
	g.take("Carol", "Nebraska")
	g.has("Bob", 170, 3, satellite, satellite)
	g.use("Alice", deathRay, "on Texas, Oklahoma, Arkansas")
	g.holds("Bob", "Texas", "Oklahoma")
	g.holds("Alice", "Arkansas")
	g.use("Alice", chemicals, "on Bob")
	g.has("Bob", 170, 3)
	g.use("Alice", tanks, "on Texas")
	g.holds("Alice", "Texas")
}

func TestAShieldStopsWhatComesAfterItThatDay(t *testing.T) {
	g := dayTwo(t)
	winning, losing := g.numbers("Carol", "Nebraska")
	g.Say("Carol", fmt.Sprint("attack Nebraska with ", winning))
	g.public()
	g.use("Bob", shield, "")
	equal(t, "the post", g.public(), "")
	g.Say("Bob", fmt.Sprint("buy Satellite\n", losing))
	g.holds("Carol", "Nebraska")

	g.take("Alice", "Texas")
	draw, _ := g.numbers("Alice", "Texas")
	includes(t, g.public(), fmt.Sprintf("Bob holds Texas against Alice. The draw was %d.", draw))
	g.use("Alice", tanks, "on Texas")
	g.use("Alice", chemicals, "on Bob")
	g.use("Alice", blackout, "")
	g.has("Bob", 155, 3, satellite)

	g.Wait(time.Hour)
	g.Say("Alice", "attack Kansas with 5")
	g.Wait(24 * time.Hour)
	g.holds("Bob", "Texas", "Kansas")
	excludes(t, g.public(), "sent no number", "Shield")
	g.take("Alice", "Texas")
	g.holds("Alice", "Texas")
}

func TestAShieldIsRefusedOnTheLastDay(t *testing.T) {
	g := dayTwo(t, "days: 2")
	g.Say("Bob", "buy Phoenix Shield")
	g.Refuses("Bob", "use Phoenix Shield", "last day")
}

func TestItemsThatMoveTurns(t *testing.T) {
	g := dayTwo(t)
	g.use("Alice", energyBoost, "")
	g.use("Alice", chemicals, "on Bob")
	g.has("Bob", 200, 1)
	g.use("Alice", chemicals, "against Bob")
	g.use("Alice", blackout, "")
	g.has("Alice", 130, 6)
	g.has("Bob", 200, 0)
	g.has("Carol", 200, 3)
	g.Say("Alice", "buy Chemical Weapons")
	g.Refuses("Alice", "use Chemical Weapons on Alice", "That is you")
	g.Refuses("Alice", "use Chemical Weapons on Texas", "on PLAYER")
}

func TestSpies(t *testing.T) {
	g := dayTwo(t)
	g.Say("Carol", "buy Tanks")
	g.use("Carol", shield, "")
	g.Say("Alice", "attack Texas with 71\nattack Ohio with 72")
	g.public()
	g.use("Bob", spies, "")
	equal(t, "the post", g.public(), "")
	g.Say("Carol", "attack Kansas with 73")
	g.Say("Bob", "attack Maine")
	g.Say("Alice", "74")
	seen := g.Read("Bob")
	includes(t, seen, "Carol holds Tanks, and has in effect today: Phoenix Shield", "picked 71", "picked 73", "picked 74")
	excludes(t, seen, "72")
	g.Advance()
	g.Say("Carol", "attack Nebraska with 75")
	excludes(t, g.Read("Bob"), "picked")
}

func TestNinjas(t *testing.T) {
	g := dayTwo(t)
	g.use("Alice", ninjas, "")
	equal(t, "the post", g.public(), "")
	winning, losing := g.numbers("Alice", "Texas")
	g.Say("Alice", fmt.Sprintf("attack Texas with %d, %d\nnumber 3, 4 for Kansas\nbuy 3 Ninjas", losing, winning))
	g.Say("Bob", fmt.Sprint(winning+1))
	g.holds("Alice", "Texas")
	equal(t, "the number that counted", *g.state().Battles[0].AttackNumber, winning)
	g.Refuses("Alice", "use Ninjas", "already used")

	g.Advance()
	g.Refuses("Alice", "attack Kansas with 1, 2", "Pick one number")
	g.Say("Alice", "attack Kansas")
	g.Say("Bob", "50")
	equal(t, "yesterday's pair", *g.state().Battles[1].AttackNumber, 3)
	for range 2 {
		g.Say("Alice", "use Ninjas")
		g.Advance()
	}
	g.Refuses("Alice", "use Ninjas", "3 times")
}
