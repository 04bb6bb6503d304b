package conquest

import (
	"testing"
	"time"
)

func TestGifts(t *testing.T) {
	g := dayTwo(t)
	g.Say("Alice", "attack Ohio with 5\nbuy Tanks\ngive 10 gil to Bob\ngive Tanks to Bob\ngive Bob a turn")
	g.has("Alice", 170, 2)
	g.has("Bob", 210, 5, tanks)
	includes(t, g.Read("host"), "Alice has given 10 gil to Bob", "Tanks to Bob", "1 turn to Bob")
	excludes(t, g.public(), "gil", "Tanks")
	for order, why := range map[string]string{
		"give 171 gil to Bob": "only 170", "give -5 gil to Bob": "from 1", "give 3 turns to Bob": "2 turns left",
		"give Tanks to Bob": "0 of Tanks", "give Maine to Bob": "only by offer", "give 1 gil to Alice": "That is you",
	} {
		g.Refuses("Alice", order, why)
	}
}

func TestAnOfferBindsBothSidesAtOnce(t *testing.T) {
	g := dayTwo(t)
	g.Say("Alice", "offer Maine and 10 gil to Bob for Texas, Tanks")
	g.Stands("Alice", "offer Maine, 10 gil to Bob for Texas, Tanks")
	g.Refuses("Bob", "accept", "0 of Tanks")
	g.Say("Bob", "buy Tanks\naccept")
	g.holds("Alice", "Texas")
	g.holds("Bob", "Maine")
	g.has("Alice", 190, 4, tanks)
	g.has("Bob", 190, 4)
	g.Refuses("Bob", "accept", "No such offer")
	includes(t, g.Read("host"), "Alice has traded Maine and 10 gil to Bob for Texas and Tanks")
	equal(t, "the post", g.public(), "Alice has traded Maine to Bob for Texas.")
}

func TestTerritoriesGoOneForOneAndNotUnderAttack(t *testing.T) {
	g := dayTwo(t)
	g.Refuses("Alice", "offer 50 gil to Bob for Texas", "one for one")
	g.Refuses("Alice", "offer Maine to Bob for Ohio", "Bob does not hold Ohio")
	g.Say("Alice", "offer Maine to Bob for Texas")
	g.Say("Carol", "attack Maine with 5")
	g.Refuses("Bob", "accept", "under attack")
}

func TestOffersCanBeChosenDeclinedAndWithdrawn(t *testing.T) {
	g := dayTwo(t)
	for _, name := range []string{"Alice", "Carol", "Dave"} {
		g.Say(name, "offer 150 gil to Bob for 1 turn")
	}
	g.Refuses("Bob", "accept", "Alice, Carol and Dave")
	g.Say("Dave", "cancel offer")
	g.Say("Carol", "buy 3 Tanks")
	g.Refuses("Bob", "accept Carol's offer", "cannot honour")
	g.Say("Bob", "decline Carol\naccept")
	g.has("Alice", 50, 5)
}

func TestAnAllianceIsOnlyARecord(t *testing.T) {
	g := dayTwo(t)
	g.Say("Alice", "ally with Bob\nattack Texas")
	g.Stands("Alice", "ally with Bob")
	g.Say("Alice", "leave alliance")
	g.Stands("Alice")
	includes(t, g.Read("Bob"), "recorded an alliance", "left their alliance")
}

func TestNothingIsBoughtOrTradedAfterTheLastDay(t *testing.T) {
	g := dayTwo(t, "days: 2")
	g.Wait(time.Hour)
	g.Say("Alice", "offer Maine to Bob for Texas\nattack Ohio with 5")
	g.Advance()
	for _, order := range []string{"give 5 gil to Bob", "buy Tanks", "pool 5 gil for Double Team with Bob", "offer Maine to Bob for Texas"} {
		g.Refuses("Alice", order, "last day has ended")
	}
	g.Refuses("Bob", "accept", "No such offer")
}
