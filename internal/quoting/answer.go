package quoting

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"fmt"
	"io"
	"time"

	"github.com/emersion/go-message/mail"

	"umpire/mailer"
)

// Answer presses Reply on a raw mail and writes text. It returns the whole
// reply, and the address that it is for.
func (s Style) Answer(raw []byte, name, address, text string, now time.Time) (to string, reply []byte, err error) {
	msg, err := mailer.Parse(raw)
	if err != nil {
		return "", nil, err
	}
	if len(msg.Parts) == 0 {
		return "", nil, fmt.Errorf("the mail %q has no text", msg.Subject)
	}
	to = cmp.Or(replyTo(raw), msg.FromAddress)
	part := s.Reply(text, Original{
		From: msg.FromName, Address: msg.FromAddress, Subject: msg.Subject, Date: msg.Date,
		Text: msg.Parts[0].Plain, HTML: msg.Parts[0].HTML,
	})

	var header mail.Header
	header.SetAddressList("From", []*mail.Address{{Name: name, Address: address}})
	header.SetAddressList("To", []*mail.Address{{Address: to}})
	header.SetSubject("Re: " + msg.Subject)
	header.SetDate(now)
	header.SetMessageID(rand.Text() + "@mail.example.org")
	header.SetMsgIDList("In-Reply-To", []string{msg.MessageID})
	header.SetMsgIDList("References", append(msg.References, msg.MessageID))

	var out bytes.Buffer
	body, err := mail.CreateInlineWriter(&out, header)
	if err != nil {
		return "", nil, err
	}
	for _, alternative := range [][2]string{{"text/plain", part.Plain}, {"text/html", part.HTML}} {
		if err := writeAlternative(body, alternative[0], alternative[1]); err != nil {
			return "", nil, err
		}
	}
	err = body.Close()
	return to, out.Bytes(), err
}

func writeAlternative(body *mail.InlineWriter, mediaType, text string) error {
	if text == "" {
		return nil
	}
	var header mail.InlineHeader
	header.SetContentType(mediaType, map[string]string{"charset": "utf-8"})
	w, err := body.CreatePart(header)
	if err != nil {
		return err
	}
	if _, err := io.WriteString(w, text); err != nil {
		return err
	}
	return w.Close()
}

func replyTo(raw []byte) string {
	reader, err := mail.CreateReader(bytes.NewReader(raw))
	if err != nil {
		return ""
	}
	if addresses, err := reader.Header.AddressList("Reply-To"); err == nil && len(addresses) > 0 {
		return addresses[0].Address
	}
	return ""
}
