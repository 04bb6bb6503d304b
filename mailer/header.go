package mailer

import (
	"bufio"
	"bytes"
	"mime"
	"regexp"
	"slices"
	"strings"

	"github.com/emersion/go-message/textproto"
)

type field struct {
	name string // in lower case
	raw  string // the whole field, folded as it came
}

func (f field) value() string {
	_, value, _ := strings.Cut(f.raw, ":")
	return unfold.Replace(strings.TrimSpace(value))
}

var unfold = strings.NewReplacer("\r", "", "\n", "")

// A header is a list of fields, topmost first.
type header []field

// splitHeader parts a header from its body. Data that does not begin with a field is all body.
func splitHeader(data []byte) (header, []byte, error) {
	// The library gives up at a line that is no field, and an order must not be lost to that.
	fields := make([]byte, 0, min(len(data)+4, 2<<10))
	body, inField := data, false
	for len(body) > 0 {
		var line []byte
		if line, body = cutLine(body); len(line) == 0 {
			break
		}
		inField = fieldName(line) != "" || inField && (line[0] == ' ' || line[0] == '\t')
		switch {
		case !inField && len(fields) == 0:
			return nil, data, nil
		case len(data)-len(body) > maxHeaderSize:
			return nil, nil, ErrTooLarge
		case inField:
			fields = append(append(fields, line...), "\r\n"...)
		}
	}
	parsed, err := textproto.ReadHeader(bufio.NewReaderSize(bytes.NewReader(append(fields, "\r\n"...)), len(fields)+2))
	if err != nil {
		return nil, nil, ErrUnreadable
	}
	return fieldsOf(parsed), body, nil
}

func fieldsOf(parsed textproto.Header) header {
	head := make(header, 0, parsed.Len())
	for fields := parsed.Fields(); fields.Next(); {
		raw, _ := fields.Raw() // a field that was read has its raw form
		head = append(head, field{strings.ToLower(fields.Key()), string(raw)})
	}
	return head
}

func cutLine(data []byte) (line, rest []byte) {
	line, rest, _ = bytes.Cut(data, []byte("\n"))
	return bytes.TrimRight(line, "\r"), rest
}

// fieldName returns "" when line does not begin a field (RFC 5322 §2.2, §4.5).
func fieldName(line []byte) string {
	name, _, found := bytes.Cut(line, []byte(":"))
	name = bytes.TrimRight(name, " \t")
	if !found || bytes.ContainsFunc(name, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return ""
	}
	return strings.ToLower(string(name))
}

func (h header) has(name string) bool {
	return slices.ContainsFunc(h, func(f field) bool { return f.name == name })
}

// get returns the value of the topmost field of that name.
func (h header) get(name string) string {
	for _, f := range h {
		if f.name == name {
			return f.value()
		}
	}
	return ""
}

func (h header) all(name string) []string {
	var values []string
	for _, f := range h {
		if f.name == name {
			values = append(values, f.value())
		}
	}
	return values
}

// keyword returns a field's first word in lower case, without its parameters.
func (h header) keyword(name string) string {
	value := strings.ToLower(h.get(name))
	if end := strings.IndexAny(value, "; \t("); end >= 0 {
		value = value[:end]
	}
	return strings.Trim(value, `"`)
}

// charset is that of the body, and the best guess for raw bytes in the header.
func (h header) charset() string {
	return h.params("content-type")["charset"]
}

var looseParam = regexp.MustCompile(`([\w*-]+)\s*=\s*(?:"([^"]*)"|([^;]*))`)

// params returns a field's parameters, including those that are repeated or
// that lack their quotes.
func (h header) params(name string) map[string]string {
	value := h.get(name)
	if value == "" {
		return nil
	}
	if _, params, err := mime.ParseMediaType(value); err == nil {
		return params
	}
	params := map[string]string{}
	for _, match := range slices.Backward(looseParam.FindAllStringSubmatch(value, 50)) {
		params[strings.ToLower(match[1])] = match[2] + strings.Trim(match[3], "\" \t")
	}
	return params
}
