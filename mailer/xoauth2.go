package mailer

// xoauth2 is the SASL mechanism by which Google and Microsoft take a token.
type xoauth2 struct{ username, token string }

func (x xoauth2) Start() (mechanism string, response []byte, err error) {
	return "XOAUTH2", []byte("user=" + x.username + "\x01auth=Bearer " + x.token + "\x01\x01"), nil
}

// Next is reached only on a refusal, which the server gives once it is answered.
func (xoauth2) Next([]byte) ([]byte, error) { return []byte{}, nil }
