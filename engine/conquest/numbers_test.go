package conquest

import (
	"fmt"
	"testing"
	"time"

	"umpire/internal/referee"
)

func TestABareNumberNeedsExactlyOneBattle(t *testing.T) {
	g := dayTwo(t)
	g.Refuses("Bob", "57", "No battle is waiting")
	g.Say("Alice", "attack Texas with 1\nattack Kansas with 1")
	g.Refuses("Bob", "57", "Texas and Kansas are waiting")
	g.Say("Bob", "Kansas: 1")
	g.Refuses("Bob", "157", "from 1 to 100")
	g.Say("Bob", "57.")
	equal(t, "defence", *g.state().Battles[0].DefenceNumber, 57)
}

func TestWaysToSendANumber(t *testing.T) {
	for _, text := range []string{"57", "number 57", "My number is 57", "defend with 57", "I'll defend TX with 57!", "57 for Texas", "I pick 57", "my number for Texas is 57"} {
		g := dayTwo(t)
		g.Say("Alice", "attack Texas")
		g.Say("Bob", text)
		g.Stands("Bob", "number 57 for Texas")
	}
}

func TestTalkWithDigitsIsNoNumber(t *testing.T) {
	g := dayTwo(t)
	g.Say("Alice", "attack Texas")
	for _, text := range []string{"Hi 5", "555 123 4567", "Texas 75001"} {
		equal(t, text+" is ignored", len(g.Send("Bob", text).Ignored), 1)
	}
	equal(t, "ok 57, which is not for Oklahoma", g.Send("Bob", "ok 57").Accepted[0], "number 57")
}

func TestANumberSentAheadIsKeptForItsBattle(t *testing.T) {
	g := dayTwo(t)
	g.Say("Alice", "number 11 for Texas\nstanding attack 99")
	g.Say("Bob", "number 22 for Texas")
	g.Advance()
	g.Say("Alice", "attack Texas")
	battle := g.state().Battles[0]
	equal(t, "numbers", fmt.Sprint(*battle.AttackNumber, *battle.DefenceNumber), "11 22")
	g.Stands("Bob")
}

func TestStandingNumbersRotate(t *testing.T) {
	g := dayTwo(t)
	g.Say("Alice", "standing attack 12, 60\nattack Texas\nattack Kansas with 5\nattack Oklahoma\nattack Oregon")
	g.Say("Bob", "standing defense 50, 51")
	var got []int
	for _, b := range g.state().Battles[:3] {
		got = append(got, *b.AttackNumber, *b.DefenceNumber)
	}
	equal(t, "numbers", fmt.Sprint(got, *g.state().Battles[3].AttackNumber), "[12 50 5 51 60 50] 12")
	g.Refuses("Bob", "standing defence 50, 500", "from 1 to 100")
}

func TestAnUnusedNumberCanBeReplacedOrWithdrawn(t *testing.T) {
	g := dayTwo(t)
	g.Say("Alice", "attack Texas with 5")
	g.Wait(time.Hour)
	g.Say("Alice", "number 6 for Texas")
	older := g.Play(referee.Message{By: 0, Written: g.Table.Now.Add(-time.Minute)}, "number 7 for Texas")
	equal(t, "refusals of an older number", len(older.Refused), 1)
	g.Stands("Alice", "number 6 for Texas")
	g.Say("Alice", "cancel number 6 for Texas")
	g.Wait(24 * time.Hour)
	g.holds("Bob", "Texas")
}
