// Package script runs games that are written in Starlark, behind the same
// contract as those in Go. docs/scripts.md is the manual for their writers.
//
// A game's settings hold its script and what that declares, and its state holds
// its views. So a script is run only to check an order or to change the game,
// never to load or show one. A host's script runs in a child process, within
// limits. The library's, which are tested with umpire, run in this one.
package script

import (
	"encoding/json"
	"fmt"
	"path"
	"strings"

	"umpire/engine"
	"umpire/engine/script/internal/sandbox"
	"umpire/engine/script/internal/vm"
	"umpire/internal/plaintext"
	"umpire/internal/settings"
	"umpire/internal/yamlfile"
)

// Suffix ends the name of a script's file.
const Suffix = ".star"

// IsFile reports whether the name of a game's rules is that of a script's file.
func IsFile(name string) bool { return strings.HasSuffix(strings.ToLower(name), Suffix) }

// FromFile returns the rules in a host's script. A mistake in it comes as [yamlfile.Problems].
func FromFile(name string, data []byte) (engine.Rules, error) {
	if len(data) > vm.MaxSource {
		return engine.Rules{}, problem(name, 0, fmt.Sprintf("a script may have %d KB at most; check that this is the right file", vm.MaxSource>>10))
	}
	source := strings.ReplaceAll(plaintext.Decode(data), "\r\n", "\n")
	p, err := declare(vm.Program{File: name, Source: source})
	if err != nil {
		return engine.Rules{}, err
	}
	return newRules(name, p.Title, p.Sample, engine.Script{File: name, Source: source}), nil
}

// Stored returns the rules of a game that has opened, and so has its script in its settings.
func Stored(name string) engine.Rules {
	return engine.Rules{Name: name, Title: path.Base(name), Load: load, NewBot: newBot}
}

// Broken returns the rules of a script that cannot be used, for a game that then cannot start.
func Broken(name string, why error) engine.Rules {
	rules := Stored(name)
	rules.Options = func() settings.Table { return nil }
	rules.Configure = func(engine.Draft) (engine.Settings, error) { return engine.Settings{}, why }
	rules.Load = func(engine.Settings) (engine.Game, error) { return nil, why }
	return rules
}

func newRules(name, title string, players int, s engine.Script) engine.Rules {
	rules := Stored(name)
	rules.Title, rules.Sample, rules.Script = title, engine.Sample{Players: players}, &s
	rules.Options = func() settings.Table {
		p, _ := declare(vm.Program{File: s.File, Source: s.Source}) // Configure reports the error
		return newOptions(p.Options).table
	}
	rules.Configure = func(draft engine.Draft) (engine.Settings, error) { return configure(s, draft) }
	return rules
}

// A program is a script with its options, and what it declares with those.
type program struct {
	Script         vm.Program `json:"script"`
	vm.Declaration `json:"declares"`
}

func load(settings engine.Settings) (engine.Game, error) {
	g := &game{}
	return g, json.Unmarshal(settings.Data, &g.opened)
}

func run(r vm.Request) vm.Result {
	if inLibrary(r.Program.Source) && r.Code == "" {
		return vm.Run(r)
	}
	return sandbox.Run(r)
}

func declare(script vm.Program) (program, error) {
	result := run(vm.Request{Call: vm.Declare, Program: script})
	if result.Failure != nil {
		return program{}, problem(script.File, result.Failure.Line, result.Failure.Message)
	}
	p := program{script, *result.Declaration}
	return p, p.checkLanguage()
}

func problem(file string, line int, message string) error {
	return yamlfile.Problems{{File: file, Line: line, Message: message}}
}
