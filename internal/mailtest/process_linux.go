package mailtest

import (
	"syscall"
	"time"
)

func (p *process) start() error {
	p.command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGTERM}
	return p.command.Start()
}

// end gives the group a moment to release its locks. Signals fail only when
// nothing is left to end.
func (p *process) end() {
	group := -p.command.Process.Pid
	_ = syscall.Kill(group, syscall.SIGTERM)
	select {
	case <-p.ended:
	case <-time.After(100 * time.Millisecond):
	}
	_ = syscall.Kill(group, syscall.SIGKILL)
	<-p.ended
}
