package yamlfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Problem is one mistake in a file.
type Problem struct {
	File    string
	Line    int // 0 when it concerns the whole file
	Message string
	// Path has the folded keys and the indexes that lead to it, each after a dot: ".games.0.title".
	Path string
}

func (p Problem) Error() string {
	switch {
	case p.File == "":
		return p.Message
	case p.Line == 0:
		return p.File + ": " + p.Message
	}
	return fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Message)
}

// Problems is a list of mistakes. It prints one to a line.
type Problems []Problem

func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.Error()
	}
	return strings.Join(lines, "\n")
}

// sorted orders the problems by file and line, the main file first, and drops
// repeats.
func (ps Problems) sorted(mainFile string) Problems {
	seen := map[Problem]bool{}
	unique := slices.DeleteFunc(slices.Clone(ps), func(p Problem) bool {
		p.Path = "" // an alias has one mistake in several places
		repeat := seen[p]
		seen[p] = true
		return repeat
	})
	rank := func(p Problem) string {
		if p.File == mainFile {
			return ""
		}
		return p.File
	}
	slices.SortStableFunc(unique, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Line, b.Line))
	})
	return unique
}
