package parser

import (
	"cmp"
	"slices"
	"strings"

	"umpire/parser/internal/clients"
	"umpire/parser/internal/markup"
)

// A notification names its author within this many lines of text, and in a phrase this many lines long.
const preambleLines, phraseLines = 8, 3

// mailNotification reads a whole mail as a notification, if it is one.
func (r *reader) mailNotification(m Mail, lines []clients.Line) (Piece, bool) {
	var piece Piece
	ok := m.ForumPostID != ""
	if ok {
		// Discourse's plain text is the post as typed, without the page around it.
		if len(m.Parts) > 0 && m.Parts[0].Plain != "" {
			lines = clients.Lines(markup.Clean(m.Parts[0].Plain), false)
		}
		lines, _ = clients.WithoutUmpire(lines)
		piece = r.discourse(lines, m.FromName)
	} else if piece, ok = r.notification(lines, clients.Header{Name: m.FromName, Subject: m.Subject}); !ok {
		return Piece{}, false
	}
	piece.Time, piece.Via, piece.ID = m.Date, m.FromAddress, cmp.Or(m.ForumPostID, piece.ID, m.MessageID)
	return piece, true
}

// notification reads lines that are a notification's from their start.
func (r *reader) notification(lines []clients.Line, header clients.Header) (Piece, bool) {
	greeted := true // nothing but a greeting so far
	i := clients.NextText(lines, 0)
	for n := 0; n < preambleLines && i < len(lines) && lines[i].Depth == 0; n++ {
		if piece, ok := r.notificationAt(lines[i:], greeted); ok {
			return piece, true
		}
		next := clients.NextText(lines, i+1)
		greeted = greeted && (isPreamble(lines[i].Text) || next < len(lines) && isMasthead(lines[i].Text, lines[next].Text))
		if !greeted && len(r.Boards) == 0 || r.opensOtherText(lines[i].Text) {
			break
		}
		i = next
	}
	if purpose, _ := clients.ReadSubject(header.Subject); purpose == clients.Fresh && strings.Contains(header.Subject, "[PM]") &&
		slices.ContainsFunc(lines, isDiscourseFooter) {
		return r.discourse(lines, header.Name), true
	}
	return Piece{}, false
}

// opensOtherText reports whether the lines below this one are someone else's.
func (r *reader) opensOtherText(text string) bool {
	_, isAs := r.asLine(text)
	return isAs || strings.Contains(strings.ToLower(text), "[quote") || strings.Contains(text, "@") && strings.Contains(text, ":")
}

// isPreamble knows the lines that stand above the author's name.
func isPreamble(text string) bool {
	if text == "" || clients.IsRule(text) {
		return true
	}
	text = strings.ToLower(text[:min(len(text), 81)])
	word, _, _ := strings.Cut(text, " ")
	return len(text) <= 80 && (strings.HasSuffix(text, ",") || strings.Contains(text, "do not reply") ||
		word == "hi" || word == "hello" || word == "dear" || word == "subject:")
}

// isMasthead knows the board's title, which XenForo puts above "Ann replied to your conversation at TITLE".
func isMasthead(text, next string) bool {
	return len(text) < len(next) && strings.Contains(next, " at ") && strings.Contains(next, " at "+withoutLink(text))
}

// notificationAt reads a notification whose author's phrase is on the first
// line. Below anything but a greeting, only a board's own description counts.
func (r *reader) notificationAt(lines []clients.Line, greeted bool) (Piece, bool) {
	head := lines[:min(len(lines), phraseLines)]
	if len(r.Boards) == 0 && !slices.ContainsFunc(head, mentionsMessage) || r.misses > mostMisses {
		return Piece{}, false
	}
	opening := newHaystack(head)
	for _, t := range r.templates() {
		if !greeted && (!t.custom || t.BodyAfter == "") {
			continue
		}
		author, ok := t.author(opening)
		if !ok {
			continue
		}
		if piece, ok := r.readTemplate(t, author, lines); ok {
			return piece, true
		}
		r.misses++
	}
	return Piece{}, false
}

// mostMisses bounds how often the rest of a text is searched for a footer that is not there.
const mostMisses = 10

func mentionsMessage(line clients.Line) bool {
	return strings.Contains(line.Text, "essage") || strings.Contains(line.Text, "onversation")
}

func (r *reader) templates() []template {
	if r.known == nil {
		for _, board := range r.Boards {
			if board.Check() == nil {
				r.known = append(r.known, board.template())
			}
		}
		r.known = append(r.known, stockTemplates...)
	}
	return r.known
}

