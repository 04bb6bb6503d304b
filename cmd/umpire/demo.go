package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"umpire/engine"
	"umpire/internal/config"
	"umpire/internal/demo"
	"umpire/internal/moderator"
	"umpire/internal/private"
	"umpire/internal/view"
	"umpire/internal/web"
	"umpire/templates"
)

func (a *app) demoCommand() *cobra.Command {
	var folder, venue string
	var seed uint64
	var serve bool
	command := &cobra.Command{
		Use:   "demo [RULES]",
		Short: "Watch bots play a whole game by mail",
		Long: `Bots play a whole game by mail, against the real daemon, on mail servers that run
in memory. This needs no config, and no mail leaves the computer. The game is
left in a folder to look through.`,
		Example:   "  umpire demo\n  umpire demo mafia --seed 7\n  umpire demo conquest --serve\n  umpire demo mygame.star",
		Args:      arguments(0, 1),
		ValidArgs: rulesNames(),
		RunE: func(command *cobra.Command, args []string) (err error) {
			rules, err := findRules(append(args, rulesNames()[0])[0])
			if err != nil {
				return err
			}
			if venue != "" && (venue != string(templates.Discord) || serve) {
				return wrongf("--venue takes only discord, and not together with --serve")
			}
			if folder, err = makeDemoFolder(folder, rules); err != nil {
				return err
			}
			if venue != "" {
				return a.playChatDemo(command.Context(), rules, folder, seed)
			}
			d, err := demo.Start(command.Context(), rules, folder, seed)
			if err != nil {
				return err
			}
			defer func() { err = errors.Join(err, d.Close()) }()
			if serve {
				return a.serveDemo(command.Context(), d)
			}
			return a.playDemo(command.Context(), d, rules)
		},
	}
	command.Flags().StringVar(&folder, "dir", "", "the new `DIR` to leave the game in (default: umpire-demo-RULES)")
	command.Flags().Uint64Var(&seed, "seed", 1, "another `N` plays another game")
	command.Flags().BoolVar(&serve, "serve", false, "stop in mid-game, and open the desk on it with you as the host")
	command.Flags().StringVar(&venue, "venue", "", "with `discord`, play on a stand-in for Discord instead of by mail")
	return command
}

func (a *app) serveDemo(ctx context.Context, d *demo.Demo) error {
	a.startLog(false)
	if err := d.PlayToMiddle(ctx); err != nil {
		return err
	}
	desk, err := a.serveDesk(ctx, web.Options{Dir: d.Dir, Address: config.Desk{Listen: "127.0.0.1:0"}})
	if err != nil {
		return err
	}
	defer desk.stop()
	desk.Attach(d.Moderator)
	if err := a.announce(desk.link, true); err != nil {
		return err
	}
	a.hint("You are the host. The game's clock stands still, and the bots answer each phase that you open. Ctrl+C stops it.")
	return d.FollowHost(ctx)
}

func makeDemoFolder(wanted string, rules engine.Rules) (string, error) {
	if wanted != "" {
		if files, _ := os.ReadDir(wanted); len(files) > 0 {
			return "", wrongf("%s is not empty; name a new folder", wanted)
		}
		return wanted, private.MkdirAll(wanted)
	}
	name := strings.TrimSuffix(filepath.Base(rules.Name), filepath.Ext(rules.Name))
	folder := "umpire-demo-" + name
	for n := 2; ; n++ {
		switch err := os.Mkdir(folder, 0o700); {
		case err == nil:
			return folder, nil
		case !errors.Is(err, fs.ErrExist):
			return os.MkdirTemp("", folder+"-") // the working folder is not ours to write in
		}
		folder = fmt.Sprintf("umpire-demo-%s-%d", name, n)
	}
}

func (a *app) playDemo(ctx context.Context, d *demo.Demo, rules engine.Rules) error {
	began := time.Now()
	if !a.json {
		a.printf("%d bots play %s by mail.\n\n", rules.Sample.Players, rules.Title)
	}
	var last view.Status
	err := d.Play(ctx, func(status view.Status) bool {
		if last = status; !a.json && !status.Over {
			a.printf("  %s  %s\n", d.Moderator.Now().Format("Mon 2 Jan 15:04"), status.PhaseTitle)
		}
		return true
	})
	if err != nil {
		return err
	}
	mails, err := d.Archive(ctx)
	if err != nil {
		return err
	}
	if a.json {
		return a.printJSON(struct {
			view.Status
			Folder string `json:"folder"`
			Mails  int    `json:"mails"`
		}{last, d.Folder, mails})
	}
	if err := a.showDemo(ctx, d.Moderator, last.Seats[0].Name); err != nil {
		return err
	}
	a.printf("\nThe game is %s: %d mails in %.1f s.\n", headline(last), mails, time.Since(began).Seconds())
	a.printf("It is all in %s: the posts, everyone's mail, and a games.yaml on which to try\n", d.Folder)
	a.printf("  umpire --config %s outbox --player Bob\n", d.Config.Path)
	return nil
}

// showDemo prints one of a player's mails from early in the game, and the last post.
func (a *app) showDemo(ctx context.Context, m *moderator.Moderator, player string) error {
	letters, err := m.View.Outbox(ctx, demo.GameID, player)
	if err != nil {
		return err
	}
	posts, err := m.View.Posts(ctx, demo.GameID, "")
	if err != nil {
		return err
	}
	show := func(title string, body templates.Markdown) {
		a.printf("\n┌─ %s\n│ %s\n└─\n", title, strings.ReplaceAll(templates.Text(body), "\n", "\n│ "))
	}
	results := slices.DeleteFunc(letters, func(letter view.Letter) bool {
		return strings.HasPrefix(letter.Subject, "Re:") || strings.HasSuffix(letter.Subject, "(reminder)")
	})
	sample := results[min(3, len(results)-1)]
	show("A mail to "+player+": "+sample.Subject, sample.Body)
	show("The last post", posts[len(posts)-1].Body)
	return nil
}
