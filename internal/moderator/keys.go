package moderator

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"umpire/internal/store"
	"umpire/mailer"
	"umpire/parser"
)

const (
	keyLength  = 12 // 60 bits
	codeLength = 6
)

func newSeed() string { return strings.ToLower(rand.Text()) }

// Keys are in lower case, since some servers fold an address's +tag.
func newKey() string { return strings.ToLower(rand.Text()[:keyLength]) }

func newCode() string { return rand.Text()[:codeLength] }

func isKey(text string) bool {
	return len(text) == keyLength && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz234567") == ""
}

// A stamp is what one of umpire's Message-IDs says of its mail. With the key in
// it, a reply needs no look-up, and a new key retires every earlier id.
type stamp struct {
	kind store.Kind
	// prompt is set on a mail that asks a host to advance.
	prompt bool
	serial int
	key    string
}

func (s stamp) messageID(address string) string {
	letter := 'm'
	if s.prompt {
		letter = 'p'
	}
	return fmt.Sprintf("%c%d-%d.%s.%s%s", letter, s.kind, s.serial, newKey(), s.key, address[strings.LastIndex(address, "@"):])
}

func readStamp(messageID string) (s stamp, ok bool) {
	local, _, _ := strings.Cut(strings.ToLower(messageID), "@")
	parts := strings.Split(local, ".")
	if len(parts) != 3 || !isKey(parts[2]) {
		return s, false
	}
	before, after, _ := strings.Cut(strings.TrimLeft(parts[0], "mp"), "-")
	kind, kindErr := strconv.Atoi(before)
	serial, serialErr := strconv.Atoi(after)
	s = stamp{kind: store.Kind(kind), prompt: strings.HasPrefix(parts[0], "p"), serial: serial, key: parts[2]}
	return s, kindErr == nil && serialErr == nil
}

var keyLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\bkey(?:[:\s\x{a0}*>]|&nbsp;)+([a-z2-7]{12})\b`)
})

var keyTag = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\+([a-z2-7]{12})@`) })

// mostKeysSought bounds the search of one text.
const mostKeysSought = 20

// keysIn returns what may be keys in a mail, the most telling first.
func keysIn(msg *mailer.Message, parent stamp) []string {
	const mostTyped, most = 2, 8
	var keys []string
	add := func(key string) {
		if key = strings.ToLower(key); isKey(key) && len(keys) < most && !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	// A key that was typed outranks the address, which may come from an address book.
	for _, part := range msg.Parts {
		own, _, _ := strings.Cut(cmp.Or(part.Plain, part.HTML), parser.OpeningMark)
		for _, key := range keyLines(own) {
			add(key)
		}
	}
	keys = keys[:min(len(keys), mostTyped)]
	for _, address := range slices.Concat(msg.Recipients, msg.DeliveredTo) {
		add(mailer.Tag(address))
	}
	add(parent.key)
	for _, part := range msg.Parts {
		for _, key := range keyLines(part.Plain + part.HTML) {
			add(key)
		}
	}
	for _, id := range slices.Backward(msg.References) {
		earlier, _ := readStamp(id)
		add(earlier.key)
	}
	return keys
}

// keyLines returns the keys in text's "key KEY" lines, quoted or not.
func keyLines(text string) []string {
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

// withoutKeys takes keys out of text that may be echoed or passed on: this
// game's wherever they stand, and another game's from a key line or an address.
func (g *game) withoutKeys(text string) string {
	lower := strings.ToLower(text)
	remove := func(key string) {
		text = regexp.MustCompile(`(?i)(\bkey[:\s*]+|\+)?`+key).ReplaceAllString(text, "")
	}
	for _, p := range g.everyone() {
		if p.Key != "" && strings.Contains(lower, p.Key) {
			remove(p.Key)
		}
	}
	others := keyLines(text)
	for _, match := range keyTag().FindAllStringSubmatch(lower, mostKeysSought) {
		others = append(others, match[1])
	}
	for _, key := range others {
		if len(g.tx.Routes(key)) > 0 {
			remove(key)
		}
	}
	return text
}

// holderOf returns the person whose key this is, or nil.
func (g *game) holderOf(key string) *person {
	for _, p := range g.everyone() {
		if p.Key == key {
			return p
		}
	}
	return nil
}

func (g *game) renewKey(p *person) {
	p.Key, p.Thread, p.Held, g.dirty = newKey(), "", nil, true
}
