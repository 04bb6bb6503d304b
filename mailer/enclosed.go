package mailer

import (
	"cmp"
	"errors"
	"math/big"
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
	if err != nil || !isShallow(data) {
		return content{}, ErrUnreadable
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

// isShallow reports whether BER (X.690 §8.1) has no more values and levels than
// a signed mail needs. The library puts no limit on either.
func isShallow(ber []byte) bool {
	const mostValues, constructed, indefinite = 100_000, 0x20, -1
	var ends []int // of the values that are open
	for at, values := 0, 0; at+2 <= len(ber); values++ {
		tag, length := ber[at], int(ber[at+1])
		if at += 2; length == 0x80 {
			length = indefinite
		} else if n := length - 0x80; n > 0 {
			if n > 4 || at+n > len(ber) {
				return false
			}
			length, at = int(new(big.Int).SetBytes(ber[at:at+n]).Int64()), at+n
		}
		switch {
		case values > mostValues, len(ends) > MaxDepth, tag&0x1f == 0x1f, length < indefinite, length > len(ber):
			return false
		case length == indefinite:
			ends = append(ends, indefinite)
		case tag&constructed != 0:
			ends = append(ends, at+length)
		case tag == 0 && len(ends) > 0 && ends[len(ends)-1] == indefinite:
			ends = ends[:len(ends)-1]
		default:
			at += length
		}
		for len(ends) > 0 && ends[len(ends)-1] == at {
			ends = ends[:len(ends)-1]
		}
	}
	return true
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
