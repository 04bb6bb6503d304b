package mailer

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"time"

	"umpire/internal/mailaddr"
)

// A Report is what came of [CheckRound].
type Report struct {
	Plain, Tagged Trip // the mails to the address itself and to a +tag of it
	// AuthServer is the id in the topmost Authentication-Results. Many providers
	// add none to an account's mail to itself, so an empty one proves nothing.
	AuthServer string
}

// A Trip is the fate of one test mail.
type Trip struct {
	To      string
	Arrived bool
	Folder  string
	Took    time.Duration
	Problem string // why it did not arrive, in a host's words
}

func (t Trip) settled() bool { return t.Arrived || t.Problem != "" }

// CheckRound logs in to both servers and sends the account two mails, which stay
// in its mailbox. It waits for them as long as imap's Timeout. The error tells of
// both logins; a mail that does not arrive is no error, but part of the Report.
func CheckRound(ctx context.Context, address string, imap, smtp Server) (Report, error) {
	inbox, inboxErr := DialInbox(ctx, imap)
	if inboxErr == nil {
		defer inbox.Close()
	}
	sender, senderErr := DialSender(ctx, smtp)
	if senderErr == nil {
		defer sender.Close()
	}
	if err := errors.Join(during("reading mail (IMAP)", inboxErr), during("sending mail (SMTP)", senderErr)); err != nil {
		return Report{}, err
	}
	r := &round{inbox: inbox, address: address, cursors: map[string]Cursor{}, trips: map[string]*Trip{}}
	r.report.Plain.To, r.report.Tagged.To = address, mailaddr.WithTag(address, "check")
	if err := r.noteEnds(ctx); err != nil {
		return r.report, during("reading mail (IMAP)", err)
	}
	if err := r.send(ctx, sender); err != nil {
		return r.report, during("sending mail (SMTP)", err)
	}
	err := r.await(ctx, imap.timeout())
	return r.report, during("reading mail (IMAP)", err)
}

func during(step string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", step, err)
}

type round struct {
	inbox   *Inbox
	address string
	cursors map[string]Cursor // by folder
	trips   map[string]*Trip  // by the code in the subject, as Outlook replaces ids
	began   time.Time
	report  Report
}

func (r *round) noteEnds(ctx context.Context) error {
	folders, err := r.inbox.Folders(ctx)
	for _, folder := range folders {
		if r.cursors[folder], err = r.inbox.End(ctx, folder); err != nil {
			break
		}
	}
	return err
}

func (r *round) send(ctx context.Context, sender *Sender) error {
	r.began = time.Now()
	for _, trip := range []*Trip{&r.report.Plain, &r.report.Tagged} {
		code := rand.Text()
		r.trips[code] = trip
		err := sender.Send(ctx, Letter{
			FromName: "umpire", From: r.address, To: trip.To, Subject: "umpire mail check " + code,
			MessageID: code + "@" + mailaddr.Domain(r.address),
			Text:      "umpire sent this to check its mailbox. You can delete it.\n",
		})
		switch Classify(err) {
		case Disconnected, OverQuota:
			return err
		case Temporary, Permanent, Unexplained:
			trip.Problem = err.Error()
		}
	}
	return nil
}

func (r *round) await(ctx context.Context, patience time.Duration) error {
	const junkPoll = time.Second // IDLE watches only INBOX
	for {
		for folder, cursor := range r.cursors {
			err := r.inbox.Fetch(ctx, folder, cursor, func(batch []Arrival, next Cursor) error {
				for _, arrival := range batch {
					r.note(folder, arrival.Raw)
				}
				r.cursors[folder] = next
				return nil
			})
			if err != nil {
				return err
			}
		}
		left := patience - time.Since(r.began)
		if r.report.Plain.settled() && r.report.Tagged.settled() || left <= 0 {
			break
		}
		if err := r.inbox.Wait(ctx, min(left, junkPoll)); err != nil {
			return err
		}
	}
	for _, trip := range r.trips {
		if !trip.settled() {
			trip.Problem = fmt.Sprintf("the mail to %s was sent but did not arrive within %v; check that the IMAP login is for that address, and that no filter moves its mail", trip.To, patience)
		}
	}
	return nil
}

func (r *round) note(folder string, raw []byte) {
	msg, _ := Parse(raw) // the header is all that matters
	if msg == nil {
		return
	}
	for code, trip := range r.trips {
		switch bounce := msg.Bounce; {
		case trip.settled():
		case msg.Robot == Own && strings.Contains(msg.Subject, code):
			trip.Arrived, trip.Folder, trip.Took = true, folder, time.Since(r.began)
			id, _ := topmostResults(msg.header)
			r.report.AuthServer = cmp.Or(r.report.AuthServer, id)
		case bounce != nil && bounce.Permanent && (strings.HasPrefix(bounce.MessageID, code) || strings.EqualFold(bounce.Recipient, trip.To)):
			trip.Problem = fmt.Sprintf("the mail to %s came back undelivered (%s)", trip.To, cmp.Or(bounce.Status, "no reason given"))
		}
	}
}
