package clients

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Purpose is what a subject says that a mail is.
type Purpose int

// The purposes of a mail.
const (
	Fresh Purpose = iota
	Replying
	Forwarding
)

// ReadSubject returns the purpose that the first prefix gives, and the subject
// without prefixes and [tags] if these are the words of whoever began the thread.
func ReadSubject(subject string) (purpose Purpose, own string) {
	answered := false
	for subject = strings.TrimSpace(subject); ; subject = strings.TrimSpace(subject) {
		if strings.HasPrefix(subject, "[") {
			if _, rest, ok := strings.Cut(subject, "]"); ok {
				subject = rest
				continue
			}
		}
		prefix, rest, ok := cutColon(subject)
		prefix = lower(strings.TrimRight(prefix, " []()0123456789^")) // Re[2]:
		this := Replying
		switch {
		case !ok:
			this = Fresh
		case slices.Contains(forwardPrefixes, prefix):
			this = Forwarding
		case prefix == "vs": // a reply in Finnish, a forward in Danish and Norwegian
			this, answered = Forwarding, true
		case !slices.Contains(replyPrefixes, prefix):
			this = Fresh
		}
		if this == Fresh {
			break
		}
		if purpose == Fresh {
			purpose = this
		}
		subject, answered = rest, answered || this == Replying
	}
	if answered {
		return purpose, ""
	}
	return purpose, subject
}

// cutColon cuts at a colon, plain or full-width, that is near enough to end a label.
func cutColon(text string) (label, rest string, ok bool) {
	const longestLabel = 32 // bytes
	for i, r := range text[:min(len(text), longestLabel)] {
		if r == ':' || r == '：' {
			return text[:i], text[i+utf8.RuneLen(r):], true
		}
	}
	return "", text, false
}
