// Package plaintext turns the bytes of a file into text, however an editor or
// a spreadsheet saved it.
package plaintext

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\ufeff", "")

// Decode returns data as UTF-8 with LF line ends and no byte-order marks. It
// recognises UTF-16 with or without a mark, and takes what is not valid UTF-8
// for Windows-1252, which is what "ANSI" means on most hosts' laptops.
func Decode(data []byte) string {
	if enc := sniff(data); enc != nil {
		if decoded, err := enc.NewDecoder().Bytes(data); err == nil {
			data = decoded
		}
	}
	// DOS editors end a file with Ctrl-Z.
	return strings.TrimRight(lineEnds.Replace(string(data)), "\x1a")
}

// sniff returns nil for UTF-8.
func sniff(data []byte) encoding.Encoding {
	var zeros [2]int
	head := data[:min(len(data), 512)]
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), zeros[1] > len(head)/4:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), zeros[0] > len(head)/4:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case utf8.Valid(data):
		return nil
	}
	return charmap.Windows1252
}
