package orders

import (
	"cmp"
	"slices"
	"strings"

	"umpire/engine"
	"umpire/internal/spelling"
	"umpire/parser/internal/markup"
)

// ReadPost returns a post's orders that count in the thread, and a refusal for
// each near miss. An order is a marked span, bold or tagged, wherever it stands,
// or a whole line in the usual form. Nothing but the post and the table decides.
func (g *Grammar) ReadPost(lines []markup.Line) []Statement {
	r := postReader{Grammar: g}
	g.effort = 0
	for _, line := range lines {
		r.readLine(line)
	}
	r.readPlain()
	g.effort = 0
	return r.settle()
}

// A postReader works through a post's lines.
type postReader struct {
	*Grammar
	// plain are the lines that wait to be read together, since one can put the next in doubt.
	plain []markup.Line
	found []posted
	// guesses counts the names that were looked for loosely.
	guesses int
}

// A posted statement remembers how plainly it was set off from the talk around it.
type posted struct {
	Statement
	// formal is set for "Vote: Bob" and "##vote Bob", which nobody writes in passing.
	formal bool
}

func (r *postReader) readLine(line markup.Line) {
	var marked []Statement
	var taken []markup.Span
	quoted := false
	for i, span := range line.Spans {
		if span.Style != markup.Bold {
			quoted = quoted || slices.ContainsFunc(words(line.Text[span.Start:span.End]), r.isPublicHead)
			continue
		}
		if found, extent := r.readMarked(line, i); len(found) > 0 {
			marked, taken = append(marked, found...), append(taken, extent)
		}
	}
	if len(taken) == 0 && !quoted {
		r.plain = append(r.plain, line)
		return
	}
	r.readPlain()
	for _, st := range append(marked, r.nearMisses(line, taken)...) {
		st.Marked = st.IsOrder()
		r.found = append(r.found, posted{Statement: st})
	}
}

// settle judges each order by the others in its post.
func (r *postReader) settle() []Statement {
	// choices are the different things that the post chooses, for each kind of order.
	choices := map[string]map[string]bool{}
	for _, p := range r.found {
		if kind := p.Order.Kind; p.IsOrder() && isChoice(p.Order) {
			if choices[kind] == nil {
				choices[kind] = map[string]bool{}
			}
			choices[kind][p.Order.Text] = true
		}
	}
	var statements []Statement
	chosen := map[string]bool{}
	for _, p := range r.found {
		st, kind := p.Statement, p.Order.Kind
		switch {
		case !p.IsOrder():
		case !p.Marked && !p.formal && len(choices[kind]) > 1:
			st = uncounted(st, "It is not in bold, and its post has other such orders")
		case isChoice(p.Order):
			chosen[kind] = true
		case p.Marked && p.Order.Life == engine.Clearing && !chosen[kind]:
			// People forget whom they voted for. Only in "Vote: Carol, Unvote: Bob" does the name matter.
			if bare := r.Complete(engine.Order{Verb: p.Order.Verb}); bare.Text != "" {
				st.Order, st.Note = bare, ""
			}
		}
		statements = append(statements, st)
	}
	return statements
}

// isChoice reports whether an order stands until another replaces it, as a vote does.
func isChoice(o engine.Order) bool { return o.Life == engine.ForPhase && o.Per == "" }

// uncounted turns an order into a near miss.
func uncounted(st Statement, why string) Statement {
	return Statement{Line: st.Line, Refusal: "This looks like “" + st.Order.Text + "”. " + why + ", so it was not counted."}
}

// overlap reports whether one of two texts is part of the other.
func overlap(a, b string) bool {
	a, b = spelling.Fold(a), spelling.Fold(b)
	return strings.Contains(a, b) || strings.Contains(b, a)
}

// public reads text as a message, and keeps what concerns the thread.
func (g *Grammar) public(text string) (found []Statement) {
	// In a text that is too long to read, the orders show up as near misses.
	statements, _ := (&reader{Grammar: g, unwrapped: true}).read(text)
	for _, st := range statements {
		switch {
		case st.IsOrder() && !g.Verb(st.Order).Public:
		case st.IsOrder() && st.Plan == nil && st.Ahead == Label{}:
			found = append(found, st)
		case st.IsOrder() || st.Refusal != "" && g.beginsPublic(st.Line):
			found = append(found, Statement{Line: st.Line, Refusal: cmp.Or(st.Refusal, "Plans and orders ahead cannot be given in the thread.")})
		}
	}
	return found
}

func (g *Grammar) isPublic(f form) bool { return g.verbs.byName[f.verb].Public }

func (g *Grammar) isPublicHead(word string) bool {
	return word != "" && !slices.Contains(weakHeads, word) && slices.ContainsFunc(g.verbs.byHead[word], g.isPublic)
}

// beginsPublic reports whether a line begins with a verb that counts in the
// thread, or with a slip for one.
func (g *Grammar) beginsPublic(line string) bool {
	s := scan(line).trimStart()
	typed := s.word(0)
	if typed == "[" {
		typed = s.word(1)
	}
	return slices.ContainsFunc(g.verbs.forms, func(f form) bool {
		return g.isPublic(f) && slices.ContainsFunc(f.pattern.heads(), func(head string) bool {
			return head == typed || len(head) > 3 && len(typed) < 20 && spelling.Distance(head, typed) == 1
		})
	})
}
