// Umpire moderates play-by-post games by e-mail. Run "umpire --help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"umpire/internal/gamestate"
)

func main() {
	// The live heap is small, and the daemon gives memory back when it rests.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400)
	}
	// At that rate the largest import would take gigabytes, so collect sooner near this size.
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(400 << 20)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal then ends the process at once, even in a read from the terminal.
	context.AfterFunc(ctx, stop)
	os.Exit(run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// The exit statuses.
const (
	done      = 0
	failed    = 1
	wrongCall = 2
)

// errReported ends a command that has already said what it refused.
var errReported = errors.New("reported")

// A callError is a wrong call or a wrong config.
type callError struct{ error }

func (e callError) Unwrap() error { return e.error }

func wrongf(format string, args ...any) error { return callError{fmt.Errorf(format, args...)} }

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr}
	root := a.root()
	root.SetArgs(args)
	command, err := root.ExecuteContextC(ctx)
	if err = errors.Join(err, a.close()); err == nil {
		return done
	}
	if !errors.Is(err, errReported) {
		fmt.Fprintln(stderr, "umpire:", err)
	}
	if !a.began {
		fmt.Fprintf(stderr, "See \"%s --help\".\n", command.CommandPath())
	}
	if _, wrong := errors.AsType[callError](err); wrong || !a.began || errors.Is(err, gamestate.ErrUnknown) {
		return wrongCall
	}
	return failed
}
