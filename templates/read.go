package templates

import (
	"html"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// stampScheme starts the address of a link that stands for a moment in time.
const stampScheme = "time:"

// anyIndent lets a paragraph start where CommonMark would start a code block.
type anyIndent struct{ parser.BlockParser }

func (anyIndent) CanAcceptIndentedLine() bool { return true }

var markdownParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(parser.NewThematicBreakParser(), 1),
			util.Prioritized(parser.NewListParser(), 2),
			util.Prioritized(parser.NewListItemParser(), 3),
			util.Prioritized(parser.NewATXHeadingParser(), 4),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 5),
			util.Prioritized(parser.NewBlockquoteParser(), 6),
			util.Prioritized(anyIndent{parser.NewParagraphParser()}, 7)),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 1),
			util.Prioritized(parser.NewLinkParser(), 2),
			util.Prioritized(parser.NewAutoLinkParser(), 3),
			util.Prioritized(parser.NewEmphasisParser(), 4),
			util.Prioritized(extension.NewStrikethroughParser(), 5)),
		parser.WithParagraphTransformers(util.Prioritized(extension.NewTableParagraphTransformer(), 1)))
})

// reader flattens goldmark's tree into blocks.
type reader struct {
	source []byte
	blocks []block
}

// place is where in the tree a block stands.
type place struct {
	quoted bool
	item   *row // the list item that it is in, if any
}

func read(body Markdown) []block {
	r := reader{source: []byte(respace(string(body)))}
	r.children(markdownParser().Parse(text.NewReader(r.source)), place{})
	return r.blocks
}

func (r *reader) children(parent ast.Node, at place) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		r.block(node, at)
	}
}

func (r *reader) block(node ast.Node, at place) {
	b := block{quoted: at.quoted}
	switch node := node.(type) {
	case *ast.Blockquote:
		r.children(node, place{quoted: true})
	case *ast.List:
		r.list(node, at)
	case *ast.ThematicBreak:
		b.kind, b.rows = rule, []row{{}}
	case *ast.Heading:
		b.kind, b.level, b.rows = heading, node.Level, r.rows(node)
	case *ast.FencedCodeBlock:
		b.kind, b.rows = code, r.codeRows(node)
	case *extast.Table:
		b = r.table(node, b)
	default:
		if b.rows = r.rows(node); at.item != nil {
			r.addToList(b.rows, at)
			return
		}
	}
	if len(b.rows) > 0 || b.head != nil {
		r.blocks = append(r.blocks, b)
	}
}

func (r *reader) list(node *ast.List, at place) {
	next := row{item: true, numbered: node.IsOrdered(), number: node.Start}
	if at.item != nil {
		next.depth = at.item.depth + 1
	} else if last := len(r.blocks) - 1; last >= 0 && r.blocks[last].kind == list {
		r.blocks = append(r.blocks, block{kind: list, quoted: at.quoted})
		defer func() {
			r.blocks = slices.DeleteFunc(r.blocks, func(b block) bool { return b.kind == list && b.rows == nil })
		}()
	}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		item := next
		r.children(child, place{at.quoted, &item})
		next.number++
	}
}

func (r *reader) addToList(rows []row, at place) {
	for _, next := range rows {
		if last := len(r.blocks) - 1; last < 0 || r.blocks[last].kind != list || r.blocks[last].quoted != at.quoted {
			r.blocks = append(r.blocks, block{kind: list, quoted: at.quoted})
		}
		current := &r.blocks[len(r.blocks)-1]
		at.item.line = next.line
		current.rows = append(current.rows, *at.item)
		at.item.item = false
	}
}

func (r *reader) codeRows(node *ast.FencedCodeBlock) []row {
	exact := string(node.Language(r.source)) == verbatimInfo
	var rows []row
	for i := range node.Lines().Len() {
		segment := node.Lines().At(i)
		content := strings.TrimSuffix(string(segment.Value(r.source)), "\n")
		if !exact {
			content = unescapeCode(content)
		}
		rows = append(rows, row{line: line{{text: content}}})
	}
	return rows
}

