package parser

import (
	"errors"
	"slices"
	"strings"
	"time"

	"umpire/parser/internal/clients"
)

type headingStyle int

const (
	typed headingStyle = iota // as NAME:
	discord
	proBoards
)

const longestHeading = 160 // bytes

// A heading names the author of the lines below it.
type heading struct {
	style   headingStyle
	name    string
	time    time.Time
	rest    string // the text on the heading's own line
	lines   int    // that the heading takes up
	undated string // a copied date that is ambiguous
	problem error  // with a typed time
}

func (r *reader) isPlayer(name string) bool {
	return r.IsPlayer != nil && r.IsPlayer(name)
}

// talkAfterAs are the words that make "as ...:" a sentence.
var talkAfterAs = []string{
	"i", "you", "we", "they", "he", "she", "it", "a", "an", "for", "of", "per", "to", "far", "soon", "long", "well", "always", "usual",
	"before", "follows", "promised", "agreed", "discussed", "requested", "planned", "expected", "mentioned",
}

// asLine reads "as NAME:" and "as NAME at TIME:". An unknown name still opens a
// block, so that the lines below a typing slip go to nobody else.
func (r *reader) asLine(text string) (heading, bool) {
	if len(text) < 5 || !strings.EqualFold(text[:3], "as ") && !strings.EqualFold(text[:3], "as\t") {
		return heading{}, false
	}
	text = strings.ReplaceAll(text[3:], "：", ":")
	var candidates []heading
	for i := range min(len(text), longestHeading) {
		if text[i] != ':' || isClockColon(text, i) {
			continue
		}
		h := r.nameAndTime(strings.TrimSpace(text[:i]))
		h.rest, h.lines = strings.TrimSpace(text[i+1:]), 1
		if r.isPlayer(h.name) {
			return h, true
		}
		if candidates = append(candidates, h); len(candidates) == 3 {
			break
		}
	}
	if len(candidates) == 0 {
		return r.asLineWithoutColon(text)
	}
	word, _, _ := strings.Cut(strings.ToLower(candidates[0].name), " ")
	return candidates[0], word != "" && !slices.Contains(talkAfterAs, word)
}

// asLineWithoutColon forgives "as Bob" alone on a line, where Bob is a player.
func (r *reader) asLineWithoutColon(text string) (heading, bool) {
	if len(text) > longestHeading {
		return heading{}, false
	}
	h := r.nameAndTime(strings.TrimSpace(text))
	h.lines = 1
	return h, h.problem == nil && r.isPlayer(h.name)
}

func isClockColon(text string, i int) bool {
	return i > 0 && i+2 < len(text) && strings.Trim(text[i-1:i+3], "0123456789") == ":" && indexAt(text[:i]) >= 0
}

// indexAt finds the word "at".
func indexAt(text string) int {
	for i := 0; i+4 <= len(text); i++ {
		if strings.EqualFold(text[i:i+4], " at ") {
			return i
		}
	}
	return -1
}

func (r *reader) nameAndTime(label string) heading {
	whole := heading{name: strings.Trim(label, `"“”`)}
	if r.isPlayer(whole.name) {
		return whole
	}
	for from := 0; ; {
		i := indexAt(label[from:])
		if i < 0 {
			return whole
		}
		h := heading{name: strings.Trim(label[:from+i], `"“”, `)}
		from += i + len(" at ")
		if h.time, h.problem = r.typedTimes().Parse(label[from:]); h.problem == nil {
			return h
		}
		if whole.problem == nil && (r.isPlayer(h.name) || strings.ContainsAny(label[from:], "0123456789")) {
			whole = h
		}
	}
}

// copiedHeadings finds Discord's and ProBoards' headings, by line. Their dates settle one another.
func (r *reader) copiedHeadings(lines []clients.Line) map[int]heading {
	var found map[int]heading
	var dates []string
	for i := range lines {
		if h, ok := r.copiedHeading(lines[i:]); ok && len(dates) <= 2*MaxEnclosed {
			if found == nil {
				found = map[int]heading{}
			}
			found[i], dates = h, append(dates, h.undated)
		}
	}
	if len(dates) > 2*MaxEnclosed {
		r.fail(errTooMany)
	}
	times := r.typedTimes().Settle(dates)
	knowsToday := !times.Now.IsZero()
	if !knowsToday {
		times.Now = time.Unix(0, 0) // enough to tell that "Today at 7:42 PM" is a time
	}
	for i, h := range found {
		times.Lenient = h.style == proBoards || r.isPlayer(h.name) || len(strings.Fields(h.undated)) <= 4
		t, err := times.Parse(h.undated)
		if err != nil && !errors.Is(err, ErrAmbiguousDate) {
			delete(found, i)
			continue
		}
		if err == nil {
			h.undated = ""
		}
		if knowsToday || t.Year() > 1970 {
			h.time = t
		}
		found[i] = h
	}
	return found
}

// copiedHeading leaves the time, as it was written, in undated.
func (r *reader) copiedHeading(lines []clients.Line) (heading, bool) {
	text, h := lines[0].Text, heading{style: discord, lines: 1}
	if text == "" || len(text) > longestHeading || lines[0].Depth > 0 {
		return h, false
	}
	// Some browsers copy Discord's name, dash and time as separate lines.
	if len(lines) > 2 && lines[1].Text == "—" {
		text, h.lines = text+" — "+lines[2].Text, 3
	} else if len(lines) > 1 && strings.HasPrefix(lines[1].Text, "— ") {
		text, h.lines = text+" "+lines[1].Text, 2
	}
	if rest, ok := strings.CutPrefix(text, "Post by "); ok {
		h.style = proBoards
		h.name, h.undated = cutLast(rest, " on ")
	} else if h.name, h.undated = cutLast(text, " — "); h.name == "" {
		h.name, h.undated = cutLast(strings.ReplaceAll(text, " – ", " - "), " - ")
		if h.name != "" && !strings.Contains(h.undated, "day at ") && !r.isPlayer(h.name) {
			return h, false
		}
	}
	return h, h.name != "" && looksTimed(h.undated)
}

// looksTimed tells "Today at 7:42 PM" from "see you by 7:42 PM".
func looksTimed(text string) bool {
	word, _, _ := strings.Cut(text, " ")
	return strings.ContainsAny(text, ":/.") && strings.ContainsAny(text, "0123456789") && word == strings.ToUpper(word[:1])+word[1:]
}

// cutLast returns two empty strings if text lacks the separator.
func cutLast(text, separator string) (before, after string) {
	i := strings.LastIndex(text, separator)
	if i < 0 {
		return "", ""
	}
	return strings.TrimSpace(text[:i]), strings.TrimSpace(text[i+len(separator):])
}

// discordLines drops what Discord adds to copied messages: "(edited)" and "[7:43 PM]".
func discordLines(lines []clients.Line) (kept []clients.Line, edited bool) {
	for _, line := range lines {
		if line.Depth >= 3 { // ">>> " quotes all that follows
			break
		}
		text, wasEdited := strings.CutSuffix(line.Text, "(edited)")
		if stamp, rest, ok := strings.Cut(text, "]"); ok && strings.Contains(stamp, ":") && stamp[0] == '[' && strings.Trim(stamp, "[0123456789: APM") == "" {
			text = rest
		}
		line.Text, edited = strings.TrimSpace(text), edited || wasEdited
		kept = append(kept, line)
	}
	return kept, edited
}
