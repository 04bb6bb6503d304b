package mailer

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
	"github.com/emersion/go-sasl"
)

// InboxFolder is the name of every account's main folder.
const InboxFolder = "INBOX"

// An Inbox is a connection to an IMAP account. It is for one goroutine at a
// time. After any error from the server but [ErrWithheld], close it and dial again.
type Inbox struct {
	link    *link
	client  *imapclient.Client
	canIdle bool
	news    chan struct{} // the server has announced mail
	fetched Cursor        // the end of INBOX when it was last fetched
}

// A Cursor is a position in one folder. The zero Cursor is the beginning.
type Cursor struct {
	Validity uint32 // UIDVALIDITY, without which Next means nothing
	Next     uint32 // the lowest UID not yet taken
}

// DialInbox connects and logs in.
func DialInbox(ctx context.Context, server Server) (*Inbox, error) {
	secret, err := server.secret(ctx)
	if err != nil {
		return nil, err
	}
	in := &Inbox{news: make(chan struct{}, 1)}
	err = dial(ctx, server, func(l *link, conn net.Conn) error {
		in.link = l
		if err := in.greet(conn); err != nil {
			return err
		}
		return in.logIn(secret)
	})
	if err != nil {
		return nil, err
	}
	return in, nil
}

func (in *Inbox) greet(conn net.Conn) (err error) {
	options := &imapclient.Options{
		TLSConfig:             in.link.config,
		UnilateralDataHandler: &imapclient.UnilateralDataHandler{Mailbox: in.announce},
	}
	if in.link.server.Security != StartTLS {
		in.client = imapclient.New(conn, options)
		return in.client.WaitGreeting()
	}
	in.client, err = imapclient.NewStartTLS(conn, options)
	if errors.As(err, new(*imap.Error)) {
		return in.link.server.noStartTLS()
	}
	return err
}

// announce runs on the library's reader, so it must never block.
func (in *Inbox) announce(data *imapclient.UnilateralDataMailbox) {
	if data.NumMessages != nil {
		select {
		case in.news <- struct{}{}:
		default:
		}
	}
}

func (in *Inbox) logIn(secret string) (err error) {
	server := in.link.server
	switch caps := in.client.Caps(); {
	case server.Token != nil:
		err = in.client.Authenticate(xoauth2{server.Username, secret})
	case caps.Has(imap.AuthCap(sasl.Plain)):
		err = in.client.Authenticate(sasl.NewPlainClient("", server.Username, secret))
	case caps.Has(imap.CapLoginDisabled) && server.Security == None:
		return fmt.Errorf("%w: %s takes no login without encryption; set security to starttls", ErrSecurity, server)
	default:
		err = in.client.Login(server.Username, secret).Wait()
	}
	if reply, ok := errors.AsType[*imap.Error](err); ok {
		if slices.Contains([]imap.ResponseCode{imap.ResponseCodeUnavailable, imap.ResponseCodeLimit, imap.ResponseCodeInUse}, reply.Code) {
			return server.busy(err, secret)
		}
		return server.loginRefused(err, secret)
	}
	if err == nil {
		in.canIdle = in.client.Caps().Has(imap.CapIdle)
	}
	return err
}

// Close logs out.
func (in *Inbox) Close() error {
	in.link.part(func() error { return in.client.Logout().Wait() })
	<-in.client.Closed()
	return nil
}

func (in *Inbox) run(ctx context.Context, command func() error) error {
	return in.link.run(ctx, in.link.server.timeout(), command)
}

// Folders returns where orders may be found: INBOX, then any folders for spam.
func (in *Inbox) Folders(ctx context.Context) ([]string, error) {
	var all []*imap.ListData
	err := in.run(ctx, func() (err error) {
		caps := in.client.Caps()
		options := &imap.ListOptions{ReturnSpecialUse: caps.Has(imap.CapSpecialUse) && caps.Has(imap.CapListExtended)}
		all, err = in.client.List("", "*", options).Collect()
		return err
	})
	if err != nil {
		return nil, err
	}
	return append([]string{InboxFolder}, junkFolders(all)...), nil
}

var junkNames = []string{"junk", "spam", "junk email", "junk e-mail", "junk mail", "bulk", "bulk mail", "spamverdacht", "courrier indésirable", "correo no deseado"}

// junkFolders goes by the attribute of RFC 6154, and failing that by name.
func junkFolders(all []*imap.ListData) []string {
	var marked, named []string
	for _, folder := range all {
		name := strings.ToLower(folder.Mailbox)
		for _, parent := range []string{"inbox", "[gmail]", "[google mail]"} {
			name = strings.TrimPrefix(name, parent+string(folder.Delim))
		}
		switch {
		case slices.Contains(folder.Attrs, imap.MailboxAttrNoSelect), slices.Contains(folder.Attrs, imap.MailboxAttrNonExistent):
		case slices.Contains(folder.Attrs, imap.MailboxAttrJunk):
			marked = append(marked, folder.Mailbox)
		case slices.Contains(junkNames, name):
			named = append(named, folder.Mailbox)
		}
	}
	if len(marked) > 0 {
		return marked
	}
	return named
}

// End returns the position after the last mail in folder.
func (in *Inbox) End(ctx context.Context, folder string) (Cursor, error) {
	end, err := in.examine(ctx, folder)
	if err == nil && strings.EqualFold(folder, InboxFolder) && in.fetched == (Cursor{}) {
		in.fetched = end
	}
	return end, err
}

// examine opens folder read-only and returns its end. Opening it anew each time
// is what makes a server show all that has arrived.
func (in *Inbox) examine(ctx context.Context, folder string) (end Cursor, err error) {
	err = in.run(ctx, func() error {
		opened, err := in.client.Select(folder, &imap.SelectOptions{ReadOnly: true}).Wait()
		if err != nil {
			return fmt.Errorf("opening the folder %s: %w", folder, err)
		}
		end = Cursor{opened.UIDValidity, max(uint32(opened.UIDNext), 1)}
		if opened.UIDNext != 0 || opened.NumMessages == 0 {
			return nil
		}
		// An old server may leave out UIDNEXT.
		last, err := in.client.Fetch(imap.SeqSetNum(opened.NumMessages), &imap.FetchOptions{UID: true}).Collect()
		for _, msg := range last {
			end.Next = max(end.Next, uint32(msg.UID)+1)
		}
		return err
	})
	return end, err
}
