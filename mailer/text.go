package mailer

import (
	"bufio"
	"bytes"
	"io"
	"mime"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/emersion/go-message"

	"umpire/internal/plaintext"
	"umpire/parser"
)

// decoded undoes the Content-Transfer-Encoding. It fails on damage in the
// middle: "smuggle 10" must not come of "smuggle 100".
func (e entity) decoded() ([]byte, error) {
	name, body := e.head.keyword("content-transfer-encoding"), e.body
	if strings.Contains(name, "uue") {
		return nil, ErrUnreadable
	}
	if name == "base64" {
		body = withoutFooter(body)
	}
	// The library is not told the charset, which is for package plaintext.
	var head message.Header
	head.Set("Content-Transfer-Encoding", name)
	// Quoted-printable is read by the line, and some clients write all their text on one.
	part, err := message.New(head, bufio.NewReaderSize(bytes.NewReader(body), len(body)+1))
	if message.IsUnknownEncoding(err) { // nearly always a misspelling of 7bit or 8bit
		return body, nil
	}
	data, err := io.ReadAll(part.Body)
	if err != nil {
		return nil, ErrUnreadable
	}
	return data, nil
}

// withoutFooter drops the words that a gateway added below base64.
func withoutFooter(body []byte) []byte {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/="
	end, mayEnd := 0, false
	for raw := range bytes.Lines(body) {
		line := bytes.TrimSpace(raw)
		isFooter := len(bytes.TrimLeft(line, alphabet)) > 0 || len(line)%4 != 0
		if isFooter && (mayEnd || line[0] == '-' || line[0] == '_') {
			break
		}
		end += len(raw)
		mayEnd = len(line) == 0 && end > len(raw) || bytes.HasSuffix(line, []byte("="))
	}
	return body[:end]
}

func readText(e entity, mediaType, filename string) (content, error) {
	data, err := e.decoded()
	params := e.head.params("content-type")
	text := plaintext.DecodeLabelled(data, params["charset"])
	switch {
	case filename != "" && (err != nil || strings.ContainsFunc(text, isBinary)):
		return content{unread: []string{filename}}, nil //nolint:nilerr // the rest of the mail still counts
	case err != nil:
		return content{}, err
	case strings.TrimSpace(text) == "":
		return content{}, nil
	case mediaType == "text/html":
		return content{parts: []parser.Part{{HTML: text, Filename: filename}}}, nil
	case strings.EqualFold(params["format"], "flowed"):
		text = unflow(text, strings.EqualFold(params["delsp"], "yes"))
	}
	return content{parts: []parser.Part{{Plain: text, Filename: filename}}}, nil
}

func isBinary(r rune) bool { return r < '\b' }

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

var wordDecoder = &mime.WordDecoder{CharsetReader: func(label string, input io.Reader) (io.Reader, error) {
	data, err := io.ReadAll(input)
	label, _, _ = strings.Cut(label, "*") // a language may follow (RFC 2231 §5)
	return strings.NewReader(plaintext.DecodeLabelled(data, label)), err
}}

// decodeWords undoes RFC 2047 and returns a single line. Raw bytes are in charset.
func decodeWords(value, charset string) string {
	value = decodeRaw(value, charset)
	if decoded, err := wordDecoder.DecodeHeader(value); err == nil {
		value = decoded
	}
	return oneLine(strings.ToValidUTF8(value, "\ufffd"))
}

// decodeRaw reads a header field, which is UTF-8 (RFC 6532) or else most likely in the body's charset.
func decodeRaw(value, charset string) string {
	if utf8.ValidString(value) {
		return value
	}
	return plaintext.DecodeLabelled([]byte(value), charset)
}

func oneLine(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text))
}
