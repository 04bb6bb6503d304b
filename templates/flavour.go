package templates

import (
	"fmt"
	"regexp"
	"strings"
	"time"
)

// flavour is what sets one forum's Markdown apart from another's.
type flavour struct {
	escape    func(string) string
	lineBreak string
	indent    string // of a nested list
	tables    bool
	images    bool
	// bareEquals means that a backslash before = would show.
	bareEquals bool
	codeBlock  func(string) string
	stamp      func(text string, unix int64) string
}

var (
	discourseFlavour = flavour{
		escape: commonMarkText, lineBreak: "\n", indent: "    ", tables: true, images: true,
		codeBlock: func(text string) string { return fenceFor(text) + "text\n" + text + "\n" + fenceFor(text) },
		stamp: func(_ string, unix int64) string {
			return time.Unix(unix, 0).UTC().Format(`[date=2006-01-02 time=15:04:05 timezone="UTC"]`)
		},
	}
	redditFlavour = flavour{
		escape: redditText, lineBreak: "  \n", indent: "    ", tables: true, bareEquals: true,
		// Old Reddit has no fences.
		codeBlock: func(text string) string { return prefixLines("    ", text) },
	}
	discordFlavour = flavour{
		escape: discordText, lineBreak: "\n", indent: "  ",
		// Nothing escapes a backtick inside Discord's fences, so a look-alike stands in.
		codeBlock: func(text string) string { return "```\n" + strings.ReplaceAll(text, "`", "ˋ") + "\n```" },
		stamp:     func(_ string, unix int64) string { return fmt.Sprintf("<t:%d:f> (<t:%[1]d:R>)", unix) },
	}
)

var (
	discordMarks    = regexp.MustCompile("[\\\\`*_~|\\[\\]<>]")
	commonMarkMarks = regexp.MustCompile("[\\\\`*_~|\\[\\]^#]")
	entityStart     = regexp.MustCompile(`&(#?\w+;)`)
	angleBrackets   = strings.NewReplacer("<", "&lt;", ">", "&gt;")
	redditMention   = regexp.MustCompile(`(?i)\b[ur]/`)
	blockMark       = regexp.MustCompile(`^(?:[#+=-]|\d+[.)](?: |$))`)
)

func discordText(text string) string { return discordMarks.ReplaceAllString(text, `\$0`) }

func commonMarkText(text string) string {
	text = angleBrackets.Replace(entityStart.ReplaceAllString(text, "&amp;$1"))
	return commonMarkMarks.ReplaceAllString(text, `\$0`)
}

func redditText(text string) string {
	return commonMarkText(redditMention.ReplaceAllString(text, "${0}"+zeroWidthSpace))
}

func (f flavour) markup() markup {
	inline := inlineMarkup{
		bold: tags{"**", "**"}, italic: tags{"*", "*"}, struck: tags{"~~", "~~"},
		text: f.text, code: f.code, link: f.link, stamp: f.stamp,
	}
	if f.images {
		inline.image = func(alt, url string) string { return "![" + f.text(alt) + "](" + urlDelimiters.Replace(url) + ")" }
	}
	return markup{block: func(b block) string { return f.block(b, inline) }, quote: quoteLines, gap: "\n\n"}
}

// inertAddress matches as much of a web address as cannot be markup. An
// underscore before a letter or digit never ends emphasis.
var inertAddress = regexp.MustCompile(`\bhttps?://[[:alnum:]-]+\.[[:alnum:]](?:[[:alnum:]./?=%#:+-]|[_&][[:alnum:]])*`)

// text leaves web addresses whole, since a forum would take an escape for part of the link.
func (f flavour) text(text string) string {
	var out strings.Builder
	done := 0
	for _, at := range inertAddress.FindAllStringIndex(text, -1) {
		// Before a semicolon, its end could be an entity.
		if !strings.HasPrefix(text[at[1]:], ";") {
			out.WriteString(f.escape(withoutMentions(text[done:at[0]])) + text[at[0]:at[1]])
			done = at[1]
		}
	}
	return out.String() + f.escape(withoutMentions(text[done:]))
}

// code falls back on plain text where the forums disagree on how to escape.
func (f flavour) code(text string) string {
	if strings.ContainsAny(text, "`|\\") {
		return f.text(text)
	}
	return "`" + withoutMentions(text) + "`"
}

func (f flavour) link(label, url string) string {
	if label == f.text(url) {
		return "<" + urlDelimiters.Replace(url) + ">"
	}
	return "[" + label + "](" + urlDelimiters.Replace(url) + ")"
}

func (f flavour) block(b block, inline inlineMarkup) string {
	render := func(l line) string { return f.escapeLineStart(inline.render(l)) }
	switch {
	case b.kind == heading:
		return strings.Repeat("#", min(b.level, 3)) + " " + inline.render(b.rows[0].line)
	case b.kind == rule:
		return drawnRule
	case b.kind == list:
		return strings.Join(b.listLines("- ", f.indent, render), f.lineBreak)
	case b.kind == table && f.tables:
		return pipeTable(b, inline)
	case b.kind == table, b.kind == code:
		return f.codeBlock(withoutMentions(plainBlock(b)))
	}
	return strings.Join(b.lines(render), f.lineBreak)
}

// escapeLineStart keeps a line from starting a heading, a list or a rule.
func (f flavour) escapeLineStart(text string) string {
	text = strings.TrimSpace(text)
	if f.bareEquals && strings.HasPrefix(text, "=") {
		return zeroWidthSpace + text
	}
	if mark := strings.TrimSpace(blockMark.FindString(text)); mark != "" {
		return text[:len(mark)-1] + `\` + text[len(mark)-1:]
	}
	return text
}

func pipeTable(b block, inline inlineMarkup) string {
	renderRow := func(cells []line) string {
		texts := make([]string, len(b.right))
		for column, cell := range cells {
			texts[column] = inline.render(cell)
		}
		return "| " + strings.Join(texts, " | ") + " |"
	}
	ruler := "|"
	for _, right := range b.right {
		if right {
			ruler += "--:|"
		} else {
			ruler += "---|"
		}
	}
	rows := []string{renderRow(b.head), ruler}
	for _, r := range b.rows {
		rows = append(rows, renderRow(r.cells))
	}
	return strings.Join(rows, "\n")
}
