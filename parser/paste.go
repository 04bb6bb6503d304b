package parser

import (
	"cmp"
	"slices"
	"strings"

	"umpire/parser/internal/clients"
	"umpire/parser/internal/markup"
)

// ReadPaste reads what a host typed or pasted. The host's lines above the first
// message are the Text, since a player could have typed any below it. The Pieces
// are "as NAME:" blocks, [quote=Name] blocks, text copied from Discord or
// ProBoards, and pasted notifications and forwards.
func ReadPaste(text string, o Options) (Reading, error) {
	if err := checkSize(len(text), strings.Count(text, "\n")); err != nil {
		return Reading{}, err
	}
	r := &reader{Options: o, fromHost: true}
	r.readHostText(clients.Lines(markup.Clean(text), false), clients.Fresh, false)
	return r.result()
}

// A paste is a walk down a host's text. Who is speaking decides what a line
// can open: the host's lines anything, an "as" block anything but a quote or a
// notification, and copied text only more of its kind.
type paste struct {
	*reader
	isMail  bool
	unsure  bool // where umpire's words end, so that a message may have gone with them
	count   int  // of the messages, if the host gives it
	lines   []clients.Line
	body    clients.Body
	blocks  []quoteBlock // those still to come
	copied  map[int]heading
	renamed map[string]string // players, by the name in copied text

	// forgeable is set once a message has been pasted in a form whose end its author can type.
	forgeable bool

	own     []clients.Line
	stray   []clients.Line // below a message, and in none
	current *heading       // nil outside a heading's block
	spoken  []clients.Line
}

func (r *reader) readHostText(lines []clients.Line, purpose clients.Purpose, isMail bool) {
	withoutUmpire := clients.WithoutEachUmpire
	if purpose == clients.Replying {
		withoutUmpire = clients.WithoutUmpire
	}
	lines, unsure := withoutUmpire(lines)
	if unsure {
		r.warn("Part of a message from umpire is quoted without its first or last line, so the text around it was not read. Remove the quote and send it again.")
	}
	if isMail && purpose == clients.Replying {
		lines = clients.WithoutStrayAttribution(lines, r.isPlayer)
	}
	p := &paste{reader: r, isMail: isMail, unsure: unsure, lines: splitAtQuoteTags(lines), renamed: map[string]string{}}
	var err error
	p.blocks, err = quoteBlocks(p.lines)
	r.fail(err)
	p.body, p.copied = clients.NewBody(p.lines, purpose), r.copiedHeadings(p.lines)
	for i := 0; i < len(p.lines) && r.err == nil; {
		i = p.step(i)
	}
	p.finish()
	own, _ := clients.NewBody(clients.Rejoin(p.own), clients.Replying).Split()
	r.addOwn(own)
	r.reading.SetAside = joinText(r.reading.SetAside, clients.Join(clients.Spilt(p.own)))
	p.warnOfStray()
}

func (p *paste) warnOfStray() {
	lines, _ := clients.NewBody(clients.Rejoin(p.stray), clients.Replying).Split()
	lines, _ = clients.CutSignature(slices.DeleteFunc(lines, func(line clients.Line) bool { return clients.IsRule(line.Text) }))
	stray := p.words(lines).Text
	if text := strings.Join(strings.Fields(stray), " "); text != "" {
		p.reading.SetAside = joinText(p.reading.SetAside, stray)
		p.warn("“%.200s” stands below a pasted message, where a player could have typed it, so it was not carried out. "+
			"If it is yours, send it by itself or above the first message.", text)
	}
}

// step reads what begins at line i and returns the line after it.
func (p *paste) step(i int) int {
	for len(p.blocks) > 0 && p.blocks[0].start < i {
		p.blocks = p.blocks[1:]
	}
	if len(p.blocks) > 0 && p.blocks[0].start == i {
		return p.quote(p.blocks[0])
	}
	if message, next := p.body.Skip(i); message != nil && p.message(*message, next == len(p.lines)) {
		return next
	}
	if p.lines[i].Depth > 0 || p.lines[i].Text == "" {
		return p.keep(i, i+1)
	}
	if h, ok := p.headingAt(i); ok {
		p.open(h)
		return i + h.lines
	}
	if p.current == nil {
		if n, ok := readCount(p.lines[i].Text); ok && len(p.reading.Enclosed) == 0 {
			p.count = n
			return i + 1
		}
		if notice, ok := p.notificationAt(p.lines[i:], true); ok {
			for len(p.own) > 0 && isPreamble(p.own[len(p.own)-1].Text) {
				p.own = p.own[:len(p.own)-1]
			}
			notice.UnsureBounds = p.forgeable
			p.enclose(notice)
			return len(p.lines)
		}
	}
	return p.keep(i, i+1)
}

