package conquest

import (
	"umpire/engine"
	"umpire/engine/conquest/internal/picture"
)

// PNG implements [engine.Illustrator].
func (g *game) PNG(t *engine.Table) ([]byte, error) { return picture.PNG(g.publicBoard(t)) }

// SVG implements [engine.Illustrator].
func (g *game) SVG(t *engine.Table) ([]byte, error) { return picture.SVG(g.publicBoard(t)), nil }

func (g *game) publicBoard(t *engine.Table) picture.Board {
	b := picture.Board{Map: g.board, Title: t.Phase.Title, Contested: g.board.Where(g.contested)}
	if len(t.Winners) > 0 {
		b.Title = t.Name(t.Winners[0]) + " wins"
	}
	for _, seat := range t.Seats {
		b.Players = append(b.Players, picture.Player{Name: seat.Name, Out: seat.Out})
	}
	for _, p := range g.ranking() {
		b.Ranking = append(b.Ranking, int(p))
	}
	for _, p := range g.Owners {
		b.Owners = append(b.Owners, int(p))
	}
	return b
}
