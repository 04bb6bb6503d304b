package engine

import (
	"crypto/sha256"
	"encoding/hex"
	"math/bits"
	"strconv"
	"strings"
)

// Dice derive each roll from the game's seed, the players' salts and a label
// that names what the roll decides. A roll does not depend on those before it,
// so neither an extra order nor an undo can re-roll it.
type Dice struct {
	prefix string
	// Rolls are those made since the list was last emptied.
	Rolls []Roll
}

// A Roll is one throw, as the game's record shows it.
type Roll struct {
	Label string `json:"label"`
	Sides int    `json:"sides"`
	Value int    `json:"value"`
}

// NewDice returns the dice of a game.
func NewDice(seed string, salts []string) Dice {
	return Dice{prefix: strings.Join(append([]string{seed}, salts...), "\n") + "\n"}
}

// Seed returns the seed with its salts, from which [NewDice] makes the same dice.
func (d *Dice) Seed() string { return strings.TrimSuffix(d.prefix, "\n") }

// Commitment is the hash of a seed, which is published before play.
func Commitment(seed string) string {
	sum := sha256.Sum256([]byte(seed))
	return hex.EncodeToString(sum[:])
}

// Roll returns a number from 1 to sides: one more than the remainder of the
// SHA-256 of seed, salts and label, each on its own line, divided by sides.
// A label should hold no player's name, as names can change.
func (d *Dice) Roll(label string, sides int) int {
	var remainder uint64
	for _, b := range sha256.Sum256([]byte(d.prefix + label)) {
		remainder = bits.Rem64(remainder>>56, remainder<<8|uint64(b), uint64(sides))
	}
	roll := Roll{Label: label, Sides: sides, Value: int(remainder) + 1}
	d.Rolls = append(d.Rolls, roll)
	return roll.Value
}

// Pick returns one of the choices, rolling only if there are several.
func Pick[T any](d *Dice, label string, choices []T) T {
	if len(choices) == 1 {
		return choices[0]
	}
	return choices[d.Roll(label, len(choices))-1]
}

// Shuffle reorders items in place. For each place from the first it picks among
// the items left, with the label followed by " #" and the place's number.
func Shuffle[T any](d *Dice, label string, items []T) {
	for i := range len(items) - 1 {
		j := i + d.Roll(label+" #"+strconv.Itoa(i+1), len(items)-i) - 1
		items[i], items[j] = items[j], items[i]
	}
}
