package loopmail

import (
	"errors"
	"strings"

	"github.com/emersion/go-sasl"
)

const xoauth2 = "XOAUTH2"

var mechanisms = []string{sasl.Plain, xoauth2}

func (s *Servers) logIn(username, secret string) (found *account, err error) {
	err = s.with(username, func(a *account) error {
		if secret != a.password {
			return errors.New("wrong password")
		}
		found = a
		return nil
	})
	return found, err
}

func newSASLServer(mechanism string, logIn func(username, secret string) error) sasl.Server {
	if mechanism == xoauth2 {
		return &tokenServer{logIn: logIn}
	}
	return sasl.NewPlainServer(func(_, username, password string) error { return logIn(username, password) })
}

// A tokenServer refuses as Gmail does: first with a challenge that holds the
// reason, and only after the client's answer with an error.
type tokenServer struct {
	logIn   func(username, token string) error
	refusal error
}

func (t *tokenServer) Next(response []byte) (challenge []byte, done bool, err error) {
	if t.refusal != nil || response == nil {
		return nil, false, t.refusal
	}
	user, token, _ := strings.Cut(strings.TrimSuffix(string(response), "\x01\x01"), "\x01auth=Bearer ")
	if t.refusal = t.logIn(strings.TrimPrefix(user, "user="), token); t.refusal == nil {
		return nil, true, nil
	}
	return []byte(`{"status":"401","schemes":"bearer"}`), false, nil
}
