package clients

import (
	"slices"
	"strings"
)

// CutSignature separates a signature or legal footer from the lines above it,
// and drops taglines such as "Sent from my phone".
func CutSignature(lines []Line) (own, signature []Line) {
	own = make([]Line, 0, len(lines))
	for i, line := range lines {
		if line.signs || line.Text == "--" && hasContact(paragraph(lines, i+1)) || isLegal(lines, i) {
			signature = lines[i:]
			break
		}
		if line.Text = withoutTagline(line.Text); line.Text != "" || lines[i].Text == "" {
			own = append(own, line)
		}
	}
	for len(own) > 0 && (own[len(own)-1].Text == "" || IsRule(own[len(own)-1].Text)) {
		own = own[:len(own)-1]
	}
	return own, signature
}

// paragraph returns the first few lines from i on, up to a blank one.
func paragraph(lines []Line, i int) []Line {
	lines = lines[i:min(i+8, len(lines))]
	if end := slices.IndexFunc(lines, func(line Line) bool { return line.Text == "" }); end >= 0 {
		return lines[:end]
	}
	return lines
}

// hasContact tells a signature from orders under a short divider.
func hasContact(lines []Line) bool {
	return slices.ContainsFunc(lines, func(line Line) bool {
		text := line.Text
		return strings.Contains(text, "://") || strings.Contains(text, "www.") || isPhoneNumber(text) ||
			strings.Contains(text, "@") && addressPattern().MatchString(text)
	})
}

func isPhoneNumber(text string) bool {
	return len(text) >= 10 && strings.ContainsAny(text, "+(-") && strings.Trim(text, "0123456789+()-. ") == ""
}

func isLegal(lines []Line, i int) bool {
	if text := lines[i].Text; len(text) < 10 || !hasAnyPrefix(lower(strings.TrimLeft(text[:min(len(text), 40)], "*_ ")), legalStarts) {
		return false
	}
	text := lower(strings.ReplaceAll(Join(paragraph(lines, i)), "\n", " "))
	return len(text) >= 50 && containsAny(text, legalWords)
}

func withoutTagline(text string) string {
	const longestTagline = 130 // bytes, with a link
	if text == "" || len(text) > longestTagline {
		return text
	}
	plain := lower(strings.Trim(text, "<([*_-– "))
	if hasAnyPrefix(plain, taglines) && (!strings.HasPrefix(plain, "von meinem ") || strings.Contains(plain, "gesendet")) ||
		strings.HasPrefix(plain, "get [outlook") || strings.HasSuffix(plain, " from mobile") && strings.Count(plain, " ") == 2 {
		return ""
	}
	// Some phones lose the line break before it.
	for _, glued := range [...]string{"Sent from my ", "Sent from Yahoo", "Get Outlook for "} {
		text, _, _ = strings.Cut(text, glued)
	}
	return strings.TrimSpace(text)
}
