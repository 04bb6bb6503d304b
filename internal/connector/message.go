package connector

import (
	"time"

	"umpire/parser"
)

// A Message is what one person wrote at one time.
type Message struct {
	// Piece has its id, its author's handle, when it was written, and its words.
	// The id never changes. Only text that a host has typed or pasted may lack one.
	parser.Piece
	// Arrived is when it reached umpire's account, or when the host entered it.
	Arrived time.Time
	// AfterGap is set if its source still waits for a message that may have arrived before it.
	AfterGap bool
	Proof    Proof
	// Thread is the id of the thread that a public message is in.
	Thread string
	// Venue is the id of the venue that it was fetched from, if any.
	Venue string
	// Account is its author's id at the site where umpire's own account read it,
	// and Subject a private message's there. Deleted is set if it has since gone.
	Account, Subject string
	Deleted          bool
	// Mail is set for a mail, whose words can be read only once it is known whose it is.
	Mail *Mail
}

// Public reports whether the message was posted for all to see.
func (m Message) Public() bool { return m.Kind == parser.Post }

// Proof says how far a message's author can be believed.
type Proof int

// The strengths of proof.
const (
	Claimed Proof = iota // only the message itself says who wrote it
	Forged               // the venue says that its author is not who it claims
	Signed               // the author's provider vouches for it
	Relayed              // a host has entered it, and vouches for it
	Typed                // it is the own text of the host at the desk or the command line
)

// Mail is all that only a mail has.
type Mail struct {
	Content    parser.Mail
	Recipients []string
	// InReplyTo is the id of the mail that it answers, and Answers what that id
	// says, if it is one of umpire's.
	InReplyTo string
	Answers   *Stamp
	// Keys are what may be keys in it, the most telling first.
	Keys []string
	// SignedFor are the recipients that a [Signed] mail's signature covers.
	SignedFor []string
	// SignedPart is the start of its id, and is the same for a signed mail that is sent again.
	SignedPart string

	Sender Sender
	// Robot says what kind of machine wrote it, if one did.
	Robot  string
	Bounce *Bounce
	// Unread names the attachments that are not text.
	Unread []string
	// Raw is the mail as it arrived, and Err why it cannot be read.
	Raw []byte
	Err error
}

// A Sender is the kind of thing that sent a mail.
type Sender int

// Only a person may be answered.
const (
	Person Sender = iota
	Filter        // a machine that may be passing on a person's words: a forum, a list, a forwarding rule
	Robot         // any other machine
	Umpire
)

// A Bounce is a report that a letter was not delivered.
type Bounce struct {
	LetterID, Recipient string
	Status              string // such as 5.1.1 or 550
	Permanent           bool   // false while the server is still trying
	// OverQuota is set if it is from umpire's own provider, which will send no more for now.
	OverQuota bool
}
