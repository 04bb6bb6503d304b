package vm

import (
	"cmp"
	"fmt"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"umpire/engine"
)

// A player is a seat as a script sees it, with the values that the script keeps on it.
type player struct {
	opaque
	w      *world
	seat   engine.Player
	values starlark.StringDict
}

var playerFacts = []string{"name", "out", "staked"}

func (p *player) String() string        { return mark(p.seat) }
func (p *player) Hash() (uint32, error) { return uint32(p.seat), nil }
func (p *player) AttrNames() []string   { return slices.Concat(playerFacts, p.values.Keys()) }

// Cmp sorts players as they are listed.
func (p *player) Cmp(other starlark.Value, _ int) (int, error) {
	return cmp.Compare(p.seat, other.(*player).seat), nil
}

// Binary lets a player be added to text.
func (p *player) Binary(op syntax.Token, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	text, ok := other.(starlark.String)
	switch {
	case !ok || op != syntax.PLUS:
		return nil, nil
	case side == starlark.Left:
		return starlark.String(p.String()) + text, nil
	}
	return text + starlark.String(p.String()), nil
}

func (p *player) Attr(name string) (starlark.Value, error) {
	switch name {
	case "name":
		return starlark.String(p.String()), nil
	case "out":
		return starlark.Bool(p.w.out[p.seat]), nil
	case "staked":
		return starlark.MakeInt64(p.w.Staked[p.seat]), nil
	}
	return lookUp("player", p.values, name, playerFacts)
}

func (p *player) SetField(name string, value starlark.Value) error {
	return p.w.set("player", p.values, name, value, playerFacts)
}

// players reads one player, or a list of them.
func players(what string, v starlark.Value) (seats []engine.Player, err error) {
	items, ok := v.(starlark.Iterable)
	if !ok {
		items = starlark.Tuple{v}
	}
	for item := range starlark.Elements(items) {
		p, ok := item.(*player)
		if !ok {
			return nil, fmt.Errorf("%s takes a player or a list of players, and was given %.60s", what, item.String())
		}
		if !slices.Contains(seats, p.seat) {
			seats = append(seats, p.seat)
		}
	}
	return seats, nil
}
