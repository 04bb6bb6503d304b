package vm

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"umpire/internal/spelling"
)

// explain turns an error into a line of the script and a plain sentence.
func explain(err error, p Program) *Failure {
	const longest = 600
	f := &Failure{Message: err.Error()}
	at := func(position syntax.Position) {
		if position.Filename() == p.File {
			f.Line = int(position.Line)
		}
	}
	if own, ok := errors.AsType[*Failure](err); ok {
		f = own
	} else if wrong, ok := errors.AsType[syntax.Error](err); ok {
		// The end of a line is placed at the start of the next.
		if at(wrong.Pos); strings.HasPrefix(wrong.Msg, "got newline") && wrong.Pos.Col == 1 && f.Line > 1 {
			f.Line--
		}
		f.Message = explainSyntax(wrong.Msg, lineOf(p.Source, f.Line))
	} else if list, ok := errors.AsType[resolve.ErrorList](err); ok {
		at(list[0].Pos)
		f.Message = reword(withNearestName(list[0].Msg))
	} else if failed, ok := errors.AsType[*starlark.EvalError](err); ok {
		for _, frame := range failed.CallStack {
			at(frame.Pos)
		}
		f.Message = reword(failed.Msg)
	}
	f.Message = fmt.Sprintf("%.*s", longest, f.Message)
	return f
}

// withNearestName looks for a misspelt name among umpire's own, which Starlark does not.
func withNearestName(message string) string {
	name, undefined := strings.CutPrefix(message, "undefined: ")
	known := slices.Concat(helpers.Keys(), new(declarer).builtins().Keys(), starlark.Universe.Keys())
	if near := spelling.Nearest(name, known); undefined && len(near) > 0 {
		return fmt.Sprintf("%s (did you mean %s?)", message, near[0])
	}
	return message
}

func lineOf(source string, n int) string {
	if lines := strings.Split(source, "\n"); n >= 1 && n <= len(lines) {
		return lines[n-1]
	}
	return ""
}

// A rewording gives the sentence for text that matches a pattern.
type rewording struct{ pattern, sentence string }

func firstMatch(rewordings []rewording, text string) (string, bool) {
	for _, r := range rewordings {
		pattern := regexp.MustCompile(r.pattern)
		if match := pattern.FindStringSubmatchIndex(text); match != nil {
			return string(pattern.ExpandString(nil, r.sentence, text, match)), true
		}
	}
	return text, false
}

// pythonisms are what Python allows and Starlark does not, as found in the line.
var pythonisms = []rewording{
	{`^\s*(import|from)\b`, "a script cannot import anything; for chance, use game.roll, game.pick and game.shuffle"},
	{`^\s*(class|try|except|raise|with|global|nonlocal|del|assert|yield)\b`, "scripts do not have Python's “$1”"},
	{`[\s(\[,=]f["']`, `scripts have no f"..." strings; write "%s has %d" % (player, score)`},
	{`[“”‘’]`, "this line may have curly quotes where it needs straight ones; use a plain text editor"},
	{`\bis (not )?(None|True|False)\b`, "scripts have no “is”; write == or !="},
	{`\w\s*\*\*\s*\w`, "scripts have no **; multiply instead"},
	{`^\s*else if\b`, "write elif, not else if"},
	{`^\s*(if|elif|while)\b[^(]*[^=!<>]=[^=]`, "to compare two things, write == and not ="},
	{`^\s*(def|if|elif|else|for|while)\b[^:]*[^:,(\[\s]\s*$`, "this line needs a colon at its end"},
}

var syntaxErrors = []rewording{
	{`does not associate with`, "scripts cannot chain comparisons; write a < b and b < c"},
	{`^got for, want`, "put square brackets round this, as in sum([p.score for p in game.players])"},
	{`want indent`, "this line must be indented further than the one above it"},
	{`^got indent|unindent`, "the indentation of this line does not match the lines above it"},
	{`(newline|EOF) in string`, "a quote on this line is never closed"},
	{`^got end of file`, "the script ends too early; a bracket is probably not closed"},
	{`^got (.*), want (.*)`, "this cannot be read: it has $1 where $2 should come; look for a missing comma, colon or bracket here or just above"},
}

func explainSyntax(message, line string) string {
	if sentence, ok := firstMatch(pythonisms, line); ok && !strings.Contains(message, "indent") {
		return sentence
	}
	sentence, _ := firstMatch(syntaxErrors, message)
	return sentence
}

var runErrors = []rewording{
	{`too many steps`, fmt.Sprintf("the script was stopped here after %d million steps; it probably has a loop that never ends", maxSteps/1_000_000)},
	{`stack overflow`, "a function calls itself without end"},
	{`^undefined: (game|player)\b`, "$1 is known only in a function that has it as a parameter"},
	{`^undefined: (\w+) \(did you mean (\w+)\?\)`, "nothing is called $1; did you mean $2?"},
	{`^undefined: (\w+)`, "nothing is called $1; check its spelling, or put it in quotes if it is text"},
	{`variable (\w+) referenced before assignment`, "$1 is used before it has a value; to keep a value between calls, put it on the game, as in game.$1"},
	{`frozen`, "this list or dict cannot be changed here: check, brief, standing and bot may only look, and what is set at the top level is fixed, so copy that with list(...) or dict(...)"},
	{`^join: .*got player`, "join takes only text; for a list of players, use names(players)"},
	{`^key (.*) not in dict`, "the dict has no key $1; if it may be missing, use .get(key, default)"},
	{`index (.*) out of range`, "the list has no item $1; it may be empty or shorter than you expect"},
	{`^(min|max): .*empty`, "$1 was given an empty list; this can happen when nobody sends an order"},
	{`(division|modulo) by zero`, "this divides by zero"},
	{`^unknown binary op: (string \+ int|int \+ string)`, `text and a number cannot be added; write "you have %d" % number`},
	{`^unknown binary op: (.*)`, "this cannot be worked out: $1"},
	{`^unknown conversion`, "in text before %, only %s, %d and %% can be used"},
	{`^(not enough|too many) arguments for format string`, "the number of %s and %d in the text differs from the number of values after %; put several values in round brackets"},
	{`^list has no \.sort `, "lists have no sort; write items = sorted(items)"},
	{`^NoneType has no \.(\w+)`, "this is None, so it has no $1"},
	{`during iteration`, "a list or dict cannot be changed inside a loop over it; loop over a copy, as in for x in list(items)"},
	{`^fail: (.*)`, "$1"},
}

func reword(message string) string {
	sentence, _ := firstMatch(runErrors, message)
	return sentence
}
