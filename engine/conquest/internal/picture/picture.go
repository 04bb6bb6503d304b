// Package picture draws a Conquest board as PNG and SVG. Both are made from one
// list of marks, and the same board always gives the same bytes.
package picture

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"umpire/engine/conquest/internal/atlas"
)

// A Board is the public position.
type Board struct {
	Map   *atlas.Map
	Title string
	// Players are in order of seat, which gives each their colour.
	Players []Player
	// Ranking lists the players' indexes in the order of the legend.
	Ranking []int
	// Owners holds each territory's index in Players, or a negative number.
	Owners    []int
	Contested []atlas.Place
}

// A Player is a line of the legend.
type Player struct {
	Name string
	Out  bool
}

// A scene is a picture as marks, from the bottom up.
type scene struct {
	width, height float64
	title         string
	marks         []mark
}

// A mark is a shape or a caption.
type mark interface {
	svg(*svgWriter)
	paint(*canvas)
}

// A shape's fill or stroke is left out if its colour is zero.
type shape struct {
	rings        []atlas.Ring
	fill, stroke color.RGBA
	width        float64
}

type caption struct {
	text string
	// at is the middle of the baseline, or with left its start.
	at     atlas.Point
	left   bool
	size   float64
	colour color.RGBA
	halo   bool
}

const (
	nameSize   = 15
	lineHeight = 16
	tagWidth   = 32
	tagHeight  = 18
)

type painter struct {
	Board
	scene
	tags []string
}

func compose(b Board) scene {
	shapes, drawn := shapesOf(b.Map)
	p := &painter{Board: b, tags: tags(b.Players), scene: scene{width: shapes.Width, title: b.Title}}
	p.add(shape{rings: box(0, 0, shapes.Width, shapes.Height), fill: sceneryColour})
	places := make([]atlas.Place, len(shapes.Regions))
	for i, r := range shapes.Regions {
		if places[i] = atlas.Place(i); drawn {
			places[i], _ = b.Map.Find(r.Name)
		}
	}
	each := func(test func(atlas.Place) bool, draw func(atlas.Region, atlas.Place)) {
		for i, r := range shapes.Regions {
			if test(places[i]) {
				draw(r, places[i])
			}
		}
	}
	isLand := func(at atlas.Place) bool { return !b.Map.IsWater(at) }
	if !drawn {
		p.lines(shapes.Links)
	}
	each(b.Map.IsWater, p.region)
	p.add(shape{rings: shapes.Scenery, fill: sceneryColour, stroke: shoreColour, width: 0.7})
	each(isLand, p.region)
	if drawn {
		p.dottedLines(shapes.Links)
	}
	each(func(at atlas.Place) bool { return isLand(at) && slices.Contains(b.Contested, at) }, func(r atlas.Region, _ atlas.Place) {
		p.add(shape{rings: r.Rings, stroke: ink, width: 3})
	})
	each(func(atlas.Place) bool { return true }, p.pointer)
	each(func(atlas.Place) bool { return true }, p.label)
	p.legend(shapes.Height, drawn)
	return p.scene
}

// shapesOf lays a map out as a graph unless there are shapes for all of it. A
// running game keeps its territories, which a later version's shapes may not fit.
func shapesOf(m *atlas.Map) (_ atlas.Shapes, drawn bool) {
	shapes, err := atlas.ShapesOf(m.Shipped)
	unknown := func(r atlas.Region) bool { _, ok := m.Find(r.Name); return !ok }
	if err != nil || len(shapes.Regions) != len(m.Territories) || slices.ContainsFunc(shapes.Regions, unknown) {
		return layOut(m), false
	}
	return shapes, true
}

func (p *painter) add(marks ...mark) { p.marks = append(p.marks, marks...) }

func (p *painter) region(r atlas.Region, at atlas.Place) {
	s := shape{rings: r.Rings, fill: freeColour, stroke: ink, width: 0.9}
	switch owner := p.Owners[at]; {
	case p.Map.IsWater(at):
		// Water stays blue, or it would pass for land. Its tag shows its owner.
		s.fill, s.stroke, s.width = seaColour, straitColour, 1.5
	case owner >= 0:
		s.fill = colourOf(owner)
	}
	p.add(s)
}

// lines makes one shape of them all, since painting a shape costs the area of the box round it.
func (p *painter) lines(links [][2]atlas.Point) {
	all := shape{stroke: faintInk, width: 1.5}
	for _, link := range links {
		all.rings = append(all.rings, link[:])
	}
	p.add(all)
}

func (p *painter) dottedLines(links [][2]atlas.Point) {
	const dotSpacing = 7
	for _, link := range links {
		from, to := link[0], link[1]
		dots := math.Ceil(math.Max(1, math.Hypot(to[0]-from[0], to[1]-from[1])/dotSpacing))
		var rings []atlas.Ring
		for i := 0.0; i <= dots; i++ {
			rings = append(rings, box(from[0]+(to[0]-from[0])*i/dots-1.5, from[1]+(to[1]-from[1])*i/dots-1.5, 3, 3)...)
		}
		p.add(shape{rings: rings, fill: ink})
	}
}

