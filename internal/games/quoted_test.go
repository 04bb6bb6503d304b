package games_test

import (
	"fmt"
	"testing"
	"time"

	"umpire/engine"
	"umpire/internal/connector/mail"
	"umpire/internal/demo"
	"umpire/internal/games"
	"umpire/internal/quoting"
	"umpire/internal/referee"
	"umpire/internal/store"
	"umpire/internal/view"
	"umpire/parser"
)

// playDemo plays a whole game over mail, and returns every letter of it.
func playDemo(t *testing.T, rules engine.Rules) (letters []store.Letter) {
	d, err := demo.Start(t.Context(), rules, t.TempDir(), 1)
	if err != nil {
		t.Fatal(err)
	}
	defer d.Close()
	if err := d.Play(t.Context(), func(view.Status) bool { return true }); err != nil {
		t.Fatal(err)
	}
	if _, err := d.Moderator.View.Record(t.Context(), demo.GameID); err != nil {
		t.Fatal(err)
	}
	if err := d.Store.View(t.Context(), func(tx *store.Tx) error { letters = tx.Letters(demo.GameID, 0); return nil }); err != nil {
		t.Fatal(err)
	}
	return letters
}

// Every mail of a demo game, quoted by each mail program around one new order,
// must come to that order and nothing else.
func TestUmpiresOwnWordsNeverBecomeOrders(t *testing.T) {
	for _, rules := range games.All() {
		t.Run(rules.Name, func(t *testing.T) {
			t.Parallel()
			setup, err := referee.SampleSetup(rules, referee.ExampleNames(rules.Sample.Players), rules.Sample.Options, "")
			if err != nil {
				t.Fatal(err)
			}
			match, err := referee.New(rules, setup)
			if err != nil {
				t.Fatal(err)
			}
			verbs := match.Game.Language().Verbs
			for i, letter := range playDemo(t, rules) {
				sent, order := mail.Compose(letter.Outgoing(nil), "umpire@example.org"), verbs[i%len(verbs)].Example
				original := quoting.Original{From: sent.FromName, Address: sent.From, Subject: sent.Subject, Text: sent.Text, HTML: sent.HTML, Date: time.Now()}
				want, _ := match.Grammar().Read(order)
				for _, style := range quoting.Styles() {
					reply := parser.Mail{Subject: "Re: " + sent.Subject, Parts: []parser.Part{style.Reply(order, original)}}
					reading, err := parser.ReadHostMail(reply, parser.Options{})
					got, _ := match.Grammar().Read(reading.Text)
					if err != nil || len(reading.Enclosed) > 0 || fmt.Sprint(got) != fmt.Sprint(want) {
						t.Fatalf("%s: %q above letter %d is read as %+v (%v)", style.Name, order, letter.ID, reading, err)
					}
				}
			}
		})
	}
}
