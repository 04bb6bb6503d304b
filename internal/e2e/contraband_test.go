//go:build linux

package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"syscall"
	"testing"
	"time"

	"umpire/internal/mailaddr"
	"umpire/internal/mailtest"
	"umpire/internal/referee"
)

// moves are all the orders but "smuggle nothing" and "pass". By the rules, in millions:
//
//	         round 1                     loan  later          Swiss  vault
//	Alice    +50 seized, +50 reserve     +25                  225    200
//	Bob      +75 banked, +25 from Frank  +25   -37.5 in 5     187.5  225
//	Carol    +50 from Grace              +25   +100 in 2      275    200
//	Dave     reserve comes back          +25   +100 in 8      225    150
//	Erin     +100 seized, -50 reserve                         150    250
//	Frank    -25                               +37.5 in 5     112.5  300
//	Grace    +100 banked, -50                                 150    200
//	Heidi    +50 seized                                       150    300
//
// So the first four get Swiss + 1050/4 - 425, and the others Swiss + 775/4 - 400,
// of whom each pays Heidi 25 for her treason.
var moves = map[string]map[string]string{
	"Round 1: smuggling": {
		"Alice": "smuggle 100", "Bob": "smuggle 75 inform Carol", "Dave": "Good luck all!\nsmuggle 50", "Erin": "smuggle 50", "Grace": "I'll smuggle 100M yen.",
	},
	"Round 1: inspection": {"Alice": "doubt 50", "Erin": "doubt 100", "Frank": "doubt 50", "Grace": "doubt 100", "Heidi": "doubt 75"},
	"Round 2: smuggling":  {"Carol": "smuggle 100", "Heidi": "smuggle nothing\ntreason"},
	"Round 2: inspection": {"Alice": "pass; vote Heidi", "Bob": "pass\nvote heidi", "Carol": "pass\nVote: Heidi"},
	"Round 5: inspection": {"Bob": "doubt 75"},
	"Round 8: smuggling":  {"Dave": "smuggle 100"},
}

var payouts = map[string]string{
	"Alice": "62.5m", "Bob": "25m", "Carol": "112.5m", "Dave": "62.5m",
	"Erin": "-81.25m", "Frank": "-118.75m", "Grace": "-81.25m", "Heidi": "18.75m",
}

func contrabandSite(t *testing.T, more ...string) (site, *mailtest.Servers, []*person) {
	servers, names := mailtest.Start(t), referee.ExampleNames(8)
	config := mailSection(servers.IMAP("umpire"), servers.SMTP("umpire")) + gameSection("contraband", names, more...)
	return newSite(t, config), servers, newPlayers(t, servers, names)
}

func TestWholeGameOfContraband(t *testing.T) {
	t.Parallel()
	site, servers, players := contrabandSite(t, "start: "+time.Now().Format(time.RFC3339))
	daemon := site.start("run", "--verbose")
	players[0].awaitPhase("Round 1: smuggling")

	second := site.command("run")
	if output, _ := second.CombinedOutput(); second.ProcessState.ExitCode() != 1 || !strings.Contains(string(output), "already running") {
		t.Errorf("a second daemon ended with %v: %s", second.ProcessState, output)
	}

	sent := map[*person][]string{}
	for round := 1; round <= 8; round++ {
		for _, phase := range [][2]string{{"smuggling", "smuggle nothing"}, {"inspection", "pass"}} {
			title := fmt.Sprintf("Round %d: %s", round, phase[0])
			for _, p := range players {
				sent[p] = append(sent[p], p.reply(p.awaitPhase(title), cmp.Or(moves[title][p.name], phase[1])+"\nfinal"))
			}
		}
	}
	secrets := []string{mailtest.Password, "smuggle ", "doubt", "treason", "Heidi", "p8@"}
	for _, p := range players {
		if text := p.awaitText("Your payout:").text(); !strings.Contains(text, "Your payout: "+payouts[p.name]) {
			t.Errorf("%s's payout should be %s: %s", p.name, payouts[p.name], text)
		}
		for _, id := range sent[p] {
			if text := p.awaitAnswer(id).text(); strings.Contains(text, "Not accepted") {
				t.Errorf("%s was refused: %s", p.name, text)
			}
		}
		secrets = append(secrets, mailaddr.Tag(p.mails[0].replyTo()))
	}
	checkPostsArrive(t, site, newPerson(t, servers, "the host", "host"))

	if status := daemon.end(syscall.SIGTERM); status != 0 {
		t.Errorf("SIGTERM gave the status %d", status)
	}
	log := daemon.logged()
	if !strings.Contains(log, "took a mail") || strings.Contains(log, "level=WARN") || strings.Contains(log, "level=ERROR") {
		t.Errorf("the log should show mail being taken, and no trouble:\n%s", log)
	}
	for _, secret := range secrets {
		if strings.Contains(log, secret) {
			t.Errorf("the log holds %q", secret)
		}
	}
}