func tagCentre(r atlas.Region) atlas.Point {
	_, height := LabelSize(r.Lines)
	return atlas.Point{r.Label[0], r.Label[1] + height/2 - tagHeight/2}
}

// pointer joins a label that stands outside to its territory.
func (p *painter) pointer(r atlas.Region, _ atlas.Place) {
	if r.Anchor == nil {
		return
	}
	line := []atlas.Ring{{*r.Anchor, {r.Label[0], r.Label[1] - tagHeight/2}}}
	p.add(shape{rings: line, stroke: paper, width: 3}, shape{rings: line, stroke: ink, width: 1.2},
		shape{rings: disc(*r.Anchor, 2.5), fill: ink, stroke: paper, width: 0.8})
}

func (p *painter) label(r atlas.Region, at atlas.Place) {
	_, height := LabelSize(r.Lines)
	colour := ink
	if p.Map.IsWater(at) {
		colour = seaInk
	}
	for i, line := range r.Lines {
		baseline := r.Label[1] - height/2 + float64(i+1)*lineHeight - 4
		p.add(caption{text: line, at: atlas.Point{r.Label[0], baseline}, size: nameSize, colour: colour, halo: true})
	}
	centre := tagCentre(r)
	if slices.Contains(p.Contested, at) {
		p.battleMark(atlas.Point{centre[0] + tagWidth/2 + 1, centre[1]})
		centre[0] -= tagHeight / 2
	}
	if owner := p.Owners[at]; owner >= 0 {
		p.tag(centre, owner)
	}
}

// tag draws a player's letters on their colour, so that colour is never the only cue.
func (p *painter) tag(centre atlas.Point, player int) {
	fill := colourOf(player)
	p.add(shape{rings: box(centre[0]-tagWidth/2, centre[1]-tagHeight/2, tagWidth, tagHeight), fill: fill, stroke: inkOn(fill), width: 1},
		caption{text: p.tags[player], at: atlas.Point{centre[0], centre[1] + 5}, size: 13, colour: inkOn(fill)})
}

func (p *painter) battleMark(at atlas.Point) {
	const arm = 4.5
	x, y := at[0], at[1]
	p.add(shape{rings: disc(at, 10), fill: battleColour, stroke: paper, width: 1.5},
		shape{rings: []atlas.Ring{{{x - arm, y - arm}, {x + arm, y + arm}}, {{x - arm, y + arm}, {x + arm, y - arm}}}, stroke: paper, width: 2.5})
}

func (p *painter) legend(top float64, seaLinks bool) {
	const margin, columnWidth, rowHeight, heading, textSize = 24, 300, 30, 56, 19
	columns := int((p.width - 2*margin) / columnWidth)
	rows := (len(p.Ranking) + columns - 1) / columns
	p.height = top + heading + float64(rows)*rowHeight + margin/2
	p.add(shape{rings: box(-2, top, p.width+4, p.height-top+2), fill: paper, stroke: ink, width: 1},
		caption{text: p.Title, at: atlas.Point{margin, top + 38}, left: true, size: 26, colour: ink})
	p.battleMark(atlas.Point{p.width - 420, top + 30})
	p.add(caption{text: "open battle", at: atlas.Point{p.width - 402, top + 36}, left: true, size: 17, colour: faintInk})
	if seaLinks {
		p.dottedLines([][2]atlas.Point{{{p.width - 270, top + 30}, {p.width - 235, top + 30}}})
		p.add(caption{text: "border across the sea", at: atlas.Point{p.width - 222, top + 36}, left: true, size: 17, colour: faintInk})
	}
	held := make([]int, len(p.Players))
	for _, owner := range p.Owners {
		if owner >= 0 {
			held[owner]++
		}
	}
	for i, player := range p.Ranking {
		x, y := margin+float64(i/rows)*columnWidth, top+heading+float64(i%rows)*rowHeight+rowHeight/2
		score, colour := fmt.Sprint(held[player]), ink
		if p.Players[player].Out {
			score, colour = "out", faintInk
		}
		p.tag(atlas.Point{x + tagWidth/2, y}, player)
		text := shorten(p.Players[player].Name, textSize, columnWidth-tagWidth-70) + ": " + score
		p.add(caption{text: text, at: atlas.Point{x + tagWidth + 10, y + 7}, left: true, size: textSize, colour: colour})
	}
}

func box(x, y, width, height float64) []atlas.Ring {
	return []atlas.Ring{{{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}}}
}

func disc(centre atlas.Point, radius float64) []atlas.Ring {
	const sides = 16
	var ring atlas.Ring
	for i := range sides {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		ring = append(ring, atlas.Point{centre[0] + radius*cos, centre[1] + radius*sin})
	}
	return []atlas.Ring{ring}
}
