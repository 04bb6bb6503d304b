//go:build linux

package e2e

import (
	"strings"
	"testing"
	"time"

	"umpire/internal/gamestate"
	"umpire/internal/mailtest"
	"umpire/internal/store"
	"umpire/mailer"
)

// An ordeal is a script being played by the real binary, under faults.
type ordeal struct {
	t *testing.T
	*script
	*chaos
	site    site
	servers *mailtest.Servers
	players []*person
	// mailbox looks into umpire's.
	mailbox *person
	sender  *mailer.Sender
	// replyTo is the address, with its key, that each player learnt from their first mail.
	replyTo []string
	// accepted are the orders that Postfix has taken.
	accepted []order
}

func newOrdeal(t *testing.T, s *script, c *chaos, meddle meddler) *ordeal {
	o := &ordeal{t: t, script: s, chaos: c, servers: mailtest.Start(t)}
	smtp := o.servers.SMTP("umpire")
	smtp.Port = o.servers.Ports.SubmissionTLS
	o.site = newSite(t, mailSection(startProxy(t, o.servers.IMAP("umpire"), meddle), startProxy(t, smtp, meddle))+s.gameSection())
	o.players = newPlayers(t, o.servers, s.names())
	o.mailbox = newPerson(t, o.servers, "umpire", "umpire")
	t.Cleanup(o.hangUp)
	return o
}

// play moves the clock by starting the daemon again with a later --now.
func (o *ordeal) play() {
	for i, step := range o.steps {
		// A letter that is still put off at a timer would rightly hold the timer up.
		retried := i%2 == 1 && i+1 < len(o.steps) && len(o.steps[i+1].orders) > 0
		o.locked(func() { o.spared = map[event]bool{putOff: !retried, refused: i == 0} })
		o.playStep(step)
		if i == 0 {
			o.learnKeys()
		}
	}
	// Nothing that is left in the mailbox may change anything.
	o.locked(func() { o.odds = nil })
	o.awaitDelivery()
	o.site.output("run", "--once", "--now", o.steps[len(o.steps)-1].at.Format(time.RFC3339))
	o.awaitDelivery()
}

func (o *ordeal) learnKeys() {
	for _, p := range o.players {
		o.replyTo = append(o.replyTo, p.await("their key", func(received) bool { return true }).replyTo())
		p.hangUp()
	}
}

func (o *ordeal) playStep(s step) {
	if o.strikes(renumbered) {
		o.renumber()
	}
	unsent := s.orders
	for settled := false; !settled; {
		daemon := o.startDaemon(s.at)
		for began := time.Now(); !settled && !daemon.hasEnded(); time.Sleep(15 * time.Millisecond) {
			for ; len(unsent) > 0 && !daemon.hasEnded(); unsent = unsent[1:] {
				o.send(unsent[0])
			}
			settled = strings.Contains(daemon.logged(), "msg=running") && !daemon.hasEnded() && o.isSettled(s)
			if time.Since(began) > patience {
				o.t.Fatalf("the daemon does not finish its work at %v:\n%s", s.at, daemon.logged())
			}
		}
		daemon.kill()
		log := daemon.logged()
		o.count(failedWrite, strings.Count(log, "disk I/O error"))
		switch {
		case daemon.ProcessState.Exited() && !strings.Contains(log, "disk I/O error"):
			o.t.Fatalf("the daemon ended by itself:\n%s", log)
		case !settled && !daemon.ProcessState.Exited():
			o.count(killed, 1) // one that finds no work to interrupt is not counted
		}
	}
}

func (o *ordeal) startDaemon(now time.Time) *process {
	daemon := o.site.start("run", "--now", now.Format(time.RFC3339))
	o.aimAt(daemon)
	return daemon
}

// isSettled keeps the store open only for a glance, so that recovering from a
// kill is left to the daemon.
func (o *ordeal) isSettled(s step) (settled bool) {
	opened, err := store.Open(o.t.Context(), o.site.dataDir())
	must(o.t, err)
	defer opened.Close()
	must(o.t, opened.View(o.t.Context(), func(tx *store.Tx) error {
		for _, order := range s.orders {
			if msg, err := mailer.Parse(order.mail(o.replyTo[order.seat])); err != nil || !tx.HasMail(msg.Fingerprint) {
				return err
			}
		}
		_, unsent := tx.NextLetter(store.MailSink, s.at)
		settled = !unsent && !isDue(tx.NextWake(gamestate.AtVenue), s.at)
		return nil
	}))
	return settled
}

func (o *ordeal) send(order order) {
	o.deliver(order)
	o.accepted = append(o.accepted, order)
	o.count(orderSent, 1)
	if o.strikes(doubled) {
		o.deliver(o.accepted[max(0, len(o.accepted)-1-o.roll(2)*o.roll(30))])
	}
}

// deliver waits for the mail to arrive, since neither server keeps the order
// of mails that it has at once.
func (o *ordeal) deliver(order order) {
	if o.sender == nil {
		sender, err := mailer.DialSender(o.t.Context(), o.servers.Outside())
		must(o.t, err)
		o.sender = sender
	}
	before, to := len(o.mailbox.read()), o.replyTo[order.seat]
	must(o.t, o.sender.SendRaw(o.t.Context(), order.from(), to, order.mail(to)))
	await(o.t, "an order's delivery", func() bool { return len(o.mailbox.read()) > before })
}

func (o *ordeal) awaitDelivery() {
	await(o.t, "Postfix's queue to empty", func() bool { return o.servers.Undelivered() == 0 })
}

func (o *ordeal) renumber() {
	o.hangUp()
	o.awaitDelivery()
	o.servers.Renumber("umpire")
}

func (o *ordeal) hangUp() {
	if o.sender != nil {
		_ = o.sender.Close()
	}
	o.sender = nil
	o.mailbox.hangUp()
}