func (p *paste) open(h heading) {
	h.unsureBounds = p.forgeable
	if h.style != typed && p.namesWhatFollows() {
		h.unsureBounds = p.current.unsureBounds
		p.renamed[h.name], p.current = p.current.name, nil
	}
	p.forgeable = true
	p.finish()
	if h.style != typed {
		h.name = cmp.Or(p.renamed[h.name], h.name)
	}
	if p.current = &h; h.rest != "" {
		p.spoken = clients.Lines(h.rest, false)
	}
}

// namesWhatFollows reports whether an "as NAME:" line has nothing under it yet.
// Right above a forward or copied text, it says whose that is.
func (p *paste) namesWhatFollows() bool {
	return p.current != nil && p.current.style == typed && p.current.problem == nil && clients.NextText(p.spoken, 0) == len(p.spoken)
}

func (p *paste) headingAt(i int) (heading, bool) {
	if h, ok := p.copied[i]; ok {
		return h, p.current == nil || p.current.style == h.style || p.current.style == typed
	}
	if p.current != nil && p.current.style != typed {
		if _, ok := p.asLine(p.lines[i].Text); ok {
			p.warn("%q stands inside a copied message from %s, so it is taken as their words. If you typed it, send it by itself.", p.lines[i].Text, p.current.name)
		}
		return heading{}, false
	}
	h, ok := p.asLine(p.lines[i].Text)
	if !ok && p.current != nil && !p.namesWhatFollows() {
		return p.bareName(p.lines[i].Text, p.current.name)
	}
	return h, ok
}

// keep gives lines to whoever is speaking.
func (p *paste) keep(from, to int) int {
	switch {
	case p.current != nil:
		p.spoken = append(p.spoken, p.lines[from:to]...)
	case p.forgeable:
		p.stray = append(p.stray, p.lines[from:to]...)
	default:
		p.own = append(p.own, p.lines[from:to]...)
	}
	return to
}

func (p *paste) quote(b quoteBlock) int {
	if p.current != nil {
		return p.keep(b.start, b.end)
	}
	unsure := p.forgeable
	p.forgeable = true
	if b.source.Name == "" {
		p.warn("A [quote] names no author, so it was not read. Paste its text under a line \"as NAME:\".")
		return b.end
	}
	if !b.closed {
		p.warn("The [quote] of %s has no [/quote], so all below it is taken as theirs. Close it and send what follows again.", b.source.Name)
	}
	piece := Piece{Kind: Paste, Name: b.source.Name, ID: b.source.ID, Time: p.printedTime(b.source.Unix, b.source.Name), UnsureBounds: unsure}
	p.fill(&piece, b.inside(p.lines))
	p.enclose(piece)
	return b.end
}

// message reports whether it has dealt with a forward or with earlier mail.
func (p *paste) message(m clients.Message, endsText bool) bool {
	switch {
	case m.Forwarded && (p.current == nil || p.current.style == typed):
		if !p.namesWhatFollows() {
			p.finish()
		}
		for _, one := range p.counted(m, endsText) {
			p.encloseForward(one)
		}
	case m.Forwarded:
		p.warnOfNested(Piece{Name: p.current.name})
	case !p.isMail && p.current != nil: // it ends with the block, where fill finds it
		return false
	case !clients.QuotesUmpire(m.Lines):
		p.warn("The text below the line that introduces %s was taken as earlier mail and not read. "+
			"To enter it, forward that mail or paste it under a line \"as NAME:\".", cmp.Or(m.Name, m.Address, "another message"))
	}
	return true
}

// encloseForward gives a forward to whoever an "as NAME:" line right above it names.
func (p *paste) encloseForward(m clients.Message) {
	piece := p.forwarded(m)
	piece.UnsureBounds = p.forgeable
	if p.current != nil {
		piece.UnsureBounds = p.current.unsureBounds
		piece.Lines = p.styledLines(clients.Lines(piece.Text, false))
		piece.Kind, piece.Name, piece.Address, piece.Time = Paste, p.current.name, "", cmp.Or(p.current.time, piece.Time)
		p.current, p.spoken = nil, nil
	}
	p.enclose(piece)
}

// finish ends the block under the current heading.
func (p *paste) finish() {
	h, lines := p.current, p.spoken
	p.current, p.spoken = nil, nil
	if h == nil {
		return
	}
	if h.problem != nil {
		p.warn("The lines under the name %s were not read: %v.", h.name, h.problem)
		return
	}
	piece := Piece{Kind: Paste, Name: h.name, Time: h.time, UnsureBounds: h.unsureBounds, UnsureDay: h.unsureDay}
	if h.undated != "" {
		p.warnOfDate(h.undated, h.name, ErrAmbiguousDate)
	}
	if h.style == discord {
		lines, piece.Edited = discordLines(lines)
	}
	if h.style == typed {
		lines = withoutOwnQuote(lines, h.name)
	}
	p.fill(&piece, lines)
	if piece.Text == "" && slices.ContainsFunc(lines, func(line clients.Line) bool { return line.Text != "" }) {
		p.warn("The message from %s holds only quotes, spoilers or struck-out text, which never count. If it is their order, paste it as plain text.", h.name)
	}
	p.enclose(piece)
}
