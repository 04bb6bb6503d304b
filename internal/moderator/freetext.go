package moderator

import (
	"cmp"
	"fmt"
	"net/mail"
	"strings"

	"umpire/engine"
	"umpire/internal/spelling"
)

// This file takes apart the free text of commands and requests.

// splitJoin takes "lg5 as Alice" apart.
func splitJoin(text string) (id, name string) {
	id, name, _ = strings.Cut(strings.TrimSpace(text), " ")
	if len(name) > 3 && strings.EqualFold(name[:3], "as ") {
		return strings.Trim(id, ",:.*"), tidyName(name[3:])
	}
	return strings.Trim(id, ",:.*"), ""
}

func tidyName(name string) string {
	return strings.TrimRight(strings.Trim(withoutCourtesy(name), ` "*`), ".,!")
}

// withoutCourtesy drops a closing "please" or "thanks", which the grammar leaves
// in an order's free text.
func withoutCourtesy(text string) string {
	for _, courtesy := range []string{" thanks", " thank you", " please"} {
		if rest, ok := cutSuffixFold(strings.TrimRight(text, ".,!* "), courtesy); ok {
			text = strings.TrimRight(rest, ".,! ")
		}
	}
	return text
}

func cutSuffixFold(text, suffix string) (before string, found bool) {
	if cut := len(text) - len(suffix); cut > 0 && strings.EqualFold(text[cut:], suffix) {
		return text[:cut], true
	}
	return text, false
}

// A newcomer is someone as a host names them. account is the name of theirs at the venue.
type newcomer struct {
	name, address, account string
	byPM                   bool
}

func (n newcomer) hasWay() bool { return n.address != "" || n.account != "" || n.byPM }

func (n newcomer) way() string {
	if n.account != "" {
		return "@" + n.account
	}
	return cmp.Or(n.address, "by PM")
}

// splitNewcomer takes "Ben ben@example.org", "Ben @Big Ben" or "Ben by PM" apart. The name may also stand alone.
func splitNewcomer(text string) newcomer {
	if name, byPM := cutSuffixFold(tidyName(text), " by PM"); byPM {
		return newcomer{name: tidyName(name), byPM: true}
	}
	if name, account, ok := strings.Cut(tidyName(text), " @"); ok && !strings.Contains(account, "@") {
		return newcomer{name: tidyName(name), account: tidyName(account)}
	}
	address := ""
	words := strings.Fields(withoutCourtesy(text))
	for len(words) > 1 {
		// Some mail programs write an address twice, the second time as a link.
		last, _, _ := strings.Cut(strings.Trim(words[len(words)-1], "<>()[],."), "<")
		parsed, err := mail.ParseAddress(strings.TrimPrefix(last, "mailto:"))
		if err != nil {
			break
		}
		address, words = parsed.Address, words[:len(words)-1]
	}
	return newcomer{name: tidyName(strings.Join(words, " ")), address: address}
}

// withoutWords drops closing punctuation and courtesy, and any of the words at the start.
func withoutWords(text string, words ...string) string {
	text = strings.TrimRight(withoutCourtesy(text), ".!* ")
	for _, word := range words {
		if first, rest, _ := strings.Cut(text, " "); strings.EqualFold(first, word) {
			text = rest
		}
	}
	return text
}

// offsetZone turns "UTC+2" into the zone's name, in which the sign is reversed.
func offsetZone(typed string) string {
	var hours int
	compact := strings.NewReplacer("GMT", "UTC", " ", "").Replace(strings.ToUpper(typed))
	if _, err := fmt.Sscanf(compact+"\n", "UTC%d\n", &hours); err != nil {
		return typed
	}
	return fmt.Sprintf("Etc/GMT%+d", -hours)
}

func refusal(err error) error { return engine.Refusal(spelling.Sentence(err)) }

func readCode(text string) string {
	// The code has no 0, 1 or 8, so these can only be slips for the letters.
	return strings.NewReplacer("0", "O", "1", "I", "8", "B").Replace(strings.ToUpper(tidyName(text)))
}
