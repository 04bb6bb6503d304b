//go:build linux

package e2e

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"umpire/internal/mailtest"
	"umpire/mailer"
)

var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "umpire-e2e-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "umpire")
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", binary, "umpire/cmd/umpire").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("building umpire: %v\n%s", err, output))
	}
	m.Run()
}

// patience is how long anything may take on a busy machine.
const patience = 2 * time.Minute

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func await(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for began := time.Now(); !happened(); time.Sleep(10 * time.Millisecond) {
		if time.Since(began) > patience {
			t.Fatal("gave up waiting for " + what)
		}
	}
}

const gameID = "game"

func serverLine(protocol string, s mailer.Server) string {
	text := fmt.Sprintf("  %s: {host: %s, port: %d, security: %s, password_env: UMPIRE_PASSWORD", protocol, s.Host, s.Port, s.Security)
	if s.CAFile != "" {
		text += ", ca_file: " + s.CAFile
	}
	return text + "}\n"
}

const addressSection = "mail:\n  address: umpire@" + mailtest.Domain + "\n"

func mailSection(imap, smtp mailer.Server) string {
	return addressSection + serverLine("imap", imap) + serverLine("smtp", smtp)
}

func userAt(seat int) string { return fmt.Sprint("p", seat+1) }

func gameSection(rules string, names []string, more ...string) string {
	text := fmt.Sprintf("games:\n  - id: %s\n    rules: %s\n    hosts: [%s]\n    forum: phpbb\n    players:\n", gameID, rules, mailtest.Address("host"))
	for seat, name := range names {
		text += fmt.Sprintf("      - {name: %s, email: %s}\n", name, mailtest.Address(userAt(seat)))
	}
	for _, line := range more {
		text += "    " + line + "\n"
	}
	return text
}

// A site is a host's folder, in which umpire is run.
type site struct {
	t   *testing.T
	dir string
}

func newSite(t *testing.T, config string) site {
	s := site{t, t.TempDir()}
	must(t, os.WriteFile(s.configPath(), []byte("desk: {listen: off}\n"+config), 0o600))
	return s
}

func (s site) configPath() string { return filepath.Join(s.dir, "games.yaml") }
func (s site) dataDir() string    { return filepath.Join(s.dir, "data") }

func (s site) command(args ...string) *exec.Cmd {
	command := exec.Command(binary, args...)
	command.Dir, command.Env = s.dir, []string{"UMPIRE_PASSWORD=" + mailtest.Password}
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return command
}

// output runs a command that must succeed.
func (s site) output(args ...string) []byte {
	s.t.Helper()
	var complaint bytes.Buffer
	command := s.command(args...)
	command.Stderr = &complaint
	output, err := command.Output()
	if err != nil {
		s.t.Fatalf("umpire %s: %v\n%s%s", strings.Join(args, " "), err, output, &complaint)
	}
	return output
}

// A process is a running umpire.
type process struct {
	*exec.Cmd
	ended chan struct{}

	mutex sync.Mutex
	log   strings.Builder
}

func (s site) start(args ...string) *process {
	p := &process{Cmd: s.command(args...), ended: make(chan struct{})}
	p.Stdout, p.Stderr = p, p
	must(s.t, p.Start())
	go func() {
		_ = p.Wait() // ProcessState has the outcome
		close(p.ended)
	}()
	s.t.Cleanup(func() { p.end(syscall.SIGKILL) })
	return p
}

func (p *process) Write(text []byte) (int, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.log.Write(text)
}

func (p *process) logged() string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.log.String()
}

// end returns the exit status.
func (p *process) end(signal syscall.Signal) int {
	_ = p.Process.Signal(signal) // it may have ended already
	<-p.ended
	return p.ProcessState.ExitCode()
}
