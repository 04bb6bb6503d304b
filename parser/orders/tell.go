package orders

import (
	"fmt"
	"slices"
	"strings"

	"umpire/engine"
)

const maxBodyLength = 20_000

// The verbs whose text runs on to the next blank line. A tell has either a
// player in the slot "to", or "team", "host" or one of the game's channels in the slot "group".
const (
	Tell     = "tell"
	Announce = "announce"
)

// passOn reads a tell or an announcement, with the lines that belong to it.
func (r *reader) passOn(line string) bool {
	st, body, ok := r.addressed(line)
	if !ok {
		return false
	}
	if isLong(scan(st.Line)) {
		body += r.untilEnd(&st)
	} else {
		body += r.untilBlank(&st, body == "")
	}
	switch st.Body = strings.TrimSpace(body); {
	case st.Refusal != "":
	case st.Body == "":
		st.Refusal = "There is no message after the colon."
	case len(st.Body) > maxBodyLength:
		st.Refusal = fmt.Sprintf("A message may hold %d characters at most.", maxBodyLength)
	}
	if st.Refusal != "" {
		st.Order = engine.Order{}
	}
	st.withheld = true
	r.add(st)
	return true
}

// isLong reports whether an opening ends in "until end", which lets its text hold blank lines.
func isLong(opening span) bool {
	return opening.word(opening.len()-2) == "until" && opening.word(opening.len()-1) == "end"
}

func (r *reader) untilEnd(st *Statement) string {
	var body strings.Builder
	for len(r.lines) > 0 {
		next := r.take()
		if strings.EqualFold(strings.Trim(next, "*."), "end") {
			return body.String()
		}
		body.WriteString("\n" + next)
	}
	st.Refusal = "No line says “end”, so nothing was passed on and the lines under this were not read. Put “end” on a line of its own after the text."
	return ""
}

func (r *reader) untilBlank(st *Statement, startsBelow bool) string {
	if startsBelow && len(r.lines) > 1 && r.lines[0] == "" {
		r.take()
	}
	var body strings.Builder
	for len(r.lines) > 0 && r.lines[0] != "" {
		next := r.take()
		body.WriteString("\n" + next)
		if st.Refusal == "" && st.Order.Verb == Tell && r.readsAsOrder(next) {
			st.Refusal = fmt.Sprintf("“%s” reads as an order, so nothing was passed on and that line was not applied. "+
				"Put a blank line between a message and your orders, and send both again.", next)
		}
	}
	return body.String()
}

// noteWhatWasLeftOut warns the writer of a tell or an announcement that is followed by talk.
func noteWhatWasLeftOut(found []Statement) {
	for i := 1; i < len(found); i++ {
		if st := &found[i-1]; st.Body != "" && st.IsOrder() && found[i].IsTalk() && !isLong(scan(st.Line)) {
			st.Note = fmt.Sprintf("Only the text up to the blank line was passed on. For several paragraphs, "+
				"begin with “%s until end:” and put “end” on a line of its own after them.", st.Order.Text)
		}
	}
}

func (r *reader) readsAsOrder(line string) bool {
	if len(line) > maxLineLength {
		return false
	}
	if st, _, ok := r.addressed(line); ok && st.IsOrder() {
		return true
	}
	return slices.ContainsFunc(r.statements(scan(line), Label{}), Statement.IsOrder)
}

// addressed reads the "tell NAME:" or "announce:" that begins a line. The rest
// of the line is returned as it was typed.
func (r *reader) addressed(line string) (st Statement, body string, ok bool) {
	const longestOpening = 200
	for at, char := range line[:min(len(line), longestOpening)] {
		if char != ':' && char != '：' {
			continue
		}
		s := scan(line[:at]).trimStart()
		if isLong(s) {
			s = s.cut(0, s.len()-2)
		}
		rest := strings.TrimSpace(strings.TrimPrefix(line[at+len(string(char)):], "**"))
		switch {
		case s.word(0) == Announce && s.endsAt(1):
			return Statement{Line: line[:at], Order: engine.Order{Verb: Announce, Text: Announce}}, rest, true
		case r.mayBeLong(s):
			if order, fits := r.longOrder(s); fits {
				return Statement{Line: line[:at], Order: order}, rest, true
			}
			continue
		case s.word(0) != Tell || s.len() < 2:
			return st, body, ok
		}
		// A name may hold a colon, so a later one may yet make sense of the line.
		attempt := r.tell(s.from(1))
		attempt.Line = line[:at]
		if attempt.IsOrder() {
			return attempt, rest, true
		}
		if !ok && !attempt.IsTalk() {
			st, body, ok = attempt, rest, true
		}
	}
	return st, body, ok
}

// LongSlot is the slot of a long verb that [Statement.Body] fills.
const LongSlot = "words"

func (r *reader) mayBeLong(opening span) bool {
	return slices.ContainsFunc(r.verbs.byHead[opening.word(0)], func(f form) bool { return r.verbs.byName[f.verb].Long })
}

// longOrder reads what stands before the colon of a long verb. The order is without its words.
func (r *reader) longOrder(opening span) (engine.Order, bool) {
	const standIn = "x"
	order, ok := r.match(r.verbs, scan(opening.String()+": "+standIn))
	if !ok || !r.Verb(order).Long || order.Name(LongSlot) != standIn {
		return engine.Order{}, false
	}
	order.Text = strings.TrimRight(strings.TrimSuffix(order.Text, standIn), ": ")
	order.Args = slices.DeleteFunc(order.Args, func(arg engine.Arg) bool { return arg.Slot == LongSlot })
	return order, true
}

// isGroup reports whether a name, in lower case, is one that a tell can have in place of a player's.
func (r *reader) isGroup(name string) bool {
	channel := strings.TrimSuffix(strings.TrimRight(name, "0123456789"), " ")
	return name == "team" || name == "host" || slices.Contains(r.channels, channel)
}

func (r *reader) tell(to span) Statement {
	name := strings.TrimRight(to.String(), "* ")
	if group := strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(name), "the "), "my "); r.isGroup(group) {
		return Statement{Order: engine.Order{Verb: Tell, Text: "tell " + group, Args: []engine.Arg{{Slot: "group", Text: group}}}}
	}
	p, err := r.Player(name)
	if err != nil {
		if len(strings.Fields(name)) > 4 {
			return Statement{}
		}
		return Statement{Refusal: err.Error()}
	}
	name = r.words["player"].Terms[p].Name
	return Statement{Order: engine.Order{Verb: Tell, Text: "tell " + name, Args: []engine.Arg{{Slot: "to", Text: name, Number: int64(p)}}}}
}

// tellWithoutColon refuses "tell Bob hello". If the name ends the line, the
// lines under it are the message, and must not be taken for orders.
func (r *reader) tellWithoutColon(s span) bool {
	const longestName = 5
	head := s.trimStart()
	for end := min(head.len(), longestName); end > 1 && head.word(0) == Tell; end-- {
		st := r.tell(head.cut(1, end))
		if !st.IsOrder() {
			continue
		}
		why := "A message needs a colon after the name, as in “" + st.Order.Text + ": hello”. Nothing was passed on"
		withheld := head.endsAt(end) && r.peek() != ""
		if withheld {
			why += ", and the lines under it were not read"
			for r.peek() != "" {
				r.take()
			}
		}
		r.add(Statement{Line: s.String(), Refusal: why + ".", withheld: withheld})
		return true
	}
	return false
}
