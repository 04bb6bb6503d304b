package engine

import (
	"cmp"
	"strings"
	"time"
)

// An Order is one line that was understood.
type Order struct {
	Verb string `json:"verb"`
	Args []Arg  `json:"args,omitempty"`
	// Text is its one plain form, however it was typed.
	Text string `json:"text"`
	Kind string `json:"kind,omitempty"`
	// Per is the value of the verb's Per slot.
	Per  string `json:"per,omitempty"`
	Life Life   `json:"life,omitempty"`
}

// An Arg is the value of one slot.
type Arg struct {
	Slot string `json:"slot"`
	// Item is its place in a list, from 1, or 0 outside one.
	Item int `json:"item,omitempty"`
	// Text is the plain form: a term's name, or a number's digits.
	Text string `json:"text,omitempty"`
	// Number is a number's value, a player, or a term's index in its vocabulary.
	Number int64 `json:"number,omitempty"`
}

// Arg returns the first value of a slot.
func (o Order) Arg(slot string) (Arg, bool) {
	for _, arg := range o.Args {
		if arg.Slot == slot {
			return arg, true
		}
	}
	return Arg{}, false
}

// Has reports whether a slot was filled.
func (o Order) Has(slot string) bool {
	_, ok := o.Arg(slot)
	return ok
}

// Name returns the plain text of a slot, or "".
func (o Order) Name(slot string) string {
	arg, _ := o.Arg(slot)
	return arg.Text
}

// Number returns the number in a slot, or a term's index, or 0.
func (o Order) Number(slot string) int {
	arg, _ := o.Arg(slot)
	return int(arg.Number)
}

// Player returns the player in a slot, or Nobody.
func (o Order) Player(slot string) Player {
	if arg, ok := o.Arg(slot); ok {
		return Player(arg.Number)
	}
	return Nobody
}

// Items splits the list that a slot is part of into one Order for each item.
func (o Order) Items(slot string) []Order {
	var items []Order
	for _, head := range o.Args {
		if head.Slot != slot {
			continue
		}
		item := Order{Verb: o.Verb}
		for _, arg := range o.Args {
			if arg.Item == head.Item {
				item.Args = append(item.Args, arg)
			}
		}
		items = append(items, item)
	}
	return items
}

// Adjust returns what a change slot makes of a figure: 5 sets it, +5 and -5 move it.
func (o Order) Adjust(slot string, figure int64) int64 {
	arg, _ := o.Arg(slot)
	if strings.HasPrefix(arg.Text, "+") || strings.HasPrefix(arg.Text, "-") {
		return figure + arg.Number
	}
	return arg.Number
}

// Compare applies the comparison in a slot to a and b.
func (o Order) Compare(slot string, a, b int64) bool {
	sign := [...]string{"<", "=", ">"}[cmp.Compare(a, b)+1]
	return strings.Contains(o.Name(slot), sign)
}

// Replaces reports whether o takes the place of an earlier order.
func (o Order) Replaces(earlier Order) bool {
	return o.Life != Stacking && o.Life != AtOnce && o.Kind == earlier.Kind && o.Per == earlier.Per
}

// A Move is an order with its sender and circumstances.
type Move struct {
	Order
	Origin
	// Planned is set when the order is a branch of a plan that has not yet run.
	Planned bool
}

// Certain reports whether a move is judged by the game as it stands now, rather
// than as it will stand when a later phase opens or a plan is decided.
func (m Move) Certain() bool { return m.Ahead.IsZero() && !m.Planned }

// An Origin says who sent an order, when, how and for when.
type Origin struct {
	By      Player    `json:"by"`
	Written time.Time `json:"written"`
	// Message numbers the game's messages. Orders sent together share it.
	Message int `json:"message"`
	// Post is set if the order was posted in the thread.
	Post *Post `json:"post,omitempty"`
	// Ahead is set if the order is for a later phase.
	Ahead When `json:"ahead,omitzero"`
}

// A Post is a place in the game's thread. Its number and its link may be unknown.
type Post struct {
	Number int    `json:"number,omitempty"`
	Link   string `json:"link,omitempty"`
	// Unmarked is set if none of the post's orders is in bold or in a tag.
	Unmarked bool `json:"unmarked,omitempty"`
}

// When names one phase of a game: the inspection of round 3.
type When struct {
	Name   string `json:"name"`
	Number int    `json:"number,omitempty"`
}

// IsZero reports whether w names no phase.
func (w When) IsZero() bool { return w == When{} }
