package markup

import (
	"errors"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// MaxElements is the most elements and attributes that the HTML of one file or mail may have.
const MaxElements = 1_000_000

// longestToken bounds the attributes of one tag, which are all held before they can be counted.
const longestToken = 5 << 20 // bytes

// ErrTooManyElements is returned for HTML past MaxElements.
var ErrTooManyElements = errors.New("it has more than a million elements and attributes, or one of more than 5 MB")

// ParseHTML parses a page or a fragment.
func ParseHTML(source string) (*html.Node, error) {
	return new(Parser).Parse(source)
}

// A Parser keeps several pieces of HTML within MaxElements together.
type Parser struct{ elements int }

// Parse parses a page or a fragment.
func (p *Parser) Parse(source string) (*html.Node, error) {
	if !p.count(source) {
		return nil, ErrTooManyElements
	}
	root, err := html.Parse(strings.NewReader(source))
	if err != nil {
		return nil, ErrTooDeep // the parser forgives all else
	}
	// Finding a post takes time for each element and each one around it.
	const usualDepth = 30
	if depthTotal(root, 0) > usualDepth*MaxElements {
		return nil, ErrTooDeep
	}
	return root, nil
}

func depthTotal(n *html.Node, depth int) int {
	total := depth
	for child := range n.ChildNodes() {
		if child.Type == html.ElementNode {
			total += depthTotal(child, depth+1)
		}
	}
	return total
}

// An openStyle is a tag such as <b> that has not been closed. HTML's rules
// make a copy of it in each block that follows.
type openStyle struct {
	tag    atom.Atom
	raw    string
	size   int
	scopes int // the tables and the like that had begun before it
}

var (
	styleTags = []atom.Atom{
		atom.A, atom.B, atom.Big, atom.Code, atom.Em, atom.Font, atom.I, atom.Nobr, atom.S, atom.Small, atom.Strike, atom.Strong, atom.Tt, atom.U,
	}
	// Inside these, a closing tag does not reach a style that was opened outside.
	scopeTags = []atom.Atom{atom.Table, atom.Td, atom.Th, atom.Caption, atom.Object, atom.Applet, atom.Marquee, atom.Template, atom.Select}
)

// count reports whether the tree of source is within the limit, without building it.
func (p *Parser) count(source string) bool {
	const mostOpen = 512
	var open []openStyle
	scopes := 0
	z := html.NewTokenizer(strings.NewReader(source))
	z.SetMaxBuf(longestToken)
	for p.elements <= MaxElements && len(open) <= mostOpen {
		kind := z.Next()
		if kind == html.ErrorToken {
			return !errors.Is(z.Err(), html.ErrBufferExceeded)
		} else if kind == html.TextToken {
			continue
		}
		raw := string(z.Raw())
		name, more := z.TagName()
		tag, size := atom.Lookup(name), 1
		for ; more; size++ {
			_, _, more = z.TagAttr()
		}
		switch isStyle := slices.Contains(styleTags, tag); {
		case isStyle && kind == html.EndTagToken:
			open = withoutLast(open, func(s openStyle) bool { return s.tag == tag && s.scopes == scopes })
			continue
		case isStyle:
			open = withStyle(open, openStyle{tag, raw, size, scopes})
		case slices.Contains(scopeTags, tag):
			scopes++
		case tag != atom.Br && tag != atom.Img && tag != atom.Span:
			for _, style := range open {
				p.elements += style.size
			}
		}
		if kind != html.EndTagToken || tag == atom.P || tag == atom.Br {
			p.elements += size
		}
	}
	return false
}

// withStyle follows HTML's rules: a link ends the one before it, and of tags that are alike only three are kept.
func withStyle(open []openStyle, style openStyle) []openStyle {
	alike := 0
	for _, other := range open {
		if other.raw == style.raw {
			alike++
		}
	}
	if style.tag == atom.A {
		open = withoutLast(open, func(s openStyle) bool { return s.tag == atom.A })
	} else if alike >= 3 {
		return open
	}
	return append(open, style)
}

func withoutLast(open []openStyle, match func(openStyle) bool) []openStyle {
	for i, style := range slices.Backward(open) {
		if match(style) {
			return slices.Delete(open, i, i+1)
		}
	}
	return open
}
