package names

import "strings"

// IsEveryday reports whether a lower-case word is never the start or a part of
// a name, nor a slip for one: "vote for me" is not for Megan.
func IsEveryday(word string) bool { return everydayWords[word] }

var everydayWords = setOf(`me my we us you he him his her she it the them this that
	no not none one all any some to on in for of off out up or and
	an as at is if so now back more here care too soon yes well ok
	nobody anyone someone nothing count tally today later`)

// IsCommon reports whether text has only words that any sentence might have.
// They may be the start of a name, but no guess is made from them.
func IsCommon(text string) bool {
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), isMark) {
		if !everydayWords[word] && !commonWords[word] {
			return false
		}
	}
	return true
}

var commonWords = setOf(`a i am are was were be been being do does did done don't dont has have had
	can could will would should shall may might must cant wont
	they their your our its who whom what when where why how which these those there
	but because since with without from into over about after before until till by than then
	again also just only even still yet very really maybe please thanks sorry
	other others else everyone everybody anybody somebody anything something everything whoever
	first last next same both each either most many much time day night tomorrow tonight
	good bad like want need make made take give gone going come stay stays stand stands
	mod mods host deadline extension change changed random`)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
