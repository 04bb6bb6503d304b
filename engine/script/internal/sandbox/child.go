package sandbox

import (
	"encoding/json"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"runtime/metrics"
	"syscall"
	"time"

	"umpire/engine/script/internal/vm"
)

// childMark is in the environment of a process that is to run scripts.
const childMark = "UMPIRE_RUNS_SCRIPTS"

// outOfMemory is what the Go runtime says too, when the system refuses it more.
const outOfMemory = "out of memory"

// A child takes over before main, so that any program with this package in it,
// a test included, can be its own child.
func init() {
	if os.Getenv(childMark) != "" {
		serve()
		os.Exit(0)
	}
}

// serve answers requests until its parent closes their pipe, or dies.
func serve() {
	// Ctrl+C reaches children too, and must not pass for a script's failure.
	signal.Ignore(os.Interrupt, syscall.SIGTERM)
	debug.SetMaxStack(maxMemory / 2)
	debug.SetMemoryLimit(maxMemory * 3 / 4)
	limitAddressSpace()
	requests, results := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var r vm.Request
		if requests.Decode(&r) != nil {
			return
		}
		done := make(chan struct{})
		go watch(done)
		err := results.Encode(vm.Run(r))
		if close(done); err != nil {
			return
		}
	}
}

// watch ends the process if it grows too large, or outlasts a parent that should have stopped it.
func watch(done <-chan struct{}) {
	ticker, orphaned := time.NewTicker(5*time.Millisecond), time.After(2*maxTime)
	used := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for {
		select {
		case <-done:
			ticker.Stop()
			return
		case <-orphaned:
			os.Exit(1)
		case <-ticker.C:
			if metrics.Read(used); used[0].Value.Uint64() > maxMemory {
				fmt.Fprintln(os.Stderr, outOfMemory)
				os.Exit(1)
			}
		}
	}
}
