package daemon

import (
	"bytes"
	"errors"
	"regexp"
	"testing"
	"time"

	"umpire/internal/connector"
	"umpire/internal/loopmail"
	"umpire/internal/schedule"
	"umpire/internal/store"
	"umpire/mailer"
)

func TestOldMailIsNeverAnsweredAndNewMailOnlyOnce(t *testing.T) {
	r := newRig(t, loopmail.Options{})
	r.plantOldMail()
	r.once()
	r.wantTaken(0)
	r.send("Bob", loopmail.Inbox, "smuggle 100")
	r.once()

	for range 2 {
		must(t, r.servers.Renumber(umpire))
		r.once()
	}
	r.send("Carol", loopmail.Inbox, "smuggle 50")
	must(t, r.servers.Renumber(umpire))
	r.once()
	r.wantTaken(2)
	r.wantApplied("Bob: smuggle 100", "Carol: smuggle 50")
	if alice, bob := len(r.mailOf("Alice")), len(r.mailOf("Bob")); alice != 1 || bob != 2 {
		t.Errorf("Alice has %d mails and Bob %d; want the opening, and one receipt for Bob", alice, bob)
	}
}

func TestOldMailIsNotAnsweredAfterTheServerIsRestored(t *testing.T) {
	r := newRig(t, loopmail.Options{})
	r.plantOldMail()
	r.once()
	// The server has fewer mails than umpire has seen, under the same UIDVALIDITY.
	must(t, r.Store.Update(t.Context(), func(tx *store.Tx) error {
		cursor := tx.Cursor(mailboxName(umpire))
		ahead := regexp.MustCompile(`(?i)("INBOX":\{[^}]*"next":)\d+`).ReplaceAll(cursor, []byte("${1}50"))
		if tx.SetCursor(mailboxName(umpire), ahead); bytes.Equal(cursor, ahead) {
			t.Errorf("the cursor has another form: %s", cursor)
		}
		return nil
	}))
	r.send("Bob", loopmail.Inbox, "smuggle 100")
	r.once()
	r.wantTaken(1)
	r.wantApplied("Bob: smuggle 100")
}

func TestOrdersSentWhileTheFirstLoginFailedCount(t *testing.T) {
	r := newRig(t, loopmail.Options{})
	r.plantOldMail()
	r.write("password", "wrong")
	if err := r.Once(t.Context()); !errors.Is(err, mailer.ErrLogin) {
		t.Fatal(err)
	}
	must(t, r.Moderator.Tick(t.Context(), schedule.Through{connector.ByMail: r.time()})) // as "advance --force" opens it
	r.send("Bob", loopmail.Inbox, "smuggle 100")
	r.write("password", password)
	r.once()
	r.wantTaken(1)
	r.wantApplied("Bob: smuggle 100")
}

func TestJunkIsTakenInOrderOfArrival(t *testing.T) {
	r := newRig(t, loopmail.Options{})
	r.once()
	for _, mail := range [][2]string{{"Alice", loopmail.Inbox}, {"Bob", loopmail.Junk}, {"Carol", loopmail.Inbox}, {"Dave", loopmail.Junk}} {
		r.pass(time.Minute)
		r.send(mail[0], mail[1], "smuggle 50")
	}
	r.pass(firstPhase)
	r.once()
	r.wantApplied("Alice: smuggle 50", "Bob: smuggle 50", "Carol: smuggle 50", "Dave: smuggle 50")
	r.wantPhase(inspection)
}

func TestJunkFolderThatAppearsLaterIsRead(t *testing.T) {
	r := newRig(t, loopmail.Options{NoJunkYet: true})
	r.run()
	r.send("Bob", loopmail.Junk, "smuggle 100")
	r.pass(firstPhase)
	r.await("the deadline", func() bool { return r.status().PhaseTitle == inspection })
	r.wantApplied("Bob: smuggle 100")
}
