//go:build linux

package e2e

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"umpire/internal/config"
	"umpire/internal/games"
	"umpire/internal/mailtest"
	"umpire/internal/moderator"
	"umpire/internal/store"
)

// An outcome is all of a game that no fault may change, as lines to compare.
type outcome struct {
	// orders are the messages that were carried out, and journal every event, roll and state.
	orders, journal []string
	// results are the letters that players must get, and posts what the thread does.
	results, posts []string
}

// orderLine overlooks line breaks, since the parser mends those of mail programs.
func orderLine(name, text string) string { return name + ": " + oneLine(text) }

func readLetters(t *testing.T, s *store.Store) (letters []store.Letter) {
	must(t, s.View(t.Context(), func(tx *store.Tx) error { letters = tx.Letters(gameID, 0); return nil }))
	return letters
}

func readOutcome(t *testing.T, m *moderator.Moderator, s *store.Store) (out outcome) {
	steps, err := m.View.History(t.Context(), gameID)
	must(t, err)
	for _, step := range steps {
		if step.Who != "" {
			out.orders = append(out.orders, orderLine(step.Who, step.Received))
		}
		line, err := json.Marshal([]any{step.At, step.Phase, step.Receipt, step.Events, step.Rolls, step.State})
		must(t, err)
		out.journal = append(out.journal, string(line))
	}
	for _, letter := range readLetters(t, s) {
		if letter.Kind == store.Result && letter.ToName != "" {
			out.results = append(out.results, letter.ToName+": "+letter.Subject+"\n"+string(letter.Body))
		}
	}
	must(t, s.View(t.Context(), func(tx *store.Tx) error {
		for _, post := range tx.PostsAfter(gameID, 0) {
			out.posts = append(out.posts, post.Body)
		}
		return nil
	}))
	return out
}

// audit returns each promise that was broken.
func (o *ordeal) audit() []string {
	cfg, err := config.Load(o.site.configPath(), games.All())
	must(o.t, err)
	s, err := store.Open(o.t.Context(), o.site.dataDir())
	must(o.t, err)
	defer s.Close()
	got := readOutcome(o.t, moderator.New(cfg, s, moderator.Options{Rules: games.All()}), s)
	return slices.Concat(
		difference("orders", got.orders, o.want.orders), difference("journal", got.journal, o.want.journal),
		difference("results", got.results, o.want.results), difference("posts", got.posts, o.want.posts),
		o.auditLetters(readLetters(o.t, s)))
}

func difference(what string, got, want []string) []string {
	got, want = append(slices.Clone(got), "(the end)"), append(slices.Clone(want), "(the end)")
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			return []string{fmt.Sprintf("different %s at %d:\n%.1500s\nwithout faults:\n%.1500s", what, i, got[i], want[i])}
		}
	}
	return nil
}

// auditLetters goes by what is in the mailboxes, not by what umpire believes it sent.
func (o *ordeal) auditLetters(letters []store.Letter) (broken []string) {
	type delivery struct{ to, messageID string }
	arrived, toHost := map[delivery]bool{}, ""
	host := newPerson(o.t, o.servers, "the host", "host")
	for _, p := range append(slices.Clone(o.players), host) {
		for _, mail := range p.read() {
			d := delivery{mailtest.Address(p.user), mail.MessageID}
			if arrived[d] {
				o.count(mailRepeated, 1)
			} else if p == host {
				toHost += mail.text()
			}
			arrived[d] = true
		}
	}
	o.count(mailArrived, len(arrived))

	missing := map[string]int{}
	for _, letter := range letters {
		if d := (delivery{letter.To, letter.MessageID}); arrived[d] {
			delete(arrived, d)
		} else if missing[letter.To]++; missing[letter.To] > strings.Count(toHost, letter.To+" did not arrive") {
			broken = append(broken, fmt.Sprintf("lost in silence: %q to %s", letter.Subject, letter.To))
		}
	}
	for d := range arrived {
		broken = append(broken, fmt.Sprintf("not in the outbox: %s to %s", d.messageID, d.to))
	}
	o.locked(func() {
		// Each interruption may repeat one mail.
		if n := o.counts; n[mailRepeated] > n[killed]+n[cut] {
			broken = append(broken, fmt.Sprintf("too many repeats: %d, after %d kills and %d cuts", n[mailRepeated], n[killed], n[cut]))
		}
	})
	return broken
}
