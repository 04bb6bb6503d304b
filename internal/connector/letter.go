package connector

import (
	"time"

	"umpire/parser"
	"umpire/templates"
)

// A Letter is one private message, or one part of a post.
type Letter struct {
	Envelope
	// Body is Markdown, or for a webhook the finished text of one part.
	Body    templates.Markdown
	Picture []byte
	Created time.Time
	// ID is this letter's alone, and the same on each try.
	ID string
	// Tried is when it was first tried, if that try may have got through. Only an [Account] is told.
	Tried time.Time
	// Edits is the id of an earlier message whose text it is to replace, if the sink can.
	Edits string
}

// An Envelope is all of a letter that holds an address or a key.
type Envelope struct {
	To       string `json:"to,omitempty"`
	ToName   string `json:"to_name,omitempty"`
	FromName string `json:"from_name,omitempty"`
	ReplyTo  string `json:"reply_to,omitempty"`
	Subject  string `json:"subject"`
	// MessageID is the same on each try.
	MessageID  string   `json:"message_id,omitempty"`
	References []string `json:"references,omitempty"`
	// Answer marks a reply to the last of the references.
	Answer bool `json:"answer,omitempty"`
	// Thread is where an [Account] is to post it.
	Thread string `json:"thread,omitempty"`
	// Key is printed at the foot, unless it is "".
	Key string `json:"key,omitempty"`
}

// WithKey returns the body with the reader's key under it.
func (l Letter) WithKey() templates.Markdown {
	if l.Key == "" {
		return l.Body
	}
	return l.Body + templates.Markdown("\n\n*A reply carries your key by itself. In a new mail, add the line: key "+l.Key+"*")
}

// PlainText returns the letter between the marks by which the parser knows umpire's own words.
func (l Letter) PlainText() string {
	return parser.OpeningMark + "\n\n" + templates.MailText(l.WithKey()) + "\n\n" + parser.ClosingMark + "\n"
}
