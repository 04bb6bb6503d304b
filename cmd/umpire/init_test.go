package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"umpire/internal/config"
	"umpire/internal/connector/board/standin"
	"umpire/internal/games"
	"umpire/internal/mailtest"
	"umpire/mailer"
	"umpire/templates"
)

// A newHost has an empty folder.
type newHost struct {
	*testing.T
	config string
}

func startNewHost(t *testing.T) newHost { return newHost{t, filepath.Join(t.TempDir(), "games.yaml")} }

func (h newHost) umpire(status int, input string, args ...string) string {
	h.Helper()
	var output bytes.Buffer
	if got := run(h.Context(), append(args, "--config", h.config), strings.NewReader(input), &output, &output); got != status {
		h.Fatalf("umpire %v ended with %d, not %d:\n%s", args, got, status, &output)
	}
	return output.String()
}

func (h newHost) must(err error) {
	h.Helper()
	if err != nil {
		h.Fatal(err)
	}
}

func (h newHost) playerList(count int) string {
	var list string
	for n := 1; n <= count; n++ {
		list += fmt.Sprintf("%d. Player %[1]d <p%[1]d@%s>\n", n, mailtest.Domain)
	}
	return list
}

// awaitMail returns the first mail of a user.
func (h newHost) awaitMail(server mailer.Server) (raw string) {
	h.Helper()
	ctx, cancel := context.WithTimeout(h.Context(), time.Minute)
	defer cancel()
	inbox, err := mailer.DialInbox(ctx, server)
	h.must(err)
	defer inbox.Close()
	for {
		h.must(inbox.Fetch(ctx, mailer.InboxFolder, mailer.Cursor{}, func(batch []mailer.Arrival, _ mailer.Cursor) error {
			if len(batch) > 0 {
				raw = string(batch[0].Raw)
			}
			return nil
		}))
		if raw != "" {
			return raw
		}
		h.must(inbox.Wait(ctx, time.Second))
	}
}

func TestThreeCommandsStartAGameOnRealServers(t *testing.T) {
	servers, h := mailtest.Start(t), startNewHost(t)
	h.umpire(done, strings.Join([]string{
		mailtest.Address("umpire"),
		fmt.Sprint("127.0.0.1:", servers.Ports.IMAPS), fmt.Sprint("127.0.0.1:", servers.Ports.Submission), mailtest.Password,
		"contraband", "Liar Game 5", mailtest.Address("host"), "proboards", "Europe/London", h.playerList(8), "y",
	}, "\n"), "init", "--ca-file", servers.CAFile, "--desk", "off")

	if output := h.umpire(done, "", "check", "--mail"); !strings.Contains(output, "Both logins work") {
		t.Error(output)
	}

	running, stop := context.WithCancel(t.Context())
	status := make(chan int)
	go func() {
		status <- run(running, []string{"run", "--config", h.config}, strings.NewReader(""), io.Discard, io.Discard)
	}()
	defer func() {
		if stop(); <-status != done {
			t.Error("the daemon failed")
		}
	}()
	for user, want := range map[string]string{"p8": "Round 1", "host": "Post 1"} {
		if mail := h.awaitMail(servers.IMAP(user)); !strings.Contains(mail, "[liar-game-5] "+want) {
			t.Errorf("%s got:\n%s", user, mail)
		}
	}
}

func TestInitAsksAgainAfterAWrongAnswer(t *testing.T) {
	h := startNewHost(t)
	answers := []string{"", "chess", "Contraband", "", "", "Europe/Londn", "", h.playerList(7), h.playerList(8), "maybe", ""}
	output := h.umpire(done, strings.Join(answers, "\r\n")+"\r\n", "init")
	for _, want := range []string{`no rules called "chess"`, "did you mean Europe/London", "answer y or n", "8. Player 8, p8@", "umpire advance contraband"} {
		if !strings.Contains(output, want) {
			t.Errorf("%q is missing from:\n%s", want, output)
		}
	}
}

func TestInitSetsUpAVenue(t *testing.T) {
	board := standin.Start(templates.PhpBB, time.Now, "Dealer", "ali", "bo")
	defer board.Close()
	h := startNewHost(t)
	answers := []string{"", "sealed", "", board.URL + "/", board.URL + "/viewtopic.php?t=7", standin.Umpire, standin.Password, "Dealer", "", "name, forum name\nAlice, ali\nBob, bo\n", "n"}
	output := h.umpire(done, strings.Join(answers, "\n")+"\n", "init") + h.umpire(done, "", "check", "--venues")
	output += h.umpire(done, "Alice\nBob\n", "init", "--add", "--rules", "sealed", "--players", "-", "--thread", board.URL+"/viewtopic.php?t=8")
	for _, want := range []string{"not the link of", "2. Bob, as @bo", "all 3 accounts were found"} {
		if !strings.Contains(output, want) {
			t.Errorf("%q is missing from:\n%s", want, output)
		}
	}
	if file, err := os.ReadFile(h.config); err != nil || strings.Contains(string(file)+output, standin.Password) || strings.Count(string(file), "kind: phpbb") != 1 {
		t.Errorf("got %v and\n%s", err, file)
	}
}

func TestInitLosesNothing(t *testing.T) {
	h := startNewHost(t)
	h.umpire(wrongCall, "\nmafia\n", "init")
	h.umpire(wrongCall, h.playerList(7), "init", "--rules", "contraband", "--players", "-")
	if files, _ := os.ReadDir(filepath.Dir(h.config)); len(files) > 0 {
		t.Errorf("refused calls left %v", files)
	}
	h.umpire(done, h.playerList(8), "init", "--rules", "contraband", "--players", "-")
	h.umpire(failed, "", "init", "--rules", "mafia", "--seats", "20")
	h.umpire(done, "", "init", "--add", "--rules", "mafia", "--seats", "20")
	cfg, err := config.Load(h.config, games.All())
	if h.must(err); len(cfg.Games) != 2 || cfg.Games[0].ID != "contraband" || cfg.Games[1].Signup.Seats != 20 {
		t.Errorf("got %+v", cfg.Games)
	}
}
