package bench

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// A program is the path of umpire, built as it is for a release.
type program string

func build(b *testing.B) program {
	path := filepath.Join(b.TempDir(), "umpire")
	command := exec.CommandContext(b.Context(), "go", "build", "-o", path, "umpire/cmd/umpire")
	command.Env = append(os.Environ(), "CGO_ENABLED=0")
	execute(b, command)
	return program(path)
}

func execute(b *testing.B, command *exec.Cmd) time.Duration {
	b.Helper()
	began := time.Now()
	if output, err := command.CombinedOutput(); err != nil {
		b.Fatalf("%v: %v\n%s", command, err, output[max(0, len(output)-2000):])
	}
	return time.Since(began)
}

func (p program) command(s *site, args ...string) *exec.Cmd {
	command := exec.Command(string(p), args...)
	command.Dir = s.folder
	return command
}

// run returns how long a command takes, from its start to its exit.
func (p program) run(s *site, args ...string) time.Duration {
	s.b.Helper()
	return execute(s.b, p.command(s, args...))
}

// serve starts the daemon, and returns when it says that it is running.
func (p program) serve(s *site) (pid int, ready time.Duration) {
	command := p.command(s, "run")
	log, err := command.StderrPipe()
	must(s.b, err)
	began := time.Now()
	must(s.b, command.Start())
	s.b.Cleanup(func() {
		must(s.b, command.Process.Signal(os.Interrupt))
		must(s.b, command.Wait())
	})
	lines := bufio.NewScanner(log)
	for last := ""; !strings.Contains(last, "running"); last = lines.Text() {
		if !lines.Scan() {
			s.b.Fatalf("the daemon ended with %q", last)
		}
	}
	go func() { _, _ = io.Copy(io.Discard, log) }() // until the daemon ends
	return command.Process.Pid, time.Since(began)
}
