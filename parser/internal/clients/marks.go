package clients

import (
	"slices"
	"strings"
	"unicode"
)

type mark int

const (
	noMark mark = iota
	opening
	closing
)

// The letters of umpire's marks. Matching letters alone finds a mark however it was wrapped.
var markLetters = [...]string{opening: "umpirewriteabovethisline", closing: "umpireendofmessage"}

type place struct{ line, offset int }

type sighting struct {
	mark       mark
	start, end place
}

func findMarks(lines []Line) []sighting {
	var found []sighting
	var start place
	letters := make([]byte, 0, 32)
	for i, line := range lines {
		for j := range len(line.Text) {
			c := line.Text[j] | 0x20
			switch {
			case c == 'u': // it occurs nowhere else in a mark
				start, letters = place{i, j}, append(letters[:0], c)
			case len(letters) == 0, c < 'a', c > 'z':
			case len(letters) == len(markLetters[opening]):
				letters = letters[:0]
			default:
				letters = append(letters, c)
				if m := markSpelt(letters); m != noMark && hasTilde(lines, start, place{i, j}) {
					found = append(found, sighting{m, start, place{i, j + 1}})
				}
			}
		}
	}
	return found
}

func markSpelt(letters []byte) mark {
	switch string(letters) {
	case markLetters[opening]:
		return opening
	case markLetters[closing]:
		return closing
	}
	return noMark
}

// hasTilde tells a mark from a player's "Umpire, end of message".
func hasTilde(lines []Line, start, end place) bool {
	before, after := lines[start.line].Text[:start.offset], lines[end.line].Text[end.offset:]
	return before == "" && strings.HasPrefix(lines[start.line].Text, "umpire:") ||
		strings.Contains(before[max(len(before)-4, 0):], "~") || strings.Contains(after[:min(len(after), 4)], "~")
}

// HasMarks reports whether lines hold either of umpire's marks.
func HasMarks(lines []Line) bool {
	return len(findMarks(lines)) > 0
}

// WithoutUmpire removes all from the first mark to the last, and leaves a
// placeholder for each. Where umpire's words are quoted, lines typed between
// them with fewer quote marks stay. Unsure reports that a mark was missing and
// nothing else showed where those words begin or end.
func WithoutUmpire(lines []Line) (rest []Line, unsure bool) {
	found := findMarks(lines)
	if len(found) == 0 {
		return lines, false
	}
	first, last := found[0], found[len(found)-1]
	depth := lines[first.start.line].Depth
	if first.mark == closing && depth == 0 {
		first.start = place{line: quoteStart(lines[:first.start.line])}
		unsure = first.start.line == 0
	}
	rest = slices.Clone(lines[:first.start.line])
	if before := lines[first.start.line]; hasWords(before.Text[:first.start.offset]) {
		before.Text = strings.TrimRight(before.Text[:first.start.offset], "~*_ ")
		rest = append(rest, before)
	}
	end := last.end.line
	if last.mark != closing {
		end += 1 + quoteEnd(lines[end+1:])
		unsure = depth == 0 && end == len(lines)
	}
	rest = append(rest, Line{Depth: depth, mark: opening})
	for _, line := range lines[first.start.line:end] {
		if line.Depth < depth || line.spilt {
			rest = append(rest, line)
		}
	}
	if last.mark != closing {
		return append(rest, lines[end:]...), unsure
	}
	rest = append(rest, Line{Depth: depth, mark: closing})
	if after := lines[end]; hasWords(after.Text[last.end.offset:]) {
		after.Text = strings.TrimLeft(after.Text[last.end.offset:], "~*_ ")
		rest = append(rest, after)
	} else if end+1 < len(lines) && lines[end+1].Text == "~" {
		end++
	}
	return append(rest, lines[end+1:]...), unsure
}

// WithoutEachUmpire is WithoutUmpire for text that holds several people's
// messages, any of which may quote umpire. Give each message to Rejoin afterwards.
func WithoutEachUmpire(lines []Line) (rest []Line, unsure bool) {
	var cuts []int
	for i, s := range findMarks(lines) {
		if i > 0 && s.mark == opening {
			cuts = append(cuts, s.start.line)
		}
	}
	from := 0
	for _, to := range append(cuts, len(lines)) {
		part, doubt := WithoutUmpire(lines[from:to])
		rest, unsure, from = append(rest, part...), unsure || doubt, to
	}
	return rest, unsure
}

// Rejoin removes what stands between one message's first and last placeholder,
// in case umpire passed on a player's imitation of the marks.
func Rejoin(lines []Line) []Line {
	first := slices.IndexFunc(lines, func(line Line) bool { return line.mark != noMark })
	last := len(lines) - 1
	for last > first && lines[last].mark == noMark {
		last--
	}
	if first < 0 || last-first < 2 {
		return lines
	}
	between := slices.DeleteFunc(slices.Clone(lines[first+1:last]), func(line Line) bool { return line.Depth >= lines[first].Depth })
	return slices.Concat(lines[:first+1], between, lines[last:])
}

// quoteStart returns the line after whatever opens a quote in lines, or 0.
func quoteStart(lines []Line) int {
	if intros := findIntros(lines); len(intros) > 0 {
		return intros[0].end
	}
	for i, line := range slices.Backward(lines) {
		if containsAny(lower(line.Text), []string{"[quote", "---quote"}) {
			return i + 1
		}
	}
	return 0
}

// quoteEnd returns the first line that closes a forum's quote, or len(lines).
func quoteEnd(lines []Line) int {
	for i, line := range lines {
		if containsAny(lower(line.Text), []string{"[/quote]", "---end quote"}) {
			return i
		}
	}
	return len(lines)
}

func hasWords(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// QuotesUmpire reports whether umpire's words were removed from lines.
func QuotesUmpire(lines []Line) bool {
	return slices.ContainsFunc(lines, func(line Line) bool { return line.mark != noMark })
}
