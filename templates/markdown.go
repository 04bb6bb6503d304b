// Package templates holds umpire's wording and renders it as mail and in each
// forum's markup.
//
// A message is written once, as [Markdown], by [Set.Write]. [Text], [HTML],
// [MailHTML] and [Post] then render it. Two steps keep what a player typed from
// becoming markup: Write escapes every value, so that it parses as text, and
// each renderer makes all text inert in its own markup.
package templates

import (
	"strconv"
	"strings"
	"unicode"
)

// Markdown is trusted wording. Convert other text with [Escape].
//
// It is CommonMark with tables and strikethrough, bent to suit templates: a
// newline is a line break, HTML is text, indentation does not make code, blank
// lines may separate a table's rows, and numeric entities such as &#96; work
// in code too, which lets one way of escaping hold in every place.
type Markdown string

// verbatimInfo marks a fenced block whose entities are not decoded.
const verbatimInfo = "verbatim"

// Escape returns Markdown that shows text as it is, on one line, without
// control characters. It is safe in a heading, a table cell, a link or code.
func Escape(text string) Markdown {
	if isOneWord(text) {
		return Markdown(text)
	}
	text = clean(text)
	var out strings.Builder
	done := 0
	for i := range len(text) {
		if isMarkup(text, i) {
			out.WriteString(text[done:i])
			out.WriteString("&#" + strconv.Itoa(int(text[i])) + ";")
			done = i + 1
		}
	}
	if done == 0 {
		return Markdown(text)
	}
	return Markdown(out.String() + text[done:])
}

// isOneWord spares most names the work of escaping.
func isOneWord(text string) bool {
	for i := range len(text) {
		if letter := text[i] | 0x20; letter < 'a' || letter > 'z' {
			return false
		}
	}
	return true
}

// isMarkup reports whether text[i] could mean something, given that anything
// may stand before and after text.
func isMarkup(text string, i int) bool {
	first, last := i == 0, i == len(text)-1
	switch text[i] {
	case '\\', '`', '*', '_', '[', ']', '<', '>', '&', '|', '~', '#':
		return true
	case '-', '+', ':', '(':
		return first
	case ' ':
		return first || last
	case '!':
		return last
	case '.', ')':
		return (last || text[i+1] == ' ') && i < 10 && strings.Trim(text[:i], "0123456789") == ""
	}
	return false
}

// clean puts text on one line and drops what is invisible. The joiners stay,
// since Persian and emoji are spelt with them.
func clean(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= ' ' && r <= '~':
			return r
		case r == '\n', r == '\t', r == '\u0085', r == '\u2028', r == '\u2029':
			return ' '
		case r == '\u200c', r == '\u200d':
			return r
		case unicode.IsControl(r), unicode.Is(unicode.Cf, r):
			return -1
		}
		return r
	}, text)
}

// Join sets pieces one under another, leaving out the empty ones.
func Join(pieces ...Markdown) Markdown {
	var kept []string
	for _, piece := range pieces {
		if text := strings.TrimSpace(string(piece)); text != "" {
			kept = append(kept, text)
		}
	}
	return Markdown(strings.Join(kept, "\n\n"))
}

// Verbatim returns a code block that [Text], [HTML] and [MailHTML] give back
// exactly, invisible characters included. It is for mailing forum markup.
func Verbatim(text string) Markdown {
	fence := fenceFor(text)
	return Markdown("\n" + fence + verbatimInfo + "\n" + text + "\n" + fence + "\n")
}

// fenceFor returns more backticks than text has in a row.
func fenceFor(text string) string {
	longest, run := 2, 0
	for i := range len(text) {
		if run++; text[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	return strings.Repeat("`", longest+1)
}

// Title returns the first heading as plain text, or "" if there is none.
func Title(body Markdown) string {
	if first, _, _ := strings.Cut(string(body), "\n"); strings.HasPrefix(first, "# ") || strings.HasPrefix(first, "## ") {
		body = Markdown(first) // as most posts begin, and the rest need not be read
	}
	for _, b := range read(body) {
		if b.kind == heading {
			return b.rows[0].line.plain()
		}
	}
	return ""
}