func (r *reader) table(node *extast.Table, b block) block {
	b.kind = table
	for _, alignment := range node.Alignments {
		b.right = append(b.right, alignment == extast.AlignRight)
	}
	for tr := node.FirstChild(); tr != nil; tr = tr.NextSibling() {
		cells := make([]line, len(b.right))
		blank := true
		for i, td := 0, tr.FirstChild(); td != nil && i < len(cells); i, td = i+1, td.NextSibling() {
			if rows := r.rows(td); len(rows) > 0 {
				cells[i], blank = rows[0].line, false
			}
		}
		if tr.Kind() != extast.KindTableHeader {
			b.rows = append(b.rows, row{cells: cells})
		} else if !blank {
			b.head = cells
		}
	}
	return b
}

// rows returns the lines of a node that holds text.
func (r *reader) rows(node ast.Node) []row {
	rows := r.spans(node, style{}, []row{{}})
	return slices.DeleteFunc(rows, func(r row) bool { return len(r.line) == 0 })
}

// spans adds the children of parent to the last of rows.
func (r *reader) spans(parent ast.Node, outer style, rows []row) []row {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		s := outer
		switch node := node.(type) {
		case *ast.Text:
			rows = r.text(node, s, rows)
		case *ast.AutoLink:
			s.url = webAddress(string(node.URL(r.source)))
			addSpan(rows, span{string(node.Label(r.source)), s})
		case *ast.CodeSpan:
			s.code = true
		case *ast.Emphasis:
			s.bold, s.italic = s.bold || node.Level == 2, s.italic || node.Level == 1
		case *extast.Strikethrough:
			s.struck = true
		case *ast.Image:
			s.url = webAddress(unescape(string(node.Destination)))
			s.image = s.url != ""
		case *ast.Link:
			target := unescape(string(node.Destination))
			if seconds, ok := strings.CutPrefix(target, stampScheme); ok {
				s.unix, _ = strconv.ParseInt(seconds, 10, 64) // 0 leaves plain text
			}
			s.url = webAddress(target)
		}
		if rows = r.spans(node, s, rows); s.url != outer.url && !node.HasChildren() && node.Kind() != ast.KindAutoLink {
			addSpan(rows, span{s.url, s})
		}
	}
	return rows
}

func (r *reader) text(node *ast.Text, s style, rows []row) []row {
	raw := string(node.Segment.Value(r.source))
	if s.code {
		raw = unescapeCode(strings.ReplaceAll(raw, `\|`, "|"))
	} else {
		raw = unescape(raw)
	}
	addSpan(rows, span{clean(raw), s})
	if node.SoftLineBreak() || node.HardLineBreak() {
		rows = append(rows, row{})
	}
	return rows
}

// addSpan merges spans of one style, so that a renderer sees whole the
// sequences that it must defuse.
func addSpan(rows []row, s span) {
	l := &rows[len(rows)-1].line
	if last := len(*l) - 1; last >= 0 && (*l)[last].style == s.style {
		(*l)[last].text += s.text
	} else if s.text != "" {
		*l = append(*l, s)
	}
}

var (
	textEscape = regexp.MustCompile(`\\[[:punct:]]|&#?\w{1,32};`)
	codeEscape = regexp.MustCompile(`&#\d{1,7};`)
)

func unescape(raw string) string {
	if !strings.ContainsAny(raw, `\&`) {
		return raw
	}
	return textEscape.ReplaceAllStringFunc(raw, func(escape string) string {
		if escape[0] == '\\' {
			return escape[1:]
		}
		return html.UnescapeString(escape)
	})
}

func unescapeCode(raw string) string {
	return codeEscape.ReplaceAllStringFunc(raw, html.UnescapeString)
}

// webAddress returns "" for anything but an http or https URL.
func webAddress(address string) string {
	address = strings.ReplaceAll(strings.TrimSpace(clean(address)), " ", "%20")
	if u, err := url.Parse(address); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return ""
	}
	return address
}
