package mailer

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

func fingerprint(head header, body []byte) string {
	return digest(head, body, "from", "date", "subject") + "." + digest(head, nil, "to", "message-id")
}

// ReplayKey is the start of the Fingerprint, and leaves out what a signature
// need not cover. A signed mail whose key was seen before was sent again.
func (m *Message) ReplayKey() string {
	key, _, _ := strings.Cut(m.Fingerprint, ".")
	return key
}

// digest hashes the named fields and the body. It overlooks the changes of
// white space that leave a DKIM signature valid (RFC 6376 §3.4), so that a
// signed mail cannot be passed off as a new one.
func digest(head header, body []byte, names ...string) string {
	hash := sha256.New()
	var tidy []byte
	add := func(line []byte) {
		tidy = tidy[:0]
		for word := range bytes.FieldsSeq(line) {
			tidy = append(append(tidy, word...), ' ')
		}
		tidy = append(tidy, '\n')
		hash.Write(tidy)
	}
	for _, name := range names {
		add([]byte(head.get(name)))
	}
	for line := range bytes.Lines(bytes.TrimRight(body, " \t\r\n")) {
		add(line)
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}
