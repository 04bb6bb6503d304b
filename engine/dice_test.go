package engine_test

import (
	"fmt"
	"testing"

	"umpire/engine"
)

// The value is the one that the Python in docs/dice.md prints.
func ExampleDice_Roll() {
	dice := engine.NewDice("k3x9", []string{"purple monkey", "hello"})
	fmt.Println(dice.Roll("battle 1", 100))
	// Output: 3
}

// chiSquared measures how far counts are from all being equal.
func chiSquared[K comparable](counts map[K]int, outcomes, trials int) float64 {
	expected := float64(trials) / float64(outcomes)
	sum := float64(outcomes-len(counts)) * expected
	for _, count := range counts {
		sum += (float64(count) - expected) * (float64(count) - expected) / expected
	}
	return sum
}

// The limits are those that fair dice pass 999 times in 1,000.
func TestDiceAreUniform(t *testing.T) {
	const trials = 60_000
	for sides, limit := range map[int]float64{2: 10.83, 6: 20.52, 100: 148.23} {
		byLabel, bySeed := map[int]int{}, map[int]int{}
		dice := engine.NewDice("seed", nil)
		for i := range trials {
			byLabel[dice.Roll(fmt.Sprint("battle ", i), sides)]++
			other := engine.NewDice(fmt.Sprint(i), nil)
			bySeed[other.Roll("battle 1", sides)]++
		}
		for _, counts := range []map[int]int{byLabel, bySeed} {
			if chi := chiSquared(counts, sides, trials); chi > limit || counts[0]+counts[sides+1] > 0 {
				t.Errorf("a die of %d sides has a chi-squared of %.1f, and the limit is %.1f: %v", sides, chi, limit, counts)
			}
		}
	}

	orders, dice := map[[4]int]int{}, engine.NewDice("seed", nil)
	for i := range trials {
		cards := [4]int{1, 2, 3, 4}
		engine.Shuffle(&dice, fmt.Sprint("deal ", i), cards[:])
		orders[cards]++
	}
	if chi := chiSquared(orders, 24, trials); chi > 49.73 {
		t.Errorf("the 24 orders of four cards have a chi-squared of %.1f", chi)
	}
}
