// Package mailtest starts a private Postfix and Dovecot for a test, from Debian
// 12's packages. They listen on loopback, look up no names and relay nothing.
// Any number can run at once.
//
// The accounts are umpire, host and p1 to p20 at game.test, and each receives its
// +tag addresses. Mail to another name there is accepted from a user who has
// logged in, and then bounces; from outside it is refused with 550. Other domains
// are refused with 554.
package mailtest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"umpire/mailer"
)

const (
	// Domain is that of every account.
	Domain = "game.test"
	// Password is that of every account.
	Password = "correct-horse"
	// Busy is an address that is always refused with 450.
	Busy = "tempfail@" + Domain
	// Gone is one that is always refused with 550.
	Gone = "gone@" + Domain
)

const (
	dovecotProgram = "/usr/sbin/dovecot"
	postfixProgram = "/usr/lib/postfix/sbin/master"
)

// Ports are all on 127.0.0.1.
type Ports struct {
	IMAP, IMAPS               int // STARTTLS, and TLS
	Submission, SubmissionTLS int // the same for SMTP with a login
	Outside                   int // SMTP without a login
}

// Servers are a running Postfix and Dovecot. Their methods fail the test on any
// error, so call them from its goroutine.
type Servers struct {
	Ports  Ports
	CAFile string

	tb      testing.TB
	dir     string
	running []*process
	filled  int
}

// Start starts the servers, and ends them with the test. Where they cannot run it
// skips the test, or fails it if CI=true.
func Start(tb testing.TB) *Servers {
	tb.Helper()
	if reason := unavailable(); reason != "" && os.Getenv("CI") == "true" {
		tb.Fatal(reason)
	} else if reason != "" {
		tb.Skip(reason)
	}
	// The servers drop privileges, and their sockets need short paths, so the
	// test's own temporary folder will not do.
	dir, err := os.MkdirTemp("/tmp", "umpire-mail-")
	s := &Servers{tb: tb, dir: dir, CAFile: filepath.Join(dir, "certificate.pem")}
	s.must(err)
	tb.Cleanup(s.cleanUp)
	s.Ports = Ports{s.reservePort(), s.reservePort(), s.reservePort(), s.reservePort(), s.reservePort()}
	s.install()
	s.Restart()
	return s
}

func unavailable() string {
	for _, program := range []string{postfixProgram, dovecotProgram, "/usr/lib/dovecot/imap", "/usr/lib/dovecot/lmtp"} {
		if _, err := os.Stat(program); err != nil {
			return "this test needs real mail servers; on Debian 12: apt-get install postfix dovecot-imapd dovecot-lmtpd"
		}
	}
	if os.Geteuid() != 0 {
		return "this test starts Postfix, which runs only as root"
	}
	return ""
}

func (s *Servers) must(err error) {
	s.tb.Helper()
	if err != nil {
		s.tb.Fatalf("mailtest: %v", err)
	}
}

func (s *Servers) cleanUp() {
	s.Stop()
	if s.tb.Failed() {
		for _, name := range []string{"start.log", "dovecot.log", "postfix.log"} {
			text, _ := os.ReadFile(filepath.Join(s.dir, name)) // a server that never ran has no log
			s.tb.Logf("the end of %s:\n%s", name, text[max(0, len(text)-1500):])
		}
	}
	s.must(os.RemoveAll(s.dir))
}

func users() []string {
	names := []string{"umpire", "host"}
	for i := range 20 {
		names = append(names, fmt.Sprint("p", i+1))
	}
	return names
}

// Address returns a user's address. Here and below, a user is a name or an address.
func Address(user string) string { return userName(user) + "@" + Domain }

func userName(user string) string { return strings.TrimSuffix(user, "@"+Domain) }

// IMAP returns the settings with which user reads mail, by TLS.
func (s *Servers) IMAP(user string) mailer.Server {
	return s.settings(s.Ports.IMAPS, mailer.TLS, user)
}

// SMTP returns the settings with which user sends mail, by STARTTLS.
func (s *Servers) SMTP(user string) mailer.Server {
	return s.settings(s.Ports.Submission, mailer.StartTLS, user)
}

// Outside returns the settings with which anyone sends, without a login.
func (s *Servers) Outside() mailer.Server {
	return mailer.Server{Host: "127.0.0.1", Port: s.Ports.Outside, Security: mailer.StartTLS, CAFile: s.CAFile}
}

func (s *Servers) settings(port int, security mailer.Security, user string) mailer.Server {
	return mailer.Server{Host: "127.0.0.1", Port: port, Security: security, Username: Address(user), Password: Password, CAFile: s.CAFile}
}
