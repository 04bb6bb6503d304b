// Package plaintext turns bytes into text, however a mail program, an editor or
// a spreadsheet wrote them.
package plaintext

import (
	"mime"
	"strings"
	"unicode/utf8"

	"github.com/gabriel-vasile/mimetype"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\ufeff", "")

// Decode returns a file as UTF-8 with LF line ends and no byte-order marks.
func Decode(data []byte) string {
	// DOS editors end a file with Ctrl-Z.
	return strings.TrimRight(DecodeLabelled(data, ""), "\x1a")
}

// DecodeLabelled is Decode for data whose charset may have been named, as in a
// mail. A byte-order mark comes first, then the label, then what a page says of itself.
func DecodeLabelled(data []byte, label string) string {
	if label == "" && !utf8.Valid(data) {
		_, params, _ := mime.ParseMediaType(mimetype.Detect(data).String())
		label = params["charset"]
	}
	var decoder transform.Transformer = transform.Nop
	if encoding, name := charset.Lookup(label); encoding != nil && name != "utf-8" && name != "windows-1252" && name != "replacement" {
		decoder = encoding.NewDecoder()
	}
	if decoded, _, err := transform.Bytes(unicode.BOMOverride(decoder), data); err == nil {
		data = decoded
	}
	// UTF-16 without its mark has a zero beside each Latin letter.
	return lineEnds.Replace(strings.ReplaceAll(western(data), "\x00", ""))
}

// western reads UTF-8, and any byte that is not UTF-8 as Windows-1252. Programs
// give each the other's label, and add a footer in one to a text in the other.
func western(data []byte) string {
	if utf8.Valid(data) {
		return string(data)
	}
	var text strings.Builder
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(data[0])
		}
		text.WriteRune(r)
		data = data[size:]
	}
	return text.String()
}
