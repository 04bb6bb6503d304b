package mailer_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"umpire/internal/loopmail"
	"umpire/internal/mailaddr"
	"umpire/mailer"
)

func testRound(t *testing.T, s servers, address string) {
	report, err := mailer.CheckRound(t.Context(), address, s.IMAP(address), s.SMTP(address))
	if err != nil || report.Plain.Folder != "INBOX" || !report.Tagged.Arrived || mailaddr.Tag(report.Tagged.To) == "" {
		t.Errorf("got %+v, %v", report, err)
	}
}

func TestRoundFindsJunkAndRefusedTags(t *testing.T) {
	t.Parallel()
	s := startEmbedded(t, loopmail.Options{
		IsJunk: func([]byte) bool { return true },
		Refuse: func(recipient string) (int, string) {
			if mailaddr.Tag(recipient) != "" {
				return 550, "no such user"
			}
			return 0, ""
		},
	})
	report, err := mailer.CheckRound(t.Context(), umpire, s.IMAP(umpire), s.SMTP(umpire))
	if err != nil || report.Plain.Folder != "Junk" || report.Tagged.Arrived || !strings.Contains(report.Tagged.Problem, "no such user") {
		t.Errorf("got %+v, %v", report, err)
	}
}

func TestRoundReadsStampsAndBounces(t *testing.T) {
	t.Parallel()
	reader := startEmbedded(t, loopmail.Options{})
	writer := startEmbedded(t, loopmail.Options{OnDelivery: func(d loopmail.Delivery) {
		raw := "Authentication-Results: mx.game.test; dkim=none\r\n" + string(d.Raw)
		if d.Recipient != umpire {
			raw = "From: mailer-daemon@game.test\r\n\r\n550 5.1.1 unknown\r\n\r\n" + raw
		}
		if err := reader.Deliver(umpire, "INBOX", []byte(raw), noon); err != nil {
			t.Error(err)
		}
	}})
	report, err := mailer.CheckRound(t.Context(), umpire, reader.IMAP(umpire), writer.SMTP(umpire))
	if err != nil || !report.Plain.Arrived || report.AuthServer != "mx.game.test" || !strings.Contains(report.Tagged.Problem, "5.1.1") {
		t.Errorf("got %+v, %v", report, err)
	}
}

func TestRoundWithTheWrongMailbox(t *testing.T) {
	t.Parallel()
	s := startEmbedded(t, loopmail.Options{})
	imap, smtp := s.IMAP(player(1)), s.SMTP(umpire)
	imap.Timeout = time.Second
	report, err := mailer.CheckRound(t.Context(), umpire, imap, smtp)
	if err != nil || report.Plain.Arrived || !strings.Contains(report.Plain.Problem, "did not arrive") {
		t.Errorf("got %+v, %v", report, err)
	}
	imap.Password, smtp.Security = "wrong", mailer.TLS
	if _, err = mailer.CheckRound(t.Context(), umpire, imap, smtp); !errors.Is(err, mailer.ErrLogin) || !errors.Is(err, mailer.ErrSecurity) {
		t.Errorf("want both faults, got %v", err)
	}
}
