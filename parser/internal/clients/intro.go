package clients

import "strings"

type introKind int

const (
	attribution introKind = iota // "On …, Ann wrote:"
	history                      // a header, or "Original Message"
	forward                      // "Forwarded message"
)

// An intro is the lines with which a client introduces another message.
type intro struct {
	kind       introKind
	start, end int
	fields     headerFields
	sentence   string // of an attribution
}

func (in intro) header() Header {
	if in.kind == attribution {
		return attributed(in.sentence)
	}
	return in.fields.header()
}

// findIntros returns the intros in order, none overlapping.
func findIntros(lines []Line) []intro {
	var intros []intro
	top := 0 // the first line that no intro has taken
	for i := 0; i < len(lines); i++ {
		if lines[i].Text == "" {
			continue
		}
		in, ok := separatorAt(lines, i)
		if !ok {
			in, ok = bareHeaderAt(lines, top, i)
		}
		if !ok {
			in, ok = unknownHeaderAt(lines, i)
		}
		if !ok {
			in = intro{kind: attribution, end: i + 1}
			in.start, in.sentence, ok = attributionEnding(lines, top, i)
		}
		if ok {
			intros = append(intros, in)
			top, i = in.end, in.end-1
		}
	}
	return intros
}

func bareHeaderAt(lines []Line, top, i int) (intro, bool) {
	f, _ := labelled(lines[i].Text)
	if f == noField {
		return intro{}, false
	}
	in := intro{kind: history, start: i}
	if in.fields, in.end = headerAt(lines, i); !in.fields.isConvincing() {
		if f != fromField || !strings.Contains(lines[i].Text, "@") {
			return intro{}, false
		}
		if in.fields, in.end = runTogether(lines[i].Text), i+1; in.fields.count() < 3 {
			return intro{}, false
		}
	}
	if i > top && IsRule(lines[i-1].Text) && lines[i-1].Depth == lines[i].Depth {
		in.start--
	}
	return in, true
}

// unknownHeaderAt knows a header by its shape, whatever the language: four
// labelled lines or more, the first with an address and the second with a time.
func unknownHeaderAt(lines []Line, i int) (intro, bool) {
	const fewestFields = 4
	if text := lines[i].Text; !strings.HasSuffix(text, ">") || !strings.Contains(text, "@") {
		return intro{}, false
	}
	var values []string
	for _, line := range lines[i:min(i+fewestFields+1, len(lines))] { // one more for Cc
		label, value, ok := strings.Cut(line.Text, ": ")
		if !ok || line.Depth != lines[i].Depth || strings.Count(label, " ") > 2 {
			break
		}
		values = append(values, value)
	}
	if len(values) < fewestFields || !hasClock(values[1]) {
		return intro{}, false
	}
	in := intro{kind: history, start: i, end: i + fewestFields}
	if len(values) > fewestFields && strings.Contains(values[3], "@") {
		in.end++
	}
	in.fields[fromField], in.fields[dateField] = values[0], values[1]
	return in, true
}

// separatorAt reads a line such as "--- Forwarded message ---" and the header below it.
func separatorAt(lines []Line, i int) (intro, bool) {
	title, rest, dashed := cutSeparator(lines[i].Text)
	kind, ok := separatorKind(title, dashed)
	if !ok && !dashed {
		return intro{}, false
	}
	in := intro{kind: kind, start: i, end: i + 1}
	if rest != "" {
		in.fields = runTogether(rest)
		return in, ok && in.fields[fromField] != ""
	}
	next := NextText(lines, i+1)
	if next == len(lines) || lines[next].Depth < lines[i].Depth {
		return in, ok
	}
	fields, end := headerAt(lines, next)
	if isConversation(title) && end < len(lines) && IsRule(lines[end].Text) {
		if next = NextText(lines, end+1); next < len(lines) {
			fields, end = headerAt(lines, next)
		}
	}
	if fields.count() == 1 && fields[fromField] != "" {
		if joined := runTogether(fields[fromField]); joined.count() >= 2 {
			fields = runTogether(lines[next].Text)
		}
	}
	if fields.isConvincing() || ok && fields[fromField] != "" {
		if in.fields, in.end = fields, end; end < len(lines) && lines[end].Text == lines[i].Text { // Zoho closes the header as it opens it
			in.end++
		}
		return in, true
	}
	if ok && next == i+1 {
		in.fields, in.end = oddHeaderAt(lines, next)
	}
	return in, ok
}

// oddHeaderAt reads what some clients put under a separator in place of a
// header: Yandex an attribution, and eM Client labels without colons.
func oddHeaderAt(lines []Line, start int) (fields headerFields, end int) {
	if !strings.Contains(lines[start].Text, "@") {
		return fields, start
	}
	if _, sentence, ok := attributionEnding(lines, start, start); ok && hasDate(sentence[:min(len(sentence), len("09.01.2027"))]) {
		h := attributed(sentence)
		fields[fromField], fields[dateField] = h.Name+" <"+h.Address+">", h.Date
		return fields, start + 1
	}
	for end = start; end < len(lines); end++ {
		label, value, _ := strings.Cut(lines[end].Text, " ")
		f := labels()[lower(label)]
		if f == noField || fields[f] != "" || end == start && f != fromField {
			break
		}
		fields[f] = " " + value
	}
	return fields, end
}

// isConversation knows the title of Gmail's "Forward all", which parts its mails by bare headers.
func isConversation(title string) bool { return strings.Contains(title, "Conversation") }

// cutSeparator splits "--- title --- rest". Without dashes, the title is the whole line.
func cutSeparator(text string) (title, rest string, dashed bool) {
	const dashes = "-‐—–_="
	inner := strings.TrimLeft(text, dashes)
	if len(text)-len(inner) < 2 {
		return text, "", false
	}
	for _, closer := range [...]string{"--", "‐‐", "——", "__", "=="} {
		if title, rest, ok := strings.Cut(inner, closer); ok {
			return strings.TrimSpace(title), strings.TrimSpace(strings.TrimLeft(rest, dashes)), true
		}
	}
	return text, "", false
}

func separatorKind(title string, dashed bool) (introKind, bool) {
	const longestTitle = 90 // bytes
	if !dashed && (len(title) > longestTitle || !endsWithColon(title) && title != "Forwarded Conversation") {
		return history, false
	}
	title = lower(title)
	switch {
	case strings.HasPrefix(title, "end "), !dashed && !hasAnyPrefix(title, beginWords) && title != "forwarded conversation":
		return history, false
	case dashed && strings.HasPrefix(title, "forwarded by "):
		return forward, true
	case !containsAny(title, messageWords):
		return history, false
	case containsAny(title, forwardWords), !dashed && strings.HasPrefix(title, "ileti "):
		return forward, true
	}
	return history, dashed && containsAny(title, originalWords)
}
