package templates

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// phoneWidth is about how many characters fit across a phone held upright.
const phoneWidth = 44

// Text renders plain text, with no newline at the end. Lines are
// left for the reader's screen to wrap. A table too wide for a phone is set one
// value to a line.
func Text(body Markdown) string { return plainText(read(body)) }

// MailText is Text with each order set in quotation marks, where HTML would
// show it as code, so that a player can see where it begins and ends.
func MailText(body Markdown) string {
	blocks := read(body)
	for _, b := range blocks {
		for _, r := range b.rows {
			for i, s := range r.line {
				quoted := i > 0 && strings.HasSuffix(r.line[i-1].text, "“")
				if s.code && b.kind != code && !quoted {
					r.line[i].text = "“" + s.text + "”"
				}
			}
		}
	}
	return plainText(blocks)
}

func plainText(blocks []block) string {
	return plainMarkup(func(b block) string {
		if b.kind == table {
			return narrowTable(b)
		}
		return plainBlock(b)
	}).render(blocks)
}

func plainMarkup(render func(block) string) markup {
	return markup{block: render, quote: quoteLines, gap: "\n\n"}
}

func quoteLines(text string) string { return prefixLines("> ", text) }

func plainBlock(b block) string {
	switch b.kind {
	case heading:
		title, stroke := b.rows[0].line.plain(), "-"
		if b.level == 1 {
			stroke = "="
		}
		return title + "\n" + strings.Repeat(stroke, min(displayWidth(title), 30))
	case rule:
		return "* * *"
	case list:
		return strings.Join(b.listLines("- ", "  ", line.plain), "\n")
	case table:
		return strings.Join(alignedTable(b), "\n")
	}
	return strings.Join(b.lines(line.plain), "\n")
}

func narrowTable(b block) string {
	aligned := alignedTable(b)
	widest := 0
	for _, l := range aligned {
		widest = max(widest, displayWidth(l))
	}
	if widest <= phoneWidth || len(b.rows) == 0 {
		return strings.Join(aligned, "\n")
	}
	var records []string
	for _, record := range b.stacked() {
		records = append(records, strings.Join(record.lines(line.plain), "\n  "))
	}
	return strings.Join(records, "\n\n")
}

// alignedTable sets a table in columns for a fixed-width font.
func alignedTable(b block) []string {
	// One long cell sticks out, and does not push every row as far.
	const widestColumn = 60
	rows := b.rows
	if b.head != nil {
		rows = append([]row{{cells: b.head}}, rows...)
	}
	grid := make([][]string, len(rows))
	widths := make([]int, len(b.right))
	for i, r := range rows {
		for column, cell := range r.cells {
			grid[i] = append(grid[i], cell.plain())
			widths[column] = min(max(widths[column], displayWidth(grid[i][column])), widestColumn)
		}
	}
	var out []string
	for i, cells := range grid {
		strokes := make([]string, len(cells))
		for column, cell := range cells {
			strokes[column] = strings.Repeat("-", widths[column])
			padding := strings.Repeat(" ", max(widths[column]-displayWidth(cell), 0))
			if cells[column] = cell + padding; b.right[column] {
				cells[column] = padding + cell
			}
		}
		out = append(out, strings.TrimRight(strings.Join(cells, "  "), " "))
		if i == 0 && b.head != nil {
			out = append(out, strings.Join(strokes, "  "))
		}
	}
	return out
}

// displayWidth counts the columns that text takes in a fixed-width font.
func displayWidth(text string) int {
	columns, previous := 0, rune(0)
	for _, r := range text {
		switch {
		case r <= unicode.MaxASCII:
			columns++
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		case unicode.In(r, unicode.So, unicode.Sk) && (previous == '\u200d' || r >= '🏻' && r <= '🏿'):
			// Part of the emoji before it.
		case width.LookupRune(r).Kind() == width.EastAsianWide, width.LookupRune(r).Kind() == width.EastAsianFullwidth:
			columns += 2
		default:
			columns++
		}
		previous = r
	}
	return columns
}
