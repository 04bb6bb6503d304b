//go:build linux

package e2e

import (
	"bytes"
	"math/rand/v2"
	"net"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// An event is something that the harness counts.
type event string

const (
	killed       event = "kills"
	killedEarly  event = "kills in start-up"
	cut          event = "cuts"
	stalled      event = "stalls"
	diskFull     event = "full disks"
	failedWrite  event = "logged write failures"
	closing      event = "421s"
	putOff       event = "450s"
	refused      event = "550s"
	renumbered   event = "renumberings"
	doubled      event = "double deliveries"
	gamePlayed   event = "games"
	orderSent    event = "order mails"
	mailArrived  event = "mails arrived"
	mailRepeated event = "mails repeated"
)

// odds are one in so many: of starts, of pieces of traffic, of SMTP commands, of
// steps and of orders. A fault that is left out never happens.
type odds map[event]int

var usualOdds = odds{
	killedEarly: 8,
	killed:      70, cut: 300, stalled: 600, diskFull: 300,
	closing: 100, putOff: 12, refused: 40,
	renumbered: 10,
	doubled:    6,
}

// chaos decides on faults, and brings about those that strike the daemon.
type chaos struct {
	odds odds

	mutex  sync.Mutex
	dice   *rand.Rand
	counts map[event]int
	victim *process
	// spared are the faults that the current step cannot have.
	spared map[event]bool
}

func newChaos(odds odds, seed uint64) *chaos {
	return &chaos{odds: odds, dice: rand.New(rand.NewPCG(seed, 0)), counts: map[event]int{}}
}

func (c *chaos) locked(work func()) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	work()
}

func (c *chaos) roll(sides int) (value int) {
	c.locked(func() { value = c.dice.IntN(sides) })
	return value
}

func (c *chaos) moment(within time.Duration) time.Duration { return time.Duration(c.roll(int(within))) }

func (c *chaos) count(e event, n int) { c.locked(func() { c.counts[e] += n }) }

func (c *chaos) chooses(fault event) (chosen bool) {
	c.locked(func() { chosen = c.odds[fault] > 0 && !c.spared[fault] && c.dice.IntN(c.odds[fault]) == 0 })
	return chosen
}

// strikes is chooses for a fault that is sure to take effect.
func (c *chaos) strikes(fault event) bool {
	if !c.chooses(fault) {
		return false
	}
	c.count(fault, 1)
	return true
}

func (c *chaos) aimAt(p *process) {
	c.locked(func() { c.victim = p })
	if c.chooses(killedEarly) {
		time.AfterFunc(c.moment(40*time.Millisecond), p.kill)
	}
}

func (p *process) kill() { p.end(syscall.SIGKILL) }

// meddle takes its time from the traffic, so that faults fall where there is work.
func (c *chaos) meddle(piece []byte, from, to net.Conn) bool {
	var victim *process
	c.locked(func() { victim = c.victim })
	part := c.roll(len(piece) + 1)
	switch {
	case c.chooses(killed):
		if c.roll(3) > 0 {
			time.AfterFunc(c.moment(10*time.Millisecond), victim.kill)
			break
		}
		// The piece is in flight: a mail's end, say, or the answer to it.
		victim.kill()
	case c.strikes(cut):
		write(to, piece[:part])
		return false
	case c.strikes(stalled):
		write(to, piece[:part])
		time.Sleep(c.moment(500 * time.Millisecond))
		piece = piece[part:]
	case c.strikes(diskFull):
		// A write that crosses the limit is torn.
		victim.limitFiles(uint64(c.roll(2) * c.roll(300<<10)))
		time.AfterFunc(c.moment(400*time.Millisecond), func() { victim.limitFiles(unix.RLIM_INFINITY) })
	case bytes.HasPrefix(piece, []byte("MAIL FROM:")) && c.strikes(closing):
		write(from, []byte("421 4.3.2 shutting down\r\n"))
		return false
	case bytes.HasPrefix(piece, []byte("RCPT TO:")) && c.strikes(putOff):
		return write(from, []byte("450 4.2.0 try later\r\n"))
	case bytes.HasPrefix(piece, []byte("RCPT TO:<p")) && c.strikes(refused):
		return write(from, []byte("550 5.1.1 no such user\r\n"))
	}
	return write(to, piece)
}

func (p *process) limitFiles(size uint64) {
	// Once it has ended, its number may be another's.
	if !p.hasEnded() {
		_ = unix.Prlimit(p.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil)
	}
}

func (p *process) hasEnded() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}
