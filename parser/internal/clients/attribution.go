package clients

import (
	"slices"
	"strings"

	"umpire/internal/lazy"
)

const (
	longestAttribution = 400 // bytes
	mostWrappedLines   = 5
)

// attributionEnding looks for a line such as "On 9 Jan 2027, Ann <ann@example.org>
// wrote:" that ends at line last and starts no higher than top. It grows upward
// only as far as it must, so that it never takes the order above it.
func attributionEnding(lines []Line, top, last int) (start int, text string, ok bool) {
	text = lines[last].Text
	if !mayEndAttribution(text) {
		return 0, "", false
	}
	opensQuote := quoteFollows(lines, last)
	start = last
	for range mostWrappedLines {
		above := lineAbove(lines, top, start)
		if isFullAttribution(text, opensQuote) {
			if above >= 0 && beginsAttribution(lines[above].Text, text) {
				return above, lines[above].Text + " " + text, true
			}
			if start == last || mayStartAttribution(lines[start].Text) {
				return start, text, true
			}
			break
		}
		if above < 0 || len(text)+len(lines[above].Text) > longestAttribution {
			break
		}
		start, text = above, lines[above].Text+" "+text
	}
	return undatedAttribution(lines, top, last, opensQuote)
}

// cutAttribution parts an attribution from the writer's last words, where a phone lost the line break.
func cutAttribution(line Line) (own, attribution string, ok bool) {
	if line.Depth > 0 || !strings.HasSuffix(line.Text, " wrote:") {
		return "", "", false
	}
	at := strings.Index(line.Text, "On ")
	if at <= 0 {
		return "", "", false
	}
	own, attribution = strings.TrimRight(line.Text[:at], " -"), line.Text[at:]
	return own, attribution, hasWords(own) && hasYear(attribution) && hasClock(attribution)
}

// beginsAttribution reports whether above holds the date or the author that rest lacks.
func beginsAttribution(above, rest string) bool {
	switch {
	case startsWithOpener(rest):
		return false
	case startsWithOpener(above) && hasYear(above):
		return !hasYear(rest)
	case strings.HasSuffix(above, "<"):
		return true
	}
	return strings.HasSuffix(above, ">") && strings.Contains(above, "@") && !strings.Contains(rest, "@")
}

// undatedAttribution knows "--- Ann wrote ---", and "Ann wrote:" with an address or above a quote.
func undatedAttribution(lines []Line, top, last int, opensQuote bool) (start int, text string, ok bool) {
	start, text = last, lines[last].Text
	if above := lineAbove(lines, top, last); above >= 0 && strings.Contains(lines[above].Text, "<") && !strings.Contains(text, "<") &&
		(strings.Contains(text, ">") || strings.Count(text, " ") == 0) {
		start, text = above, lines[above].Text+" "+text
	}
	if strings.HasPrefix(text, "---") && strings.HasSuffix(text, "---") {
		return start, text, hasVerb(lower(text))
	}
	hasAddress := strings.Contains(text, "@") && strings.Contains(text, ">")
	ok = endsWithColon(text) && (hasVerb(lower(text)) && (opensQuote || hasAddress) || opensQuote && (hasAddress || hasYear(text) && hasClock(text)))
	return start, text, ok && len(text) <= longestAttribution
}

func mayEndAttribution(text string) bool {
	if text == "" || len(text) > longestAttribution || len(text) > 3 && strings.EqualFold(text[:3], "as ") {
		return false
	}
	return endsWithColon(text) || strings.HasSuffix(text, ">") || strings.HasSuffix(text, "--") && !IsRule(text) ||
		strings.HasSuffix(text, "wrote") || strings.HasSuffix(text, "작성")
}

func endsWithColon(text string) bool {
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}

func isFullAttribution(text string, opensQuote bool) bool {
	if !hasDate(text) {
		return false
	}
	if strings.HasSuffix(text, ">") {
		return strings.Contains(text, "@") && (opensQuote || hasYear(text[:min(len(text), 10)]))
	}
	return hasVerb(lower(text)) || strings.Contains(text, "@") && strings.Contains(text, ">") ||
		hasYear(text) && hasClock(text) && strings.Contains(text, " by ") && addressPattern().MatchString(text) // Tuta
}

// mayStartAttribution keeps "away until 2027-01-12" apart from "Ann wrote:" below it.
func mayStartAttribution(text string) bool {
	return startsWithOpener(text) || text[0] <= '9' || strings.ContainsAny(text, "@<") || hasVerb(lower(text)) || hasYear(text) && hasClock(text) && len(text) > 45
}

func startsWithOpener(text string) bool {
	return hasAnyPrefix(lower(strings.TrimLeft(text, "- ")), openers)
}

// lineAbove returns -1 if line i cannot continue the one above it.
func lineAbove(lines []Line, top, i int) int {
	above := i - 1
	if above > top && lines[above].Text == "" && strings.HasPrefix(lines[i].Text, "<") {
		above--
	}
	if above < top || lines[above].Text == "" || lines[above].Depth != lines[i].Depth {
		return -1
	}
	return above
}

func quoteFollows(lines []Line, i int) bool {
	next := NextText(lines, i+1)
	return next < len(lines) && (lines[next].Depth > lines[i].Depth || lines[next].mark == opening)
}

func hasDate(text string) bool { return hasYear(text) || hasClock(text) || hasShortDate(text) }

func hasYear(text string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' }), func(digits string) bool {
		return len(digits) == 4 && (digits[:2] == "19" || digits[:2] == "20")
	})
}

func hasClock(text string) bool {
	for i := 1; i+2 < len(text); i++ {
		if text[i] == ':' && isDigit(text[i-1]) && isDigit(text[i+1]) && isDigit(text[i+2]) {
			return true
		}
	}
	return false
}

func hasShortDate(text string) bool {
	n := 0
	for i := 1; i+1 < len(text); i++ {
		if (text[i] == '/' || text[i] == '.') && isDigit(text[i-1]) && isDigit(text[i+1]) {
			n++
		}
	}
	return n >= 2
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

var (
	attributionDate  = lazy.Regexp(`(?:\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? )?\b\d.{4,40}?\d[:.]\d\d(?::\d\d)?\b(?: ?[AaPp][Mm]\b)?(?: (?:GMT|UTC)?[+-][\d:]+)?|\b\d+[-/.]\d+[-/.]\d+`)
	attributionWords = lazy.Regexp(`(?i)^[ ,]*(?:(?:uhr|schrieb|schreef|skrev|heeft|időpontban|používateľ|użytkownik|пользователь|користувач) )*| (?:wrote|a écrit) ?:$`)
)

// attributed reads the author and the date from an attribution.
func attributed(text string) Header {
	var h Header
	sender := text
	if at := attributionDate().FindStringIndex(text); at != nil {
		h.Date, sender = text[at[0]:at[1]], text[at[1]:]
		if before := text[:at[0]]; strings.Contains(before, "@") && !strings.Contains(sender, "@") {
			sender = before
		}
	}
	h.Name, h.Address = splitSender(attributionWords().ReplaceAllString(sender, ""))
	return h
}
