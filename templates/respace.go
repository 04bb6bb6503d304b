package templates

import (
	"regexp"
	"strings"
)

var (
	listOrQuote = regexp.MustCompile(`^(?:[-+*] |\d{1,9}[.)] |>)`)
	tableRuler  = regexp.MustCompile(`^\s*\|[ :|]*-[ :|-]*$`)
)

// respace puts blank lines where CommonMark needs them and takes them from
// between a table's rows, so that a template need not count the newlines that
// its loops and conditions leave.
func respace(source string) string {
	var out strings.Builder
	out.Grow(len(source) + 16)
	lines := strings.Split(source, "\n")
	var fence, previous string
	blank := false
	for i, current := range lines {
		content := strings.TrimSpace(current)
		switch {
		case fence != "":
			if strings.HasPrefix(content, fence) && strings.Trim(content, fence[:1]) == "" {
				fence = ""
			}
		case content == "":
			blank = true
			continue
		default:
			startsTable := i+1 < len(lines) && content[0] == '|' && tableRuler.MatchString(lines[i+1])
			if startsTable || needsGap(previous, current, blank) {
				out.WriteByte('\n')
			}
			fence, previous, blank = openingFence(content), content, false
		}
		out.WriteString(current)
		out.WriteByte('\n')
	}
	return out.String()
}

func needsGap(previous, current string, blank bool) bool {
	if strings.HasPrefix(previous, "|") {
		return strings.TrimSpace(current)[0] != '|'
	}
	return blank || current[0] != ' ' && listOrQuote.MatchString(previous) && !listOrQuote.MatchString(current)
}

func openingFence(content string) string {
	if !strings.HasPrefix(content, "```") && !strings.HasPrefix(content, "~~~") {
		return ""
	}
	info := strings.TrimLeft(content, content[:1])
	if strings.Contains(info, "`") {
		return ""
	}
	return content[:len(content)-len(info)]
}
