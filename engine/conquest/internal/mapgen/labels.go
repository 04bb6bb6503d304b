package main

import (
	"cmp"
	"image"
	"math"
	"slices"

	"golang.org/x/image/vector"

	"umpire/engine/conquest/internal/atlas"
	"umpire/engine/conquest/internal/picture"
)

// cell is the side, in pixels, of the squares on which labels are placed.
const cell = 3

// A grid says which region shows in each cell.
type grid struct {
	bounds image.Rectangle
	region []int
	areas  []int
	waters int
}

func newGrid(shapes atlas.Shapes, waters int) *grid {
	g := &grid{bounds: image.Rect(0, 0, int(shapes.Width)/cell, int(shapes.Height)/cell), areas: make([]int, len(shapes.Regions)), waters: waters}
	g.region = slices.Repeat([]int{scenery}, g.bounds.Dx()*g.bounds.Dy())
	for i, r := range shapes.Regions {
		if i == waters {
			g.paint(shapes.Scenery, scenery)
		}
		g.paint(r.Rings, i)
	}
	for _, i := range g.region {
		if i != scenery {
			g.areas[i]++
		}
	}
	return g
}

func (g *grid) paint(rings []atlas.Ring, region int) {
	z := vector.NewRasterizer(g.bounds.Dx(), g.bounds.Dy())
	for _, ring := range rings {
		z.MoveTo(float32(ring[0][0]/cell), float32(ring[0][1]/cell))
		for _, p := range ring[1:] {
			z.LineTo(float32(p[0]/cell), float32(p[1]/cell))
		}
		z.ClosePath()
	}
	mask := image.NewAlpha(g.bounds)
	z.Draw(mask, g.bounds, image.Opaque, image.Point{})
	for i, cover := range mask.Pix {
		if cover > 80 {
			g.region[i] = region
		}
	}
}

func (g *grid) at(p image.Point) int {
	if !p.In(g.bounds) {
		return scenery
	}
	return g.region[p.Y*g.bounds.Dx()+p.X]
}

// within reports whether a spot is on the same piece of a region as its heart.
func (g *grid) within(spot, heart image.Point) bool {
	return g.at(spot) == g.at(heart) && g.at(spot.Add(heart).Div(2)) == g.at(heart)
}

// heart returns the cell of a region that is furthest from its edge.
func (g *grid) heart(region int) image.Point {
	steps := []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}
	var queue []image.Point
	seen := map[image.Point]bool{}
	for i, r := range g.region {
		p := image.Pt(i%g.bounds.Dx(), i/g.bounds.Dx())
		if r == region && slices.ContainsFunc(steps, func(step image.Point) bool { return g.at(p.Add(step)) != region }) {
			queue, seen[p] = append(queue, p), true
		}
	}
	for i := 0; i < len(queue); i++ {
		for _, step := range steps[:4] {
			if p := queue[i].Add(step); g.at(p) == region && !seen[p] {
				queue, seen[p] = append(queue, p), true
			}
		}
	}
	return queue[len(queue)-1]
}

// clutter is what a label costs by hiding other land, small territories most.
func (g *grid) clutter(box image.Rectangle, region int) (cost float64) {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if other := g.at(image.Pt(x, y)); other != region && other >= g.waters {
				cost += 0.03 + 90/float64(g.areas[other])
			}
		}
	}
	return cost
}

// placeLabels gives each region, smallest first, the cheapest spot that is left.
func placeLabels(shapes atlas.Shapes, waters int) {
	g := newGrid(shapes, waters)
	order, hearts := make([]int, len(shapes.Regions)), make([]image.Point, len(shapes.Regions))
	// Every heart is kept clear of other labels, for a pointer to end at.
	taken := make([]image.Rectangle, len(shapes.Regions))
	for i := range order {
		order[i], hearts[i] = i, g.heart(i)
		taken[i] = image.Rectangle{hearts[i], hearts[i]}.Inset(-2)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(g.areas[a], g.areas[b]) })
	for _, i := range order {
		r := &shapes.Regions[i]
		r.Lines = picture.Wrap(r.Name)
		width, height := picture.LabelSize(r.Lines)
		half := image.Pt(int(width/2/cell)+1, int(height/2/cell)+1)
		taken[i] = image.Rectangle{}
		spot := g.bestSpot(i, hearts[i], half, taken)
		taken[i] = image.Rectangle{spot.Sub(half), spot.Add(half)}
		if r.Label = pixel(spot); !g.within(spot, hearts[i]) {
			r.Anchor = new(pixel(hearts[i]))
			taken = append(taken, image.Rectangle{hearts[i], hearts[i]}.Inset(-2))
		}
	}
}

func (g *grid) bestSpot(region int, heart, half image.Point, taken []image.Rectangle) image.Point {
	const reach, pointerCost, tinyArea = 45, 22, 130
	best, least := heart, math.Inf(1)
	for y := -reach; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			spot := heart.Add(image.Pt(x, y))
			box, cost := image.Rectangle{spot.Sub(half), spot.Add(half)}, math.Hypot(float64(x), float64(y))
			// A label must not hide a tiny island, nor the end of its own pointer.
			hides := heart.In(box.Inset(-2)) && (!g.within(spot, heart) || g.areas[region] < tinyArea)
			if !g.within(spot, heart) {
				cost += pointerCost
			}
			if hides || cost >= least || !box.In(g.bounds) || slices.ContainsFunc(taken, box.Overlaps) {
				continue
			}
			if cost += g.clutter(box, region); cost < least {
				best, least = spot, cost
			}
		}
	}
	return best
}

func pixel(p image.Point) atlas.Point {
	return atlas.Point{float64(p.X*cell) + cell/2.0, float64(p.Y*cell) + cell/2.0}
}
