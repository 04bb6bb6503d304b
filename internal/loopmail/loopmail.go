// Package loopmail runs an IMAP and an SMTP server in memory, on loopback and
// without encryption, for the demo and for tests. Mail is delivered before the
// SMTP server acknowledges it, and never leaves the process.
package loopmail

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"
	"github.com/emersion/go-smtp"

	"umpire/internal/mailaddr"
	"umpire/mailer"
)

// The folders of every account.
const (
	Inbox = mailer.InboxFolder
	Junk  = "Junk"
)

// Options may all be left out. The functions are called concurrently.
type Options struct {
	// Now gives the arrival time of mail.
	Now func() time.Time
	// Refuse gives the SMTP reply to a recipient, or a code of 0 to accept it.
	Refuse func(recipient string) (code int, text string)
	// RefuseLogin is Refuse for a login to SMTP.
	RefuseLogin func() (code int, text string)
	// RefuseCommand gives the IMAP server's refusal of a command, or nil to carry it out.
	RefuseCommand func(Command) *imap.Error
	// StaleSessions keeps from an IMAP session the mail that came after it first opened a folder.
	StaleSessions bool
	// IsJunk picks the mail that SMTP delivers to Junk.
	IsJunk func(raw []byte) bool
	// OnDelivery is called once a mail is in its folder.
	OnDelivery func(Delivery)
	// NoIdle makes the IMAP server one without IDLE.
	NoIdle bool
	// NoJunkYet leaves an account without Junk until mail is delivered there.
	NoJunkYet bool
}

// A Command is what an IMAP client asks for. A FETCH is one for each of its mails.
type Command struct {
	Name   string // LOGIN, LIST, EXAMINE or FETCH
	Folder string
	UID    uint32
}

// A Delivery is a mail in a folder.
type Delivery struct {
	Recipient string // with its +tag
	Folder    string
	Raw       []byte
	Arrived   time.Time
}

// Servers are the two servers and their accounts. All methods are safe for
// concurrent use.
type Servers struct {
	options            Options
	imapDoor, smtpDoor *door

	mutex    sync.Mutex
	accounts map[string]*account
}

type account struct {
	password   string
	user       *imapmemserver.User
	deliveries []Delivery
	changed    chan struct{} // closed and replaced at each delivery
}

// Start starts the servers on free ports.
func Start(options Options) (*Servers, error) {
	if options.Now == nil {
		options.Now = time.Now
	}
	imapDoor, err := openDoor(options.NoIdle)
	if err != nil {
		return nil, err
	}
	smtpDoor, err := openDoor(false)
	if err != nil {
		return nil, errors.Join(err, imapDoor.Close())
	}
	s := &Servers{options: options, imapDoor: imapDoor, smtpDoor: smtpDoor, accounts: map[string]*account{}}
	quiet := log.New(io.Discard, "", 0)
	reader := imapserver.New(&imapserver.Options{NewSession: s.newIMAPSession, InsecureAuth: true, Logger: quiet})
	sender := smtp.NewServer(smtp.BackendFunc(s.newSMTPSession))
	sender.Domain, sender.AllowInsecureAuth, sender.ErrorLog, sender.MaxLineLength = "localhost", true, quiet, 0
	// Each ends only when its door is closed.
	go func() { _ = reader.Serve(imapDoor) }()
	go func() { _ = sender.Serve(smtpDoor) }()
	return s, nil
}

// Close ends the servers for good.
func (s *Servers) Close() error {
	s.Stop()
	return errors.Join(s.imapDoor.Close(), s.smtpDoor.Close())
}

// Stop stages an outage: it cuts all connections, and new ones until Restart.
func (s *Servers) Stop() {
	s.imapDoor.setShut(true)
	s.smtpDoor.setShut(true)
}

// Restart cuts all connections and takes new ones, with the same mail and ports.
func (s *Servers) Restart() {
	s.Stop()
	s.imapDoor.setShut(false)
	s.smtpDoor.setShut(false)
}

// AddAccount adds a mailbox, or changes its password. The user name is the
// address, and the password also serves as the XOAUTH2 access token.
func (s *Servers) AddAccount(address, password string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	address = mailaddr.Canonical(address)
	if s.accounts[address] == nil {
		a := &account{user: imapmemserver.NewUser(address, ""), changed: make(chan struct{})}
		if a.refill(); s.options.NoJunkYet {
			_ = a.user.Delete(Junk) // it has just been made
		}
		s.accounts[address] = a
	}
	s.accounts[address].password = password
}

// IMAP returns the settings with which an account reads its mail.
func (s *Servers) IMAP(address string) mailer.Server { return s.settings(s.imapDoor, address) }

// SMTP returns the settings with which an account sends, under any From address.
// An empty address gives settings without a login, as for mail from outside.
func (s *Servers) SMTP(address string) mailer.Server { return s.settings(s.smtpDoor, address) }

func (s *Servers) settings(d *door, address string) mailer.Server {
	server := mailer.Server{
		Host: "127.0.0.1", Port: d.Addr().(*net.TCPAddr).Port, Security: mailer.None,
		Username: address, Poll: 20 * time.Millisecond,
	}
	_ = s.with(address, func(a *account) error { // a stranger has no password
		server.Password = a.password
		return nil
	})
	return server
}

func (s *Servers) with(address string, use func(*account) error) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	a := s.accounts[mailaddr.Canonical(address)]
	if a == nil {
		return fmt.Errorf("there is no account %s", address)
	}
	return use(a)
}

// Deliver puts raw straight into a folder, even during an outage. A zero time of
// arrival means now.
func (s *Servers) Deliver(address, folder string, raw []byte, arrived time.Time) error {
	if arrived.IsZero() {
		arrived = s.options.Now()
	}
	delivery := Delivery{address, folder, bytes.Clone(raw), arrived}
	err := s.with(address, func(a *account) error {
		if err := a.store(delivery); err != nil {
			return err
		}
		a.deliveries = append(a.deliveries, delivery)
		close(a.changed)
		a.changed = make(chan struct{})
		return nil
	})
	if err == nil && s.options.OnDelivery != nil {
		s.options.OnDelivery(delivery)
	}
	return err
}

// Deliveries returns all that an account has received, oldest first.
func (s *Servers) Deliveries(address string) (deliveries []Delivery) {
	_ = s.with(address, func(a *account) error { // a stranger has received nothing
		deliveries = slices.Clone(a.deliveries)
		return nil
	})
	return deliveries
}

// Renumber gives an account's folders a new UIDVALIDITY and keeps their mail.
// A client that is idling hears nothing more until it opens the folder again.
func (s *Servers) Renumber(address string) error {
	return s.with(address, func(a *account) error {
		a.refill()
		return nil
	})
}

// refill makes the folders anew. Only a folder that exists or doesn't can fail
// these steps, and they are in the order that rules that out.
func (a *account) refill() {
	for _, folder := range []string{Inbox, Junk} {
		_ = a.user.Delete(folder)
		_ = a.user.Create(folder, nil)
	}
	for _, delivery := range a.deliveries {
		_ = a.store(delivery)
	}
}

func (a *account) store(d Delivery) error {
	if d.Folder == Junk {
		_ = a.user.Create(Junk, nil) // it mostly exists
	}
	_, err := a.user.Append(d.Folder, bytes.NewReader(d.Raw), &imap.AppendOptions{Time: d.Arrived})
	return err
}
