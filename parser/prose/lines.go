package prose

import (
	"slices"

	"umpire/parser/orders"
)

// unwrap takes out the line breaks that fall within a sentence. Those in the
// block under "Ann said:" or "If it fails:" end only a clause.
func (m *message) unwrap() {
	kept, lineStart, inBlock := make([]token, 0, len(m.tokens)), 0, false
	for i, t := range m.tokens {
		if t.text != "\n" {
			kept = append(kept, t)
			continue
		}
		switch {
		case i == lineStart:
			if inBlock = inBlock && m.at(i-2).text == ":"; inBlock {
				t.class = pause
			}
		case inBlock || m.at(i-1).text == ":" && m.has(lineStart, i, report|conditional|suppose):
			t.class, inBlock = pause, true
		case m.runsOn(lineStart, i):
			lineStart = i + 1
			continue
		}
		kept, lineStart = append(kept, t), i+1
	}
	m.tokens = kept
}

// runsOn reports whether the line that ends at a break goes on in the next.
func (m *message) runsOn(start, end int) bool {
	const shortestWrapped = 60
	last, next := m.at(end-1), m.at(end+1)
	switch {
	case last.is(stop), next.is(stop | bullet), m.isExact(last.passage):
		return false
	case last.is(dangling), last.continues && last.text == "to":
		return end-start > 1
	}
	isLong := last.end-m.at(start).start >= shortestWrapped
	return isLong && (last.isWord() || last.text == ",") && !m.isExact(next.passage) && !m.isCapital(end+1)
}

func (m *message) isExact(passage int) bool {
	return slices.ContainsFunc(m.passages[passage].Statements, orders.Statement.IsOrder)
}

// exactAt returns the order that the exact grammar read at a token, unless it is to be read again.
func (m *message) exactAt(i int) *orders.Statement {
	p := m.tokens[i].passage
	if !m.isExact(p) || m.passages[p].Unsure {
		return nil
	}
	return &m.passages[p].Statements[0]
}
