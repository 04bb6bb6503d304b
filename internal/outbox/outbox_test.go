package outbox

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"umpire/internal/schedule"
	"umpire/internal/store"
	"umpire/mailer"
)

func TestResultsGoFirst(t *testing.T) {
	o := newRig(t)
	o.queue(store.Digest, alice, "digest")
	o.queue(store.Receipt, alice, "receipt1", "receipt2")
	o.queue(store.Reminder, alice, "reminder")
	o.queue(store.Result, bob, "result1", "result2")
	o.send(0, "result1", "result2", "reminder", "receipt1", "receipt2", "digest")
	o.send(0)
}

func TestPutOffLetterIsRetriedWhileOthersGo(t *testing.T) {
	o := newRig(t)
	o.queue(store.Result, bob, "to-bob")
	o.queue(store.Receipt, alice, "to-alice")
	o.answer(bob, 450, "busy")
	o.send(5*time.Second, "to-alice")
	o.pass(5 * time.Second)
	o.send(20 * time.Second)
	o.answer(bob, 0, "")
	o.pass(19 * time.Second)
	o.send(time.Second)
	o.pass(time.Second)
	o.send(0, "to-bob")
	o.wantReports()
	if raw := o.servers.Deliveries(bob)[0].Raw; !strings.Contains(string(raw), "<to-bob@example.org>") {
		t.Errorf("the Message-ID has changed:\n%s", raw)
	}
}

func TestPutOffResultIsReportedAndAtLastGivenUp(t *testing.T) {
	o := newRig(t)
	o.queue(store.Result, bob, "to-bob")
	o.answer(bob, 450, "busy")
	began := o.now
	for len(o.reports) < 2 {
		next, err := o.Send(t.Context(), o.sink, o.limits)
		must(t, err)
		if waited := o.now.Sub(began); (waited > 30*time.Minute) && len(o.reports) == 0 || waited > 49*time.Hour {
			t.Fatalf("after %v the hosts know %q", waited, o.reports)
		}
		if !next.IsZero() {
			o.now = next
		}
	}
	o.wantReports("stuck", "busy")
	if waited := o.now.Sub(began); waited < 48*time.Hour {
		t.Errorf("gave up after %v", waited)
	}
}

func TestRefusedLetterIsGivenUp(t *testing.T) {
	o := newRig(t)
	o.queue(store.Result, bob, "to-bob")
	o.queue(store.Result, alice, "to-alice")
	o.answer(bob, 550, "no such user")
	o.send(0, "to-alice")
	o.wantReports("no such user")
}

func TestOutageGivesNothingUp(t *testing.T) {
	o := newRig(t)
	o.queue(store.Result, bob, "to-bob")
	o.servers.Stop()
	for range 20 {
		if _, err := o.Send(t.Context(), o.sink, o.limits); !errors.Is(err, mailer.ErrUnreachable) {
			t.Fatal(err)
		}
		o.pass(24 * time.Hour)
	}
	o.servers.Restart()
	o.answer(bob, 450, "busy")
	o.send(5 * time.Second)
	o.wantReports()
}

func TestLetterThatBreaksTheConnectionBlocksNoOther(t *testing.T) {
	o := newRig(t)
	o.queue(store.Result, bob, "to-bob")
	o.queue(store.Result, alice, "to-alice")
	o.answer(bob, 421, "closing")
	for range mostBreaks {
		if _, err := o.Send(t.Context(), o.sink, o.limits); err == nil {
			t.Fatal("the connection should break")
		}
	}
	o.send(2*time.Minute, "to-alice")
	o.answer(bob, 0, "")
	o.pass(2 * time.Minute)
	o.send(0, "to-bob")
}

func TestOverQuotaPausesAllMail(t *testing.T) {
	o := newRig(t)
	o.queue(store.Result, bob, "to-bob")
	o.queue(store.Result, alice, "to-alice")
	o.answer(bob, 550, "5.4.5 Daily user sending limit exceeded.")
	o.send(time.Hour)
	o.answer(bob, 0, "")
	o.pass(59 * time.Minute)
	o.send(time.Minute)
	o.pass(time.Minute)
	o.send(5*time.Minute, "to-alice")
	o.pass(5 * time.Minute)
	o.send(0, "to-bob")
	o.wantReports()
}

