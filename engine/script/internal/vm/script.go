package vm

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"umpire/internal/spelling"
)

// A script is a program whose top level has run. It never changes.
type script struct {
	Declaration
	file    string
	globals starlark.StringDict
}

// dialect allows all of Python that Starlark can.
var dialect = &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true}

// hooks are the functions that umpire calls, with their parameters.
var hooks = map[string][]string{
	"start": {"game"}, "begin": {"game"}, "resolve": {"game"}, "standing": {"game"},
	"check": {"game", "order"}, "act": {"game", "order"}, "brief": {"game", "player"}, "bot": {"game", "player"},
}

// compiled holds the scripts that were used lately.
var compiled = struct {
	sync.Mutex
	scripts map[scriptKey]*script
}{scripts: map[scriptKey]*script{}}

type scriptKey struct{ file, source, options string }

func compile(p Program, thread *starlark.Thread) (*script, error) {
	const mostKept = 32
	options, err := json.Marshal(p.Options)
	if err != nil {
		return nil, err
	}
	key := scriptKey{p.File, p.Source, string(options)}
	compiled.Lock()
	defer compiled.Unlock()
	if s := compiled.scripts[key]; s != nil {
		return s, nil
	}
	s, err := runTopLevel(p, thread)
	if err != nil {
		return nil, err
	}
	if len(compiled.scripts) == mostKept {
		clear(compiled.scripts)
	}
	compiled.scripts[key] = s
	return s, nil
}

func runTopLevel(p Program, thread *starlark.Thread) (*script, error) {
	d := &declarer{given: p.Options}
	predeclared := d.builtins()
	maps.Copy(predeclared, helpers)
	file, program, err := starlark.SourceProgramOptions(dialect, p.File, p.Source, predeclared.Has)
	if err != nil {
		return nil, err
	}
	if program.NumLoads() > 0 {
		_, at := program.Load(0)
		return nil, failf(int(at.Line), "a script is one file, and cannot load another")
	}
	globals, err := program.Init(thread, predeclared)
	if err != nil {
		return nil, err
	}
	globals.Freeze()
	if failure := checkHooks(file, globals); failure != nil {
		return nil, failure
	}
	if failure := d.finish(globals); failure != nil {
		return nil, failure
	}
	if described, _ := json.Marshal(d.Declaration); len(described) > MaxSource {
		return nil, failf(1, "the game's rules, options and orders come to more than %d KB", MaxSource>>10)
	}
	return &script{d.Declaration, p.File, globals}, nil
}

// checkHooks finds a function that umpire could not call, or would not because its name is misspelt.
func checkHooks(file *syntax.File, globals starlark.StringDict) *Failure {
	uses := map[string]int{}
	syntax.Walk(file, func(n syntax.Node) bool {
		if ident, ok := n.(*syntax.Ident); ok {
			uses[ident.Name]++
		}
		return true
	})
	for _, name := range globals.Keys() {
		function, isFunction := globals[name].(*starlark.Function)
		parameters, isHook := hooks[name]
		switch {
		case isHook && !isFunction:
			return failf(1, "%s is the name of a function that umpire calls; give this value another", name)
		case isHook && function.NumParams() != len(parameters):
			return failf(int(function.Position().Line), "%s must take %s: %s", name,
				spelling.Count(len(parameters), "parameter", "parameters"), spelling.List(parameters, "and"))
		case isFunction && !isHook && uses[name] == 1:
			if near := spelling.Nearest(name, slices.Sorted(maps.Keys(hooks))); len(near) > 0 && !globals.Has(near[0]) {
				return failf(int(function.Position().Line), "nothing calls %s; did you mean %s?", name, near[0])
			}
		}
	}
	return nil
}

// call runs a hook, if the script has it.
func (w *world) call(hook string, args ...starlark.Value) (starlark.Value, error) {
	function := w.script.globals[hook]
	if function == nil {
		return starlark.None, nil
	}
	w.hook = hook
	return starlark.Call(w.thread, function, append(starlark.Tuple{w}, args...), nil)
}

// blame puts an error that arose outside the script at the hook that led to it.
func (w *world) blame(hook string, err error) error {
	function, ok := w.script.globals[hook].(*starlark.Function)
	if err == nil || !ok {
		return err
	}
	return &Failure{int(function.Position().Line), fmt.Sprintf("after %s, %v", hook, err)}
}
