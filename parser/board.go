package parser

import (
	"errors"
	"fmt"
	"strings"
)

// A Board describes a forum's notification mail in plain phrases. Letter case
// and line breaks within a phrase make no difference, and {any} stands for a
// few words that vary.
type Board struct {
	// Author is the phrase around the sender's name, such as "message from {name} on".
	Author string
	// BodyAfter is the phrase just before the message. Leave it out if the
	// board's mail holds no message.
	BodyAfter string
	// BodyBefore is the phrase just after the message. Leave it out if the
	// message runs to the end of the mail.
	BodyBefore string
}

// Check says what is wrong with a description, and how to mend it.
func (b Board) Check() error {
	author := fold(b.Author)
	switch {
	case strings.Count(author, nameHolder) != 1:
		return fmt.Errorf("author is %q; it needs {name} once, where the mail names the sender, as in \"message from {name} on\"", b.Author)
	case len(strings.TrimSpace(withoutHolders(author))) < 4:
		return fmt.Errorf("author is %q; add the words that stand around the name, as in \"message from {name} on\"", b.Author)
	case fold(b.BodyAfter) == "" && fold(b.BodyBefore) != "":
		return errors.New("body_before needs body_after, the phrase just before the message")
	}
	for _, field := range [...][2]string{{"author", b.Author}, {"body_after", b.BodyAfter}, {"body_before", b.BodyBefore}} {
		key, phrase := field[0], fold(field[1])
		switch {
		case strings.ContainsAny(withoutHolders(phrase), "{}"):
			return fmt.Errorf("%s is %q; the only placeholders are {name} and {any}", key, field[1])
		case strings.Contains(phrase, "}{"):
			return fmt.Errorf("%s is %q; put the mail's own words between two placeholders", key, field[1])
		case key != "author" && (strings.Contains(phrase, nameHolder) || strings.HasPrefix(phrase, anyHolder)):
			return fmt.Errorf("%s is %q; begin it with the mail's own words, and use {any} for those that vary", key, field[1])
		}
	}
	return nil
}

func withoutHolders(phrase string) string {
	return strings.ReplaceAll(strings.ReplaceAll(phrase, nameHolder, ""), anyHolder, "")
}

// A template is a Board with its phrases folded, and what the stock mails need besides.
type template struct {
	Board
	custom bool
	// bodyFollows is set where the message comes straight after the author's phrase.
	bodyFollows bool
	// skipsTitle is set where the message's first line is its subject.
	skipsTitle bool
	// needsFooter is set where the author's phrase alone could be anyone's sentence.
	needsFooter bool
	// longestName is set where the words after the name may be part of one.
	longestName bool
}

func (b Board) template() template {
	return template{Board: Board{fold(b.Author), fold(b.BodyAfter), fold(b.BodyBefore)}, custom: true}
}

const received = "you have received a new private message "

// stockTemplates are the forums' English mails as they come.
var stockTemplates = []template{
	// vBulletin
	{Board: Board{received + "at {any} from {name}, entitled", "this is the message that was sent:", "again, please do not reply"}},
	// phpBB
	{Board: Board{Author: received + `from "{name}" to your account on`}},
	{Board: Board{Author: `a new private message from "{name}" to your account on`}},
	// MyBB, with the message and without
	{Board: Board{received + "on {any} from {name}: ---", "", "to view, reply or forward"}, bodyFollows: true},
	{Board: Board{Author: received + "on {any} from {name}. to view this message"}},
	// SMF
	{Board: Board{"you have just been sent a personal message by {name} on ", smfOpening, "reply to this personal message"}, longestName: true},
	{Board: Board{"you and {any} have just been sent a personal message by {name} on ", smfOpening, "reply to this personal message"}, longestName: true},
	// Dreamwidth and LiveJournal
	{Board: Board{"{name} sent you a message on ", "the message is:{any}", "go to {any} to view your new messages"}, needsFooter: true},
	// XenForo
	xenForo("started a new conversation with you", "conversation"),
	xenForo("replied to your conversation", "conversation"),
	xenForo("has sent you a direct message", "direct message"),
	// Invision Power Board 3
	{Board: Board{"{name} has sent you a new personal conversation entitled", "said: ===", "please do not reply directly to this email"}, needsFooter: true},
}

const smfOpening = "the message they sent you was:"

func xenForo(did, thing string) template {
	return template{Board: Board{"{name} " + did + " at {any}", "", "view this " + thing}, bodyFollows: true, skipsTitle: true, needsFooter: true}
}
