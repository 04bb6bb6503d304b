package mailer

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"strings"
)

// decodeTransfer undoes a Content-Transfer-Encoding. An unknown one is nearly
// always a misspelling of 7bit or 8bit.
func decodeTransfer(e entity) (data []byte, ok bool) {
	switch name := e.head.keyword("content-transfer-encoding"); {
	case name == "base64":
		return decodeBase64(e.body)
	case strings.HasPrefix(name, "quoted"):
		return decodeQuotedPrintable(e.body), true
	case strings.Contains(name, "uue"):
		return nil, false
	}
	return e.body, true
}

// decodeBase64 allows missing padding, and drops a footer that a gateway added.
// It fails on damage in the middle: "smuggle 10" must not come of "smuggle 100".
func decodeBase64(data []byte) (decoded []byte, ok bool) {
	var pending []byte
	flush := func() bool {
		var err error
		decoded, err = base64.RawStdEncoding.AppendDecode(decoded, pending)
		pending = pending[:0]
		return err == nil
	}
	mayEnd := false
	for line := range bytes.Lines(bytes.TrimSpace(data)) {
		line = bytes.TrimSpace(line)
		digits := bytes.TrimRight(line, "=")
		if bytes.ContainsFunc(digits, notBase64) || mayEnd && len(line)%4 != 0 {
			ok = flush() && (mayEnd || line[0] == '-' || line[0] == '_')
			return decoded, ok
		}
		pending = append(pending, digits...)
		padded := len(digits) < len(line)
		if padded && !flush() {
			return nil, false
		}
		mayEnd = padded || len(line) == 0
	}
	ok = flush()
	return decoded, ok
}

func notBase64(r rune) bool {
	return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && r != '+' && r != '/'
}

// decodeQuotedPrintable keeps whatever is not an escape, as RFC 2045 §6.7 advises.
func decodeQuotedPrintable(data []byte) []byte {
	decoded := make([]byte, 0, len(data))
	for line := range bytes.Lines(data) {
		if joined, soft := bytes.CutSuffix(bytes.TrimRight(line, " \t\r\n"), []byte("=")); soft {
			line = joined
		}
		for i := 0; i < len(line); i++ {
			char := [1]byte{line[i]}
			if line[i] == '=' && i+2 < len(line) {
				if _, err := hex.Decode(char[:], line[i+1:i+3]); err == nil {
					i += 2
				}
			}
			decoded = append(decoded, char[0])
		}
	}
	return decoded
}

// unflow joins the lines of format=flowed text (RFC 3676 §4).
func unflow(text string, deleteSpace bool) string {
	var out strings.Builder
	open, openDepth := false, 0
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(line, "\n")
		words := strings.TrimLeft(line, ">")
		depth := len(line) - len(words)
		words = strings.TrimPrefix(words, " ")
		signature := words == "-- "
		if open && (depth != openDepth || signature) {
			out.WriteByte('\n')
			open = false
		}
		if !open && depth > 0 {
			out.WriteString(line[:depth] + " ")
		}
		open, openDepth = strings.HasSuffix(words, " ") && !signature, depth
		if open && deleteSpace {
			words = words[:len(words)-1]
		}
		out.WriteString(words)
		if !open {
			out.WriteByte('\n')
		}
	}
	return out.String()
}
