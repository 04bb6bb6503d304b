package spelling

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Sentence gives an error's text a capital and a full stop.
func Sentence(err error) string {
	text := err.Error()
	if !strings.HasSuffix(text, ".") && !strings.HasSuffix(text, "?") {
		text += "."
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}
