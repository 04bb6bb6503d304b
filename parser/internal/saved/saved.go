// Package saved finds the messages in forums' exports and saved pages.
package saved

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/emersion/go-message"
	"golang.org/x/net/html"

	"umpire/internal/plaintext"
)

// The limits of one file.
const (
	MaxMessages = 50_000
	MaxPosts    = 10_000 // on a page, where each costs more
	MaxLines    = 1_000_000
)

var (
	// ErrUnknown means that the data is in none of the formats.
	ErrUnknown = errors.New("not an export or a saved page that umpire knows")
	// ErrTooMany is returned for a file past a limit.
	ErrTooMany = errors.New("it has more than 50,000 messages (10,000 on a page), or more than a million lines, cells or bold spans")
)

// A File is what an export or a page holds.
type File struct {
	Format      string
	Thread      bool
	ThreadID    string
	Page, Pages int
	Messages    []Message
	Warnings    []string
	// Zone is that of the file's times, if the file names it.
	Zone *time.Location
	// Clock is the time at which the forum made the page, as the page shows it, or "".
	Clock string
	// DayOnly is set where dates are shown without the hour.
	DayOnly bool
}

// A Message is a post or a private message as the file has it.
type Message struct {
	Author, Date, ID, Link string
	Number                 int
	Edited, NoBody         bool
	// UnsureBounds is set where the author of an earlier message could have typed this one.
	UnsureBounds bool
	// The body is HTML if that is set, and otherwise Text in BBCode or Markdown.
	HTML *html.Node
	Text string
}

// Read works out the format from the content. Where a forum gives an author
// two names, isPlayer chooses; it may be nil.
func Read(data []byte, isPlayer func(name string) bool, taught ...Layout) (File, error) {
	if isPlayer == nil {
		isPlayer = func(string) bool { return false }
	}
	text := Text(data)
	if strings.Count(text, "\n") > MaxLines {
		return File{}, ErrTooMany
	}
	file, err := readFormat(text, isPlayer, taught)
	if len(file.Messages) > MaxMessages {
		return File{}, ErrTooMany
	}
	return file, err
}

// Text returns what a file says, in any encoding, and out of a browser's archive.
func Text(data []byte) string { return strings.TrimSpace(plaintext.Decode(unpack(data))) }

func readFormat(text string, isPlayer func(string) bool, taught []Layout) (File, error) {
	head := strings.ToLower(text[:min(len(text), 4096)])
	switch {
	case strings.HasPrefix(text, "{"):
		return readJSON(text, isPlayer)
	case strings.HasPrefix(text, "<") && (strings.Contains(head, "<privatemessages") || strings.Contains(head, "<phpbb")):
		return readXML(text)
	case strings.HasPrefix(text, "<"):
		return readPage(text, isPlayer, taught)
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
	archive, err := message.Read(bytes.NewReader(data))
	if err != nil || archive.MultipartReader() == nil {
		return data
	}
	part, err := archive.MultipartReader().NextPart()
	if err != nil && !message.IsUnknownCharset(err) {
		return data
	}
	page, err := io.ReadAll(part.Body)
	if err != nil {
		return data
	}
	return page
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
