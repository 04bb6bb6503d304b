// Package saved finds the messages in forums' exports and saved pages.
package saved

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/mail"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/text/encoding/htmlindex"

	"umpire/internal/plaintext"
)

// ErrUnknown means that the data is in none of the formats.
var ErrUnknown = errors.New("unknown format")

// A File is what an export or a page holds.
type File struct {
	Format      string
	Thread      bool
	ThreadID    string
	Page, Pages int
	Messages    []Message
	Warnings    []string
}

// A Message is a post or a private message as the file has it.
type Message struct {
	Author, Date, ID, Link string
	Number                 int
	Edited, NoBody         bool
	// The body is HTML if that is set, and otherwise Text in BBCode or Markdown.
	HTML *html.Node
	Text string
}

// Read works out the format from the content. Where a forum gives an author
// two names, isPlayer chooses; it may be nil.
func Read(data []byte, isPlayer func(name string) bool) (File, error) {
	if isPlayer == nil {
		isPlayer = func(string) bool { return false }
	}
	text := strings.TrimSpace(decode(unpack(data)))
	head := strings.ToLower(text[:min(len(text), 4096)])
	switch {
	case strings.HasPrefix(text, "{"):
		return readJSON(text, isPlayer)
	case strings.HasPrefix(text, "<") && (strings.Contains(head, "<privatemessages") || strings.Contains(head, "<phpbb")):
		return readXML(text)
	case strings.HasPrefix(text, "<"):
		return readPage(text, isPlayer)
	}
	if file, err := readCSV(text); !errors.Is(err, ErrUnknown) {
		return file, err
	}
	return readText(text)
}

// unpack returns the page in a browser's single-file archive (.mhtml), or else data.
func unpack(data []byte) []byte {
	if !bytes.Contains(data[:min(len(data), 1024)], []byte("Snapshot-Content-Location:")) {
		return data
	}
	message, err := mail.ReadMessage(bytes.NewReader(data))
	if err != nil {
		return data
	}
	_, params, _ := mime.ParseMediaType(message.Header.Get("Content-Type"))
	part, err := multipart.NewReader(message.Body, params["boundary"]).NextPart()
	if err != nil {
		return data
	}
	page, err := io.ReadAll(part)
	if err != nil {
		return data
	}
	return page
}

var declaredCharset = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)<(?:meta|\?xml)[^>]*(?:charset|encoding)=["']?([\w-]+)`)
})

// decode believes a file's own label only when it is not Unicode, since editors convert files and leave the label.
func decode(data []byte) string {
	if m := declaredCharset().FindSubmatch(data[:min(len(data), 4096)]); m != nil && !utf8.Valid(data) &&
		!strings.HasPrefix(strings.ToLower(string(m[1])), "utf") {
		if encoding, err := htmlindex.Get(string(m[1])); err == nil {
			if decoded, err := encoding.NewDecoder().Bytes(data); err == nil {
				data = decoded
			}
		}
	}
	return plaintext.Decode(data)
}

// add keeps a message unless it is in a folder of the host's own writing.
func (f *File) add(folder string, m Message) {
	switch strings.ToLower(strings.TrimSpace(folder)) {
	case "sent", "sent items", "sent messages", "sentbox", "outbox", "drafts":
	default:
		f.Messages = append(f.Messages, m)
	}
}

func (f *File) warn(format string, args ...any) {
	f.Warnings = append(f.Warnings, fmt.Sprintf(format, args...))
}

func damaged(format string, err error) error {
	return fmt.Errorf("this %s is cut short or damaged (%w); download it again", format, err)
}
