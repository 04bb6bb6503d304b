package mailer_test

import (
	"context"
	"errors"
	"io"
	"net"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"umpire/internal/loopmail"
	"umpire/internal/mailtest"
	"umpire/mailer"
)

func TestSecurityWithRealServers(t *testing.T) {
	t.Parallel()
	s := mailtest.Start(t)
	change := func(edit func(*mailer.Server)) (imap, smtp mailer.Server) {
		imap, smtp = s.IMAP("umpire"), s.SMTP("umpire")
		edit(&imap)
		edit(&smtp)
		return imap, smtp
	}
	on := func(security mailer.Security, imapPort, smtpPort int) (imap, smtp mailer.Server) {
		imap, smtp = change(func(server *mailer.Server) { server.Security, server.Timeout = security, 4*time.Second })
		imap.Port, smtp.Port = imapPort, smtpPort
		return imap, smtp
	}

	imap, _ := on(mailer.StartTLS, s.Ports.IMAP, 0)
	_, smtp := on(mailer.TLS, 0, s.Ports.SubmissionTLS)
	must(t, openSender(t, smtp).Send(t.Context(), mailer.Letter{From: umpire, To: "nobody@game.test", MessageID: "m1@game.test"}))
	want := mailer.BounceReport{MessageID: "m1@game.test", Recipient: "nobody@game.test", Status: "5.1.1", Permanent: true}
	if got := awaitMail(t, openInbox(t, imap), new(mailer.Cursor)).Bounce; got == nil || *got != want {
		t.Errorf("bounce: got %+v", got)
	}

	imap, smtp = on(mailer.TLS, s.Ports.IMAP, s.Ports.Submission)
	wantDialErrors(t, imap, smtp, mailer.ErrSecurity)
	imap, smtp = on(mailer.StartTLS, s.Ports.IMAPS, s.Ports.SubmissionTLS)
	wantDialErrors(t, imap, smtp, mailer.ErrSecurity)
	imap, smtp = on(mailer.TLS, s.Ports.SubmissionTLS, s.Ports.IMAPS)
	wantDialErrors(t, imap, smtp, mailer.ErrUnreachable)
	imap, smtp = change(func(server *mailer.Server) { server.CAFile = "" })
	wantDialErrors(t, imap, smtp, mailer.ErrCertificate)
	imap, smtp = change(func(server *mailer.Server) { server.CAFile = filepath.Join(t.TempDir(), "missing.pem") })
	wantDialErrors(t, imap, smtp, mailer.ErrSettings)

	anonymous := s.SMTP("umpire")
	anonymous.Username = ""
	if err := openSender(t, anonymous).Send(t.Context(), mailer.Letter{From: umpire, To: player(1)}); mailer.Classify(err) != mailer.Disconnected {
		t.Errorf("without a login: got %v", err)
	}
	must(t, openSender(t, s.Outside()).SendRaw(t.Context(), "alice@example.org", umpire, numbered(1)[0]))
}

func TestNoPasswordIsSentWhenStartTLSIsMissing(t *testing.T) {
	s := startEmbedded(t, loopmail.Options{})
	imap, smtp := s.IMAP(umpire), s.SMTP(umpire)
	imap.Security, smtp.Security = mailer.StartTLS, mailer.StartTLS
	wantDialErrors(t, imap, smtp, mailer.ErrSecurity)
}

func TestXOAUTH2(t *testing.T) {
	s := startEmbedded(t, loopmail.Options{})
	token := "fresh"
	s.AddAccount(umpire, token)
	imap, smtp := s.IMAP(umpire), s.SMTP(umpire)
	imap.Password, smtp.Password = "unused", "unused"
	imap.Token = func(context.Context) (string, error) { return token, nil }
	smtp.Token = imap.Token
	openInbox(t, imap)
	openSender(t, smtp)
	token = "expired"
	wantDialErrors(t, imap, smtp, mailer.ErrLogin)
}

// A cable relays to a server until it is cut, and then swallows all in silence.
type cable struct {
	cut atomic.Bool
}

type cableEnd struct {
	*cable
	to io.Writer
}

func (e cableEnd) Write(p []byte) (int, error) {
	if e.cut.Load() {
		return len(p), nil
	}
	return e.to.Write(p)
}

func (c *cable) lay(t *testing.T, server mailer.Server) mailer.Server {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	var relays sync.WaitGroup
	t.Cleanup(func() { _ = listener.Close(); relays.Wait() })
	target := server.String()
	relay := func(from, to net.Conn) {
		_, _ = io.Copy(cableEnd{c, to}, from)
		_ = to.Close()
	}
	relays.Go(func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			if far, err := net.Dial("tcp", target); err == nil {
				relays.Go(func() { relay(near, far) })
				relays.Go(func() { relay(far, near) })
			}
		}
	})
	server.Port, server.Timeout = listener.Addr().(*net.TCPAddr).Port, 400*time.Millisecond
	return server
}

func TestSilentServer(t *testing.T) {
	t.Parallel()
	s := startEmbedded(t, loopmail.Options{})
	var line cable
	imap, smtp := line.lay(t, s.IMAP(umpire)), line.lay(t, s.SMTP(umpire))
	waiter, reader, sender := openInbox(t, imap), openInbox(t, imap), openSender(t, smtp)
	time.AfterFunc(50*time.Millisecond, func() { line.cut.Store(true) })
	waitErr := wake(t, waiter)
	_, readErr := reader.End(t.Context(), "INBOX")
	for _, err := range []error{waitErr, readErr, sender.Send(t.Context(), mailer.Letter{From: umpire, To: umpire})} {
		if !errors.Is(err, mailer.ErrUnreachable) {
			t.Errorf("got %v", err)
		}
	}
	wantDialErrors(t, imap, smtp, mailer.ErrUnreachable)
}