func (o *rig) queueForPlayers(count, code int, text string) (addresses []string) {
	for i := range count {
		to := fmt.Sprintf("player%d@example.org", i)
		o.servers.AddAccount(to, "password")
		o.queue(store.Result, to, fmt.Sprint("result", i))
		o.answer(to, code, "5.4.6 <"+to+"> "+text)
		addresses = append(addresses, to)
	}
	return addresses
}

// sendFor goes on sending for a time, whenever more may go.
func (o *rig) sendFor(length time.Duration) {
	for end := o.now.Add(length); o.now.Before(end); {
		next, err := o.Send(o.t.Context(), o.sink, o.limits)
		must(o.t, err)
		o.now = schedule.Earliest(next, end)
	}
}

func TestABlockedAccountPausesAllMailAndLosesNone(t *testing.T) {
	o := newRig(t)
	players := o.queueForPlayers(4, 550, "Unusual sending activity detected")
	o.send(15 * time.Minute)
	o.wantTrouble("127.0.0.1 refuses mail from umpire@example.org; open the account in a browser, and see whether the provider has blocked it " +
		"(the server said: 550: <…> Unusual sending activity detected)")
	o.sendFor(3 * 24 * time.Hour)
	o.wantReports("stuck", "stuck", "stuck", "stuck")
	for _, to := range players {
		o.answer(to, 0, "")
	}
	o.sendFor(time.Hour)
	if o.wantTrouble(""); len(o.arrived) != len(players) {
		t.Errorf("sent %q", o.arrived)
	}
}

func TestDeadAddressesWithAnUnclearReplyPauseMailOnlyOnce(t *testing.T) {
	o := newRig(t)
	o.queueForPlayers(3, 554, "Not allowed")
	o.sendFor(15 * time.Minute)
	for day := range 4 {
		o.queue(store.Digest, alice, fmt.Sprint("digest", day))
		if o.sendFor(time.Second); len(o.arrived) != day+1 {
			t.Fatalf("sent %q", o.arrived)
		}
		o.sendFor(13 * time.Hour)
		o.wantTrouble("")
	}
	o.wantReports("stuck", "stuck", "stuck", "gave up", "gave up", "gave up")
}

func TestRate(t *testing.T) {
	o := newRig(t)
	o.limits.Rate = 2
	o.queue(store.Receipt, bob, "a", "b", "c", "d")
	o.send(time.Minute, "a", "b")
	o.queue(store.Result, bob, "result")
	o.pass(59 * time.Second)
	o.send(time.Second)
	o.pass(time.Second)
	o.send(time.Minute, "result", "c")
}

func TestBudgetKeepsAReserveForResults(t *testing.T) {
	o := newRig(t)
	o.limits.DailyBudget = 5
	o.queue(store.Receipt, bob, "a", "b", "c", "d", "e")
	o.send(24*time.Hour, "a", "b", "c", "d")
	o.wantTrouble(budgetSpent)
	o.pass(time.Hour)
	o.queue(store.Result, bob, "result1", "result2")
	o.send(23*time.Hour, "result1")
	o.pass(23 * time.Hour)
	o.send(0, "result2", "e")
	o.wantTrouble("")
}

func TestFailingStoreRepeatsNoMail(t *testing.T) {
	o := newRig(t)
	o.queue(store.Result, bob, "a", "b")
	mend := o.breakStore()
	for range 3 {
		if _, err := o.Send(t.Context(), o.sink, o.limits); !strings.Contains(fmt.Sprint(err), "disk full") {
			t.Fatal(err)
		}
	}
	mend()
	o.send(0, "a", "b")
}

func TestStoppingRepeatsNoMail(t *testing.T) {
	o := newRig(t)
	o.queue(store.Result, bob, "a", "b")
	ctx, stop := context.WithCancel(t.Context())
	o.onArrival = stop
	if _, err := o.Send(ctx, o.sink, o.limits); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	o.send(0, "a", "b")
}
