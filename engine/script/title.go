package script

import (
	"fmt"
	"strings"
	"unicode"

	"umpire/engine"
	"umpire/engine/script/internal/vm"
	"umpire/internal/spelling"
)

const longestTitle = 60

// phaseTitle returns a phase's title, given the script's own, if any, and the last phase's.
func phaseTitle(when engine.When, own, last string) string {
	usual := fmt.Sprint("Round ", when.Number)
	if when.Name != vm.OnlyPhase {
		usual += ": " + when.Name
	}
	switch own = spelling.Tidy(fmt.Sprintf("%.*s", longestTitle, strings.Map(fitForTitle, spelling.Tidy(own)))); {
	case own == "":
		return usual
	case own == last || strings.HasPrefix(last, own+", Round "):
		// A late reply may be known only by the title in its subject.
		return own + ", " + usual
	}
	return own
}

// fitForTitle replaces what would end a title in a mail's subject, or in a host's "advance TITLE".
func fitForTitle(r rune) rune {
	switch {
	case r == '|' || r == ';':
		return ','
	case unicode.IsControl(r):
		return ' '
	}
	return r
}
