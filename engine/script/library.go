package script

import (
	"embed"
	"slices"
	"strings"
	"sync"

	"umpire/engine"
)

//go:embed library
var libraryFiles embed.FS

// libraryIndex repeats what each game says of itself, so that listing them runs none.
var libraryIndex = []struct {
	name, title string
	players     int
}{
	{"minority", "Minority Rule", 9},
	{"lowest-unique", "Lowest Unique Number", 6},
	{"goofspiel", "Goofspiel", 3},
	{"sheep", "Sheep", 6},
	{"blotto", "Colonel Blotto", 4},
	{"council", "Council", 7},
	{"downsizing", "Downsizing", 6},
	{"horse-race", "Horse Race", 6},
}

var library = sync.OnceValue(func() (all []engine.Rules) {
	for i, g := range libraryIndex {
		all = append(all, newRules(g.name, g.title, g.players, engine.Script{File: g.name + Suffix, Source: librarySources()[i]}))
	}
	return all
})

func libraryFile(name string) string {
	data, _ := libraryFiles.ReadFile("library/" + name) // the tests read each
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// Library returns the scripted games that come with umpire.
func Library() []engine.Rules { return slices.Clone(library()) }

var librarySources = sync.OnceValue(func() (sources []string) {
	for _, g := range libraryIndex {
		sources = append(sources, libraryFile(g.name+Suffix))
	}
	return sources
})

func inLibrary(source string) bool { return slices.Contains(librarySources(), source) }

// Starter names the game that a new script begins as, unless it is made from one of the library's.
const Starter = "starter"

// Model returns the script and the example rounds of [Starter] or a game of the library.
func Model(name string) (source, examples string) {
	return libraryFile(name + Suffix), libraryFile(ExamplesFile(name + Suffix))
}

// ExamplesFile returns the name of the file that has a script's example rounds.
func ExamplesFile(script string) string { return script[:len(script)-len(Suffix)] + "_test.txt" }
