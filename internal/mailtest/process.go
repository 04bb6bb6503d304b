package mailtest

import (
	"bufio"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A process is a server's master, which leads a process group of its own.
type process struct {
	command *exec.Cmd
	ended   chan struct{}
}

// Restart starts the servers, after stopping them if they run. Their mail, ports
// and certificate stay the same.
func (s *Servers) Restart() {
	s.tb.Helper()
	s.Stop()
	s.must(os.RemoveAll(filepath.Join(s.dir, "dovecot-run")))
	s.launch(s.Ports.IMAP, "* OK [CAPABILITY", dovecotProgram, "-F", "-c", filepath.Join(s.dir, "dovecot.conf"))
	// -e ends Postfix after that many seconds, should the test be killed.
	s.launch(s.Ports.Outside, "220 ", postfixProgram, "-e", "3600", "-c", s.dir)
}

// Stop stages an outage, which lasts until Restart.
func (s *Servers) Stop() {
	for _, p := range slices.Backward(s.running) {
		p.end()
	}
	s.running = nil
}

func (s *Servers) launch(port int, greeting, program string, args ...string) {
	s.tb.Helper()
	log, err := os.OpenFile(filepath.Join(s.dir, "start.log"), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	s.must(err)
	defer log.Close()
	p := &process{exec.Command(program, args...), make(chan struct{})}
	p.command.Stdout, p.command.Stderr = log, log
	// With these Dovecot does not look up the machine's name.
	p.command.Env = []string{"PATH=/usr/sbin:/usr/bin:/sbin:/bin", "DOVECOT_HOSTNAME=mail", "DOVECOT_HOSTDOMAIN=mail." + Domain}
	s.must(p.start())
	s.running = append(s.running, p)
	go func() {
		_ = p.command.Wait() // it only ever ends by a signal, or with a reason in its log
		close(p.ended)
	}()
	for deadline := time.After(30 * time.Second); !greets(port, greeting); {
		select {
		case <-p.ended:
			s.tb.Fatalf("mailtest: %s ended as it started: %v", program, p.command.ProcessState)
		case <-deadline:
			s.tb.Fatalf("mailtest: %s does not answer on port %d", program, port)
		case <-time.After(10 * time.Millisecond):
		}
	}
}

func greets(port int, greeting string) bool {
	conn, err := net.Dial("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return false
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(2 * time.Second))
	// Dovecot greets in other words until it is ready for logins.
	for lines := bufio.NewScanner(conn); lines.Scan(); {
		if strings.HasPrefix(lines.Text(), greeting) {
			return true
		}
	}
	return false
}
