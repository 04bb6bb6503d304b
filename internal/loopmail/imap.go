package loopmail

import (
	"cmp"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"
	"github.com/emersion/go-sasl"
)

type imapSession struct {
	*imapmemserver.UserSession // nil until the login
	servers                    *Servers
	account                    *account
	folder                     string
	// ends has each folder's UIDNEXT as the session first saw it.
	ends map[string]imap.UID
}

func (s *Servers) newIMAPSession(*imapserver.Conn) (imapserver.Session, *imapserver.GreetingData, error) {
	return &imapSession{servers: s, ends: map[string]imap.UID{}}, nil, nil
}

func (s *imapSession) refusal(command Command) error {
	if refuse := s.servers.options.RefuseCommand; refuse != nil {
		if reply := refuse(command); reply != nil {
			return reply
		}
	}
	return nil
}

func (s *imapSession) Login(username, password string) (err error) {
	if err := s.refusal(Command{Name: "LOGIN"}); err != nil {
		return err
	}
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
	if err := s.refusal(Command{Name: "EXAMINE", Folder: folder}); err != nil {
		return nil, err
	}
	s.servers.mutex.Lock()
	defer s.servers.mutex.Unlock()
	data, err := s.UserSession.Select(folder, options)
	if s.folder = folder; err == nil && s.servers.options.StaleSessions {
		s.ends[folder] = cmp.Or(s.ends[folder], data.UIDNext)
		data.UIDNext = s.ends[folder]
	}
	return data, err
}

func (s *imapSession) List(w *imapserver.ListWriter, ref string, patterns []string, options *imap.ListOptions) error {
	if err := s.refusal(Command{Name: "LIST"}); err != nil {
		return err
	}
	return s.UserSession.List(w, ref, patterns, options)
}

func (s *imapSession) Fetch(w *imapserver.FetchWriter, set imap.NumSet, options *imap.FetchOptions) error {
	byUID, _ := set.(imap.UIDSet)
	uids, _ := byUID.Nums()
	for _, uid := range uids {
		if err := s.refusal(Command{Name: "FETCH", Folder: s.folder, UID: uint32(uid)}); err != nil {
			return err
		}
	}
	return s.UserSession.Fetch(w, set, options)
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
