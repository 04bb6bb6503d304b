package loopmail

import (
	"testing"
	"time"

	"umpire/mailer"
)

// The servers' behaviour on the wire is tested by the suite in package mailer.

func TestDeliveryGoesByTheGivenClock(t *testing.T) {
	noon := time.Date(2027, 1, 9, 12, 0, 0, 0, time.UTC)
	told := make(chan Delivery, 1)
	s, err := Start(Options{Now: func() time.Time { return noon }, OnDelivery: func(d Delivery) { told <- d }})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	s.AddAccount("Umpire@game.test", "secret")
	sender, err := mailer.DialSender(t.Context(), s.SMTP(""))
	if err != nil {
		t.Fatal(err)
	}
	defer sender.Close()
	if err := sender.SendRaw(t.Context(), "al@example.org", "umpire+k3y@game.test", []byte("Subject: pass\n\n")); err != nil {
		t.Fatal(err)
	}
	if got := <-told; got.Recipient != "umpire+k3y@game.test" || got.Folder != Inbox || !got.Arrived.Equal(noon) {
		t.Errorf("got %+v", got)
	}
	if s.Deliver("nobody@game.test", Inbox, nil, noon) == nil || s.Deliver("umpire@game.test", "Archive", nil, noon) == nil {
		t.Error("delivered to an account or a folder that does not exist")
	}
	if got := s.Deliveries("umpire@game.test"); len(got) != 1 {
		t.Errorf("got %d deliveries, want 1", len(got))
	}
}
