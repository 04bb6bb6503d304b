package view_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"umpire/engine"
	"umpire/engine/contraband"
	"umpire/internal/config"
	"umpire/internal/gametest"
	"umpire/internal/moderator"
	"umpire/internal/referee"
	"umpire/internal/roster"
	"umpire/internal/store"
	"umpire/internal/view"
)

// A rig is a game of Contraband that Alice hosts and plays in. Bob has sent an order.
type rig struct {
	*view.View
	t    *testing.T
	m    *moderator.Moderator
	yaml string
}

var rules = []engine.Rules{contraband.Rules()}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newRig(t *testing.T, setting string) *rig {
	yaml := "mail: {address: umpire@example.org}\ngames:\n- id: lg\n  rules: contraband\n  hosts: [alice@example.org]\n  " + setting + "\n  players:\n"
	for _, name := range referee.ExampleNames(8) {
		yaml += "  - {name: " + name + ", email: " + strings.ToLower(name) + "@example.org}\n"
	}
	s := must(store.InMemory(t.Context()))
	t.Cleanup(func() { _ = s.Close() })
	m := moderator.New(must(config.Parse("games.yaml", []byte(yaml), rules)), s, moderator.Options{Rules: rules, Now: func() time.Time { return gametest.Epoch }})
	r := &rig{m.View, t, m, yaml}
	r.submit("host", "start")
	r.submit("Bob", "smuggle 50")
	r.change(func(tx *store.Tx) {
		tx.AddMail(store.Mail{Fingerprint: "1", Game: "lg", Sender: "bob@example.org", Subject: "my move"}, nil)
	})
	return r
}

func (r *rig) submit(as, text string) {
	must(r.m.Submit(r.t.Context(), "lg", moderator.Submission{As: as, Text: text}))
}

func (r *rig) change(change func(*store.Tx)) {
	must(0, r.Store.Update(r.t.Context(), func(tx *store.Tx) error { change(tx); return nil }))
}

func (r *rig) mailIsSealed() bool {
	mail := must(r.Inbox(r.t.Context(), "", 1))[0]
	return mail.Sender == "(sealed)" && mail.Subject == "(sealed)"
}

// wantSealed tries each way to one of Bob's secrets.
func (r *rig) wantSealed(sealed bool) {
	r.t.Helper()
	ctx := r.t.Context()
	_, status := r.Status(ctx, "lg", true)
	_, history := r.History(ctx, "lg")
	_, letters := r.Outbox(ctx, "lg", "Bob")
	_, brief := r.Brief(ctx, "lg", 1)
	for name, err := range map[string]error{"status": status, "history": history, "letters": letters, "brief": brief} {
		if sealed && !errors.Is(err, view.ErrSealed) || !sealed && err != nil {
			r.t.Errorf("%s: %v", name, err)
		}
	}
	others := slices.ContainsFunc(must(r.Outbox(ctx, "lg", "")), func(l view.Letter) bool { return l.To != "alice@example.org" })
	if others == sealed || r.mailIsSealed() != sealed {
		r.t.Errorf("others' letters show: %t; the inbox is sealed: %t", others, r.mailIsSealed())
	}
}

func TestSecretsShowOnlyWhenAskedFor(t *testing.T) {
	r := newRig(t, "blind: false")
	r.wantSealed(false)
	public, secret := must(r.Status(t.Context(), "lg", false)), must(r.Status(t.Context(), "lg", true))
	if public.Secrets != nil || !slices.Equal(secret.Orders["Bob"], []string{"smuggle 50"}) {
		t.Errorf("the public status has %+v, and the secret one %+v", public.Secrets, secret.Orders)
	}
	if _, err := r.Record(t.Context(), "lg"); !errors.Is(err, view.ErrNotOver) {
		t.Errorf("the record of a running game: %v", err)
	}
}

func TestABlindHostSeesOnlyTheirOwnUntilTheSealIsBroken(t *testing.T) {
	r := newRig(t, "blind: true")
	r.wantSealed(true)
	if own := must(r.Outbox(t.Context(), "lg", "Alice")); len(own) == 0 {
		t.Error("the host cannot read their own seat's letters")
	}
	r.submit("host", "unseal")
	r.wantSealed(false)
}

func TestTheEndOpensTheSeal(t *testing.T) {
	r := newRig(t, "blind: true")
	for !must(r.Status(t.Context(), "lg", false)).Over {
		r.submit("host", "advance")
	}
	r.wantSealed(false)
}

func TestAnEditOrAnErrorKeepsTheSealShut(t *testing.T) {
	r := newRig(t, "blind: true")
	edit := func(from, to string) {
		r.m.Configure(must(config.Parse("games.yaml", []byte(strings.Replace(r.yaml, from, to, 1)), rules)))
	}
	edit("blind: true", "blind: false") // until the players have been told
	r.wantSealed(true)
	if edit("id: lg", "id: other"); !r.mailIsSealed() {
		t.Error("another id opens the inbox")
	}
	r.change(func(tx *store.Tx) { tx.SaveGame(store.Game{ID: "lg", Revision: 99, State: []byte("{")}) })
	if !r.mailIsSealed() {
		t.Error("a damaged game opens the inbox")
	}
	if (view.Sight{}).MaySee(roster.AtDesk()) || (view.Sight{}).Secret("role", "") != "" {
		t.Error("the sight of no game sees something")
	}
}

func TestAStatusHasItsOwnAlertsAndThoseOfNoGame(t *testing.T) {
	r := newRig(t, "blind: false")
	r.change(func(tx *store.Tx) {
		for _, game := range []string{"lg", "other", ""} {
			tx.AddAlert(store.Alert{Game: game, Text: "look"})
		}
	})
	alerts := must(r.Status(t.Context(), "lg", false)).Alerts
	if len(alerts) != 2 || alerts[0].Game != "lg" || alerts[1].Game != "" || len(must(r.Health(t.Context())).Alerts) != 3 {
		t.Errorf("got %+v", alerts)
	}
}

func TestLookingChangesNothing(t *testing.T) {
	r := newRig(t, "blind: false")
	before := must(r.Status(t.Context(), "lg", false))
	r.Now = func() time.Time { return gametest.Epoch.AddDate(0, 1, 0) }
	if after := must(r.Status(t.Context(), "lg", false)); after.PhaseTitle != before.PhaseTitle || len(must(r.Posts(t.Context(), "lg", ""))) != 1 {
		t.Errorf("a look after the deadline has led to %s", after.PhaseTitle)
	}
}
