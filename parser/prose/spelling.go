package prose

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// shortForms are written out, so that the tables need each phrase only once.
var shortForms = map[string]string{
	"im": "i am", "ill": "i will", "ive": "i have", "id": "i would", "lets": "let us", "let's": "let us", "youre": "you are", "theyre": "they are",
	"hes": "he is", "shes": "she is", "its": "it is", "thats": "that is", "theres": "there is", "whats": "what is", "whens": "when is", "whos": "who is",
	"hows": "how is", "wheres": "where is", "heres": "here is", "dont": "do not", "doesnt": "does not", "didnt": "did not", "isnt": "is not", "arent": "are not",
	"wasnt": "was not", "havent": "have not", "hasnt": "has not", "wouldnt": "would not", "shouldnt": "should not", "couldnt": "could not",
	"wont": "will not", "won't": "will not", "cant": "can not", "can't": "can not", "cannot": "can not", "aint": "am not", "ain't": "am not", "shan't": "will not",
	"gonna": "going to", "gunna": "going to", "gon": "going to", "finna": "going to", "wanna": "want to", "gotta": "got to", "ima": "imma", "i'ma": "imma",
	"noone": "nobody", "y'all": "you all", "yall": "you all", "nuthin": "nothing", "nothin": "nothing", "em": "them", "wit": "with", "wth": "with", "abt": "about",
	"outta": "out of", "rnd": "round", "nite": "night", "wuz": "was", "tryna": "trying to", "bout": "about", "dat": "that", "dis": "this",
	"tonite": "tonight", "rn": "now", "thru": "through", "goin": "going", "doin": "doing", "da": "the", "teh": "the", "ur": "your", "tmrw": "tomorrow",
}

var clitics = [][2]string{{"n't", "not"}, {"'ll", "will"}, {"'m", "am"}, {"'re", "are"}, {"'ve", "have"}, {"'d", "would"}, {"'s", "'s"}}

// writtenOut returns the words that a lower-case word stands for, or nil if just itself.
func writtenOut(word string) []string {
	if long, ok := shortForms[word]; ok {
		return strings.Fields(long)
	}
	for _, clitic := range clitics {
		base, ok := strings.CutSuffix(word, clitic[0])
		if !ok || base == "" {
			continue
		}
		if clitic[1] == "'s" && slices.Contains([]string{"he", "she", "it", "that", "there", "here", "what", "who", "when", "where", "how"}, base) {
			return []string{base, "is"}
		}
		return []string{base, clitic[1]}
	}
	return nil
}

// unstretched returns the word or name that is meant by "sooo", "uhh" or "Annnn", or else the word as it is.
func (m *message) unstretched(word string) string {
	isKnown := func(w string) bool { return markers()[w] != nil || m.values.names[w] != nil }
	n := len(word)
	if n < 3 || word[0] < 'a' || word[0] > 'z' || isKnown(word) {
		return word
	}
	if word[n-1] == word[n-2] && strings.IndexByte("hkmyz", word[n-1]) >= 0 && markers()[word[:n-1]] != nil {
		return word[:n-1]
	}
	for i := range n - 2 {
		if letter := word[i : i+1]; word[i:i+3] == letter+letter+letter && word[i] < utf8.RuneSelf {
			single := word[:i+1] + strings.TrimLeft(word[i:], letter)
			if double := word[:i] + letter + single[i:]; isKnown(double) || (letter == "s" || letter == "l") && !isKnown(single) {
				return double
			}
			return single
		}
	}
	return word
}

var pastForms = map[string]string{
	"bought": "buy", "took": "take", "taken": "take", "gave": "give", "given": "give", "sent": "send", "went": "go", "drew": "draw", "drawn": "draw",
	"won": "win", "lost": "lose", "paid": "pay", "sold": "sell", "ran": "run", "brought": "bring", "held": "hold", "fell": "fall", "chose": "choose",
	"grew": "grow", "met": "meet", "saw": "see", "spent": "spend", "kept": "keep", "threw": "throw", "used": "use", "died": "die", "came": "come",
	"struck": "strike", "stood": "stand",
}

var otherForms = map[string]string{
	"using": "use", "uses": "use", "dies": "die", "dying": "die", "goes": "go", "got": "get", "has": "have", "is": "be", "are": "be", "am": "be", "being": "be",
	"news": "news", "thing": "thing", "things": "thing", "nothing": "nothing", "anything": "anything", "everything": "everything", "hope": "hope", "note": "note",
}

