package picture

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"maps"
	"math"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"umpire/engine/conquest/internal/atlas"
)

// PNG draws the board as a PNG image.
func PNG(b Board) ([]byte, error) {
	s := compose(b)
	c := &canvas{RGBA: image.NewRGBA(image.Rect(0, 0, int(s.width), int(s.height))), faces: map[float64]font.Face{}}
	for _, m := range s.marks {
		m.paint(c)
	}
	var out bytes.Buffer
	if c.err == nil {
		c.err = (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&out, paletted(c.RGBA))
	}
	return out.Bytes(), c.err
}

type canvas struct {
	*image.RGBA
	raster vector.Rasterizer
	faces  map[float64]font.Face
	err    error
}

func (s shape) paint(c *canvas) {
	c.fill(s.rings, s.fill)
	// Each edge is stroked as a rectangle. All wind one way, so overlaps add up.
	var edges []atlas.Ring
	for _, ring := range s.rings {
		for i, p := range ring {
			q := ring[(i+1)%len(ring)]
			if p == q || len(ring) == 2 && i == 1 {
				continue
			}
			scale := s.width / 2 / math.Hypot(q[0]-p[0], q[1]-p[1])
			dx, dy := (q[1]-p[1])*scale, (p[0]-q[0])*scale
			edges = append(edges, atlas.Ring{{p[0] + dx, p[1] + dy}, {q[0] + dx, q[1] + dy}, {q[0] - dx, q[1] - dy}, {p[0] - dx, p[1] - dy}})
		}
	}
	c.fill(edges, s.stroke)
}

func (c *canvas) fill(rings []atlas.Ring, colour color.RGBA) {
	var bounds image.Rectangle
	for _, p := range slices.Concat(rings...) {
		bounds = bounds.Union(image.Rect(int(p[0])-1, int(p[1])-1, int(p[0])+1, int(p[1])+1))
	}
	if colour.A == 0 || bounds.Empty() {
		return
	}
	c.raster.Reset(bounds.Dx(), bounds.Dy())
	c.raster.DrawOp = draw.Src
	for _, ring := range rings {
		to := c.raster.MoveTo
		for _, p := range ring {
			to(float32(p[0]-float64(bounds.Min.X)), float32(p[1]-float64(bounds.Min.Y)))
			to = c.raster.LineTo
		}
		c.raster.ClosePath()
	}
	mask := image.NewAlpha(c.raster.Bounds())
	c.raster.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	coarsen(mask)
	draw.DrawMask(c.RGBA, bounds, image.NewUniform(colour), image.Point{}, mask, image.Point{}, draw.Over)
}

// coarsen leaves a soft edge few shades. More would hardly show, and make the file a quarter larger.
func coarsen(mask *image.Alpha) {
	const steps = 3
	for i, cover := range mask.Pix {
		mask.Pix[i] = uint8((int(cover)*steps + 127) / 255 * 255 / steps)
	}
}

func (t caption) paint(c *canvas) {
	if c.faces[t.size] == nil {
		face, err := opentype.NewFace(typeface(), &opentype.FaceOptions{Size: t.size, DPI: 72})
		if err != nil {
			c.err = err
			return
		}
		c.faces[t.size] = face
	}
	width, size := textWidth(t.text, t.size), int(t.size)
	origin := image.Pt(int(t.at[0]), int(t.at[1]))
	if !t.left {
		origin.X = int(math.Round(t.at[0] - width/2))
	}
	mask := image.NewAlpha(image.Rect(-size, -2*size, int(width)+size, size))
	(&font.Drawer{Dst: mask, Src: image.Opaque, Face: c.faces[t.size], Dot: fixed.P(0, 0)}).DrawString(t.text)
	coarsen(mask)
	stamp := func(at image.Point, colour color.RGBA) {
		draw.DrawMask(c.RGBA, mask.Rect.Add(at), image.NewUniform(colour), image.Point{}, mask, mask.Rect.Min, draw.Over)
	}
	if t.halo {
		for _, step := range []image.Point{{-2, 0}, {2, 0}, {0, -2}, {0, 2}, {-1, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, 0}, {1, 0}, {0, 1}, {0, -1}} {
			stamp(origin.Add(step), paper)
		}
	}
	stamp(origin, t.colour)
}

// paletted keeps the commonest colours, which makes the file a third of the size.
// Near duplicates are passed over, to leave room for the soft edges of text.
func paletted(full *image.RGBA) *image.Paletted {
	const colours, leastGap = 96, 24
	pixel := func(i int) uint32 { return binary.BigEndian.Uint32(full.Pix[4*i:]) >> 8 }
	out := image.NewPaletted(full.Rect, nil)
	counts := map[uint32]int{}
	for i := 0; i < len(out.Pix); {
		start := i
		for i < len(out.Pix) && pixel(i) == pixel(start) {
			i++
		}
		counts[pixel(start)] += i - start
	}
	common := slices.SortedFunc(maps.Keys(counts), func(a, b uint32) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	for _, value := range common {
		isFill := counts[value] > 5000
		near := func(c color.Color) bool { return gap(c.(color.RGBA), rgb(value)) < leastGap }
		if len(out.Palette) < colours && (isFill || !slices.ContainsFunc(out.Palette, near)) {
			out.Palette = append(out.Palette, rgb(value))
		}
	}
	index := make(map[uint32]uint8, len(common))
	for _, value := range common {
		index[value] = uint8(out.Palette.Index(rgb(value)))
	}
	for i := range out.Pix {
		if i > 0 && pixel(i) == pixel(i-1) {
			out.Pix[i] = out.Pix[i-1]
		} else {
			out.Pix[i] = index[pixel(i)]
		}
	}
	return out
}

func gap(a, b color.RGBA) float64 {
	return math.Hypot(math.Hypot(float64(a.R)-float64(b.R), float64(a.G)-float64(b.G)), float64(a.B)-float64(b.B))
}
