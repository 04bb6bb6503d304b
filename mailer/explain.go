package mailer

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"regexp"
	"strings"
)

// explain words a failure of the connection itself.
func (s Server) explain(err error) error {
	var (
		certificate *tls.CertificateVerificationError
		notTLS      tls.RecordHeaderError
		name        *net.DNSError
		network     *net.OpError
	)
	switch {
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

func (s Server) loginRefused(reply error, secret string) error {
	advice := "check the user name and password; most providers want an app password, not the one that you type on their website"
	switch {
	case s.Token != nil:
		advice = "sign in to the provider again, and check that the account allows IMAP and SMTP"
	case secret == "":
		advice = "the password is empty"
	}
	return fmt.Errorf("%w for %s at %s: %s (the server said: %s)", ErrLogin, s.Username, s, advice, quote(reply, secret))
}

var (
	libraryPrefix = regexp.MustCompile(`^(?:imap: (?:NO|BAD|BYE)|SMTP error) `)
	encodedRun    = regexp.MustCompile(`(^|[\s"':])[A-Za-z0-9+/]{16,}={0,2}`)
)

// quote returns a server's words, less any credentials that it echoed.
func quote(reply error, secret string) string {
	text := libraryPrefix.ReplaceAllString(oneLine(reply.Error()), "")
	if secret != "" {
		text = strings.ReplaceAll(text, secret, "…")
	}
	return encodedRun.ReplaceAllString(text, "$1…")
}
