package picture

import (
	"math"
	"slices"

	"umpire/engine/conquest/internal/atlas"
)

// The box of a territory in a graph, and the room kept round it.
const (
	nodeWidth, nodeHeight = 124, 62
	nodeGap               = 26
)

// layOut draws a map that has no shapes as boxes joined by lines.
func layOut(m *atlas.Map) atlas.Shapes {
	points := spread(m)
	separate(points)
	var xs, ys []float64
	for _, p := range points {
		xs, ys = append(xs, p[0]), append(ys, p[1])
	}
	const leastWidth = 900
	left, top := slices.Min(xs), slices.Min(ys)
	span := slices.Max(xs) - left
	shapes := atlas.Shapes{Width: math.Round(max(leastWidth, span+2*nodeWidth)), Height: math.Round(slices.Max(ys) - top + 2*nodeHeight)}
	for i, p := range points {
		points[i] = atlas.Point{math.Round(p[0] - left + (shapes.Width-span)/2), math.Round(p[1] - top + nodeHeight)}
	}
	for i, t := range m.Territories {
		p, lines := points[i], Wrap(t.Name)
		for j, line := range lines {
			lines[j] = shorten(line, nameSize, nodeWidth+nodeGap/2)
		}
		shapes.Regions = append(shapes.Regions, atlas.Region{
			Name: t.Name, Lines: lines, Label: p, Rings: box(p[0]-nodeWidth/2, p[1]-nodeHeight/2, nodeWidth, nodeHeight),
		})
		for _, j := range t.Borders {
			if int(j) > i {
				shapes.Links = append(shapes.Links, [2]atlas.Point{p, points[j]})
			}
		}
	}
	return shapes
}

// hops returns the fewest borders between each pair of territories, capped so
// that islands and long chains stay on a picture of a sensible size.
func hops(m *atlas.Map) [][]float64 {
	n := len(m.Territories)
	furthest := math.Ceil(1.3 * math.Sqrt(float64(n)))
	all := make([][]float64, n)
	for from := range all {
		row := slices.Repeat([]float64{furthest}, n)
		row[from] = 0
		for queue := []atlas.Place{atlas.Place(from)}; len(queue) > 0; queue = queue[1:] {
			for _, next := range m.Territories[queue[0]].Borders {
				if row[queue[0]]+1 < row[next] {
					row[next], queue = row[queue[0]]+1, append(queue, next)
				}
			}
		}
		all[from] = row
	}
	return all
}

// spread places territories so that distance on the page follows distance in
// borders. It relaxes one pair at a time, ever more gently, from a spiral.
func spread(m *atlas.Map) []atlas.Point {
	const rounds, goldenAngle, across, down = 60, 2.39996, 2.1 * nodeWidth, 3 * nodeHeight
	want := hops(m)
	points := make([]atlas.Point, len(want))
	for i := range points {
		sin, cos := math.Sincos(goldenAngle * float64(i))
		points[i] = atlas.Point{math.Sqrt(float64(i+1)) * cos, math.Sqrt(float64(i+1)) * sin}
	}
	for round := range rounds {
		strength := 60 * math.Pow(0.88, float64(round))
		for i := range points {
			for j := range i {
				dx, dy := points[i][0]-points[j][0], points[i][1]-points[j][1]
				apart := max(math.Hypot(dx, dy), 1e-6)
				pull := min(1, strength/(want[i][j]*want[i][j])) * (apart - want[i][j]) / apart / 2
				points[i] = atlas.Point{points[i][0] - pull*dx, points[i][1] - pull*dy}
				points[j] = atlas.Point{points[j][0] + pull*dx, points[j][1] + pull*dy}
			}
		}
	}
	for i, p := range points {
		points[i] = atlas.Point{p[0] * across, p[1] * down}
	}
	return points
}

// separate moves each box outward, on a spiral, until it is clear of those before it.
func separate(points []atlas.Point) {
	for i, wanted := range points {
		overlaps := func(q atlas.Point) bool {
			return math.Abs(points[i][0]-q[0]) < nodeWidth+nodeGap && math.Abs(points[i][1]-q[1]) < nodeHeight+nodeGap
		}
		for step := 1.0; slices.ContainsFunc(points[:i], overlaps); step++ {
			sin, cos := math.Sincos(step)
			points[i] = atlas.Point{wanted[0] + 12*math.Sqrt(step)*cos, wanted[1] + 8*math.Sqrt(step)*sin}
		}
	}
}
