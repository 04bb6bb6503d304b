// Package mail connects umpire to a mailbox: IMAP as a source, SMTP as a sink.
package mail

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"umpire/internal/connector"
	"umpire/internal/mailaddr"
	"umpire/internal/mailprovider"
	"umpire/mailer"
	"umpire/parser"
)

// A Reader makes messages of the mail that came to an address.
type Reader struct {
	Address  string
	Provider mailprovider.Provider
	Verifier mailer.Verifier
	// NeedsProof reports whether a mail's signature matters. Checking one can take seconds.
	NeedsProof func(context.Context, connector.Message) bool
}

// Read reads many mails at once. One that cannot be read is a message too, with the reason.
func (r Reader) Read(ctx context.Context, arrivals ...mailer.Arrival) []connector.Message {
	const atOnce = 16
	messages := make([]connector.Message, len(arrivals))
	var next atomic.Int64
	var group sync.WaitGroup
	for range min(atOnce, len(arrivals)) {
		group.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(arrivals)); i = next.Add(1) - 1 {
				messages[i] = r.read(ctx, arrivals[i])
			}
		})
	}
	group.Wait()
	return messages
}

func unreadable(arrival mailer.Arrival, err error) connector.Message {
	id := fmt.Sprintf("%x", sha256.Sum256(arrival.Raw))
	return connector.Message{
		Piece: parser.Piece{ID: id, Time: arrival.Arrived}, Arrived: arrival.Arrived,
		Mail: &connector.Mail{Raw: arrival.Raw, Err: err, SignedPart: id},
	}
}

func (r Reader) read(ctx context.Context, arrival mailer.Arrival) (msg connector.Message) {
	defer func() {
		if recover() != nil {
			msg = unreadable(arrival, errors.New("umpire has a fault of its own in reading it"))
		}
	}()
	parsed, err := mailer.Parse(arrival.Raw)
	if parsed == nil {
		return unreadable(arrival, err)
	}
	if arrival.TooLarge {
		err = mailer.ErrTooLarge
	}
	mail := &connector.Mail{
		Content: parsed.Mail, Recipients: parsed.Recipients, InReplyTo: parsed.InReplyTo, Answers: connector.ReadStamp(parsed.InReplyTo),
		SignedPart: parsed.ReplayKey(), Sender: r.senderOf(parsed), Robot: parsed.Robot.String(), Unread: parsed.Unread, Raw: arrival.Raw, Err: err,
	}
	mail.Keys = keysIn(parsed, mail.Answers)
	if report := parsed.Bounce; report != nil {
		mail.Bounce = &connector.Bounce{LetterID: report.MessageID, Recipient: report.Recipient, Status: report.Status, Permanent: report.Permanent}
		mail.Bounce.OverQuota = report.OverQuota && r.isProvider(parsed.FromAddress)
	}
	// The Date header is the sender's to choose, so a mail counts as written when it arrived.
	msg = connector.Message{
		Piece:   parser.Piece{ID: parsed.Fingerprint, Name: parsed.FromName, Address: parsed.FromAddress, Time: arrival.Arrived},
		Arrived: arrival.Arrived, Mail: mail,
	}
	if r.Verifier.DMARCFailed(parsed) {
		msg.Proof = connector.Forged
	} else if err == nil && r.mayBeSigned(parsed) && (mail.Bounce != nil && mail.Bounce.OverQuota || r.NeedsProof(ctx, msg)) {
		if proof := r.Verifier.Verify(ctx, arrival.Raw, parsed); proof.Aligned {
			msg.Proof, mail.SignedFor = connector.Signed, proof.SignedRecipients
		}
	}
	return msg
}

// No customer of a provider can have one of these names.
var serviceName = regexp.MustCompile(`^(?:mailer-daemon|postmaster|microsoftexchange[0-9a-f]{32})$`)

// isProvider reports whether an address is that of the mailbox's own mail system.
func (r Reader) isProvider(address string) bool {
	domain := mailaddr.Domain(address)
	return serviceName.MatchString(mailaddr.Local(address)) && (domain == mailaddr.Domain(r.Address) || slices.Contains(r.Provider.Domains, domain))
}

func (r Reader) mayBeSigned(msg *mailer.Message) bool {
	return r.Verifier.TrustedServer != "" || msg.HasSignature()
}

func (r Reader) senderOf(msg *mailer.Message) connector.Sender {
	switch {
	case msg.Robot == mailer.Own || mailaddr.Same(msg.FromAddress, r.Address):
		return connector.Umpire
	case msg.Robot == mailer.Person:
		return connector.Person
	case msg.Robot == mailer.Generated || msg.Robot == mailer.List:
		return connector.Filter
	}
	return connector.Robot
}

// keysIn returns what may be keys in a mail, the most telling first.
func keysIn(msg *mailer.Message, parent *connector.Stamp) []string {
	const mostTyped, most = 2, 8
	var keys []string
	add := func(key string) {
		if key = strings.ToLower(key); connector.IsKey(key) && len(keys) < most && !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	// A key that was typed outranks the address, which may come from an address book.
	for _, part := range msg.Parts {
		own, _, _ := strings.Cut(cmp.Or(part.Plain, part.HTML), parser.OpeningMark)
		for _, key := range connector.KeyLines(own) {
			add(key)
		}
	}
	keys = keys[:min(len(keys), mostTyped)]
	for _, address := range slices.Concat(msg.Recipients, msg.DeliveredTo) {
		add(mailaddr.Tag(address))
	}
	if parent != nil {
		add(parent.Key)
	}
	for _, part := range msg.Parts {
		for _, key := range connector.KeyLines(part.Plain + part.HTML) {
			add(key)
		}
	}
	for _, id := range slices.Backward(msg.References) {
		if earlier := connector.ReadStamp(id); earlier != nil {
			add(earlier.Key)
		}
	}
	return keys
}
