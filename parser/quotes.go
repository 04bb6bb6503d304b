package parser

import (
	"strings"

	"umpire/parser/internal/clients"
	"umpire/parser/internal/markup"
)

// A quoteBlock is an outermost [quote] and its lines, tags included.
type quoteBlock struct {
	start, end int
	source     markup.Source
	closed     bool
}

func (b quoteBlock) inside(lines []clients.Line) []clients.Line {
	if b.closed {
		return lines[b.start+1 : b.end-1]
	}
	return lines[b.start+1 : b.end]
}

// splitAtQuoteTags puts each quote tag on a line of its own.
func splitAtQuoteTags(lines []clients.Line) []clients.Line {
	split := make([]clients.Line, 0, len(lines))
	for _, line := range lines {
		add := func(text string) {
			if text = strings.TrimSpace(text); text != "" {
				split = append(split, clients.Lines(text, false)...)
			}
		}
		done := 0
		if line.Depth == 0 {
			for tag := range markup.QuoteTags(line.Text) {
				add(line.Text[done:tag.Start])
				add(line.Text[tag.Start:tag.End])
				done = tag.End
			}
		}
		if done == 0 {
			split = append(split, line)
		} else {
			add(line.Text[done:])
		}
	}
	return split
}

// quoteBlocks takes lines from splitAtQuoteTags. A closing tag too many shows
// that the author typed one, so the block then runs on to the last.
func quoteBlocks(lines []clients.Line) ([]quoteBlock, error) {
	var blocks []quoteBlock
	depth := 0
	for i, line := range lines {
		if line.Depth > 0 {
			continue
		}
		for tag := range markup.QuoteTags(line.Text) {
			switch {
			case !tag.Closing && depth == MaxNesting:
				return nil, markup.ErrTooDeep
			case !tag.Closing:
				if depth++; depth == 1 {
					blocks = append(blocks, quoteBlock{start: i, end: len(lines), source: tag.Source()})
				}
			case depth > 1:
				depth--
			case len(blocks) > 0:
				depth = 0
				blocks[len(blocks)-1].end, blocks[len(blocks)-1].closed = i+1, true
			}
		}
	}
	return blocks, nil
}

// withoutFlatQuotes drops the quotes that vBulletin and MyBB spell out in their mail.
func withoutFlatQuotes(lines []clients.Line) []clients.Line {
	kept := make([]clients.Line, 0, len(lines))
	var closers []string
	for i := 0; i < len(lines); i++ {
		text := lines[i].Text
		switch {
		case strings.HasPrefix(text, "---Quote"):
			closers = append(closers, "---End Quote---")
		case i+1 < len(lines) && lines[i+1].Text == "--" && (text == "Quote:" || strings.Contains(text, " Wrote:")):
			closers = append(closers, "--")
			i++
		case len(closers) == 0:
			kept = append(kept, lines[i])
		case text == closers[len(closers)-1]:
			closers = closers[:len(closers)-1]
		}
	}
	return kept
}

// opensUnboundedQuote knows the headings that remain of a quote in copied text and in SMF's mail.
func opensUnboundedQuote(line clients.Line) bool {
	text := strings.TrimPrefix(strings.TrimPrefix(line.Text, "Quote: "), "Quote ")
	if strings.HasPrefix(text, "Originally Posted by ") || strings.HasPrefix(line.Text, "Quote from: ") || line.Text == "Quote:" {
		return true
	}
	if len(text) > 9 && strings.EqualFold(text[:5], "tell ") {
		return false
	}
	return strings.HasSuffix(text, " said:") || strings.Contains(text, " wrote: ↑")
}
