package markup

import (
	"strings"

	"umpire/internal/lazy"
)

// htmlTag matches only the tags of formatted text, so that <ann@example.org> and <your name> stay as typed.
var htmlTag = lazy.Regexp(`(?i)<(/?)(html|head|meta|style|body|div|p|br|hr|span|font|b|strong|i|em|u|s|strike|del|a|img|ul|ol|li|` +
	`blockquote|cite|aside|code|pre|details|summary|table|tbody|tr|td|h[1-6])(?:\s+[\w:-]+\s*=[^<>]*)?\s*/?>`)

// HasTags reports whether plain text holds HTML that a phone or a paste left in it.
func HasTags(text string) bool {
	if !strings.Contains(text, "</") && !strings.Contains(text, "<br") && !strings.Contains(text, "<BR") {
		return false
	}
	const mostTags = 50_000 // more than anyone types, and slow to read
	return strings.Count(text, "<") <= mostTags && htmlTag().MatchString(text)
}

// AsHTML returns plain text with stray tags as HTML that keeps its lines. Tags
// that are never closed stay as typed, as do all in a quoted line.
func AsHTML(text string) string {
	closed := map[string]bool{"br": true, "hr": true, "img": true, "meta": true, "p": true, "li": true, "div": true, "blockquote": true}
	eachTag(text, func(_ int, tag []string) {
		if tag[1] != "" {
			closed[strings.ToLower(tag[2])] = true
		}
	})
	var out strings.Builder
	out.WriteString(`<div style="white-space:pre-wrap">`)
	done := 0
	eachTag(text, func(start int, tag []string) {
		if start < done {
			return
		}
		line := text[done+strings.LastIndexByte(text[done:start], '\n')+1:]
		startsLine := len(line) == len(text) || text[len(text)-len(line)-1] == '\n'
		end, keep := start+len(tag[0]), closed[strings.ToLower(tag[2])]
		if startsLine && isQuoted(line) {
			rest, _, _ := strings.Cut(text[start:], "\n")
			end, keep = start+len(rest), false
		}
		if !keep {
			start = end
		}
		out.WriteString(strings.ReplaceAll(text[done:start], "<", "&lt;") + text[start:end])
		done = end
	})
	return out.String() + strings.ReplaceAll(text[done:], "<", "&lt;")
}

func eachTag(text string, visit func(start int, tag []string)) {
	for from := 0; ; {
		at := htmlTag().FindStringSubmatchIndex(text[from:])
		if at == nil {
			return
		}
		rest := text[from:]
		visit(from+at[0], []string{rest[at[0]:at[1]], rest[at[2]:at[3]], rest[at[4]:at[5]]})
		from += at[1]
	}
}

var face = lazy.Regexp(`^>(?:[-_.,~^wo3/]{1,5}[<>]|[:;=]['-]?[()\[\]DPpOoCc3|/\\<]|<)(?:$|[^\pL\pN])`)

// BeginsWithFace tells >_< and >:( from a quote mark.
func BeginsWithFace(line string) bool {
	return len(line) > 1 && line[0] == '>' && line[1] != ' ' && line[1] != '>' && face().MatchString(line[:min(len(line), 12)])
}

func isQuoted(line string) bool {
	return strings.HasPrefix(line, ">") && !BeginsWithFace(line)
}
