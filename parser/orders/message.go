package orders

import (
	"slices"
	"strings"

	"umpire/engine"
	"umpire/parser/internal/asline"
)

// The limits of one message.
const (
	MaxLines = 500
	// maxLineLength is in bytes. A longer line is never an order.
	maxLineLength = 2000
)

// Read returns the statements of a message, in order. It refuses a message of
// more than [MaxLines] lines, not counting empty ones, or one that is too tangled.
func (g *Grammar) Read(text string) ([]Statement, error) {
	return (&reader{Grammar: g}).read(text)
}

func (r *reader) read(text string) ([]Statement, error) {
	filled := 0
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			filled++
		}
		if filled > MaxLines {
			return nil, engine.Refuse("This message has more than %d lines, so none of it was read. Send your orders again without the rest.", MaxLines)
		}
		if line != "" || len(r.lines) > 0 && r.lines[len(r.lines)-1] != "" {
			r.lines = append(r.lines, line)
		}
	}
	defer func() { r.effort = 0 }()
	for r.effort = 0; len(r.lines) > 0; {
		lines, found := r.lines, len(r.found)
		r.readLine()
		r.steps = append(r.steps, step{lines[:len(lines)-len(r.lines)], found, len(r.found)})
		if r.exhausted() {
			return nil, engine.Refuse("This message has too many long lines that are nearly orders, so none of it was read. Send your orders again without the rest.")
		}
	}
	noteWhatWasLeftOut(r.found)
	return r.found, nil
}

// A reader works through a message's lines.
type reader struct {
	*Grammar
	// unwrapped is set for text whose lines no mail client has broken.
	unwrapped bool
	lines     []string
	found     []Statement
	steps     []step
	// heading is the label of a line such as "Round 3:", for the lines under it.
	heading Label
	// headed is set once a line has stood under the heading.
	headed bool
	// paragraph is the place in found of the first statement since a blank line.
	paragraph int
}

func (r *reader) take() string {
	line := r.lines[0]
	r.lines = r.lines[1:]
	return line
}

// peek returns the next line, or "" at a blank line or the end.
func (r *reader) peek() string {
	if len(r.lines) == 0 || len(r.lines[0]) > maxLineLength {
		return ""
	}
	return r.lines[0]
}

func (r *reader) add(statements ...Statement) { r.found = append(r.found, statements...) }

func (r *reader) readLine() {
	line := r.take()
	if line == "" {
		if r.paragraph = len(r.found); r.headed {
			r.heading = Label{}
		}
		return
	}
	if r.freeText(line) || r.passOn(line) {
		return
	}
	if len(line) > maxLineLength {
		r.add(Statement{Line: strings.ToValidUTF8(line[:60], "") + "…", withheld: true, overlong: line})
		return
	}
	s := scan(line)
	if s.len() == 0 {
		return
	}
	if r.impersonation(s) || r.tellWithoutColon(s) {
		return
	}
	if label, rest := r.label(s.trimStart()); label != (Label{}) && (rest.endsAt(0) || rest.word(0) == "orders" && rest.endsAt(1)) {
		if r.heading, r.headed = label, false; strings.Join(r.lines[:min(len(r.lines), 2)], "") == "" {
			r.add(Statement{Line: line})
		}
		return
	}
	r.headed = true
	statements := r.continued(r.withList(s))
	qualified := refuseQualified(r.found[r.paragraph:], statements[0])
	r.add(statements...)
	r.refuseWhatDependsOn(s, statements, qualified)
}

// withList joins a line such as "play:" with the list under it.
func (r *reader) withList(s span) span {
	_, head := r.label(s.trimStart())
	head = head.trimStart()
	takesList := slices.ContainsFunc(r.verbs.byHead[head.word(0)], func(f form) bool { return f.hasList })
	if !takesList || !head.endsAt(1) {
		return s
	}
	var items []string
	for {
		// Phones put blank lines between list items.
		if len(r.lines) > 1 && r.lines[0] == "" && (len(items) == 0 || scan(r.lines[1]).afterBullet(0) > 0) {
			r.take()
		}
		item := scan(r.peek())
		if item.len() == 0 || r.beginsOrder(item) {
			break
		}
		r.take()
		items = append(items, strings.TrimRight(item.from(item.afterBullet(0)).String(), ",."))
	}
	return scan(s.String() + " " + strings.Join(items, ", "))
}

func (r *reader) beginsOrder(s span) bool {
	_, head := r.label(s.trimStart())
	head = head.trimStart()
	return head.word(0) == "if" || len(r.verbs.byHead[head.word(0)]) > 0 && !r.statement(s, Label{}).IsTalk() &&
		!r.isTerm(head)
}

// isTerm reports whether s is wholly a name, such as a card called Trade Route.
func (r *reader) isTerm(s span) bool {
	for kind := range r.words {
		if l := r.lexicon(kind); l.Read == nil && len(l.find(s.String(), false)) > 0 {
			return true
		}
	}
	return false
}

// continued reads a line, together with those after it that complete its order:
// mail clients wrap long lines, and people put "else" on a line of its own.
func (r *reader) continued(s span) []Statement {
	const mostLines = 4
	best := r.statements(s, r.heading)
	opensPlan := r.opensPlan(s)
	if (r.unwrapped || len(best) == 1 && best[0].IsTalk()) && !opensPlan || best[len(best)-1].IsOrder() && r.takesText(best[len(best)-1].Order) {
		return best
	}
	joined, used := s.String(), 0
	for n, line := range r.lines[:min(len(r.lines), mostLines)] {
		if line == "" || len(joined)+len(line) > maxLineLength {
			break
		}
		complete := best[len(best)-1].IsOrder() && used == n
		if complete && r.statement(scan(line), Label{}).IsOrder() {
			break
		}
		joined += " " + line
		if longer := r.statements(scan(joined), r.heading); longer[len(longer)-1].IsOrder() && len(longer) <= len(best) {
			best, used = longer, n+1
		} else if !opensPlan {
			break
		}
	}
	r.lines = r.lines[used:]
	return best
}

func (g *Grammar) opensPlan(s span) bool {
	_, head := g.label(s.trimStart())
	return head.trimStart().word(0) == "if"
}

func (g *Grammar) takesText(o engine.Order) bool {
	return slices.ContainsFunc(g.verbs.forms, func(f form) bool { return f.verb == o.Verb && f.takesText() })
}

// impersonation refuses "as NAME:" with all that follows. A host's such lines
// are split off before orders are read, so here it is never a host's.
func (r *reader) impersonation(s span) bool {
	s = s.trimStart()
	if s.word(0) != "as" {
		return false
	}
	named := false
	for i := 2; i < s.len() && !named; i++ {
		if s.word(i) == ":" || s.word(i) == "at" && strings.Contains(s.from(i).String(), ":") {
			label := s.cut(1, i).String()
			_, err := r.Player(label)
			named = err == nil || s.endsAt(i) && i <= 3 && !asline.IsTalk(label)
		}
	}
	if !named {
		return false
	}
	const why = "Only a host can enter orders for someone else. This line and those under it were not read."
	r.add(Statement{Line: s.String(), Refusal: why, withheld: true})
	for len(r.lines) > 0 {
		if line := r.take(); line != "" {
			r.add(Statement{Line: strings.ToValidUTF8(line[:min(len(line), maxLineLength)], ""), Refusal: "This stands under “" + s.String() + "”."})
		}
	}
	return true
}
