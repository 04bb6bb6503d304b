package parser

import "umpire/parser/internal/markup"

// BoldLine returns a line of a post that is all in bold.
func BoldLine(text string) Line {
	return Line{Text: text, Spans: []markup.Span{{End: len(text), Style: markup.Bold}}}
}
