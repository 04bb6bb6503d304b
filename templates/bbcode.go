package templates

import (
	"regexp"
	"strconv"
	"strings"
)

// bbCode is what sets one board's BBCode apart from another's. Lists are
// written as lines with bullets, since the boards do not agree on list tags.
type bbCode struct {
	noParse   tags
	markdown  bool // the board turns Markdown into BBCode on saving
	entities  bool // &#91; shows as a bracket
	large     tags
	struck    tags
	monospace tags
	rawInline bool // no tag works inside monospace
	headCell  tags // zero when there are no tables
	rule      string
	stamps    bool
}

const drawnRule = "――――――――――"

var (
	bbBold     = tags{"[b]", "[/b]"}
	bbStruck   = tags{"[s]", "[/s]"}
	bbTeletype = tags{"[tt]", "[/tt]"}
	bbCourier  = tags{"[font=Courier New]", "[/font]"}
	bbNoParse  = tags{"[noparse]", "[/noparse]"}
	bbBoldCell = tags{"[td][b]", "[/b][/td]"}

	proBoardsCode = bbCode{noParse: bbNoParse, large: tags{`[font size="5"]`, "[/font]"}, struck: bbStruck,
		monospace: bbTeletype, headCell: bbBoldCell, rule: "[hr]"}
	phpBBCode   = bbCode{large: tags{"[size=150]", "[/size]"}, monospace: tags{"[i]", "[/i]"}, rule: drawnRule}
	xenForoCode = bbCode{noParse: tags{"[plain]", "[/plain]"}, markdown: true, large: tags{"[size=6]", "[/size]"}, struck: bbStruck,
		monospace: tags{"[icode]", "[/icode]"}, rawInline: true, headCell: tags{"[th]", "[/th]"}, rule: drawnRule}
	vBulletinCode = bbCode{noParse: bbNoParse, large: tags{"[size=4]", "[/size]"}, monospace: bbCourier, rule: drawnRule}
	myBBCode      = bbCode{entities: true, large: tags{"[size=large]", "[/size]"}, struck: bbStruck, monospace: bbCourier, rule: "[hr]"}
	smfCode       = bbCode{noParse: tags{"[nobbc]", "[/nobbc]"}, large: tags{"[size=14pt]", "[/size]"}, struck: bbStruck,
		monospace: bbTeletype, headCell: bbBoldCell, rule: "[hr]", stamps: true}
)

func (c bbCode) markup() markup {
	inline := inlineMarkup{
		bold: bbBold, italic: tags{"[i]", "[/i]"}, struck: c.struck,
		text:  c.text,
		code:  c.code,
		link:  func(label, url string) string { return "[url=" + urlDelimiters.Replace(url) + "]" + label + "[/url]" },
		image: func(_, url string) string { return "[img]" + urlDelimiters.Replace(url) + "[/img]" },
	}
	if c.struck == (tags{}) {
		inline.struck = tags{"(struck out: ", ")"}
	}
	if c.stamps {
		inline.stamp = func(_ string, unix int64) string { return "[time]" + strconv.FormatInt(unix, 10) + "[/time]" }
	}
	return markup{
		block: func(b block) string { return c.block(b, inline) },
		quote: tags{"[quote]", "[/quote]"}.wrap,
		gap:   "\n\n",
	}
}

func (c bbCode) block(b block, inline inlineMarkup) string {
	switch {
	case b.kind == heading:
		inline.bold = tags{}
		title := bbBold.wrap(inline.render(b.rows[0].line))
		if b.level == 1 {
			return c.large.wrap(title)
		}
		return title
	case b.kind == rule:
		return c.rule
	case b.kind == list:
		return strings.Join(b.listLines("• ", "\u00a0\u00a0\u00a0", inline.render), "\n")
	case b.kind == table && c.headCell != tags{}:
		return c.table(b, inline)
	case b.kind == table, b.kind == code:
		return "[code]\n" + breakTags(plainBlock(b)) + "\n[/code]"
	}
	return strings.Join(b.lines(inline.render), "\n")
}

func (c bbCode) table(b block, inline inlineMarkup) string {
	var out strings.Builder
	writeRow := func(cell tags, cells []line) {
		out.WriteString("[tr]")
		for _, content := range cells {
			out.WriteString(cell.wrap(inline.render(content)))
		}
		out.WriteString("[/tr]\n")
	}
	if b.head != nil {
		writeRow(c.headCell, b.head)
	}
	for _, r := range b.rows {
		writeRow(tags{"[td]", "[/td]"}, r.cells)
	}
	return "[table]\n" + out.String() + "[/table]"
}

var (
	// Some boards let HTML or numeric entities through.
	tagStart     = regexp.MustCompile(`\[|<[[:alpha:]/!]|&#`)
	smiley       = regexp.MustCompile(`(?:^|\s)8\)|[:;]-?[()DPp]|:[a-z]+:`)
	markdownMark = regexp.MustCompile("[*_`~]|^\\s*(?:>|[+-](?:\\s|$))")
	myBBMarkup   = regexp.MustCompile(`(?i)[\[\]<]|&#|\((?:c|r|tm)\)|/(?:me|slap) `)
)

// breakTags is needed even in code and no-parse tags, which their own closing
// tag would otherwise end.
func breakTags(text string) string {
	if !strings.ContainsAny(text, "[<&") {
		return withoutMentions(text)
	}
	return tagStart.ReplaceAllStringFunc(withoutMentions(text), func(match string) string {
		return match[:1] + zeroWidthSpace + match[1:]
	})
}

// hasSmiley spares most text the pattern, which is slow.
func hasSmiley(text string) bool {
	return (strings.Count(text, ":") > strings.Count(text, ": ") || strings.Contains(text, ";") || strings.Contains(text, "8)")) && smiley.MatchString(text)
}

func (c bbCode) text(text string) string {
	switch {
	case c.entities:
		return myBBMarkup.ReplaceAllStringFunc(withoutMentions(text), func(match string) string {
			return "&#" + strconv.Itoa(int(match[0])) + ";" + match[1:]
		})
	case strings.Contains(text, "[") || hasSmiley(text) || c.markdown && markdownMark.MatchString(text):
		return c.noParse.wrap(breakTags(text))
	}
	return breakTags(text)
}

func (c bbCode) code(text string) string {
	if c.rawInline {
		return c.monospace.wrap(breakTags(text))
	}
	return c.monospace.wrap(c.text(text))
}
