package conquest

import (
	"testing"
)

func TestNobodyPaysUntilThePriceIsMet(t *testing.T) {
	g := dayTwo(t)
	g.Refuses("Alice", "buy Double Team", "alliance item")
	g.Refuses("Alice", "pool 45 gil for Double Team with Bob", "from 1 to 44")
	g.Refuses("Alice", "pool 5 gil for Tanks with Bob", "buy Tanks")
	g.Say("Bob", "pool 30 gil for Shock and Awe with Alice, Carol")
	g.Say("Alice", "pool 40 gil for Shock and Awe with Bob")
	g.has("Bob", 200, 4)
	g.Say("Carol", "pool 50 gil for Shock and Awe with Bob")
	g.has("Bob", 170, 4, shockAndAwe)
	g.has("Alice", 160, 4)
	g.has("Carol", 180, 4)
	g.Stands("Bob")
}

func TestAPledgeIsNotSpentWithStrangersAlone(t *testing.T) {
	g := dayTwo(t)
	g.Say("Alice", "pool 30 gil for Double Team with Bob")
	g.Say("Carol", "pool 30 gil for Double Team with Alice")
	g.has("Alice", 200, 4)
}

func TestAPledgeCountsOnlyWhileItCanBePaid(t *testing.T) {
	g := dayTwo(t)
	g.Say("Alice", "pool 25 gil for Double Team with Bob\ngive 180 gil to Dave")
	g.Refuses("Alice", "buy Death Ray", "costs 50 gil, and you have 20")
	g.Say("Bob", "pool 20 gil for Double Team with Alice")
	g.has("Bob", 200, 4)
	g.Advance()
	g.has("Alice", 0, 4, doubleTeam)
}

func TestTheFirstToPoolHoldsTheItemAfterRaisingThePledge(t *testing.T) {
	g := dayTwo(t)
	g.Say("Alice", "pool 10 gil for Double Team with Bob")
	g.Say("Bob", "pool 20 gil for Double Team with Alice")
	g.Say("Alice", "pool 25 gil for Double Team with Bob")
	g.has("Alice", 175, 4, doubleTeam)
	g.has("Bob", 180, 4)

	g.Say("Alice", "pool 10 gil for Double Team with Bob")
	g.Say("Bob", "pool 20 gil for Double Team with Alice")
	g.Say("Alice", "cancel pool\npool 25 gil for Double Team with Bob")
	g.has("Bob", 160, 4, doubleTeam)
}

func TestAPoolIsCompletedDuringTheClaiming(t *testing.T) {
	g := open(t, "gil: 30")
	g.Say("Alice", "pool 25 gil for Double Team with Bob")
	g.Say("Bob", "pool 20 gil for Double Team with Alice")
	g.has("Alice", 5, 0, doubleTeam)
}

func TestABuyerWhoIsDealtTheirOwnTerritoryKeepsIt(t *testing.T) {
	g := dayTwo(t)
	g.Say("Alice", "pool 25 gil for Double Team with Bob")
	g.Say("Bob", "pool 20 gil for Double Team with Alice")
	g.Say("Alice", "use Double Team on Oregon, Texas against Carol")
	includes(t, g.public(), "Alice takes Oregon from Carol. Bob keeps Texas.")
}
