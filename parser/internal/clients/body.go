package clients

import "slices"

// A Body is a mail's lines, with the places where other messages begin.
type Body struct {
	lines   []Line
	intros  []intro
	purpose Purpose
	marks   []int // the lines where umpire's words began
}

// A Message is a forwarded mail, or earlier mail that a client left unquoted.
type Message struct {
	Header
	Lines     []Line
	Forwarded bool
	further   introKind // what would introduce the next forward
}

// NewBody takes lines that WithoutUmpire has seen. Purpose decides for the
// clients that write replies and forwards alike.
func NewBody(lines []Line, purpose Purpose) Body {
	b := Body{lines: lines, intros: findIntros(lines), purpose: purpose}
	for i, line := range lines {
		if line.mark == opening {
			b.marks = append(b.marks, i)
		}
	}
	return b
}

// Split returns the sender's own lines and the messages among them.
func (b Body) Split() (own []Line, messages []Message) {
	for i := 0; i < len(b.lines); {
		message, next := b.Skip(i)
		if message != nil {
			messages = append(messages, *message)
		}
		if next == i {
			own = append(own, b.lines[i])
			next++
		}
		i = next
	}
	return own, messages
}

// Skip passes over what begins at line i if it is not the sender's own, and
// otherwise returns i. The message is nil for a quote and for umpire's words.
func (b Body) Skip(i int) (message *Message, next int) {
	n, found := slices.BinarySearchFunc(b.intros, i, func(in intro, i int) int { return in.start - i })
	switch {
	case found && b.isForward(b.intros[n]):
		return b.forwarded(b.intros[n])
	case found && b.lines[i].Depth == 0:
		return b.history(n)
	case b.lines[i].Depth > 0, b.lines[i].mark != noMark:
		return nil, i + 1
	}
	return nil, i
}

func (b Body) isForward(in intro) bool {
	depth := b.lines[in.start].Depth
	if depth > 0 && (depth > 1 || b.continuesQuote(in.start)) {
		return false
	}
	// What umpire itself wrote is never a forward, whatever the subject says.
	if next := NextText(b.lines, in.end); next < len(b.lines) && b.lines[next].mark == opening {
		return false
	}
	switch in.kind {
	case forward:
		return depth == 0 || b.purpose != Replying || !b.followsAttribution(in)
	case history:
		return b.purpose == Forwarding || b.purpose == Fresh && depth == 0 && in.fields[fromField] != ""
	}
	return b.purpose == Forwarding
}

// continuesQuote reports whether quoted text leads up to line i.
func (b Body) continuesQuote(i int) bool {
	for i--; i >= 0 && b.lines[i].Depth > 0; i-- {
		if b.lines[i].Text != "" || b.lines[i].mark != noMark {
			return true
		}
	}
	return false
}

// followsAttribution spots an old forward that is only being quoted.
func (b Body) followsAttribution(in intro) bool {
	first := b.intros[0]
	return first.start < in.start && first.kind == attribution
}

// forwarded reads to the end of the mail, or of the quote marks if the client
// used any. Nothing that the author typed can end it sooner.
func (b Body) forwarded(in intro) (*Message, int) {
	depth := b.lines[in.end-1].Depth
	first := NextText(b.lines, in.end)
	if first < len(b.lines) && depth == 0 && b.lines[first].Depth > 0 && (in.kind == attribution || b.allQuoted(first)) {
		depth = 1
	}
	message := &Message{Header: in.header(), Forwarded: true, further: in.kind}
	if isConversation(b.lines[in.start].Text) {
		message.further = history
	}
	end := first
	for ; end < len(b.lines) && !b.endsForward(end, depth); end++ {
		line := b.lines[end]
		line.Depth = max(line.Depth-depth, 0)
		message.Lines = append(message.Lines, line)
	}
	return message, end
}

// allQuoted tells a client that quotes what it forwards from an author who began with a quote.
func (b Body) allQuoted(from int) bool {
	return !slices.ContainsFunc(b.lines[from:], func(line Line) bool { return line.Depth == 0 && line.Text != "" })
}

func (b Body) endsForward(i, depth int) bool {
	line := b.lines[i]
	return line.Depth < depth && !overflows(b.lines[i-1], line, narrowestWrap)
}

// history skips a reply's intro. Unless quote marks follow, the earlier mail
// runs to umpire's closing mark, or to the end.
func (b Body) history(n int) (*Message, int) {
	in := b.intros[n]
	first := NextText(b.lines, in.end)
	if first == len(b.lines) || b.lines[first].Depth > 0 && in.kind == attribution {
		return nil, in.end
	}
	rest := b.lines[first:]
	mark := -1
	if i, _ := slices.BinarySearch(b.marks, first); i < len(b.marks) {
		mark = b.marks[i] - first
	}
	// Past a second intro, text below umpire's words belongs to the earlier mail.
	if mark >= 0 && (n+1 == len(b.intros) || b.intros[n+1].start > first+mark) && rest[mark].Depth == 0 {
		return nil, first + mark
	}
	if rest[0].Depth > 0 && (mark == 0 || in.fields.count() == 0) {
		return nil, in.end
	}
	return &Message{Header: in.header(), Lines: rest}, len(b.lines)
}

// WithoutStrayAttribution drops an "On …, Ann wrote:" under which the sender
// typed their reply. That is so if umpire's words begin only further down, or
// if the mail holds nothing else. Text under a player's name may be that
// player's, and stays earlier mail.
func WithoutStrayAttribution(lines []Line, isPlayer func(name string) bool) []Line {
	intros := findIntros(lines)
	if len(intros) == 0 || intros[0].kind != attribution || lines[intros[0].start].Depth > 0 {
		return lines
	}
	in, end := intros[0], len(lines)
	first := NextText(lines, in.end)
	if first == end || lines[first].Depth > 0 || lines[first].mark != noMark || isPlayer(in.header().Name) {
		return lines
	}
	if len(intros) > 1 {
		end = intros[1].start
	}
	alone := len(intros) == 1 && NextText(lines, 0) == in.start
	if !alone && !QuotesUmpire(lines[in.end:end]) {
		return lines
	}
	return slices.Concat(lines[:in.start], lines[in.end:])
}

// Spilt returns the unmarked lines that were taken for the tails of quoted ones.
func Spilt(lines []Line) []Line {
	var spilt []Line
	for _, line := range lines {
		if line.spilt {
			spilt = append(spilt, Line{Text: line.Text})
		}
	}
	return spilt
}
