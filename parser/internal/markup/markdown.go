package markup

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// withoutMarkdown drops quoted lines, struck-out text and spoilers, and marks bold and code.
func withoutMarkdown(text string) string {
	if !strings.ContainsAny(text, ">~|*`\\\u0336") {
		return text
	}
	text = withoutQuotedLines(text)
	text = withoutOverstrike(text)
	text = replacePairs(text, "```", "```", fenced)
	text = replacePairs(text, "`", "`", asCode)
	for _, pair := range [...][2]string{{"~~", "~~"}, {"||", "||"}, {">!", "!<"}} {
		text = replacePairs(text, pair[0], pair[1], func(string) string { return "" })
	}
	for _, stars := range [...]string{"***", "**"} {
		text = replacePairs(text, stars, stars, func(s string) string { return string(boldOn) + s + string(boldOff) })
	}
	return text
}

func asCode(text string) string { return string(codeOn) + text + string(codeOff) }

// fenced removes the fences only where they share a line with the code.
func fenced(text string) string {
	if strings.HasPrefix(text, "\n") && strings.HasSuffix(text, "\n") {
		return "```" + asCode(text) + "```"
	}
	return asCode(text)
}

func withoutQuotedLines(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		start := strings.TrimLeft(line, " \t\x01\x02")
		switch {
		case strings.HasPrefix(start, ">>> "): // Discord quotes all that follows
			return out.String()
		case strings.HasPrefix(start, ">!") && strings.Contains(start, "!<"), !isQuoted(start):
			out.WriteString(line)
		default:
			out.WriteString(marksIn(line))
		}
	}
	return out.String()
}

// marksIn keeps the marks of dropped text, so that those around it stay in pairs.
func marksIn(text string) string {
	return strings.Map(func(r rune) rune {
		if r > voteOff {
			return -1
		}
		return r
	}, text)
}

// withoutOverstrike drops letters crossed out with U+0336, as text generators do it.
func withoutOverstrike(text string) string {
	if !strings.ContainsRune(text, '\u0336') {
		return text
	}
	var kept []rune
	for _, r := range text {
		if r != '\u0336' {
			kept = append(kept, r)
		} else if n := len(kept); n > 0 && kept[n-1] >= ' ' {
			kept = kept[:n-1]
		}
	}
	return string(kept)
}

// replacePairs rewrites what stands between each opener and the next closer.
func replacePairs(text, opener, closer string, with func(inner string) string) string {
	var out strings.Builder
	for {
		start := indexDelimiter(text, opener)
		if start < 0 {
			break
		}
		inner := text[start+len(opener):]
		if opener == "~~" && isFlourish(text[:start], inner) {
			out.WriteString(text[:start+len(opener)])
			text = inner
			continue
		}
		end := indexDelimiter(inner, closer)
		if end < 0 {
			break
		}
		out.WriteString(text[:start])
		replacement := with(inner[:end])
		if replacement == "" {
			replacement = marksIn(inner[:end])
		}
		out.WriteString(replacement)
		text = inner[end+len(closer):]
	}
	if out.Len() == 0 {
		return text
	}
	return out.String() + text
}

// isFlourish tells the tildes that end a line such as "hello~~" from those that begin to strike out.
func isFlourish(before, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	return before != "" && !unicode.IsSpace(last) && strings.HasPrefix(after, "\n")
}

// indexDelimiter passes over escaped delimiters and longer runs, such as a divider of tildes.
func indexDelimiter(text, delimiter string) int {
	for from := 0; ; {
		i := strings.Index(text[from:], delimiter)
		if i < 0 {
			return -1
		}
		i += from
		from = i + len(delimiter)
		for from < len(text) && text[from] == delimiter[len(delimiter)-1] {
			from++
		}
		if from == i+len(delimiter) && (i == 0 || text[i-1] != '\\') {
			return i
		}
	}
}
