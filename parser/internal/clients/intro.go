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
		in.fields, in.end = fields, end
		return in, true
	}
	return in, ok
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
