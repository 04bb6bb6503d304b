package templates

import (
	"html"
	"strconv"
	"strings"
)

// HTML renders a fragment without styles, for a page that has its own. Cells
// that are aligned right have the attribute align="right".
func HTML(body Markdown) string {
	return htmlWriter{escape: html.EscapeString}.markup().render(read(body))
}

// htmlWriter puts no newline inside a block but in code, because Dreamwidth
// would show it.
type htmlWriter struct {
	escape     func(string) string
	attributes map[string]string // by tag, each with a leading space
	tableFrame tags
}

func (w htmlWriter) tag(name string, extra ...string) tags {
	return tags{"<" + name + strings.Join(extra, "") + w.attributes[name] + ">", "</" + name + ">"}
}

func (w htmlWriter) markup() markup {
	inline := inlineMarkup{
		bold: w.tag("strong"), italic: w.tag("em"), struck: w.tag("s"),
		text: w.escape,
		code: func(text string) string { return w.tag("code").wrap(w.escape(text)) },
		link: func(label, url string) string { return w.tag("a", ` href="`, w.escape(url), `"`).wrap(label) },
		image: func(alt, url string) string {
			return w.tag("img", ` src="`, w.escape(url), `" alt="`, w.escape(alt), `"`)[0]
		},
	}
	return markup{
		block: func(b block) string { return w.block(b, inline) },
		quote: w.tag("blockquote").wrap,
		gap:   "\n",
	}
}

func (w htmlWriter) block(b block, inline inlineMarkup) string {
	switch b.kind {
	case heading:
		return w.tag("h" + strconv.Itoa(b.level)).wrap(inline.render(b.rows[0].line))
	case rule:
		return w.tag("hr")[0]
	case list:
		return w.list(b.rows, inline)
	case table:
		return w.tableFrame.wrap(w.table(b, inline))
	case code:
		content := w.escape(plainBlock(b))
		if strings.HasPrefix(content, "\n") {
			content = "\n" + content // browsers drop the first
		}
		return w.tag("pre").wrap(content)
	}
	return w.tag("p").wrap(strings.Join(b.lines(inline.render), "<br>"))
}

func (w htmlWriter) list(rows []row, inline inlineMarkup) string {
	first := rows[0]
	var items strings.Builder
	for len(rows) > 0 {
		content := inline.render(rows[0].line)
		for rows = rows[1:]; len(rows) > 0 && (rows[0].depth > first.depth || !rows[0].item); {
			nested := 0
			for nested < len(rows) && rows[nested].depth > first.depth {
				nested++
			}
			if nested > 0 {
				content += w.list(rows[:nested], inline)
			} else {
				content += "<br>" + inline.render(rows[0].line)
			}
			rows = rows[max(nested, 1):]
		}
		items.WriteString(w.tag("li").wrap(content))
	}
	if first.numbered {
		return w.tag("ol", ` start="`, strconv.Itoa(first.number), `"`).wrap(items.String())
	}
	return w.tag("ul").wrap(items.String())
}

func (w htmlWriter) table(b block, inline inlineMarkup) string {
	var out strings.Builder
	writeRow := func(name string, cells []line) {
		out.WriteString("<tr>")
		for column, cell := range cells {
			align := ` align="left"`
			if b.right[column] {
				align = ` align="right"`
			}
			out.WriteString(w.tag(name, align).wrap(inline.render(cell)))
		}
		out.WriteString("</tr>")
	}
	if b.head != nil {
		writeRow("th", b.head)
	}
	for _, r := range b.rows {
		writeRow("td", r.cells)
	}
	return w.tag("table").wrap(out.String())
}
