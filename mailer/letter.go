package mailer

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"fmt"
	"mime"
	"net/mail"
	"slices"
	"strings"
	"time"

	gomail "github.com/wneessen/go-mail"

	"umpire/internal/lazy"
	"umpire/internal/mailaddr"
)

// A Letter is a mail to one person. Keep MessageID and Date the same when it is
// tried again, so that a mail client can tell a repeat.
type Letter struct {
	FromName, From string
	ToName, To     string
	ReplyTo        string
	Subject        string
	Text, HTML     string // HTML is optional
	MessageID      string // ids have no angle brackets; a random one if empty
	InReplyTo      string
	References     []string
	Date           time.Time // now if zero
	IsAnswer       bool      // sent because of a mail from the recipient
	Attachments    []Attachment
}

// An Attachment is a file that goes with a Letter.
type Attachment struct {
	Name, MediaType string
	Data            []byte
}

const (
	maxHeaderText = 200 // characters of a subject or a name
	maxReferences = 20
)

var validID = lazy.Regexp(`^[!-;=?-~]{1,250}$`)

// Bytes returns the letter as it is sent, marked so that no robot answers it.
func (l Letter) Bytes() ([]byte, error) {
	msg := gomail.NewMsg(gomail.WithNoDefaultUserAgent())
	if err := l.address(msg); err != nil {
		return nil, err
	}
	if err := l.thread(msg); err != nil {
		return nil, err
	}
	msg.Subject(headerText(l.Subject))
	msg.SetDateWithValue(cmp.Or(l.Date, time.Now()))
	submitted := "auto-generated" // RFC 3834 §5
	if l.IsAnswer {
		submitted = "auto-replied"
	}
	msg.SetGenHeader("Auto-Submitted", submitted)
	msg.SetGenHeader("X-Auto-Response-Suppress", "OOF, AutoReply, RN, NRN") // not All: bounces are wanted
	msg.SetGenHeader(ownHeader, "1")

	msg.SetBodyString(gomail.TypeTextPlain, l.Text)
	if l.HTML != "" {
		msg.AddAlternativeString(gomail.TypeTextHTML, l.HTML)
	}
	for _, file := range l.Attachments {
		mediaType, _, err := mime.ParseMediaType(file.MediaType)
		if err != nil {
			mediaType = "application/octet-stream"
		}
		if strings.HasPrefix(mediaType, "text/") {
			mediaType += "; charset=utf-8"
		}
		msg.AttachReadSeeker(headerText(file.Name), bytes.NewReader(file.Data), gomail.WithFileContentType(gomail.ContentType(mediaType)))
	}
	var raw bytes.Buffer
	if _, err := msg.WriteTo(&raw); err != nil {
		return nil, &refusal{failure: Permanent, text: fmt.Sprintf("the mail to %s cannot be written: %v", l.To, err)}
	}
	return raw.Bytes(), nil
}

func (l Letter) address(msg *gomail.Msg) error {
	if err := checkAddresses(l.From, l.To); err != nil {
		return err
	}
	msg.FromMailAddress(&mail.Address{Name: headerText(l.FromName), Address: l.From})
	msg.ToMailAddress(&mail.Address{Name: headerText(l.ToName), Address: l.To})
	if l.ReplyTo == "" {
		return nil
	}
	if !isAddress(l.ReplyTo) {
		return &refusal{failure: Permanent, text: fmt.Sprintf("the reply address %q is not a mail address", l.ReplyTo)}
	}
	msg.ReplyToMailAddress(&mail.Address{Name: headerText(l.FromName), Address: l.ReplyTo})
	return nil
}

// thread leaves out ids that are malformed: they come from other people's mail,
// and must not keep an answer from being sent.
func (l Letter) thread(msg *gomail.Msg) error {
	id := cmp.Or(l.MessageID, rand.Text()+"@"+mailaddr.Domain(l.From))
	if !validID().MatchString(id) {
		return &refusal{failure: Permanent, text: fmt.Sprintf("%q is not a Message-ID", id)}
	}
	msg.SetMessageIDWithValue(id)
	references := slices.DeleteFunc(slices.Clone(l.References), func(id string) bool { return !validID().MatchString(id) })
	if validID().MatchString(l.InReplyTo) {
		msg.SetGenHeader(gomail.HeaderInReplyTo, "<"+l.InReplyTo+">")
		if !slices.Contains(references, l.InReplyTo) {
			references = append(references, l.InReplyTo)
		}
	}
	if extra := len(references) - maxReferences; extra > 0 {
		references = slices.Delete(references, 1, 1+extra) // the first names the thread
	}
	if len(references) > 0 {
		msg.SetGenHeader(gomail.HeaderReferences, "<"+strings.Join(references, "> <")+">")
	}
	return nil
}

func checkAddresses(from, to string) error {
	switch {
	case !isAddress(from):
		return &refusal{failure: Disconnected, text: fmt.Sprintf("umpire's own address %q is not a mail address; correct it in the mail settings", from)}
	case !isAddress(to):
		return &refusal{failure: Permanent, text: fmt.Sprintf("%q is not a mail address; it should look like name@example.org", to)}
	}
	return nil
}

func isAddress(address string) bool {
	parsed, err := mail.ParseAddress(address)
	return err == nil && parsed.Address == address && len(address) <= 254
}

// headerText makes one short line of text, and breaks up what a mail client
// would decode as an encoded word.
func headerText(text string) string {
	runes := []rune(strings.ReplaceAll(oneLine(text), "=?", "= ?"))
	if len(runes) > maxHeaderText {
		runes = append(runes[:maxHeaderText-1], '…')
	}
	return string(runes)
}
