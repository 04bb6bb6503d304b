package picture

import (
	"cmp"
	"math"
	"slices"

	"umpire/engine/conquest/internal/atlas"
)

// The box of a territory in a graph, and the room kept round it.
const (
	nodeWidth, nodeHeight = 124, 62
	nodeGap               = 26
)

// The limits of a graph, which bound the memory and time that its picture takes.
// The grid has over twice as many cells as a map can have territories.
const (
	gridColumns, gridRows = 30, 34
	cellWidth, cellHeight = nodeWidth + nodeGap, nodeHeight + nodeGap
	// A map that can be drawn flat has at most half as many borders.
	maxLinks = 3000
)

// layOut draws a map that has no shapes as boxes joined by lines.
func layOut(m *atlas.Map) atlas.Shapes {
	points := spread(m)
	separate(points)
	if _, size := extent(points); size[0] > (gridColumns-1)*cellWidth || size[1] > (gridRows-1)*cellHeight {
		fitToGrid(points)
	}
	const leastWidth = 900
	corner, size := extent(points)
	left, top, span := corner[0], corner[1], size[0]
	shapes := atlas.Shapes{Width: math.Round(max(leastWidth, span+2*nodeWidth)), Height: math.Round(size[1] + 2*nodeHeight)}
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
	if len(shapes.Links) > maxLinks { // they would blot out the page
		shapes.Links = nil
	}
	return shapes
}

// extent returns the top left corner and the size of the box round some points.
func extent(points []atlas.Point) (corner, size atlas.Point) {
	corner, far := points[0], points[0]
	for _, p := range points {
		corner = atlas.Point{min(corner[0], p[0]), min(corner[1], p[1])}
		far = atlas.Point{max(far[0], p[0]), max(far[1], p[1])}
	}
	return corner, atlas.Point{far[0] - corner[0], far[1] - corner[1]}
}

// fitToGrid shrinks a layout to the grid, and gives each box the nearest free cell.
func fitToGrid(points []atlas.Point) {
	var free []atlas.Point
	for cell := range gridColumns * gridRows {
		free = append(free, atlas.Point{float64(cell % gridColumns * cellWidth), float64(cell / gridColumns * cellHeight)})
	}
	corner, size := extent(points)
	_, room := extent(free)
	for i, p := range points {
		x, y := (p[0]-corner[0])*min(1, room[0]/size[0]), (p[1]-corner[1])*min(1, room[1]/size[1])
		points[i] = slices.MinFunc(free, func(a, b atlas.Point) int {
			return cmp.Compare(math.Hypot(a[0]-x, a[1]-y), math.Hypot(b[0]-x, b[1]-y))
		})
		free = slices.DeleteFunc(free, func(cell atlas.Point) bool { return cell == points[i] })
	}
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
			return math.Abs(points[i][0]-q[0]) < cellWidth && math.Abs(points[i][1]-q[1]) < cellHeight
		}
		for step := 1.0; slices.ContainsFunc(points[:i], overlaps); step++ {
			sin, cos := math.Sincos(step)
			points[i] = atlas.Point{wanted[0] + 12*math.Sqrt(step)*cos, wanted[1] + 8*math.Sqrt(step)*sin}
		}
	}
}