// author matches the author's phrase on the first line of h.
func (t template) author(h haystack) (match, bool) {
	lead, start := leadOf(t.Author), 0
	if t.custom {
		start = strings.Index(h.folded, lead)
	}
	if start < 0 || strings.Contains(h.original(0, start), "\n") {
		return match{}, false
	}
	m, ok := h.matchAt(t.Author, start)
	if !ok || lead == "" && strings.Contains(h.original(m.nameStart, m.nameEnd), "\n") {
		return match{}, false
	}
	// Otherwise "Ann on Ice" could send Ann's orders.
	if tail := t.Author[strings.Index(t.Author, nameHolder)+len(nameHolder):]; t.longestName {
		m.nameEnd += max(strings.LastIndex(h.folded[m.nameEnd:h.lineEnd(m.nameEnd)], tail), 0)
	}
	return m, true
}

// readTemplate takes the sender from the first marker and cuts at the last footer.
func (r *reader) readTemplate(t template, author match, lines []clients.Line) (Piece, bool) {
	h := newHaystack(lines)
	name := strings.Join(strings.Fields(h.original(author.nameStart, author.nameEnd)), " ")
	piece := Piece{Kind: Notification, Name: withoutLink(name)}
	start, hasBody := author.end, t.bodyFollows
	if opening, ok := h.find(t.BodyAfter, author.start); ok && t.BodyAfter != "" {
		start, hasBody = max(opening.end, start), true
	}
	end := len(h.folded)
	footer, hasFooter := h.findLast(t.BodyBefore, start, end)
	if t.needsFooter && !hasFooter || t.custom && t.BodyAfter != "" && !hasBody {
		return Piece{}, false
	}
	if hasFooter {
		end = footer.start
		piece.ID = digitsAfter(h.folded[footer.start:], "msgid=")
	}
	if second, ok := r.secondNotification(t, h, start, end); ok {
		r.warnOfNested(piece)
		piece.ID, end = "", second
	}
	body := trimRules(h.cut(lines, start, end))
	if t.skipsTitle {
		body = withoutTitle(body)
	}
	if piece.NoBody = !hasBody || len(body) == 0; !piece.NoBody {
		body, _ = clients.WithoutUmpire(body)
		r.fill(&piece, body)
	}
	return piece, true
}

// secondNotification returns where the first message ends if another
// notification follows. Real or forged, that one is not the first author's.
func (r *reader) secondNotification(first template, h haystack, start, end int) (int, bool) {
	cut := len(h.folded)
	for _, t := range r.templates() {
		phrase := strings.TrimPrefix(t.Author, nameHolder)
		if m, ok := h.find(phrase, start); ok && m.start < cut && (!t.needsFooter || t == first) {
			cut = m.start
		}
	}
	if cut == len(h.folded) {
		return 0, false
	}
	if footer, ok := h.findLast(first.BodyBefore, start, cut); ok {
		cut = footer.start
	}
	return min(cut, end), true
}

// withoutTitle drops the first line, passing over a link that was wrapped off the line above it.
func withoutTitle(body []clients.Line) []clients.Line {
	if len(body) > 0 && strings.HasPrefix(body[0].Text, "<http") {
		body = trimRules(body[1:])
	}
	return trimRules(body[min(len(body), 1):])
}

// withoutLink drops the address that plain text shows after a linked name.
func withoutLink(name string) string {
	for _, opener := range [...]string{" (http", " <http", "<http"} {
		name, _, _ = strings.Cut(name, opener)
	}
	return name
}

func digitsAfter(text, key string) string {
	_, rest, _ := strings.Cut(text, key)
	return rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))]
}

// trimRules drops the blank lines and dividers around a message.
func trimRules(lines []clients.Line) []clients.Line {
	isFrame := func(i int) bool {
		return (lines[i].Text == "" || lines[i].Text != "--" && clients.IsRule(lines[i].Text)) && !clients.QuotesUmpire(lines[i:i+1])
	}
	for len(lines) > 0 && isFrame(0) {
		lines = lines[1:]
	}
	for len(lines) > 0 && isFrame(len(lines)-1) {
		lines = lines[:len(lines)-1]
	}
	return lines
}

// discourse reads Discourse's mail, which names the author only as its sender.
// Earlier posts follow the new one, so here the first footer counts.
func (r *reader) discourse(lines []clients.Line, sender string) Piece {
	name, _, _ := strings.Cut(sender, " via ")
	piece := Piece{Kind: Notification, Name: name}
	if end := slices.IndexFunc(lines, isDiscourseFooter); end >= 0 {
		lines = lines[:end]
	}
	lines = trimRules(lines)
	piece.NoBody = len(lines) == 0
	r.fill(&piece, lines)
	return piece
}

func isDiscourseFooter(line clients.Line) bool {
	text := strings.Trim(line.Text, "*[ ")
	return text == "Previous Replies" || text == "In Reply To" ||
		strings.HasPrefix(text, "Visit Message") || strings.HasPrefix(text, "Visit Topic")
}
