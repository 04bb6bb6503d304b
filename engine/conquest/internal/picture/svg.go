package picture

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/color"
	"math"
)

// SVG draws the board as an SVG document.
func SVG(b Board) []byte {
	s := compose(b)
	w := &svgWriter{}
	fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %g %g" role="img" font-family="Go, Arial, Helvetica, sans-serif" font-weight="bold" stroke-linejoin="round">`+"\n<title>", s.width, s.height)
	w.text(s.title)
	w.WriteString("</title>\n")
	for _, m := range s.marks {
		m.svg(w)
	}
	w.WriteString("</svg>\n")
	return w.Bytes()
}

type svgWriter struct{ bytes.Buffer }

// text keeps a name as text. Writing to a buffer cannot fail.
func (w *svgWriter) text(s string) { _ = xml.EscapeText(w, []byte(s)) }

func hex(c color.RGBA) string {
	if c.A == 0 {
		return "none"
	}
	return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
}

func tenths(x float64) float64 { return math.Round(x*10) / 10 }

func (s shape) svg(w *svgWriter) {
	if len(s.rings) == 0 {
		return
	}
	w.WriteString(`<path d="`)
	for _, ring := range s.rings {
		separator := "M"
		for _, p := range ring {
			fmt.Fprintf(w, "%s%g,%g", separator, tenths(p[0]), tenths(p[1]))
			separator = " "
		}
		w.WriteString("Z")
	}
	fmt.Fprintf(w, `" fill="%s" stroke="%s" stroke-width="%g"/>`+"\n", hex(s.fill), hex(s.stroke), s.width)
}

func (c caption) svg(w *svgWriter) {
	fmt.Fprintf(w, `<text x="%g" y="%g" font-size="%g" fill="%s"`, tenths(c.at[0]), tenths(c.at[1]), c.size, hex(c.colour))
	// The viewer's font may be wider than the one that the labels were placed for.
	fmt.Fprintf(w, ` textLength="%g" lengthAdjust="spacingAndGlyphs"`, tenths(textWidth(c.text, c.size)))
	if !c.left {
		w.WriteString(` text-anchor="middle"`)
	}
	if c.halo {
		w.WriteString(` stroke="#fff" stroke-width="3.5" paint-order="stroke"`)
	}
	w.WriteString(">")
	w.text(c.text)
	w.WriteString("</text>\n")
}
