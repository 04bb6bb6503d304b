package yamlfile

import (
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"umpire/internal/lazy"
	"umpire/internal/spelling"
)

var (
	libraryError = lazy.Regexp(`^yaml: (?:line (\d+): )?`)
	keyAndValue  = lazy.Regexp(`^\s*(?:- +)?[\w -]+: +(.*?)(?: +#.*)?$`)
	blockStart   = lazy.Regexp(`[:-] +[|>][+-]?\s*$`)
	markedValue  = lazy.Regexp("(?:[:,] +|: +\\[)([@`%*][^,}\\]]*|\\[[^\\],]*\\] *[^\\s,}\\]][^,}]*)")
	missingSpace = lazy.Regexp(`^\s*(?:- +)?(\w+):[^\s]`)
	missingColon = lazy.Regexp(`^\s*\w[^:]*$`)
	secretKey    = lazy.Regexp(`(?i)password|secret|webhook|seed`)
	longDash     = lazy.Regexp(`^(\s*)[–—•*] `)
	emptyValue   = lazy.Regexp(`^(\s*)\w+: +(\{ *\}|\[ *\]) *(?:#.*)?$`)
	bareDash     = lazy.Regexp(`^\s*-[^\s-]`)
)

// explainSyntax turns the library's error, which names the line where the
// enclosing block began and speaks of tokens, into the lines at fault and
// their fixes. It mends each line in turn so as to find the next.
func explainSyntax(name, text string, err error) Problems {
	const most, parseBudget = 20, 4 << 20
	var problems Problems
	lines := strings.Split(text, "\n")
	if tabs := tabbedLines(name, lines); len(tabs) > 0 {
		return tabs[:min(len(tabs), most)]
	}
	for err != nil && len(problems) < most && len(problems)*len(text) < parseBudget/8 {
		at, fix, mended := diagnoseAt(lines, faultyLine(lines, err), err)
		if fix == "" {
			return append(problems, Problem{File: name, Line: at + 1, Message: generalAdvice(err)})
		}
		problems = append(problems, Problem{File: name, Line: at + 1, Message: fix})
		if mended == "" {
			break
		}
		lines[at] = mended
		_, err = parseAll(strings.Join(lines, "\n"))
	}
	return problems
}

func tabbedLines(name string, lines []string) Problems {
	var problems Problems
	for i, line := range lines {
		content := strings.TrimLeft(line, " \t")
		if content != "" && content[0] != '#' && strings.Contains(line[:len(line)-len(content)], "\t") {
			problems = append(problems, Problem{File: name, Line: i + 1, Message: "this line is indented with a tab; use spaces instead"})
		}
	}
	return problems
}

// faultyLine returns the index of the first line by which the file already
// fails as the whole does.
func faultyLine(lines []string, err error) int {
	first := 0
	if match := libraryError().FindStringSubmatch(err.Error()); match != nil {
		reported, _ := strconv.Atoi(match[1]) // 0 when it names no line
		first = min(max(reported-1, 0), len(lines)-1)
	}
	return first + sort.Search(len(lines)-1-first, func(i int) bool {
		_, partial := parseAll(strings.Join(lines[:first+i+1], "\n") + "\n")
		return partial != nil && cause(partial) == cause(err)
	})
}

func cause(err error) string {
	return libraryError().ReplaceAllString(err.Error(), "")
}

func previousLine(lines []string, at int) int {
	for i, line := range slices.Backward(lines[:at]) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			return i
		}
	}
	return -1
}

// diagnoseAt is diagnose for the line at which a fault was noticed, or else for
// the line before, since an unfinished one is noticed when the next begins.
func diagnoseAt(lines []string, noticed int, err error) (at int, fix, mended string) {
	before := previousLine(lines, noticed)
	if fix, mended = diagnose(lines[noticed], err); fix != "" || before < 0 {
		return noticed, fix, mended
	}
	if match := emptyValue().FindStringSubmatch(lines[before]); match != nil && strings.HasPrefix(lines[noticed], match[1]+" ") {
		return before, match[2] + " means that nothing follows; remove it, since lines are indented under it", strings.Replace(lines[before], match[2], "", 1)
	}
	if fix, mended = diagnose(lines[before], err); fix != "" {
		return before, fix, mended
	}
	return noticed, "", ""
}

