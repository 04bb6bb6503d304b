package mailer

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"strings"

	"github.com/emersion/go-imap/v2"

	"umpire/internal/lazy"
)

// Providers tell these apart only by their words.
var (
	tooManyConnections = lazy.Regexp(`(?i)(?:too many|maximum number of) (?:\w+ ){0,2}(?:connections|sessions)`)
	notConnected       = lazy.Regexp(`(?i)authenticated but not connected`)
	smtpSwitchedOff    = lazy.Regexp(`(?i)SmtpClientAuthentication is disabled`)
	noPasswords        = lazy.Regexp(`(?i)basic ?auth(?:entication is disabled|blocked)`)
)

// explain words a failure of the connection itself.
func (s Server) explain(err error) error {
	var (
		certificate *tls.CertificateVerificationError
		notTLS      tls.RecordHeaderError
		name        *net.DNSError
		network     *net.OpError
		reply       *imap.Error
	)
	switch {
	case tooManyConnections().MatchString(err.Error()):
		return s.busy(err, s.Password)
	case notConnected().MatchString(err.Error()):
		return fmt.Errorf("%w for %s at %s, after it had seemed to work: sign in as this very address, and check that the account allows IMAP; "+
			"after many logins it passes by itself, and umpire keeps trying (the server said: %s)", ErrLogin, s.Username, s, quote(err, s.Password))
	case errors.As(err, &reply) && reply.Type == imap.StatusResponseTypeNo:
		return fmt.Errorf("%w (%s said: %s)", ErrWithheld, s, quote(err, s.Password))
	case errors.As(err, &certificate):
		return fmt.Errorf("%w: %s", ErrCertificate, s.certificateAdvice(certificate.Err))
	case errors.As(err, &notTLS):
		return fmt.Errorf("%w: %s does not begin with TLS; set security to starttls, or use port 993 for IMAP and 465 for SMTP", ErrSecurity, s)
	case errors.As(err, &name):
		return fmt.Errorf("%w: no server called %s was found; check the spelling, and that this computer is online", ErrUnreachable, s.Host)
	case errors.As(err, &network) && network.Op == "dial":
		return fmt.Errorf("%w: nothing answers at %s (%w); check the name and the port, and that this computer is online and no firewall is in the way", ErrUnreachable, s, network.Err)
	}
	return fmt.Errorf("%w: the exchange with %s broke off (%s); if this goes on, check the network, and that the IMAP and SMTP ports are not swapped", ErrUnreachable, s, quote(err, s.Password))
}

func (s Server) certificateAdvice(err error) string {
	var invalid x509.CertificateInvalidError
	switch {
	case errors.As(err, new(x509.HostnameError)):
		return fmt.Sprintf("it was not made out to %s; use the server name that your provider gives (%v)", s.Host, err)
	case errors.As(err, &invalid) && invalid.Reason == x509.Expired:
		return fmt.Sprintf("that of %s is out of date; check this computer's clock, then tell whoever runs the server", s.Host)
	}
	return fmt.Sprintf("no known authority signed that of %s; if the server is your own, give its CA file in the mail settings, and otherwise look for an antivirus program that scans mail", s.Host)
}

func (s Server) noStartTLS() error {
	return fmt.Errorf("%w: %s does not offer STARTTLS; set security to tls, with port 993 for IMAP and 465 for SMTP", ErrSecurity, s)
}

func (s Server) busy(reply error, secret string) error {
	return fmt.Errorf("%w: %s takes no more connections for %s just now; if this goes on, close other mail programs that use the account (the server said: %s)",
		ErrBusy, s, s.Username, quote(reply, secret))
}

func (s Server) loginRefused(reply error, secret string) error {
	advice := "check the user name and password; most providers want an app password, not the one that you type on their website"
	switch {
	case tooManyConnections().MatchString(reply.Error()):
		return s.busy(reply, secret)
	case smtpSwitchedOff().MatchString(reply.Error()):
		advice = "sending by SMTP is switched off for this mailbox, and signing in again will not help; " +
			"its administrator must allow “Authenticated SMTP”, or else use a mailbox at another provider"
	case noPasswords().MatchString(reply.Error()):
		advice = "the provider takes no password, not even an app password; sign in with OAuth"
	case s.Token != nil:
		advice = "sign in to the provider again, and check that the account allows IMAP and SMTP"
	case secret == "":
		advice = "the password is empty"
	}
	return fmt.Errorf("%w for %s at %s: %s (the server said: %s)", ErrLogin, s.Username, s, advice, quote(reply, secret))
}

var (
	libraryPrefix = lazy.Regexp(`^(?:imap: (?:NO|BAD|BYE)|SMTP error) `)
	encodedRun    = lazy.Regexp(`(^|[\s"':])[A-Za-z0-9+/]{16,}={0,2}`)
)

// quote returns a server's words, less any credentials that it echoed.
func quote(reply error, secret string) string {
	text := libraryPrefix().ReplaceAllString(oneLine(reply.Error()), "")
	if secret != "" {
		text = strings.ReplaceAll(text, secret, "…")
	}
	return encodedRun().ReplaceAllString(text, "$1…")
}
