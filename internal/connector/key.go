package connector

import (
	"crypto/rand"
	"fmt"
	"strconv"
	"strings"

	"umpire/internal/lazy"
	"umpire/internal/mailaddr"
)

// KeyLength is that of a key: 60 bits. Keys are in lower case, since some
// servers fold an address's +tag.
const KeyLength = 12

// IsKey reports whether text has the form of a key.
func IsKey(text string) bool {
	return len(text) == KeyLength && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz234567") == ""
}

// A Stamp is what the id of one of umpire's letters says of it. With the key in
// it, a reply needs no look-up, and a new key retires every earlier id.
type Stamp struct {
	// Prompt is set on a letter that asks a host to advance.
	Prompt bool
	// Serial is that of the phase in which it was written.
	Serial int
	Key    string
}

// NewID returns an id with this stamp, for a letter from an address.
func (s Stamp) NewID(from string) string {
	kind := 'm'
	if s.Prompt {
		kind = 'p'
	}
	return fmt.Sprintf("%c0-%d.%s.%s@%s", kind, s.Serial, strings.ToLower(rand.Text()[:KeyLength]), s.Key, mailaddr.Domain(from))
}

// ReadStamp returns the stamp of an id, or nil if the id is not umpire's.
func ReadStamp(id string) *Stamp {
	local, _, _ := strings.Cut(strings.ToLower(id), "@")
	parts := strings.Split(local, ".")
	if len(parts) != 3 || !IsKey(parts[2]) {
		return nil
	}
	_, digits, _ := strings.Cut(parts[0], "-")
	serial, err := strconv.Atoi(digits)
	if err != nil {
		return nil
	}
	return &Stamp{Prompt: strings.HasPrefix(parts[0], "p"), Serial: serial, Key: parts[2]}
}

var keyLine = lazy.Regexp(`(?i)\bkey(?:[:\s\x{a0}*>]|&nbsp;)+([a-z2-7]{12})\b`)

var keyTag = lazy.Regexp(`\+([a-z2-7]{12})@`)

// mostKeysSought bounds the search of one text.
const mostKeysSought = 20

// KeyLines returns the keys in text's "key KEY" lines, quoted or not.
func KeyLines(text string) []string {
	const reach = 64
	var keys []string
	// The expression is slow, so it sees only the places where it could match.
	rest := strings.ToLower(text)
	for at := strings.Index(rest, "key"); at >= 0 && len(keys) < mostKeysSought; at = strings.Index(rest, "key") {
		if match := keyLine().FindStringSubmatch(rest[at:min(len(rest), at+reach)]); match != nil {
			keys = append(keys, match[1])
		}
		rest = rest[at+len("key"):]
	}
	return keys
}

// KeyTags returns the keys in the +tags of the addresses in text.
func KeyTags(text string) (keys []string) {
	if !strings.Contains(text, "@") {
		return nil
	}
	for _, match := range keyTag().FindAllStringSubmatch(strings.ToLower(text), mostKeysSought) {
		keys = append(keys, match[1])
	}
	return keys
}