// diagnose returns the fix for a line, if it knows one, and a stand-in for the
// line, if the rest of the file can be checked with it.
func diagnose(line string, err error) (fix, mended string) {
	switch {
	case strings.Contains(cause(err), "control characters"):
		return "this line has an invisible control character; retype it, and save the file as plain text", ""
	case strings.HasPrefix(line, `{\rtf`):
		return "this file was saved as rich text; save it as plain text (in TextEdit: Format, Make Plain Text)", ""
	case longDash().MatchString(line):
		return "begin an item of a list with a plain dash (-)", longDash().ReplaceAllString(line, "$1- ")
	case strings.HasPrefix(strings.TrimSpace(line), "{") && strings.Contains(cause(err), "expected ':'"):
		return `begin each item of a list with "- "`, strings.Replace(line, "{", "- {", 1)
	case bareDash().MatchString(line):
		return "put a space after the dash", strings.Replace(line, "-", "- ", 1)
	case missingSpace().MatchString(line):
		key := missingSpace().FindStringSubmatch(line)[1]
		return fmt.Sprintf("put a space after %q", key+":"), strings.Replace(line, ":", ": ", 1)
	case missingColon().MatchString(line):
		return `this line has no colon; write it as "key: value", or start it with # if it is a comment`, "#"
	}
	return diagnoseValue(line, err)
}

// diagnoseValue is diagnose for a line whose dash and key are in order.
func diagnoseValue(line string, err error) (fix, mended string) {
	match := keyAndValue().FindStringSubmatchIndex(line)
	if _, alone := parseAll(line); alone == nil || blockStart().MatchString(line) {
		return "", ""
	}
	if anchor, ok := strings.CutPrefix(cause(err), "unknown anchor '"); ok {
		anchor, _, _ = strings.Cut(anchor, "'")
		return fmt.Sprintf("nothing above is marked &%s; if *%[1]s is text, put it in quotes", anchor), ""
	}
	if match != nil {
		mended = line[:match[2]] + "x"
	} else if before, _, ok := strings.Cut(line, "- "); ok {
		mended = before + "- x"
	}
	switch {
	case strings.ContainsAny(line, "“”‘") && spelling.Tidy(line) != line:
		return `this line has curly quotes; type straight ones (") instead`, mended
	case strings.Contains(cause(err), "escape") || strings.Contains(cause(err), "hexdecimal"):
		return `a backslash is special between double quotes; use single quotes: 'C:\like\this'`, mended
	case strings.Count(line, `"`)%2 == 1:
		return `a quote (") is opened and not closed; close it`, mended
	case strings.Count(line, "{") > strings.Count(line, "}"):
		return "a { is not closed; add the }, or the comma that is missing before it", ""
	case strings.Count(line, "[") > strings.Count(line, "]"):
		return "a [ is not closed; add the ], or the comma that is missing before it", ""
	case secretKey().MatchString(line): // not to be repeated in a log
		return "a value here has punctuation that means something in YAML; put it in quotes", mended
	case markedValue().MatchString(line):
		return needsQuotes(strings.TrimSpace(markedValue().FindStringSubmatch(line)[1])), mended
	case strings.Contains(line, "{"):
		return "between { and }, put a comma after each value, and quotes round text with punctuation", mended
	case match != nil:
		return needsQuotes(line[match[2]:match[3]]), mended
	case mended != "":
		_, item, _ := strings.Cut(line, "- ")
		return needsQuotes(item), mended
	}
	return "", ""
}

func generalAdvice(err error) string {
	switch why := cause(err); {
	case strings.Contains(why, "max depth"):
		return fmt.Sprintf("values are nested more than %d deep here; flatten them", maxDepth)
	case strings.Contains(why, "expected key"), strings.Contains(why, "'-' indicator"), strings.Contains(why, "not allowed in this context"):
		return "this line does not line up with those above it; indent the keys of one section, or the items of one list, equally"
	default:
		return fmt.Sprintf("this is not YAML (%s); check the indentation, quotes and brackets here", why)
	}
}
