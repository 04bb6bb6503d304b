package main

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"

	"umpire/engine/conquest/internal/atlas"
)

// A topology stores each stretch of outline once, as TopoJSON does, so that
// neighbours can be told by the arcs that they share.
type topology struct {
	arcs     []atlas.Ring
	polygons []polygon
}

type polygon struct {
	feature string
	// rings list arcs by index; ^i is arc i backwards. The first is the outer ring.
	rings [][]int
}

func arcIndex(ref int) int { return max(ref, ^ref) }

func directed(arcs []atlas.Ring, ref int) atlas.Ring {
	arc := slices.Clone(arcs[arcIndex(ref)])
	if ref < 0 {
		slices.Reverse(arc)
	}
	return arc
}

func joinArcs(arcs []atlas.Ring, refs []int) atlas.Ring {
	var ring atlas.Ring
	for _, ref := range refs {
		ring = append(ring, directed(arcs, ref)[1:]...)
	}
	return ring
}

func readTopology(path, object string) (topology, error) {
	var file struct {
		Transform struct{ Scale, Translate atlas.Point }
		Arcs      []atlas.Ring
		Objects   map[string]struct {
			Geometries []struct {
				Type       string
				Arcs       json.RawMessage
				Properties struct{ Name string }
			}
		}
	}
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &file)
	}
	if err != nil {
		return topology{}, err
	}
	topo := topology{arcs: file.Arcs}
	for _, arc := range topo.arcs {
		var at atlas.Point
		for i, step := range arc {
			for axis := range at {
				at[axis] += step[axis]
				arc[i][axis] = at[axis]*file.Transform.Scale[axis] + file.Transform.Translate[axis]
			}
		}
	}
	for _, g := range file.Objects[object].Geometries {
		var polygons [][][]int
		if g.Type == "Polygon" {
			g.Arcs = slices.Concat([]byte("["), g.Arcs, []byte("]"))
		}
		if err := json.Unmarshal(g.Arcs, &polygons); err != nil {
			return topology{}, fmt.Errorf("%s: %w", g.Properties.Name, err)
		}
		for _, rings := range polygons {
			topo.polygons = append(topo.polygons, polygon{g.Properties.Name, rings})
		}
	}
	return topo, nil
}

// drawnTopology makes an arc of each edge of the lands' own outlines.
func drawnTopology(lands []land) topology {
	var topo topology
	edges := map[[2]atlas.Point]int{}
	rng := rand.New(rand.NewPCG(1, 1))
	for _, l := range lands {
		var refs []int
		for i, from := range l.Outline {
			to := l.Outline[(i+1)%len(l.Outline)]
			ref, known := edges[[2]atlas.Point{from, to}]
			if !known {
				ref = len(topo.arcs)
				edges[[2]atlas.Point{from, to}], edges[[2]atlas.Point{to, from}] = ref, ^ref
				topo.arcs = append(topo.arcs, append(roughen(from, to, 3, rng), to))
			}
			refs = append(refs, ref)
		}
		topo.polygons = append(topo.polygons, polygon{l.Name, [][]int{refs}})
	}
	return topo
}

// roughen bends a straight edge so that it passes for a coast. It leaves out the end.
func roughen(from, to atlas.Point, depth int, rng *rand.Rand) atlas.Ring {
	if depth == 0 {
		return atlas.Ring{from}
	}
	bend := (rng.Float64() - 0.5) / 4
	mid := atlas.Point{(from[0]+to[0])/2 + bend*(to[1]-from[1]), (from[1]+to[1])/2 - bend*(to[0]-from[0])}
	return append(roughen(from, mid, depth-1, rng), roughen(mid, to, depth-1, rng)...)
}

// dissolve joins polygons into rings, without the arcs between them.
func dissolve(arcs []atlas.Ring, polygons []polygon) []atlas.Ring {
	var all []int
	for _, p := range polygons {
		all = append(all, slices.Concat(p.rings...)...)
	}
	left := slices.DeleteFunc(slices.Clone(all), func(ref int) bool { return slices.Contains(all, ^ref) })
	var rings []atlas.Ring
	for len(left) > 0 {
		var ring atlas.Ring
		for next := 0; next >= 0; {
			ring = append(ring, directed(arcs, left[next])...)
			left = slices.Delete(left, next, next+1)
			end := ring[len(ring)-1]
			if next = -1; end != ring[0] {
				next = slices.IndexFunc(left, func(ref int) bool { return directed(arcs, ref)[0] == end })
			}
		}
		rings = append(rings, ring)
	}
	return rings
}

func distance(p, q atlas.Point) float64 { return math.Hypot(p[0]-q[0], p[1]-q[1]) }