// stem returns what all inflections of a word have in common. It need not be a word.
func stem(word string) string {
	if base, ok := otherForms[word]; ok {
		if base == word {
			return word
		}
		word = base
	} else if base, ok := pastForms[word]; ok {
		word = base
	}
	for _, ending := range [][2]string{{"ies", "y"}, {"ied", "y"}, {"ing", ""}, {"ed", ""}, {"s", ""}, {"in", ""}} {
		base, ok := strings.CutSuffix(word, ending[0])
		short := len(base) < 3 && ending[0] != "ing" || !strings.ContainsAny(base, "aeiouy")
		if ok && !short && !strings.HasSuffix(word, "ss") && !strings.HasSuffix(word, "eed") && !strings.HasSuffix(word, "ain") {
			word = base + ending[1]
			break
		}
	}
	if len(word) > 3 {
		word = strings.TrimSuffix(word, "e")
	}
	if n := len(word); n > 3 && word[n-1] == word[n-2] {
		word = word[:n-1]
	}
	return word
}

func isPastForm(word string) bool {
	return pastForms[word] != "" || len(word) > 4 && strings.HasSuffix(word, "ed") && !strings.HasSuffix(word, "eed")
}

var numberWords = func() map[string]int {
	numbers := map[string]int{"hundred": 100}
	for n, word := range strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen") {
		numbers[word] = n
	}
	for n, word := range strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety") {
		numbers[word] = 20 + 10*n
	}
	return numbers
}()

// joinWords turns numbers in words into digits, and "no one" into "nobody". The last slot is that of the last player.
func joinWords(tokens []token, players int) []token {
	joined := make([]token, 0, len(tokens))
	for i := 0; i < len(tokens); i++ {
		t, before := tokens[i], ""
		if len(joined) > 0 {
			before = joined[len(joined)-1].text
		}
		next := i + 1
		if textAt(tokens, next) == "-" {
			next++
		}
		second, secondIsNumber := numberWords[textAt(tokens, next)]
		n, isNumber := numberWords[t.text]
		switch {
		case t.text == "no" && second == 1:
			t.text, t.end, i = "nobody", tokens[next].end, next
		case (n == 1 || t.text == "a") && second == 100, n >= 20 && n < 100 && secondIsNumber && second < 10:
			t.text, t.end, i = strconv.Itoa(min(n+second, 100)), tokens[next].end, next
		case n == 1 && slices.Contains(beforePronounOne, before) &&
			(before != "the" || markers()[textAt(tokens, i+1)] != nil || strings.HasSuffix(textAt(tokens, i+1), "ing")):
		case isNumber:
			t.text = strconv.Itoa(n)
		case t.text == "last" && slices.Contains(placeWords, textAt(tokens, i+1)):
			t.text = strconv.Itoa(players)
		case isPlace(tokens, i, before):
			// The ending keeps it from being taken for an amount.
			joined = append(joined, t)
			joined[len(joined)-1].text, t.text, t.start = strconv.Itoa(slices.Index(ordinals, t.text)+1), "th", t.end
		}
		joined = append(joined, t)
	}
	return joined
}

var (
	ordinals   = strings.Fields("first second third fourth fifth sixth seventh eighth ninth tenth")
	placeWords = strings.Fields("slot seat position spot")
)

// isPlace tells "the second slot" from "my second choice".
func isPlace(tokens []token, i int, before string) bool {
	n := slices.Index(ordinals, tokens[i].text)
	next := token{text: textAt(tokens, i+1)}
	standsAlone := !next.isWord() && !next.isDigits() && next.text != ":" || next.isAny("and", "or", "then", "if", "please")
	return n >= 0 && (next.isAny(placeWords...) || standsAlone && (n >= 3 || slices.Contains([]string{"the", "go", "going", "then", "or"}, before)))
}

// After these words, "one" is no number.
var beforePronounOne = strings.Fields("this that the which any each every another good bad big next last first other easy hard tough right wrong only new close nice")

func textAt(tokens []token, i int) string {
	if i < 0 || i >= len(tokens) {
		return ""
	}
	return tokens[i].text
}
