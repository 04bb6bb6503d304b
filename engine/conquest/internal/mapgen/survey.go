package main

import (
	"fmt"
	"math"
	"slices"

	"umpire/engine/conquest/internal/atlas"
)

// A survey is a recipe worked out. Its territories are the lands, then the waters.
type survey struct {
	recipe
	view        view
	territories []atlas.Territory
	rings       [][]atlas.Ring
	scenery     []atlas.Ring
	borders     map[[2]int]bool
	crossings   [][2]atlas.Point
}

const scenery = -1

func newSurvey(r recipe, topo topology) (*survey, error) {
	s := &survey{recipe: r, view: newView(r), borders: map[[2]int]bool{}}
	polygons, users := map[int][]polygon{}, make([][]int, len(topo.arcs))
	for _, p := range topo.polygons {
		owner := s.owner(topo, p)
		if r.Lands[max(owner, 0)].Shift != (atlas.Point{}) || slices.ContainsFunc(s.view.ring(joinArcs(topo.arcs, p.rings[0])), s.view.shows) {
			polygons[owner] = append(polygons[owner], p)
		}
		for _, ref := range slices.Concat(p.rings...) {
			users[arcIndex(ref)] = append(users[arcIndex(ref)], owner)
		}
	}
	arcs, simple := make([]atlas.Ring, len(topo.arcs)), make([]atlas.Ring, len(topo.arcs))
	for i, arc := range topo.arcs {
		if arcs[i] = s.view.ring(arc); users[i] != nil && users[i][0] != scenery {
			shift(arcs[i], r.Lands[users[i][0]].Shift)
		}
		simple[i] = simplify(arcs[i])
	}
	const speck = 3 // square pixels
	s.scenery = s.view.crop(dissolve(simple, polygons[scenery]), 4*speck)
	for i, l := range r.Lands {
		rings := s.view.crop(dissolve(simple, polygons[i]), speck)
		if rings == nil {
			return nil, fmt.Errorf("%s has no shape in the picture", l.Name)
		}
		s.territories, s.rings = append(s.territories, atlas.Territory{Name: l.Name, Aliases: l.Aliases}), append(s.rings, rings)
	}
	for _, w := range r.Waters {
		ring := s.view.frame()
		if w.Outline != nil {
			ring = s.view.ring(atlas.Ring(w.Outline))
		}
		s.territories = append(s.territories, atlas.Territory{Name: w.Name, Aliases: w.Aliases, Water: true})
		s.rings = append(s.rings, s.view.crop([]atlas.Ring{ring}, 0))
	}
	s.findBorders(arcs, users)
	return s, s.addLinks()
}

func shift(arc atlas.Ring, by atlas.Point) {
	for i, p := range arc {
		arc[i] = atlas.Point{p[0] + by[0], p[1] + by[1]}
	}
}

func (s *survey) owner(topo topology, p polygon) int {
	if i := slices.IndexFunc(s.Lands, func(l land) bool { return l.At != nil && holds(joinArcs(topo.arcs, p.rings[0]), *l.At) }); i >= 0 {
		return i
	}
	return slices.IndexFunc(s.Lands, func(l land) bool { return l.Name == p.feature && !l.Only || slices.Contains(l.From, p.feature) })
}

func (s *survey) join(a, b int) {
	if a != b && a != scenery && b != scenery {
		s.borders[[2]int{a, b}], s.borders[[2]int{b, a}] = true, true
	}
}

func (s *survey) findBorders(arcs []atlas.Ring, users [][]int) {
	// A shorter coast than this, in pixels, is where two waters happen to meet.
	const leastCoast = 2
	coasts := map[[2]int]float64{}
	for i, arc := range arcs {
		switch len(users[i]) {
		case 2:
			s.join(users[i][0], users[i][1])
		case 1:
			for j := 1; j < len(arc); j++ {
				coasts[[2]int{users[i][0], s.waterAt(arc[j])}] += distance(arc[j-1], arc[j])
			}
		}
	}
	for pair, length := range coasts {
		if length >= leastCoast {
			s.join(pair[0], pair[1])
		}
	}
}

func (s *survey) waterAt(p atlas.Point) int {
	for i := len(s.territories) - 1; i >= len(s.Lands); i-- {
		if holds(s.rings[i][0], p) {
			return i
		}
	}
	return scenery
}

func (s *survey) addLinks() error {
	index := map[string]int{}
	for i, t := range s.territories {
		index[t.Name] = i
	}
	for _, pair := range slices.Concat(s.Links, s.Touching, s.Apart) {
		a, knownA := index[pair[0]]
		b, knownB := index[pair[1]]
		if !knownA || !knownB {
			return fmt.Errorf("%s or %s is not on the map", pair[0], pair[1])
		}
		joined := !slices.Contains(s.Apart, pair)
		s.borders[[2]int{a, b}], s.borders[[2]int{b, a}] = joined, joined
		if max(a, b) >= len(s.Lands) || !slices.Contains(s.Links, pair) {
			continue
		}
		route := s.view.ring(atlas.Ring(s.Lands[a].Route))
		for i := 1; i < len(route); i++ {
			s.crossings = append(s.crossings, [2]atlas.Point{rounded(route[i-1]), rounded(route[i])})
		}
		if len(route) == 0 {
			s.addCrossing(slices.Concat(s.rings[a]...), slices.Concat(s.rings[b]...))
		}
	}
	return nil
}

// addCrossing draws a link where two shores are nearest, or round the back of the world.
func (s *survey) addCrossing(from, to atlas.Ring) {
	var best [2]atlas.Point
	shortest := math.Inf(1)
	for _, p := range from {
		for _, q := range to {
			for _, q := range []atlas.Point{q, {q[0] - pictureWidth, q[1]}} {
				if d := distance(p, q); d < shortest {
					best, shortest = [2]atlas.Point{p, q}, d
				}
			}
		}
	}
	s.crossings = append(s.crossings, best)
	if p, q := best[0], best[1]; q[0] < 0 {
		s.crossings = append(s.crossings, [2]atlas.Point{{p[0] + pictureWidth, p[1]}, {q[0] + pictureWidth, q[1]}})
	}
}

func (s *survey) shapes() atlas.Shapes {
	var regions []atlas.Region
	for i, t := range s.territories {
		regions = append(regions, atlas.Region{Name: t.Name, Rings: s.rings[i]})
	}
	lands := len(s.Lands)
	shapes := atlas.Shapes{
		Width: pictureWidth, Height: s.view.height, Scenery: s.scenery, Links: s.crossings,
		Regions: slices.Concat(regions[lands:], regions[:lands]),
	}
	placeLabels(shapes, len(s.Waters))
	return shapes
}
