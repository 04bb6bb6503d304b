package mailer

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/emersion/go-message/textproto"

	"umpire/internal/plaintext"
	"umpire/parser"
)

// An entity is a mail or one of its parts, still encoded.
type entity struct {
	head header
	body []byte
}

func (e entity) filename() string {
	name := cmp.Or(e.head.params("content-disposition")["filename"], e.head.params("content-type")["name"])
	if name == "" && e.head.keyword("content-disposition") == "attachment" {
		return "attachment"
	}
	return decodeWords(name, "")
}

// mediaType goes by the file name where it can, since clients label any
// attachment that they don't know as octet-stream or as plain text.
func (e entity) mediaType(filename string, at place) string {
	declared := e.head.keyword("content-type")
	if strings.HasPrefix(declared, "multipart/") || strings.HasPrefix(declared, "message/") {
		return declared
	}
	if strings.EqualFold(filename, "winmail.dat") {
		return "application/ms-tnef"
	}
	switch strings.ToLower(path.Ext(filename)) {
	case ".p7m":
		return "application/pkcs7-mime"
	case ".eml":
		return "message/rfc822"
	case ".txt", ".text", ".md":
		if declared != "text/rfc822-headers" {
			return "text/plain"
		}
	case ".asc", ".sig", ".p7s":
		return "application/pgp-signature"
	}
	switch {
	case strings.Contains(declared, "/"):
		return declared
	case at.parent == "multipart/digest":
		return "message/rfc822"
	}
	return "text/plain"
}

// A place is where an entity stands in its mail.
type place struct {
	depth  int
	parent string // media type
}

// content is what an entity holds.
type content struct {
	parts    []parser.Part
	attached []parser.Mail
	unread   []string
	report   string // the parts that one machine writes for another
	reaction bool
	winmail  parser.Part
}

// text returns the parts, with what winmail.dat holds if the mail has no other body.
func (c *content) text() []parser.Part {
	if c.winmail == (parser.Part{}) || slices.ContainsFunc(c.parts, func(p parser.Part) bool { return p.Filename == "" }) {
		return c.parts
	}
	return slices.Insert(c.parts, 0, c.winmail)
}

func (c *content) add(more content) {
	c.parts = append(c.parts, more.parts...)
	c.attached = append(c.attached, more.attached...)
	c.unread = append(c.unread, more.unread...)
	c.report = excerpt(c.report + more.report)
	c.reaction = c.reaction || more.reaction
	c.winmail = cmp.Or(c.winmail, more.winmail)
}

// A walker reads one mail and keeps it within the limits.
type walker struct {
	parts       int
	headerBytes int
	bodyBytes   int // each level holds a copy of all within it
}

func (w *walker) split(data []byte) (entity, error) {
	head, body, err := splitHeader(data)
	if err != nil {
		return entity{}, err
	}
	return entity{head, body}, w.count(entity{head, body})
}

// count adds up the headers of all parts, as they are slow to read, and their bodies.
func (w *walker) count(e entity) error {
	for _, f := range e.head {
		w.headerBytes += len(f.raw)
	}
	if w.bodyBytes += len(e.body); w.headerBytes > maxHeaderTotal || w.bodyBytes > maxBodyTotal {
		return ErrTooLarge
	}
	return nil
}

func (w *walker) read(e entity, at place) (content, error) {
	if w.parts++; w.parts > MaxParts {
		return content{}, ErrTooManyParts
	}
	if at.depth > MaxDepth {
		return content{}, ErrTooDeep
	}
	filename := e.filename()
	mediaType := e.mediaType(filename, at)
	if e.head.keyword("content-disposition") == "reaction" { // RFC 9078
		return content{reaction: true}, nil
	}
	switch mediaType {
	case "multipart/encrypted":
		return content{}, ErrUnreadable
	case "application/pkcs7-mime", "application/x-pkcs7-mime":
		return w.readSigned(e, at)
	case "application/ms-tnef", "application/vnd.ms-tnef":
		return readWinmail(e, filename), nil
	case "text/vnd.google.email-reaction+json":
		return content{reaction: true}, nil
	case "application/pgp-signature", "application/pgp-keys", "application/pkcs7-signature", "text/x-amp-html", "text/watch-html":
		return content{}, nil
	case "message/delivery-status", "message/global-delivery-status", "message/disposition-notification",
		"message/feedback-report", "text/rfc822-headers", "message/global-headers":
		data, _ := e.decoded()
		return content{report: excerpt(plaintext.Decode(data)) + "\n"}, nil
	case "message/rfc822", "message/global":
		return w.readAttached(e, cmp.Or(filename, "attached message"), at)
	case "text/plain", "text/html", "text/markdown":
		return readText(e, mediaType, filename)
	}
	switch {
	case strings.HasPrefix(mediaType, "multipart/"):
		return w.readMultipart(e, place{at.depth + 1, mediaType})
	case at.parent == "multipart/related" && strings.HasPrefix(mediaType, "image/"):
		return content{}, nil // a logo or a smiley in the HTML
	}
	return content{unread: []string{cmp.Or(filename, decodeWords(mediaType, ""))}}, nil
}

func (w *walker) readMultipart(e entity, inside place) (content, error) {
	var all content
	var shared parser.Part
	// The library puts no limit on a part's header.
	source := &io.LimitedReader{R: bytes.NewReader(e.body)}
	parts := textproto.NewMultipartReader(source, e.head.params("content-type")["boundary"])
	for first := true; ; first = false {
		source.N = maxHeaderSize
		part, err := parts.NextPart()
		if source.N == 0 {
			return content{}, ErrTooLarge
		}
		source.N = MaxSize
		if err != nil && first { // it has no parts after all
			return readText(e, "text/plain", "")
		}
		if err != nil {
			if !errors.Is(err, io.EOF) {
				all.unread = append(all.unread, "a damaged part")
			}
			break
		}
		body, cut := io.ReadAll(part)
		inner := entity{fieldsOf(part.Header), body}
		if err := w.count(inner); err != nil {
			return content{}, err
		}
		found, err := w.read(inner, inside)
		if err != nil {
			return content{}, err
		}
		if inside.parent == "multipart/alternative" {
			text := found.takeBody()
			shared.Plain, shared.HTML = cmp.Or(shared.Plain, text.Plain), cmp.Or(text.HTML, shared.HTML)
		}
		all.add(found)
		if cut != nil { // the last boundary is missing
			break
		}
	}
	if shared != (parser.Part{}) {
		all.parts = slices.Insert(all.parts, 0, shared)
	}
	return all, nil
}

// takeBody removes the parts that are not attachments and returns them as one.
// Apple Mail cuts its HTML into pieces around each attachment.
func (c *content) takeBody() parser.Part {
	var plain, html []string
	c.parts = slices.DeleteFunc(c.parts, func(p parser.Part) bool {
		if p.Filename == "" && p.Plain != "" {
			plain = append(plain, p.Plain)
		}
		if p.Filename == "" && p.HTML != "" {
			html = append(html, p.HTML)
		}
		return p.Filename == ""
	})
	return parser.Part{Plain: strings.Join(plain, "\n"), HTML: strings.Join(html, "\n")}
}
