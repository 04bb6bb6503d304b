package export

import (
	"bytes"
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"umpire/internal/mailaddr"
	"umpire/internal/view"
)

var (
	// A Message-ID has this shape too.
	address = regexp.MustCompile(`[\pL\pN._%+'=-]+(?:@|＠|%40)[\pL\pN-]+(?:\.[\pL\pN-]+)+`)
	// keyLine finds a key that is no longer known, or is another game's.
	keyLine = regexp.MustCompile(`(?i)\b(key[:\s\x{a0}*>]+)[a-z2-7]{12}\b`)
	// Forum markup is made inert with these, and they come back in quotations.
	invisible = strings.NewReplacer("\u200b", "", "\u2060", "", "\u00ad", "", "\ufeff", "")
)

// A redactor takes addresses and keys out of a finished page, so that no field
// that is added to the page can be overlooked.
type redactor struct {
	keys map[string]bool
}

const keyLength = 12

// newRedactor learns the keys from the letters, since each key was sent in one.
func newRedactor(letters []view.Letter) redactor {
	r := redactor{map[string]bool{}}
	for _, letter := range letters {
		id, _, _ := strings.Cut(letter.MessageID, "@")
		r.keys[id[strings.LastIndex(id, ".")+1:]] = true
		r.keys[mailaddr.Tag(letter.ReplyTo)] = true
	}
	return r
}

func (r redactor) text(text string) string {
	text = invisible.Replace(text)
	if strings.ContainsAny(text, "@＠%") {
		text = address.ReplaceAllString(text, "[address]")
	}
	if strings.Contains(strings.ToLower(text), "key") {
		text = keyLine.ReplaceAllString(text, "${1}[key]")
	}
	for i := 0; i+keyLength <= len(text); i++ {
		if r.keys[strings.ToLower(text[i:i+keyLength])] {
			text = text[:i] + "[key]" + text[i+keyLength:]
		}
	}
	return text
}

func (r redactor) page(page []byte) []byte {
	var out bytes.Buffer
	tokens := html.NewTokenizer(bytes.NewReader(page))
	for tokens.Next() != html.ErrorToken {
		token := tokens.Token()
		if token.Type == html.TextToken {
			token.Data = r.text(token.Data)
		}
		for i, attribute := range token.Attr {
			if token.Data != "img" || attribute.Key != "src" || !strings.HasPrefix(attribute.Val, "data:") {
				token.Attr[i].Val = r.text(attribute.Val)
			}
		}
		out.WriteString(token.String())
		if token.Type == html.StartTagToken && token.Data == "style" {
			tokens.Next()
			out.Write(tokens.Raw())
		}
	}
	return out.Bytes()
}
