package parser

import "time"

// Every mail from umpire begins and ends with one of these lines, so that its
// words can be told from a player's even when a client quotes them unmarked.
const (
	OpeningMark = "~ umpire: write above this line ~"
	ClosingMark = "~ umpire: end of message ~"
)

// A Mail is a message with its MIME structure and encodings already undone.
type Mail struct {
	FromName    string
	FromAddress string
	Subject     string
	MessageID   string // without angle brackets
	Date        time.Time
	// ForumPostID is the id that a forum gave in a header, such as X-Discourse-Post-Id.
	ForumPostID string
	// Parts are the pieces of text in the order that a reader sees them.
	Parts []Part
	// Attached are the messages that were forwarded as attachments.
	Attached []Mail
}

// A Part is one piece of a mail's text, in UTF-8 with LF line ends and with
// format=flowed lines joined. The alternatives of one piece share a Part.
type Part struct {
	Plain    string
	HTML     string
	Filename string // set for an attachment
}
