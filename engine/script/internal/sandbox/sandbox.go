// Package sandbox runs scripts in child processes of this same program, since
// Starlark can bound a script's steps but not its memory or its time.
//
// A child answers one request at a time, and is kept for the next. One that
// passes a limit dies, and takes nothing with it: all state is in the requests.
package sandbox

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"sync"
	"time"

	"umpire/engine/script/internal/vm"
)

// The limits of one request.
const (
	maxTime   = 5 * time.Second
	maxMemory = 256 << 20
)

// restAfter is how long a child is kept with nothing to do.
const restAfter = 30 * time.Second

var idle struct {
	sync.Mutex
	children []*child
}

// Run is [vm.Run] in a child process.
func Run(r vm.Request) vm.Result {
	result, err := ask(takeIdle(), r)
	if errors.Is(err, errVanished) {
		// Something else may have killed it. A script that did will do so again.
		result, err = ask(nil, r)
	}
	if err != nil {
		return vm.Result{Failure: &vm.Failure{Message: err.Error()}}
	}
	return result
}

var (
	errTime     = fmt.Errorf("the script was stopped after %d seconds; it does too much at one time", maxTime/time.Second)
	errMemory   = fmt.Errorf("the script was stopped for using too much memory (it may have %d MB); something in it grows without end", maxMemory>>20)
	errVanished = errors.New("the process that ran the script ended without an answer")
)

// noMemory matches the last words of a process that was refused memory, whichever part of it asked.
var noMemory = regexp.MustCompile(`(?m)^(` + outOfMemory + `|runtime: (out of memory|cannot allocate|goroutine stack exceeds)|fatal error: .*(out of memory|address space)|.*Sanitizer.*allocate)`)

type child struct {
	process  *exec.Cmd
	requests *json.Encoder
	results  *json.Decoder
	stderr   firstBytes
	rest     *time.Timer
}

func ask(c *child, r vm.Request) (result vm.Result, err error) {
	if c == nil {
		if c, err = start(); err != nil {
			return result, fmt.Errorf("no process could be started to run the script: %w", err)
		}
	}
	late := time.AfterFunc(maxTime, func() { _ = c.process.Process.Kill() })
	if err = c.requests.Encode(r); err == nil {
		err = c.results.Decode(&result)
	}
	inTime := late.Stop()
	if err == nil && inTime {
		c.putIdle()
		return result, nil
	}
	c.stop()
	switch {
	case !inTime:
		return result, errTime
	case noMemory.MatchString(c.stderr.String()):
		return result, errMemory
	}
	return result, errVanished
}

func start() (*child, error) {
	program, err := ownProgram()
	if err != nil {
		return nil, err
	}
	c := &child{process: exec.Command(program)}
	// It gets none of this process's environment, which holds passwords. Each of
	// the C library's arenas would count as 64 MB against its limit.
	c.process.Env, c.process.Stderr = []string{childMark + "=1", "GOMAXPROCS=2", "MALLOC_ARENA_MAX=1"}, &c.stderr
	stdin, inErr := c.process.StdinPipe()
	stdout, outErr := c.process.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	c.requests, c.results = json.NewEncoder(stdin), json.NewDecoder(stdout)
	return c, c.process.Start()
}

func (c *child) stop() {
	_ = c.process.Process.Kill() // it may have ended by itself
	_ = c.process.Wait()
}

func takeIdle() *child {
	idle.Lock()
	defer idle.Unlock()
	if len(idle.children) == 0 {
		return nil
	}
	c := idle.children[len(idle.children)-1]
	idle.children = idle.children[:len(idle.children)-1]
	c.rest.Stop()
	return c
}

func (c *child) putIdle() {
	idle.Lock()
	defer idle.Unlock()
	idle.children = append(idle.children, c)
	c.rest = time.AfterFunc(restAfter, func() {
		idle.Lock()
		defer idle.Unlock()
		if i := slices.Index(idle.children, c); i >= 0 {
			idle.children = slices.Delete(idle.children, i, i+1)
			c.stop()
		}
	})
}

// firstBytes keeps the start of what is written to it.
type firstBytes struct{ kept bytes.Buffer }

func (f *firstBytes) Write(p []byte) (int, error) {
	const most = 4 << 10
	f.kept.Write(p[:min(len(p), most-f.kept.Len())])
	return len(p), nil
}

func (f *firstBytes) String() string { return f.kept.String() }
