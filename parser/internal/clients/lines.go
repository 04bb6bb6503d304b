// Package clients knows how mail programs quote, forward, sign and wrap. It
// works on lines of plain text.
package clients

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"umpire/parser/internal/markup"
)

// A Line is one line without its quote marks and outer spaces.
type Line struct {
	Text  string
	Depth int // the number of quote marks
	// Width is the length as it was sent, or 0 if no client can have wrapped the line.
	Width int
	mark  mark
	// signs is set on "-- ", the line that opens a signature.
	signs bool
	// spilt is set on the tail of a quoted line that lost its quote mark in wrapping.
	spilt bool
}

// Lines splits text. Wrapped says whether a client may have broken its long lines.
func Lines(text string, wrapped bool) []Line {
	lines := make([]Line, 0, strings.Count(text, "\n")+1)
	for raw := range strings.SplitSeq(text, "\n") {
		line := parseLine(raw)
		if wrapped {
			line.Width = utf8.RuneCountInString(strings.TrimRight(raw, " "))
		}
		if own, rest, ok := cutAttribution(line); ok {
			lines, line.Text = append(lines, Line{Text: own}), rest
		}
		if n := len(lines); n > 0 && line.Depth == lines[n-1].Depth+1 && endsAddress(lines[n-1], line) {
			line.Depth, line.Text = line.Depth-1, "> "+line.Text
		}
		lines = append(lines, line)
	}
	for i := 1; i+1 < len(lines); i++ {
		if above := lines[i-1]; lines[i].Depth == 0 && above.Depth > 0 && lines[i+1].Depth > 0 && overflows(above, lines[i], narrowestWrap) {
			lines[i].Depth, lines[i].spilt = above.Depth, true
		}
	}
	return lines
}

func parseLine(raw string) Line {
	var line Line
	// GroupWise's ">>> Ann <ann@example.org> 1/9/2027 10:00 >>>" opens earlier mail without quote marks.
	if inner, ok := strings.CutPrefix(raw, ">>> "); ok && strings.HasSuffix(strings.TrimSpace(inner), " >>>") && hasClock(inner) {
		return Line{Text: strings.TrimSuffix(strings.TrimSpace(inner), ">>>") + "wrote:"}
	}
	for {
		raw = strings.TrimLeft(raw, " \t")
		n := quoteMarkLength(raw)
		if n == 0 {
			break
		}
		raw = raw[n:]
		line.Depth++
	}
	line.Text, line.signs = strings.TrimSpace(raw), raw == "-- "
	return line
}

// quoteMarkLength knows ">", "| " and initials as in "LG> ".
func quoteMarkLength(s string) int {
	switch {
	case strings.HasPrefix(s, ">!") && strings.Contains(s[:min(len(s), 500)], "!<"): // a spoiler
		return 0
	case markup.BeginsWithFace(s):
		return 0
	case strings.HasPrefix(s, ">"), s == "|", strings.HasPrefix(s, "| "):
		return 1
	case strings.HasPrefix(s, "＞"):
		return len("＞")
	}
	n := 0
	for n < min(len(s), 3) && s[n] >= 'A' && s[n] <= 'Z' {
		n++
	}
	if n > 0 && (s[n:] == ">" || strings.HasPrefix(s[n:], "> ")) {
		return n + 1
	}
	return 0
}

// endsAddress reports whether the ">" that begins line closes an address on the line above.
func endsAddress(above, line Line) bool {
	if !strings.Contains(above.Text, "@") || !strings.HasSuffix(line.Text, ":") {
		return false
	}
	word := strings.ToLower(strings.TrimRight(line.Text, " :"))
	return word == "" || len(word) <= 24 && hasVerb(word) && strings.Count(word, " ") <= 2
}

// Join is the text of lines, with quote marks.
func Join(lines []Line) string {
	var out strings.Builder
	for _, line := range lines {
		for range line.Depth {
			out.WriteString("> ")
		}
		out.WriteString(line.Text)
		out.WriteByte('\n')
	}
	return out.String()
}

// NextText returns the first line from i on that is not blank, or len(lines).
func NextText(lines []Line, i int) int {
	for i < len(lines) && lines[i].Text == "" && lines[i].mark == noMark {
		i++
	}
	return i
}

// IsRule reports whether text is a divider, such as "-----" or "* * *".
func IsRule(text string) bool {
	return len(text) >= 2 && strings.Trim(text, "-_=*~#—–─ ") == ""
}

// Clients wrap between these widths.
const narrowestWrap, widestWrap = 72, 80

// overflows reports whether next begins with a word that did not fit on line.
func overflows(line, next Line, width int) bool {
	if line.Text == "" || next.Text == "" || line.Width > widestWrap || line.Width < width-20 {
		return false
	}
	word, _, _ := strings.Cut(next.Text, " ")
	last, _ := utf8.DecodeLastRuneInString(line.Text)
	return line.Width+1+utf8.RuneCountInString(word) > width && !strings.ContainsRune(".!?:~", last) &&
		!IsRule(line.Text) && !IsRule(next.Text) && !isBullet(word)
}

func isBullet(word string) bool {
	number := strings.TrimRight(word, ".)")
	return word == "-" || word == "*" || word == "•" ||
		number != word && len(number) == 1 && unicode.IsDigit(rune(number[0]))
}

// Unwrap joins the lines that a client broke. One line longer than any client
// allows shows that every break is the writer's.
func Unwrap(lines []Line) string {
	width := narrowestWrap
	for _, line := range lines {
		if strings.Contains(line.Text, " ") {
			width = max(width, line.Width)
		}
	}
	var out strings.Builder
	for i, line := range lines {
		out.WriteString(line.Text)
		if width <= widestWrap && i+1 < len(lines) && overflows(line, lines[i+1], narrowestWrap) && !startAlike(line, lines[i+1]) {
			out.WriteByte(' ')
		} else {
			out.WriteByte('\n')
		}
	}
	return out.String()
}

// startAlike spots a list of long orders of one kind.
func startAlike(a, b Line) bool {
	first, _, _ := strings.Cut(a.Text, " ")
	second, _, _ := strings.Cut(b.Text, " ")
	return strings.EqualFold(first, second)
}

func containsAny(text string, parts []string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

func hasAnyPrefix(text string, prefixes []string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}
