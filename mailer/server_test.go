package mailer

import (
	"errors"
	"testing"
)

func TestValidate(t *testing.T) {
	for _, c := range []struct {
		server Server
		want   error
	}{
		{Server{Host: "mail.game.test", Port: 993}, nil},
		{Server{Host: "::1", Port: 143, Security: None}, nil},
		{Server{Host: "localhost", Port: 143, Security: None}, nil},
		{Server{Host: "mail.game.test", Port: 143, Security: None}, ErrSettings},
		{Server{Host: "mail.game.test", Port: 993, Security: "ssl"}, ErrSettings},
		{Server{Host: "mail.game.test"}, ErrSettings},
	} {
		if err := c.server.validate(); !errors.Is(err, c.want) {
			t.Errorf("%v with %q: got %v", c.server, c.server.Security, err)
		}
	}
}
