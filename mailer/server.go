package mailer

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"strings"
	"time"
)

// Security is how a connection is encrypted.
type Security string

// The kinds of security. The zero value means TLS.
const (
	TLS      Security = "tls"
	StartTLS Security = "starttls"
	None     Security = "none" // only for a server on the same computer
)

// Why a server cannot be used, for [errors.Is]. The errors that wrap these say
// what to do about it.
var (
	ErrSettings    = errors.New("the mail settings cannot be used")
	ErrUnreachable = errors.New("the mail server cannot be reached")
	ErrSecurity    = errors.New("the security setting does not suit the port")
	ErrCertificate = errors.New("the mail server's certificate is not trusted")
	ErrLogin       = errors.New("the login was refused")
	ErrBusy        = errors.New("the mail server is busy")
	// ErrWithheld is a no to one command. The [Inbox] can still be used.
	ErrWithheld = errors.New("the mail server will not hand over some mail")
)

// A Server is an IMAP or SMTP server and the account on it.
type Server struct {
	Host               string
	Port               int
	Security           Security
	Username, Password string // an SMTP server is used without a login if Username is empty
	CAFile             string // certificates to trust besides the system's, in PEM
	// Token, when set, gives the access token for XOAUTH2, and Password is unused.
	Token func(context.Context) (string, error)
	// Timeout is how long the server may stay silent in a command: a minute if zero.
	Timeout time.Duration
	// Poll is how often an IMAP server without IDLE is asked: 15 seconds if zero.
	Poll time.Duration
}

// String returns host:port, so that printing a Server shows no password.
func (s Server) String() string { return net.JoinHostPort(s.Host, strconv.Itoa(s.Port)) }

func (s Server) timeout() time.Duration { return cmp.Or(s.Timeout, time.Minute) }

func (s Server) validate() error {
	switch {
	case s.Host == "" || s.Port < 1 || s.Port > 65535:
		return fmt.Errorf("%w: %q is not a server's name and port; copy them from your provider's help pages", ErrSettings, s)
	case s.Security == None && !isLoopback(s.Host):
		return fmt.Errorf("%w: security none would send the password to %s unencrypted; use tls or starttls", ErrSettings, s.Host)
	case s.Security != "" && s.Security != TLS && s.Security != StartTLS && s.Security != None:
		return fmt.Errorf("%w: security is %q; use tls or starttls", ErrSettings, s.Security)
	}
	return nil
}

func isLoopback(host string) bool {
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}

func (s Server) tlsConfig() (*tls.Config, error) {
	config := &tls.Config{ServerName: s.Host, MinVersion: tls.VersionTLS12}
	if s.CAFile == "" {
		return config, nil
	}
	certificates, err := os.ReadFile(s.CAFile)
	if err != nil {
		return nil, fmt.Errorf("%w: the CA file cannot be read (%w); check its name", ErrSettings, err)
	}
	if config.RootCAs, err = x509.SystemCertPool(); err != nil {
		config.RootCAs = x509.NewCertPool()
	}
	if !config.RootCAs.AppendCertsFromPEM(certificates) {
		return nil, fmt.Errorf("%w: the CA file %s holds no certificate; it should have a line -----BEGIN CERTIFICATE-----", ErrSettings, s.CAFile)
	}
	return config, nil
}

// secret returns the password, or a fresh access token.
func (s Server) secret(ctx context.Context) (string, error) {
	if s.Token == nil {
		return s.Password, nil
	}
	token, err := s.Token(ctx)
	if err != nil && !errors.Is(err, ErrUnreachable) && !errors.Is(err, ErrLogin) && !errors.Is(err, ErrSettings) && ctx.Err() == nil {
		err = fmt.Errorf("%w: there is no access token for %s: %w", ErrLogin, s.Username, err)
	}
	return token, err
}
