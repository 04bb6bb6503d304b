package loopmail

import (
	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"
	"github.com/emersion/go-sasl"
)

type imapSession struct {
	*imapmemserver.UserSession // nil until the login
	servers                    *Servers
	account                    *account
}

func (s *Servers) newIMAPSession(*imapserver.Conn) (imapserver.Session, *imapserver.GreetingData, error) {
	return &imapSession{servers: s}, nil, nil
}

func (s *imapSession) Login(username, password string) (err error) {
	if s.account, err = s.servers.logIn(username, password); err != nil {
		return imapserver.ErrAuthFailed
	}
	s.UserSession = imapmemserver.NewUserSession(s.account.user)
	return nil
}

func (s *imapSession) AuthenticateMechanisms() []string { return mechanisms }

func (s *imapSession) Authenticate(mechanism string) (sasl.Server, error) {
	return newSASLServer(mechanism, s.Login), nil
}

// Select waits for a renumbering under way.
func (s *imapSession) Select(folder string, options *imap.SelectOptions) (*imap.SelectData, error) {
	s.servers.mutex.Lock()
	defer s.servers.mutex.Unlock()
	return s.UserSession.Select(folder, options)
}

func (s *imapSession) Poll(w *imapserver.UpdateWriter, allowExpunge bool) error {
	if s.UserSession == nil {
		return nil
	}
	return s.UserSession.Poll(w, allowExpunge)
}

// Idle, unlike the library's, also reports mail that came just before it began.
func (s *imapSession) Idle(w *imapserver.UpdateWriter, stop <-chan struct{}) error {
	if s.servers.options.NoIdle {
		return &imap.Error{Type: imap.StatusResponseTypeBad, Text: "IDLE is not offered"}
	}
	for {
		s.servers.mutex.Lock()
		changed := s.account.changed
		s.servers.mutex.Unlock()
		if err := s.Poll(w, true); err != nil {
			return err
		}
		select {
		case <-changed:
		case <-stop:
			return nil
		}
	}
}
