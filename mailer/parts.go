package mailer

import (
	"bytes"
	"cmp"
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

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
	switch strings.ToLower(path.Ext(filename)) {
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
}

func (c *content) add(more content) {
	c.parts = append(c.parts, more.parts...)
	c.attached = append(c.attached, more.attached...)
	c.unread = append(c.unread, more.unread...)
	c.report = excerpt(c.report + more.report)
	c.reaction = c.reaction || more.reaction
}

// A walker reads one mail and keeps it within the limits.
type walker struct {
	parts       int
	headerBytes int
}

// split counts the headers of all parts together, as they are slow to read.
func (w *walker) split(data []byte) (header, []byte, error) {
	head, body, err := splitHeader(data)
	if w.headerBytes += len(data) - len(body); w.headerBytes > maxHeaderTotal {
		return nil, nil, ErrTooLarge
	}
	return head, body, err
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
	case "multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime":
		return content{}, ErrUnreadable
	case "text/vnd.google.email-reaction+json":
		return content{reaction: true}, nil
	case "application/pgp-signature", "application/pgp-keys", "application/pkcs7-signature", "text/x-amp-html", "text/watch-html":
		return content{}, nil
	case "message/delivery-status", "message/global-delivery-status", "message/disposition-notification",
		"message/feedback-report", "text/rfc822-headers", "message/global-headers":
		data, _ := decodeTransfer(e)
		return content{report: excerpt(decodeText(data, "")) + "\n"}, nil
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
	return content{unread: []string{cmp.Or(filename, repairUTF8([]byte(mediaType)))}}, nil
}

func (w *walker) readMultipart(e entity, inside place) (content, error) {
	pieces := splitMultipart(e.body, e.head.params("content-type")["boundary"])
	if len(pieces) == 0 {
		return readText(e, "text/plain", "")
	}
	var all content
	var shared parser.Part
	for _, piece := range pieces {
		head, body, err := w.split(piece)
		if err != nil {
			return content{}, err
		}
		found, err := w.read(entity{head, body}, inside)
		if err != nil {
			return content{}, err
		}
		if inside.parent == "multipart/alternative" {
			text := found.takeBody()
			shared.Plain, shared.HTML = cmp.Or(shared.Plain, text.Plain), cmp.Or(text.HTML, shared.HTML)
		}
		all.add(found)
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

// splitMultipart returns a body's parts (RFC 2046 §5.1.1), whether or not the
// last boundary is there. It stops once there are too many.
func splitMultipart(body []byte, boundary string) [][]byte {
	var pieces [][]byte
	delimiter := []byte("--" + boundary)
	start := -1
	for offset := 0; ; {
		skipped := bytes.Index(body[offset:], delimiter)
		if skipped < 0 {
			break
		}
		lineStart := offset + skipped
		line, after := cutLine(body[lineStart:])
		offset = len(body) - len(after)
		rest, found := bytes.CutPrefix(line, delimiter)
		if !found || lineStart > 0 && body[lineStart-1] != '\n' {
			continue
		}
		rest = bytes.TrimSpace(rest)
		if boundary == "" && start < 0 && len(rest) > 0 { // undeclared, so the first is taken
			delimiter, rest = bytes.TrimSpace(line), nil
		}
		closing := string(rest) == "--"
		if len(rest) > 0 && !closing {
			continue
		}
		if start >= 0 {
			pieces = append(pieces, bytes.TrimRight(bytes.TrimSuffix(body[start:lineStart], []byte("\n")), "\r"))
		}
		if closing || len(pieces) > MaxParts {
			return pieces
		}
		start = offset
	}
	if start >= 0 {
		pieces = append(pieces, body[start:])
	}
	return pieces
}

// readAttached names an attached message that cannot be read among the unread,
// so that the others that a host forwarded with it still count.
func (w *walker) readAttached(e entity, filename string, at place) (content, error) {
	unread := content{unread: []string{filename}}
	data, ok := decodeTransfer(e)
	head, body, err := w.split(unsave(data))
	if err != nil {
		return content{}, err
	}
	attached, err := readEnvelope(head)
	if !ok || head == nil || errors.Is(err, ErrSeveralSenders) {
		return unread, nil
	}
	found, err := w.read(entity{head, body}, place{depth: at.depth + 1})
	if errors.Is(err, ErrUnreadable) {
		return unread, nil
	}
	attached.Parts, attached.Attached = found.parts, found.attached
	// A forum's notification is automatic too, and a bounce returns umpire's own mail.
	if robot, _ := recognise(&Message{Mail: attached, header: head}, found); err == nil && slices.Contains([]Robot{Bounce, AutoReply, Receipt, Reaction}, robot) {
		return content{unread: []string{filename + " (" + robot.String() + ")"}}, nil
	}
	return content{attached: []parser.Mail{attached}, unread: found.unread}, err
}

var (
	metaCharset = regexp.MustCompile(`(?i)<meta[^>]*charset\s*=\s*["']?([\w-]+)`)
	lineEnds    = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")
)

func readText(e entity, mediaType, filename string) (content, error) {
	data, ok := decodeTransfer(e)
	params := e.head.params("content-type")
	label := params["charset"]
	if mediaType == "text/html" && label == "" {
		if match := metaCharset.FindSubmatch(data[:min(len(data), 2048)]); match != nil {
			label = string(match[1])
		}
	}
	text := strings.TrimPrefix(lineEnds.Replace(decodeText(data, label)), "\ufeff")
	switch {
	case filename != "" && (!ok || strings.Contains(text, "\x00")):
		return content{unread: []string{filename}}, nil
	case !ok:
		return content{}, ErrUnreadable
	case strings.TrimSpace(text) == "":
		return content{}, nil
	case mediaType == "text/html":
		return content{parts: []parser.Part{{HTML: text, Filename: filename}}}, nil
	case strings.EqualFold(params["format"], "flowed"):
		text = unflow(text, strings.EqualFold(params["delsp"], "yes"))
	}
	return content{parts: []parser.Part{{Plain: text, Filename: filename}}}, nil
}
