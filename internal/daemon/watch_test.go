package daemon

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"umpire/internal/loopmail"
	"umpire/internal/moderator"
	"umpire/mailer"
)

func TestChangedConfigIsTakenAndAWrongOneKeptOut(t *testing.T) {
	r := newRig(t, loopmail.Options{})
	r.run()
	r.editConfig("rules: contraband", "rules: contrabnad")
	r.await("the mistake to show", func() bool { return strings.Contains(r.health().Configuring.Problem, "umpire check") })
	r.send("Alice", loopmail.Inbox, "smuggle 100")
	r.awaitApplied("Alice: smuggle 100")

	second := "games:\n  - {id: second, rules: contraband, hosts: [host@example.org], deadlines: confirm, start: " +
		r.time().Format(time.RFC3339) + ", players: [A1, B1, C1, D1, E1, F1, G1, H1]}\n"
	r.editConfig("contrabnad", "contraband", "games:\n", second)
	r.await("the new game to open", func() bool {
		status, err := r.Moderator.View.Status(t.Context(), "second", false)
		return err == nil && status.Started
	})
	if trouble := r.health().Configuring; trouble.Problem != "" {
		t.Errorf("the host is still shown %+v", trouble)
	}
}

func TestCorrectedPasswordNeedsNoRestart(t *testing.T) {
	r := newRig(t, loopmail.Options{})
	r.run()
	r.servers.AddAccount(umpire, "new password")
	r.servers.Restart()
	r.await("the refusal", func() bool { return strings.Contains(r.health().Receiving.Problem, "login was refused") })
	r.send("Alice", loopmail.Inbox, "smuggle 100")
	r.write("password", "new password")
	r.await("a receipt", func() bool { return len(r.mailOf("Alice")) == 2 })
}

func TestAdvanceFromAnotherProcessDrainsThroughTheDaemon(t *testing.T) {
	r := newRig(t, loopmail.Options{})
	r.run()
	other := r.open()
	advance := func() error {
		_, err := other.Moderator.Submit(t.Context(), "lg", moderator.Submission{As: "host", Text: "advance"})
		return errors.Join(err, Poke(r.Dir))
	}
	r.servers.Stop()
	if err := advance(); err == nil || !strings.Contains(err.Error(), mailer.ErrUnreachable.Error()) {
		t.Errorf("with the inbox out of reach, advance gave %v", err)
	}
	r.wantPhase(smuggling)

	r.servers.Restart()
	must(t, r.Drain(t.Context()))
	r.send("Alice", loopmail.Junk, "smuggle 100") // which wakes nobody
	r.clock.Add(1)
	must(t, advance())
	r.wantApplied("Alice: smuggle 100", "host: advance")
	r.wantPhase(inspection)
	r.await("the results", func() bool { return len(r.mailOf("Bob")) == 2 })
}

func TestChangedWordingIsTaken(t *testing.T) {
	r := newRig(t, loopmail.Options{})
	must(t, os.MkdirAll(filepath.Join(r.dir, "wording", "post"), 0o700))
	r.editConfig("games:\n", "templates: wording\ngames:\n")
	r.Daemon = r.open()
	r.run()
	before := r.Moderator.Config()
	r.write("wording/post/announcement.md", "# Hear ye\n\n{{quote .Text}}\n")
	r.await("the new wording", func() bool { return r.Moderator.Config() != before })
	r.submit("host", "announce: hello")
	posts, err := r.Moderator.View.Posts(t.Context(), "lg", "")
	if must(t, err); posts[len(posts)-1].Title != "Hear ye" {
		t.Errorf("the post is %+v", posts[len(posts)-1])
	}
}

// setUp is one for Mafia, in which the town's role has a name.
func setUp(role string) string {
	return "title: Ours\nroles: {" + role + ": {side: ally}, goon: {side: enemy}}\nmin_players: 5\n" +
		"deal: {players_per_enemy: 4, enemies: [goon], others: [" + role + "]}\n"
}

func (r *rig) playMafia() {
	r.editConfig("rules: contraband", "rules: mafia\n    options: {setup: ours.yaml}", "    start:", "    # start:")
}

func TestAGameOpensWithItsSetUpAsLastSaved(t *testing.T) {
	r := newRig(t, loopmail.Options{})
	r.write("ours.yaml", setUp("baker"))
	r.playMafia()
	r.Daemon = r.open()
	r.start()
	before := r.Moderator.Config()
	r.write("ours.yaml", setUp("butcher"))
	r.await("the new set-up", func() bool { return r.Moderator.Config() != before })
	r.submit("host", "start")
	if state := string(r.status().State); !strings.Contains(state, "butcher") {
		t.Errorf("the game opened as %s", state)
	}
}

func TestAConfigIsTakenOnceTheFileThatItNamesIsThere(t *testing.T) {
	r := newRig(t, loopmail.Options{})
	r.editConfig("    start:", "    # start:")
	r.Daemon = r.open()
	r.start()
	r.playMafia()
	r.await("the mistake to show", func() bool { return r.health().Configuring.Problem != "" })
	r.write("ours.yaml", setUp("baker"))
	r.await("the mistake to go", func() bool { return r.health().Configuring.Problem == "" })
	if rules := r.status().Rules; rules != "mafia" {
		t.Errorf("the rules are %s", rules)
	}
}
