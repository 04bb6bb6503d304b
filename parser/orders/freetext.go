package orders

import (
	"fmt"
	"slices"
	"strings"

	"umpire/engine"
	"umpire/internal/spelling"
)

// MaxFreeText is the most characters that a free-text order may hold.
const MaxFreeText = 2000

// freeText reads "answer: TEXT". The text is taken as it is, and runs on to a
// blank line or to a line that is an order.
func (r *reader) freeText(line string) bool {
	verb, label, text, ok := r.opensFreeText(line)
	if !ok {
		return false
	}
	if text == "" && len(r.lines) > 1 && r.lines[0] == "" {
		r.take()
	}
	for len(r.lines) > 0 && r.lines[0] != "" && (text == "" || !r.endsFreeText(r.lines[0])) {
		text += " " + r.take()
	}
	st := r.FreeText(verb, text)
	st.Line, st.Ahead, st.withheld, r.headed = shortened(line), label, true, true
	r.add(st)
	return true
}

func shortened(line string) string {
	const longest = 200
	if len(line) <= longest {
		return line
	}
	return strings.ToValidUTF8(line[:longest], "") + "…"
}

func (r *reader) endsFreeText(line string) bool {
	_, _, _, another := r.opensFreeText(line)
	return another || r.readsAsOrder(line)
}

func (r *reader) opensFreeText(line string) (verb engine.Verb, label Label, text string, ok bool) {
	const longestOpening = 60
	for at, char := range line[:min(len(line), longestOpening)] {
		if !r.hasFreeText || char != ':' && char != '：' {
			continue
		}
		own, s := r.label(scan(line[:at]).trimStart())
		if s = s.trimStart(); s.word(0) == "my" {
			s = s.from(1)
		}
		if verb = r.verbs.named(strings.ToLower(strings.TrimRight(s.String(), "* "))); !verb.FreeText {
			continue
		}
		if label = r.heading; own != (Label{}) {
			label = own
		}
		text = line[at+len(string(char)):]
		if strings.HasPrefix(line, "**") {
			text = strings.TrimSuffix(strings.TrimPrefix(text, "**"), "**")
		}
		text = strings.TrimSpace(text)
		return verb, label, text, !isHelp(verb, text)
	}
	return verb, label, "", false
}

// isHelp reports whether text is what help puts after a verb, which must not read as an order itself.
func isHelp(verb engine.Verb, text string) bool {
	return strings.HasPrefix(text, strings.TrimPrefix(Usage(verb), verb.Name+": ")+" —")
}

// FreeText returns the order that a text makes with a free-text verb, or a refusal.
func (g *Grammar) FreeText(verb engine.Verb, text string) Statement {
	text = strings.Join(strings.Fields(text), " ")
	st := Statement{Line: shortened(text)}
	slots, _ := Slots(verb.Forms[0])
	switch {
	case spelling.Tidy(text) == "":
		st.Refusal = "There is nothing after the colon."
	case isHelp(verb, text):
		st.Refusal = "This is a line of the help. Send your own words."
	case len([]rune(text)) > MaxFreeText:
		st.Refusal = fmt.Sprintf("This may hold %d characters at most. Send a shorter one.", MaxFreeText)
	default:
		st.Order = g.Complete(engine.Order{Verb: verb.Name, Args: []engine.Arg{{Slot: slots[0].Name, Text: text}}})
	}
	return st
}

// BareText parts a message into its statements and the text that is none. A line
// that fails to be an order is such text, unless it begins as one of the given verbs does.
func (g *Grammar) BareText(text string, verbs []engine.Verb) (statements []Statement, bare string) {
	passages, _ := g.Passages(text) // the caller has read it once
	for _, p := range passages {
		head := scan(shortened(p.Text)).trimStart().word(0)
		isAttempt := slices.ContainsFunc(g.verbs.byHead[head], func(f form) bool {
			return slices.ContainsFunc(verbs, func(verb engine.Verb) bool { return verb.Name == f.verb && !verb.FreeText })
		})
		switch {
		case len(p.Statements) == 1 && p.Statements[0].overlong != "":
			bare += " " + p.Statements[0].overlong
		case p.Closed || slices.ContainsFunc(p.Statements, func(st Statement) bool { return st.IsOrder() || isAttempt && !st.IsTalk() }):
			statements = append(statements, p.Statements...)
		default:
			bare += " " + p.Text
		}
	}
	return statements, strings.TrimSpace(bare)
}
