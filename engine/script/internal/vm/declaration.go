package vm

import (
	"slices"
	"time"

	"umpire/engine"
)

// A Declaration is what a script's top level says of its game.
type Declaration struct {
	Title string  `json:"title"`
	Rules []Block `json:"rules"`
	// Fewest and Most bound the players, and Sample is how many the demo seats.
	Fewest int `json:"fewest"`
	Most   int `json:"most"`
	Sample int `json:"sample"`
	// Stake is the most that each player brings from a season.
	Stake int64 `json:"stake,omitempty"`
	// SecretPayouts is set if each player may know only what they were paid.
	SecretPayouts bool     `json:"secret_payouts,omitempty"`
	Options       []Option `json:"options"`
	Phases        []Phase  `json:"phases"`
	Orders        []Order  `json:"orders"`
	// Checks is set if the script has its own check.
	Checks bool `json:"checks,omitempty"`
}

// An Option is something that a host can set in games.yaml.
type Option struct {
	Key     string   `json:"key"`
	Help    string   `json:"help"`
	Default Value    `json:"default"`
	Min     int      `json:"min,omitempty"`
	Max     int      `json:"max,omitempty"`
	Choices []string `json:"choices,omitempty"`
}

// A Value is an option's. The field of its kind is used.
type Value struct {
	Kind   ValueKind     `json:"kind"`
	Number int           `json:"number,omitempty"`
	Flag   bool          `json:"flag,omitempty"`
	Text   string        `json:"text,omitempty"`
	List   []string      `json:"list,omitempty"`
	Length time.Duration `json:"length,omitempty"`
}

// A ValueKind is a type of option.
type ValueKind string

// The types of option.
const (
	NumberValue ValueKind = "number"
	FlagValue   ValueKind = "flag"
	TextValue   ValueKind = "text"
	ListValue   ValueKind = "list"
	LengthValue ValueKind = "length"
)

// A Phase is one part of a round.
type Phase struct {
	Name   string        `json:"name"`
	Length time.Duration `json:"length"`
	Secret bool          `json:"secret,omitempty"`
	// Optional phases are played only when the script goes to them.
	Optional bool `json:"optional,omitempty"`
}

// OnlyPhase is the phase of a script that declares none.
const OnlyPhase = "round"

// An Order is one kind of order.
type Order struct {
	Name string `json:"name"`
	// Forms have their slots as {name}.
	Forms   []string `json:"forms"`
	Slots   []Slot   `json:"slots,omitempty"`
	Words   []string `json:"words,omitempty"`
	Help    string   `json:"help"`
	Example string   `json:"example,omitempty"`
	Phases  []string `json:"phases,omitempty"`
	// Kind is shared by orders that replace one another.
	Kind     string `json:"kind"`
	Optional bool   `json:"optional,omitempty"`
	Many     bool   `json:"many,omitempty"`
	AtOnce   bool   `json:"at_once,omitempty"`
	Host     bool   `json:"host,omitempty"`
	Line     int    `json:"line"`
}

// AllowedIn reports whether the order may be sent in a phase.
func (o Order) AllowedIn(phase string) bool {
	return len(o.Phases) == 0 || slices.Contains(o.Phases, phase)
}

// IsOwed reports whether a phase that allows the order waits for it.
func (o Order) IsOwed() bool { return !o.Optional && !o.AtOnce }

// A Slot is a place for a value in an order.
type Slot struct {
	Name string   `json:"name"`
	Kind SlotKind `json:"kind"`
	List bool     `json:"list,omitempty"`
	// Low and High bound a number.
	Low   int64         `json:"low,omitempty"`
	High  int64         `json:"high,omitempty"`
	Terms []engine.Term `json:"terms,omitempty"`
}

// A SlotKind is a type of slot.
type SlotKind string

// The types of slot.
const (
	NumberSlot SlotKind = "number"
	ChoiceSlot SlotKind = "choice"
	TextSlot   SlotKind = "text"
	PlayerSlot SlotKind = "player" // anyone still playing
	OtherSlot  SlotKind = "other"  // the same, but for the sender
	AnyoneSlot SlotKind = "anyone" // also those who are out
)

// NoHigh is the High of a number that has no bound of its own.
const NoHigh = 1<<31 - 1

// Order returns the order of a name.
func (d *Declaration) Order(name string) (Order, bool) {
	i := slices.IndexFunc(d.Orders, func(o Order) bool { return o.Name == name })
	if i < 0 {
		return Order{}, false
	}
	return d.Orders[i], true
}

// PhaseIndex returns the place of a phase, or -1.
func (d *Declaration) PhaseIndex(name string) int {
	return slices.IndexFunc(d.Phases, func(p Phase) bool { return p.Name == name })
}

// Needs returns the kinds of order, one of which a phase waits for.
func (d *Declaration) Needs(phase string) (kinds []string) {
	for _, o := range d.Orders {
		if o.IsOwed() && o.AllowedIn(phase) && !slices.Contains(kinds, o.Kind) {
			kinds = append(kinds, o.Kind)
		}
	}
	return kinds
}

// Offered returns the orders that players can send in a phase.
func (d *Declaration) Offered(phase string) []Order {
	return slices.DeleteFunc(slices.Clone(d.Orders), func(o Order) bool { return o.Host || !o.AllowedIn(phase) })
}
