package mailer

import (
	"bytes"
	"errors"
	"net/mail"
	"slices"
	"strings"
	"time"

	"umpire/internal/plaintext"
	"umpire/parser"
)

// The limits of one mail.
const (
	MaxSize        = 25 << 20 // bytes
	MaxDepth       = 30       // parts within parts, attached messages included
	MaxParts       = 1000
	maxHeaderSize  = 256 << 10
	maxHeaderTotal = 4 << 20
	maxBodyTotal   = 4 * MaxSize // counted once for each level
)

// The reasons that Parse gives, for use with [errors.Is].
var (
	ErrNotMail        = errors.New("this is not a mail: it does not begin with a header such as From or Subject")
	ErrTooLarge       = errors.New("the mail is too large (the limits are 25 MB, 256 KB for a header and 4 MB for all its headers); send it again without its attachments")
	ErrTooDeep        = errors.New("the mail is nested more than 30 levels deep; send its text in a new mail")
	ErrTooManyParts   = errors.New("the mail has more than 1,000 parts; send it in several smaller mails")
	ErrSeveralSenders = errors.New("the mail names more than one sender; send it again from one address")
	ErrUnreadable     = errors.New("the mail's text is encrypted or damaged; send it again as an ordinary mail")
)

// A Message is a mail as it arrived. Nothing in it is proved: see [Verifier].
type Message struct {
	parser.Mail
	Recipients  []string // To and Cc
	DeliveredTo []string // Delivered-To, X-Original-To and the like
	InReplyTo   string   // ids have no angle brackets
	References  []string
	Robot       Robot
	Bounce      *BounceReport // set when Robot is Bounce
	// Fingerprint is the same for one mail however often and by whatever route
	// it is delivered, and differs for mails that share only an id or a text.
	Fingerprint string
	Unread      []string // names of the attachments that are not text

	header header
}

// Parse reads a mail, as a server holds it or as a program saved it. When the
// header can be read but the mail cannot, it returns both the Message, without
// its text, and the error, so that the caller can tell whom to answer.
func Parse(raw []byte) (*Message, error) {
	tooLarge := len(raw) > MaxSize
	if tooLarge {
		raw = raw[:2*maxHeaderSize]
	}
	head, body, err := splitHeader(unsave(raw))
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc([]string{"from", "to", "subject", "message-id", "received", "content-type"}, head.has) {
		return nil, ErrNotMail
	}
	msg := &Message{
		Recipients:  head.addresses("to", "cc"),
		DeliveredTo: head.addresses("delivered-to", "x-original-to", "x-delivered-to", "envelope-to", "x-envelope-to"),
		InReplyTo:   first(messageIDs(head.get("in-reply-to"))),
		References:  messageIDs(head.get("references")),
		Fingerprint: fingerprint(head, body),
		header:      head,
	}
	msg.Mail, err = readEnvelope(head)
	var found content
	switch {
	case tooLarge:
		err = ErrTooLarge
	case err == nil:
		found, err = new(walker).read(entity{head, body}, place{})
	}
	msg.Parts, msg.Attached, msg.Unread = found.text(), found.attached, found.unread
	msg.Robot, msg.Bounce = recognise(msg, found)
	return msg, err
}

// unsave undoes what saving a mail to a file does to it.
func unsave(raw []byte) []byte {
	start := raw[:min(len(raw), 1000)]
	if len(raw) >= 4 && bytes.IndexByte(raw[:4], 0) >= 0 { // UTF-16
		raw = []byte(plaintext.Decode(raw))
	} else if bytes.Count(start, []byte("\r")) > 2*bytes.Count(start, []byte("\n"))+1 {
		raw = bytes.ReplaceAll(raw, []byte("\r"), []byte("\n"))
	}
	if line, _, _ := bytes.Cut(raw, []byte("\n")); bytes.HasSuffix(line, []byte("\r\r")) {
		raw = bytes.ReplaceAll(raw, []byte("\r\r\n"), []byte("\r\n"))
	}
	raw = bytes.TrimLeft(raw, "\ufeff\r\n\t ")
	if line, rest := cutLine(raw); bytes.HasPrefix(line, []byte("From ")) && fieldName(line) == "" { // mbox
		return rest
	}
	return raw
}

// readEnvelope fills in all of a Mail but its text.
func readEnvelope(head header) (parser.Mail, error) {
	charset := head.charset()
	m := parser.Mail{
		Subject:     decodeWords(head.get("subject"), charset),
		MessageID:   first(messageIDs(head.get("message-id"))),
		ForumPostID: head.get("x-discourse-post-id"),
	}
	// A missing or garbled date stays zero: nothing depends on the sender's clock.
	var err error
	if m.Date, err = time.Parse(time.RFC1123Z, head.get("date")); err != nil { // the usual form, which ParseDate is slow to reach
		m.Date, _ = mail.ParseDate(head.get("date"))
	}
	senders := parseAddresses(head.get("from"), charset)
	if len(senders) > 1 || len(head.all("from")) > 1 {
		return m, ErrSeveralSenders
	}
	if len(senders) == 1 {
		m.FromName, m.FromAddress = senders[0].Name, senders[0].Address
	}
	return m, nil
}

func messageIDs(value string) []string {
	var ids []string
	for _, opened := range strings.Split(value, "<")[1:] {
		id, _, closed := strings.Cut(opened, ">")
		// Some clients fold a long id in its middle.
		if id = strings.Join(strings.Fields(id), ""); closed && id != "" {
			ids = append(ids, strings.ToValidUTF8(id, "?"))
		}
	}
	if len(ids) == 0 && !strings.Contains(value, "<") {
		return append(ids, strings.Fields(strings.ToValidUTF8(value, "?"))...)
	}
	return ids
}

func first(values []string) string {
	if len(values) == 0 {
		return ""
	}
	return values[0]
}
