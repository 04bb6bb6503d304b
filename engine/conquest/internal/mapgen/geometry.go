package main

import (
	"math"
	"slices"

	"umpire/engine/conquest/internal/atlas"
)

const pictureWidth = 1600

// A view takes a recipe's coordinates to pixels.
type view struct {
	centre        *atlas.Point
	turn          float64
	corner        atlas.Point
	scale, height float64
}

func newView(r recipe) view {
	v := view{centre: r.Centre, turn: r.Turn, scale: 1}
	var xs, ys []float64
	for _, p := range v.ring(atlas.Ring(r.Fit)) {
		xs, ys = append(xs, p[0]), append(ys, p[1])
	}
	v.corner, v.scale = atlas.Point{slices.Min(xs), slices.Min(ys)}, pictureWidth/(slices.Max(xs)-slices.Min(xs))
	v.height = math.Round((slices.Max(ys) - slices.Min(ys)) * v.scale)
	return v
}

func sincos(degrees float64) (sin, cos float64) { return math.Sincos(degrees * math.Pi / 180) }

func (v view) point(p atlas.Point) atlas.Point {
	if v.centre != nil { // Lambert's azimuthal equal-area projection
		sinLon, cosLon := sincos(p[0] - v.centre[0])
		sinLat, cosLat := sincos(p[1])
		sin0, cos0 := sincos(v.centre[1])
		k := math.Sqrt(2 / (1 + sin0*sinLat + cos0*cosLat*cosLon))
		p = atlas.Point{k * cosLat * sinLon, -k * (cos0*sinLat - sin0*cosLat*cosLon)}
	}
	sin, cos := sincos(v.turn)
	return atlas.Point{(p[0]*cos - p[1]*sin - v.corner[0]) * v.scale, (p[0]*sin + p[1]*cos - v.corner[1]) * v.scale}
}

func (v view) ring(r atlas.Ring) atlas.Ring {
	out := make(atlas.Ring, len(r))
	for i, p := range r {
		out[i] = v.point(p)
	}
	return out
}

func (v view) shows(p atlas.Point) bool {
	return p[0] >= 0 && p[0] <= pictureWidth && p[1] >= 0 && p[1] <= v.height
}

// bleed is how far shapes run past the picture's edge, to keep their outline off it.
const bleed = 4

func (v view) frame() atlas.Ring {
	return atlas.Ring{{-bleed, -bleed}, {pictureWidth + bleed, -bleed}, {pictureWidth + bleed, v.height + bleed}, {-bleed, v.height + bleed}}
}

// crop cuts rings to the picture, rounds them to half pixels, and drops specks.
func (v view) crop(rings []atlas.Ring, leastArea float64) []atlas.Ring {
	var kept []atlas.Ring
	for _, ring := range rings {
		ring = cut(cut(cut(cut(ring, 0, -bleed, 1), 1, -bleed, 1), 0, pictureWidth+bleed, -1), 1, v.height+bleed, -1)
		for i, p := range ring {
			ring[i] = rounded(p)
		}
		if ring = slices.Compact(ring); area(ring) > leastArea {
			kept = append(kept, ring)
		}
	}
	return kept
}

func rounded(p atlas.Point) atlas.Point {
	return atlas.Point{math.Round(p[0]*2) / 2, math.Round(p[1]*2) / 2}
}

// cut keeps the part of a ring on one side of a line (Sutherland and Hodgman).
func cut(ring atlas.Ring, axis int, limit, side float64) atlas.Ring {
	var kept atlas.Ring
	for i, p := range ring {
		q := ring[(i+1)%len(ring)]
		dp, dq := (p[axis]-limit)*side, (q[axis]-limit)*side
		if dp >= 0 {
			kept = append(kept, p)
		}
		if dp*dq < 0 {
			share := dp / (dp - dq)
			kept = append(kept, atlas.Point{p[0] + share*(q[0]-p[0]), p[1] + share*(q[1]-p[1])})
		}
	}
	return kept
}

func area(ring atlas.Ring) (sum float64) {
	for i, p := range ring {
		q := ring[(i+1)%len(ring)]
		sum += p[0]*q[1] - q[0]*p[1]
	}
	return math.Abs(sum) / 2
}

func holds(ring atlas.Ring, at atlas.Point) (inside bool) {
	for i, p := range ring {
		q := ring[(i+1)%len(ring)]
		if (p[1] > at[1]) != (q[1] > at[1]) && at[0] < p[0]+(at[1]-p[1])/(q[1]-p[1])*(q[0]-p[0]) {
			inside = !inside
		}
	}
	return inside
}

// simplify drops the points that move an arc by less than a pixel (Douglas and Peucker).
func simplify(arc atlas.Ring) atlas.Ring {
	const tolerance = 0.8
	first, last := arc[0], arc[len(arc)-1]
	worst, worstAt := tolerance, 0
	for i := 1; i < len(arc)-1; i++ {
		off := distance(first, arc[i])
		if first != last {
			off = 2 * area(atlas.Ring{first, arc[i], last}) / distance(first, last)
		}
		if off > worst {
			worst, worstAt = off, i
		}
	}
	if worstAt == 0 {
		return atlas.Ring{first, last}
	}
	return append(simplify(arc[:worstAt+1]), simplify(arc[worstAt:])[1:]...)
}
