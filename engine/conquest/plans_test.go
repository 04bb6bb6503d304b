package conquest

import (
	"fmt"
	"testing"
	"time"
)

func TestTheIfLinesOfAMessageAreOnePlan(t *testing.T) {
	g := dayTwo(t)
	winning, losing := g.numbers("Alice", "Oregon")
	g.Say("Alice", fmt.Sprintf(`attack Texas with 40
attack Oregon with %d
if Texas fails then attack Texas with 12 else attack Utah with 55
if Oregon fails then attack Oregon with 90 else attack Iowa with 33`, winning))
	equal(t, "plans left", g.player("Alice").PlansLeft, 1)
	g.has("Alice", 200, 2)
	g.Say("Bob", "40")
	g.Say("Carol", fmt.Sprint(losing))
	equal(t, "the branch's number", *g.state().Battles[2].AttackNumber, 12)
	g.holds("Alice", "Iowa")
	g.holds("", "Utah")
	g.has("Alice", 200, 0)
}

func TestAThirdPlanIsRefusedUnlessOneIsWithdrawnUnused(t *testing.T) {
	g := dayTwo(t)
	g.Say("Alice", "attack Texas with 5\nif Texas fails then attack Utah")
	g.Say("Alice", "if Texas fails then attack Iowa")
	equal(t, "plans left after a replacement", g.player("Alice").PlansLeft, 1)
	g.Say("Bob", "5")
	g.holds("", "Utah")
	g.Say("Alice", "if Kansas fails then attack Utah")
	g.Refuses("Alice", "if Ohio fails then attack Utah", "none left")
	g.Say("Alice", "cancel plans")
	equal(t, "plans left", g.player("Alice").PlansLeft, 1)
}

func TestABranchSpendsATurnOfItsOwnDayOrIsDropped(t *testing.T) {
	g := dayTwo(t, "turns_per_day: 2")
	g.Wait(time.Hour)
	g.Say("Alice", "attack Texas with 5\nattack Kansas with 5\nif Texas fails then attack Utah\nif Kansas succeeds then attack Iowa")
	g.Say("Bob", "number 5 for Texas")
	includes(t, g.Read("Alice"), "no turn left")
	g.Wait(24 * time.Hour)
	g.holds("", "Utah")
	g.holds("Alice", "Iowa")
	g.has("Alice", 205, 1)
}

func TestAVoidAttackHasFailed(t *testing.T) {
	g := dayTwo(t)
	g.Say("Alice", "attack Texas with 5\nattack Texas with 6\nif Texas fails then attack Utah")
	g.Wait(24 * time.Hour)
	g.holds("Alice", "Texas", "Utah")
}

func TestAPlanFollowsAnAttackThatSettledAtOnce(t *testing.T) {
	g := dayTwo(t)
	g.Say("Bob", "standing defence 5")
	g.Say("Alice", "attack Texas with 5\nif Texas fails then attack Utah")
	g.holds("Alice", "Utah")
}

func TestAPlanCanComeBeforeItsAttackInTheThread(t *testing.T) {
	g := dayTwo(t, "attacks: thread")
	g.Say("Alice", "number 5 for Texas\nif Texas fails then attack Utah")
	includes(t, fmt.Sprint(g.Advice(0)), "no attack on Texas yet")
	g.post("Alice", "attack Texas")
	g.Say("Bob", "5")
	g.holds("Alice", "Utah")
}

func TestALeftOverNumberDoesNotKeepAPlanFromItsAttack(t *testing.T) {
	g := dayTwo(t)
	g.Say("Alice", "number 30 for Texas")
	g.Say("Alice", "attack Texas with 5\nif Texas fails then attack Utah")
	g.Say("Bob", "5")
	g.holds("Alice", "Utah")

	g.Say("Alice", "number 31 for Texas\nif Texas fails then attack Iowa")
	g.holds("", "Iowa")
}

func TestAPlanCannotDependOnADefence(t *testing.T) {
	g := dayTwo(t)
	g.Refuses("Alice", "if Maine falls then attack Utah", "Maine is your own")
	g.Say("Alice", "attack Iowa")
	g.Refuses("Alice", "if I lose Iowa then attack Utah", "cannot test")
	g.Say("Alice", "if Iowa succeeds then attack Utah")
	g.holds("Alice", "Utah")
}
