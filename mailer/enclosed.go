package mailer

import (
	"cmp"
	"errors"
	"slices"

	"github.com/smallstep/pkcs7"

	"umpire/mailer/internal/tnef"
	"umpire/parser"
)

// readAttached names an attached message that cannot be read among the unread,
// so that the others that a host forwarded with it still count.
func (w *walker) readAttached(e entity, filename string, at place) (content, error) {
	unread := content{unread: []string{filename}}
	data, _ := e.decoded() // without data there is no header
	inner, err := w.split(unsave(data))
	if err != nil {
		return content{}, err
	}
	attached, err := readEnvelope(inner.head)
	if inner.head == nil || errors.Is(err, ErrSeveralSenders) {
		return unread, nil
	}
	found, err := w.read(inner, place{depth: at.depth + 1})
	if errors.Is(err, ErrUnreadable) {
		return unread, nil
	}
	attached.Parts, attached.Attached = found.text(), found.attached
	// A forum's notification is automatic too, and a bounce returns umpire's own mail.
	if robot, _ := recognise(&Message{Mail: attached, header: inner.head}, found); err == nil && slices.Contains([]Robot{Bounce, AutoReply, Receipt, Reaction}, robot) {
		return content{unread: []string{filename + " (" + robot.String() + ")"}}, nil
	}
	return content{attached: []parser.Mail{attached}, unread: found.unread}, err
}

// readSigned opens S/MIME that is signed and not encrypted. Who signed it is not checked, and proves nothing.
func (w *walker) readSigned(e entity, at place) (content, error) {
	data, err := e.decoded()
	if err != nil || len(data) > maxSignedSize {
		return content{}, cmp.Or(err, ErrTooLarge)
	}
	signed, err := pkcs7.Parse(data)
	if err != nil || len(signed.Content) == 0 {
		return content{}, ErrUnreadable
	}
	inner, err := w.split(signed.Content)
	if err != nil {
		return content{}, err
	}
	return w.read(inner, place{depth: at.depth + 1})
}

// readWinmail keeps the text in reserve, since Outlook mostly sends it as an ordinary part too.
func readWinmail(e entity, filename string) content {
	data, _ := e.decoded() // without data, the next step fails
	m, err := tnef.Read(data)
	if err != nil {
		return content{unread: []string{cmp.Or(filename, "winmail.dat")}}
	}
	return content{winmail: parser.Part{Plain: m.Plain, HTML: m.HTML}, unread: m.Attachments}
}
