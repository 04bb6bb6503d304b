package store

import (
	"time"

	"umpire/internal/connector"
)

// A Trouble is why the daemon cannot do one of its duties.
type Trouble struct {
	Problem string    `json:"problem"`
	Since   time.Time `json:"since"`
}

// A Duty is one part of the daemon's work.
type Duty string

// The duties.
const (
	Receiving   Duty = "receiving"
	Sending     Duty = "sending"
	Configuring Duty = "configuring"
)

// Duty returns the duty of sending to a sink.
func (s Sink) Duty() Duty {
	if s == MailSink {
		return Sending
	}
	return Sending + " " + Duty(s)
}

// Reading returns the duty of reading a source.
func Reading(source connector.Venue) Duty {
	if source == connector.ByMail {
		return Receiving
	}
	return Receiving + " " + Duty(source)
}

// Trouble returns what is wrong with a duty. Its Problem is "" if nothing is.
func (tx *Tx) Trouble(duty Duty) (t Trouble) {
	tx.Get("trouble "+string(duty), &t)
	return t
}

// SetTrouble records a problem, or with "" that there is none. It writes only
// when that is news.
func (tx *Tx) SetTrouble(duty Duty, problem string, now time.Time) {
	t := tx.Trouble(duty)
	if t.Problem == problem {
		return
	}
	if t.Problem == "" {
		t.Since = now
	}
	t.Problem = problem
	tx.Set("trouble "+string(duty), t)
}
