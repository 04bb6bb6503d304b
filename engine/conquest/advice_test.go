package conquest

import (
	"fmt"
	"testing"
	"time"
)

func TestALateNumberIsSaidToHaveMissedItsBattle(t *testing.T) {
	g := dayTwo(t)
	g.Say("Alice", "attack Texas with 40")
	g.Wait(25 * time.Hour)
	g.Say("Bob", "number 57 for Texas")
	includes(t, fmt.Sprint(g.Advice(g.Player("Bob"))), "No battle for Texas was waiting", "kept for your next one")
}
