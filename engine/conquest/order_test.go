package conquest

import (
	"fmt"
	"testing"
	"time"
)

func TestASlowDefenderDoesNotFreezeTheMap(t *testing.T) {
	g := dayTwo(t)
	g.Say("Alice", "attack Texas with 5")
	g.take("Carol", "Kansas")
	g.take("Bob", "Maine")
	g.holds("Carol", "Kansas")
	g.holds("Bob", "Maine", "Texas")
}

func TestAPlayerWipedOutFirstLosesTheirAttack(t *testing.T) {
	g := dayTwo(t)
	g.Say("Alice", "attack Ohio with 5")
	g.take("Dave", "Texas")
	g.Say("Dave", "attack Utah")
	g.holds("Bob", "Texas")
	g.Wait(24 * time.Hour)
	g.holds("Bob", "Texas")
	g.holds("", "Utah")
	equal(t, "Dave is alive", g.player("Dave").Alive, false)
	includes(t, g.public(), "Dave went out before it came up")
}

func TestAnEarlierAttackSavesAPlayerFromALaterOne(t *testing.T) {
	g := dayTwo(t)
	g.Say("Dave", "attack Texas with 5")
	g.take("Alice", "Ohio")
	g.holds("Dave", "Ohio")
	g.Wait(24 * time.Hour)
	g.holds("Dave", "Texas")
	g.holds("Alice", "Ohio")
	equal(t, "Dave is alive", g.player("Dave").Alive, true)
}

func TestSpoilsGoToTheLastInOrderNotTheLastToSettle(t *testing.T) {
	g := dayTwo(t)
	winning, losing := g.numbers("Alice", "Oregon")
	g.Say("Alice", fmt.Sprint("attack Oregon with ", winning))
	g.take("Bob", "Idaho")
	g.Say("Carol", fmt.Sprint(losing))
	g.has("Alice", 200, 3)
	g.has("Bob", 400, 3)
}

func TestAnItemWaitsItsPlaceAndALaterSatelliteIsTooLate(t *testing.T) {
	g := dayTwo(t)
	g.Say("Alice", "attack Texas with 5")
	g.Say("Carol", "buy Tanks\nuse Tanks on Texas")
	g.holds("Bob", "Texas")
	g.Say("Bob", "buy Satellite\n5")
	g.holds("Carol", "Texas")
	g.has("Bob", 185, 4, satellite)
}

func TestASatelliteWonAsSpoilsDoesNotStopAnEarlierItem(t *testing.T) {
	g := dayTwo(t)
	g.Say("Dave", "buy Satellite")
	g.Say("Alice", "attack Texas with 5")
	g.use("Carol", tanks, "on Texas")
	g.take("Bob", "Ohio")
	g.Say("Bob", "number 5 for Texas")
	g.holds("Carol", "Texas")
	g.has("Bob", 385, 3, satellite)
}
