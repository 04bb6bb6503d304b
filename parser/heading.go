package parser

import (
	"errors"
	"strings"
	"time"

	"umpire/parser/internal/asline"
	"umpire/parser/internal/clients"
	"umpire/parser/internal/when"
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
	problem error  // why the lines under it cannot be read

	unsureBounds, unsureDay bool // as in Piece
}

func (r *reader) isPlayer(name string) bool {
	return r.IsPlayer != nil && r.IsPlayer(name)
}

var errBareName = errors.New(`a name alone does not say whose they are; if they are that player's, write "as" before it`)

// bareName reads "Ben:" below another player's "as" line. Either the host left
// out the word, or that player is addressing or quoting Ben.
func (r *reader) bareName(text, speaker string) (heading, bool) {
	name, ok := strings.CutSuffix(withoutListMarks(text), ":")
	if !ok || len(name) > longestHeading || strings.EqualFold(name, speaker) || !r.isPlayer(name) {
		return heading{}, false
	}
	return heading{name: name, lines: 1, problem: errBareName}, true
}

// asLine reads "as NAME:" and "as NAME at TIME:". An unknown name still opens a
// block, so that the lines below a typing slip go to nobody else.
func (r *reader) asLine(text string) (heading, bool) {
	text = withoutListMarks(text)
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
	return candidates[0], !asline.IsTalk(candidates[0].name)
}

// withoutListMarks drops a bullet, and bold marks around "as NAME:".
func withoutListMarks(text string) string {
	for _, bullet := range [...]string{"- ", "* ", "• "} {
		text = strings.TrimPrefix(text, bullet)
	}
	if inner, ok := strings.CutPrefix(text, "**"); ok {
		return strings.Replace(inner, "**", "", 1)
	}
	return text
}

// asLineWithoutColon forgives "as Bob" or "as Bob;" alone on a line, where Bob is a player.
func (r *reader) asLineWithoutColon(text string) (heading, bool) {
	if len(text) > longestHeading {
		return heading{}, false
	}
	h := r.nameAndTime(strings.TrimSpace(text))
	if !r.isPlayer(h.name) {
		h = r.nameAndTime(strings.Trim(text, " ;,.-–—"))
	}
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
	times.Now = r.copiedAt()
	knowsToday := !times.Now.IsZero()
	if !knowsToday {
		times.Now = time.Unix(0, 0) // enough to tell that "Today at 7:42 PM" is a time
	}
	lenient := times
	lenient.Lenient = true
	var stale bool
	times.Now, stale = lenient.LatestNow(dates)
	for i, h := range found {
		times.Lenient = h.style == proBoards || r.isPlayer(h.name) || len(strings.Fields(h.undated)) <= 4
		t, err := times.Parse(h.undated)
		if err != nil && !errors.Is(err, ErrAmbiguousDate) {
			delete(found, i)
			continue
		}
		if err == nil {
			h.unsureDay = knowsToday && stale && times.IsRelative(h.undated)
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
	h := heading{style: discord}
	if text := lines[0].Text; text == "" || len(text) > longestHeading || lines[0].Depth > 0 {
		return h, false
	}
	var text string
	text, h.lines = joinedHeading(lines)
	if rest, ok := strings.CutPrefix(text, "Post by "); ok {
		h.style = proBoards
		h.name, h.undated = cutLast(rest, " on ")
	} else if h.name, h.undated = cutLast(text, " — "); h.name == "" {
		h.name, h.undated = cutLast(strings.ReplaceAll(text, " – ", " - "), " - ")
		if h.name != "" && !strings.Contains(h.undated, "day at ") && !r.isPlayer(h.name) {
			return h, false
		}
	}
	if name, _ := cutLast(h.name, " ["); name != "" && strings.HasSuffix(h.name, "],") { // a server's tag
		h.name = name
	}
	return h, h.name != "" && looksTimed(h.undated)
}

// joinedHeading mends Discord's name, badge, dash and time, which some browsers copy as separate lines.
func joinedHeading(lines []clients.Line) (text string, used int) {
	dash := 1
	if len(lines) > 1 && lines[1].Text == "OP" {
		dash++
	}
	switch {
	case len(lines) > dash+1 && lines[dash].Text == "—":
		return lines[0].Text + " — " + lines[dash+1].Text, dash + 2
	case len(lines) > dash && strings.HasPrefix(lines[dash].Text, "— "):
		return lines[0].Text + " " + lines[dash].Text, dash + 1
	}
	return lines[0].Text, 1
}

// looksTimed tells "Today at 7:42 PM" from "see you by 7:42 PM".
func looksTimed(text string) bool {
	word, _, _ := strings.Cut(text, " ")
	return strings.ContainsAny(text, ":/.") && strings.ContainsAny(text, "0123456789") &&
		(word == strings.ToUpper(word[:1])+word[1:] || when.BeginsWithDay(word))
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
