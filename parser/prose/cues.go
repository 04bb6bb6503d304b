package prose

import (
	"slices"
	"strings"

	"umpire/internal/spelling"
)

// A cue is a place where a message names a verb.
type cue struct {
	phrase
	// words are the tokens that the phrase's own words stand at.
	words []int
	// misspelt is set if a word is a slip away from the verb's name.
	misspelt bool
	// distinct is set if that slip makes no other word: two letters the wrong way round, or letters left out.
	distinct bool
}

func (c cue) from() int { return c.words[0] }
func (c cue) to() int   { return c.words[len(c.words)-1] + 1 }

func (c cue) covers(i int) bool { return slices.Contains(c.words, i) }

// within reports whether c is a mere part of a longer cue: "vote" in "take my vote off".
func (c cue) within(other cue) bool {
	return len(c.words) > 0 && len(c.words) < len(other.words) && c.verb != other.verb &&
		!slices.ContainsFunc(c.words, func(i int) bool { return !slices.Contains(other.words, i) })
}

// findCues returns the cues among some tokens, in order.
func (m *message) findCues(set *verbSet, from, to int) (cues []cue) {
	for i := from; i < to; i++ {
		t := m.tokens[i]
		if t.marked || t.text == "let" && t.is(self) || m.phraseAt(i).is(waitFix|otherwise) {
			continue
		}
		for _, p := range set.byStem[t.stem] {
			if words := m.fit(p.pattern.steps[1:], i+1, to, []int{i}); words != nil && (set == m.conditions || !m.isHelper(words) && !m.isPerfect(*p, words)) {
				p.verb.prepare()
				cues = append(cues, cue{phrase: *p, words: words})
			}
		}
		if m.isInitial(i) {
			cues = append(cues, m.initialCues(set, i)...)
		}
		if t.class == 0 && set.byStem[t.stem] == nil {
			cues = append(cues, m.misspeltCues(set, i)...)
		}
	}
	return cues
}

// isHelper reports whether a one-word cue only helps another verb, as "want" does in "want to buy".
func (m *message) isHelper(words []int) bool {
	t, next := m.tokens[words[0]], m.at(words[0]+1)
	inPhrase := t.is(filler) && next.continues || t.continues && t.text != "like" && !m.at(words[0]-1).is(choosing|self|firmFix)
	return len(words) == 1 && (inPhrase || t.is(intent) && next.text == "to" || t.text == "has" || t.is(musing))
}

// isPerfect tells "they have voted" from "Ann has my vote".
func (m *message) isPerfect(p phrase, words []int) bool {
	return p.pattern.afterValue && len(words) > 1 && isPastForm(m.tokens[words[len(words)-1]].text)
}

// fit returns where the remaining steps of a pattern stand, or nil.
func (m *message) fit(steps [][]string, at, to int, words []int) []int {
	const widestGap = 4
	if len(steps) == 0 {
		return words
	}
	if steps[0] != nil {
		if at >= to || m.tokens[at].marked || !slices.Contains(steps[0], m.tokens[at].stem) {
			return nil
		}
		return m.fit(steps[1:], at+1, to, append(words, at))
	}
	for end := at; end < min(to, at+widestGap+1); end++ {
		if found := m.fit(steps[1:], end, to, words); found != nil {
			return found
		}
		isEmptyField := m.tokens[end].text == ":" && m.at(end+1).isAny("none", "nobody", "nothing", "nil")
		if t := m.tokens[end]; t.is(stop|pause|join|turn|reason|conditional|asking|self) && !t.marked && !isEmptyField {
			break
		}
	}
	return nil
}

func (m *message) isInitial(i int) bool {
	t, next := m.tokens[i], m.at(i+1)
	return len(t.text) == 1 && t.isWord() && (m.at(i-1).is(links) && next.text == ":" || m.at(i-1).is(stop|bullet) && next.marked && !t.isAny("i", "a", "x"))
}

// initialCues reads "V: Ann" as any verb of this phase with that initial.
func (m *message) initialCues(set *verbSet, i int) (cues []cue) {
	for _, v := range set.verbs {
		if strings.HasPrefix(v.Name, m.tokens[i].text) && v.AllowedIn(m.Phase.Name) && v.prepare().takesValues() {
			cues = append(cues, cue{phrase: phrase{verb: v, pattern: compile(v.Name), strength: loose}, words: []int{i}})
		}
	}
	return cues
}

func (m *message) misspeltCues(set *verbSet, i int) (cues []cue) {
	t := m.tokens[i]
	for _, v := range set.verbs {
		name := v.Name
		if m.at(i+1).marked && isAbbreviation(t.text, name) {
			cues = append(cues, cue{phrase: phrase{verb: v.prepare(), pattern: compile(name), strength: loose}, words: []int{i}, misspelt: true, distinct: !v.binds()})
			continue
		}
		if len(t.text) < min(len(name), 4) || t.text[0] != name[0] || len(t.text) > len(name)+4 || len(t.text) < len(name)-1 || strings.Contains(name, " ") {
			continue
		}
		// Most short words are one letter away from another, so there only a swap counts.
		swapped := len(t.text) == len(name) && !strings.ContainsFunc(name, func(r rune) bool { return !strings.ContainsRune(t.text, r) })
		near := spelling.Distance(t.text, name) == 1 || len(name) > 5 && spelling.Distance(t.stem, stem(name)) == 1
		leadsValue := m.at(i+1).marked && m.at(i-1).is(links)
		lacksLetter := leadsValue && len(t.text) < len(name)
		if near && (len(name) > 4 || swapped || leadsValue) {
			cues = append(cues, cue{phrase: phrase{verb: v.prepare(), pattern: compile(name), strength: loose}, words: []int{i}, misspelt: true, distinct: swapped || lacksLetter})
		}
	}
	return cues
}

// isAbbreviation reports whether a word is a name with its vowels left out: "dbt".
func isAbbreviation(word, name string) bool {
	if len(word) < 2 || len(word) >= len(name) || word[0] != name[0] || strings.ContainsAny(word[1:], "aeiouy") || strings.Contains(name, " ") {
		return false
	}
	for _, letter := range word {
		var found bool
		if _, name, found = strings.Cut(name, string(letter)); !found {
			return false
		}
	}
	return true
}

func (v *verb) hasAnyCue(cues []cue) bool {
	return slices.ContainsFunc(cues, func(k cue) bool { return k.verb == v })
}
