package mailer

import (
	"bytes"
	"mime"
	"regexp"
	"slices"
	"strings"
)

// The MIME libraries give up on a whole mail at one malformed header line or
// boundary. An order must not be lost to that, so the splitting is done here.

type field struct {
	name string // in lower case
	raw  string // the whole field, folded as it came
}

func (f field) value() string {
	_, value, _ := strings.Cut(f.raw, ":")
	return strings.TrimSpace(unfold.Replace(value))
}

var unfold = strings.NewReplacer("\r", "", "\n", "")

// A header is a list of fields, topmost first.
type header []field

// splitHeader parts a header from its body, skipping lines that are no field.
// Data that does not begin with a field is all body.
func splitHeader(data []byte) (header, []byte, error) {
	var head header
	for rest := data; len(rest) > 0; {
		line, next := cutLine(rest)
		if len(line) == 0 {
			return head, next, nil
		}
		name := fieldName(line)
		if name == "" && head == nil {
			return nil, data, nil
		}
		for len(next) > 0 && (next[0] == ' ' || next[0] == '\t') {
			_, next = cutLine(next)
		}
		if len(data)-len(next) > maxHeaderSize {
			return nil, nil, ErrTooLarge
		}
		if name != "" {
			head = append(head, field{name, string(rest[:len(rest)-len(next)])})
		}
		rest = next
	}
	return head, nil, nil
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

// text returns a field as a reader would see it.
func (h header) text(name string) string {
	return decodeWords(h.get(name), h.charset())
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
