package prose

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"umpire/engine"
	"umpire/parser/orders"
)

// describeValues notes the words around each value.
func (m *message) describeValues(c *clause) {
	const mostLeads, longestHeading = 6, 6
	start := c.from
	if b := c.before; b != nil && b.values == nil && b.to-b.from <= longestHeading && c.link == pause && !c.opensWith(",") {
		start = b.from // "Inform: Ann"
	}
	for n := range c.values {
		v := &c.values[n]
		adjoins := true
		for i := v.from - 1; i >= max(start, v.from-mostLeads); i-- {
			t := m.tokens[i]
			v.leads = append(v.leads, t.stem)
			v.alternative = v.alternative || t.is(or) && !c.has(firmFix)
			v.rejected = v.rejected || t.is(rejecting) && adjoins
			adjoins = adjoins && t.is(filler|own) && !t.is(choosing)
		}
		if v.is(numberType) {
			m.describeNumber(v, n > 0 && c.values[n-1].is(numberType) && m.at(start).isAny("of", "out"))
		}
		start = v.to
	}
}

func (m *message) describeNumber(v *value, followsPart bool) {
	// The 5 of "3 of my 5" is only what there is to spend.
	v.rejected = v.rejected || followsPart && m.at(v.from-1).isAny("my", "of", "the")
	next := m.at(v.to)
	v.unit = cmp.Or(v.unit, m.countedBy(next))
	if v.unit == "" && next.class == 0 && next.isWord() && !next.marked && strings.EqualFold(m.typed(v.from, v.to), "one") {
		v.unit = next.stem // "one admin item"
	}
	if v.unit == "" && next.class == 0 && next.isWord() && !next.marked && m.countedBy(m.at(v.to+1)) == "time" {
		v.unit = "time" // "2 free annexes"
	}
}

// countedBy returns the unit that a plural gives the number before it: "3 emails", "two attacks".
func (m *message) countedBy(t token) string {
	switch {
	case t.class != 0 || t.marked || len(t.text) <= 3 || !strings.HasSuffix(t.text, "s"):
	case m.verbs.byStem[t.stem] == nil:
		return t.stem
	case slices.ContainsFunc(m.verbs.byStem[t.stem], func(p *phrase) bool { return p.verb.repeats() && strings.HasPrefix(t.stem, stem(p.verb.Name)) }):
		return "time"
	}
	return ""
}

// markLabels finds "round 3" and "N2".
func (m *message) markLabels(from, to int) {
	const highest = 30
	for i := from; i < to-1; i++ {
		t := m.tokens[i]
		at := slices.IndexFunc(m.phases, func(p engine.PhaseKind) bool {
			return p.Unit != "" && (t.text == p.Unit || t.text == p.Unit[:1] && m.touches(i+1) || t.text == "rd" && p.Unit == "round")
		})
		if at < 0 || m.at(i-1).text == "this" || m.nameAt(i, to).readings != nil {
			continue
		}
		if number, err := strconv.Atoi(m.tokens[i+1].text); err == nil && number >= 1 && number <= highest {
			m.labels[i] = orders.Label{Unit: m.phases[at].Unit, Number: number}
			m.tokens[i].marked, m.tokens[i+1].marked = true, true
		}
	}
}