func checkPostsArrive(t *testing.T, site site, host *person) {
	var posts []struct{ Parts []string }
	must(t, json.Unmarshal(site.output("posts", gameID, "--json"), &posts))
	if len(posts) < 9 {
		t.Fatalf("an opening and eight rounds gave %d posts", len(posts))
	}
	for _, post := range posts {
		for _, part := range post.Parts {
			host.awaitText(oneLine(part))
		}
	}
	host.awaitText("North wins")
}

func TestArrivalTimeDecidesAfterDowntime(t *testing.T) {
	t.Parallel()
	site, servers, players := contrabandSite(t)
	site.output("advance", gameID)
	site.output("run", "--once")
	alice, bob, mailbox := players[0], players[1], newPerson(t, servers, "umpire", "umpire")
	opening := bob.awaitPhase("Round 1: smuggling")

	onTime := alice.reply(alice.awaitPhase("Round 1: smuggling"), "smuggle 100")
	deadline := mailbox.awaitText("smuggle 100").Arrived.Add(time.Second)
	// The host moves the deadline to just after Alice's mail, which umpire has not
	// seen. The news of that is sent without a look at the inbox.
	site.submitAt(opening.Date, "deadline "+deadline.UTC().Format(time.RFC3339))
	blind := newSite(t, addressSection+serverLine("smtp", servers.SMTP("umpire"))+gameSection("contraband", referee.ExampleNames(8)))
	blind.output("run", "--once", "--data", site.dataDir(), "--now", opening.Date.Format(time.RFC3339))
	await(t, "the deadline", func() bool { return time.Since(deadline) > 1100*time.Millisecond })
	late := bob.reply(opening, "smuggle 50")
	await(t, "Bob's mail", func() bool { return len(mailbox.read()) == 2 })

	site.start("run")
	if text := alice.awaitAnswer(onTime).text(); !strings.Contains(text, "Accepted") {
		t.Errorf("Alice was in time, and is told: %s", text)
	}
	if text := bob.awaitAnswer(late).text(); !strings.Contains(text, "Not accepted") || !strings.Contains(text, "late") {
		t.Errorf("Bob was late, and is told: %s", text)
	}
	bob.awaitPhase("Round 1: inspection")
	site.output("advance", gameID)

	var status struct {
		State struct {
			Players map[string]struct{ Vault int }
		}
	}
	must(t, json.Unmarshal(site.output("status", gameID, "--json", "--secrets"), &status))
	if got := status.State.Players; got["Alice"].Vault != 200e6 || got["Bob"].Vault != 300e6 {
		t.Errorf("only Alice's run should have happened: %v", got)
	}
}

func (s site) submitAt(now time.Time, text string) {
	s.t.Helper()
	command := s.command("submit", gameID, "--as", "host", "--now", now.Format(time.RFC3339))
	command.Stdin = strings.NewReader(text)
	if output, err := command.CombinedOutput(); err != nil {
		s.t.Fatalf("%s: %v\n%s", text, err, output)
	}
}
