package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"umpire/internal/config"
	"umpire/internal/plaintext"
	"umpire/internal/setup"
)

// initFlags are a plan as the command line gives it.
type initFlags struct {
	mailbox                           setup.Mailbox
	game                              setup.Game
	imap, smtp, desk                  string
	players, passwordFile, secretFile string
	add                               bool
	venue                             setup.Venue
	venueSecretFile                   string
}

func (a *app) initCommand() *cobra.Command {
	var f initFlags
	command := &cobra.Command{
		Use:   "init",
		Short: "Write a games.yaml, or add a game to one",
		Long: `Write a commented games.yaml. Without --rules, init asks for what the flags do not
say. It knows the servers of Gmail, Outlook, Fastmail, Yahoo and iCloud. The password
goes in password.txt beside the config. No file is overwritten.`,
		Example: `  umpire init
  umpire init --rules mafia --players players.csv
  umpire init --rules contraband --players players.txt --host me@example.org \
      --address my.umpire@gmail.com --password-file secret.txt --start now
  umpire init --add`,
		Args: arguments(0, 0),
		RunE: func(command *cobra.Command, _ []string) error { return a.initialize(command.Context(), f) },
	}
	flags, g, m := command.Flags(), &f.game, &f.mailbox
	flags.SortFlags = false
	flags.BoolVar(&f.add, "add", false, "add a game to the config that is there")
	flags.StringVar(&g.Rules, "rules", "", "the `RULES`: "+rulesChoices())
	flags.StringVar(&g.Title, "title", "", "the game's `TITLE` in mail and posts")
	flags.StringVar(&g.ID, "id", "", "the game's `NAME` in commands (default: made from the title)")
	flags.StringVar(&f.players, "players", "", "a `FILE` with a player to a line, or - for standard input")
	flags.IntVar(&g.Seats, "seats", 0, "let players sign up until there are `N`")
	flags.StringSliceVar(&g.Hosts, "host", nil, "a host's own `ADDRESS`")
	flags.StringVar(&g.Forum, "forum", "", "the `FORUM` software that posts are written for")
	flags.StringVar(&g.Timezone, "timezone", "", "the game's time `ZONE`, such as Europe/London")
	flags.StringVar(&g.Start, "start", "", "the `TIME` at which the game opens, or now (default: when a host says start)")
	flags.StringVar(&g.DeadlineAt, "deadline-at", "", "the `HOUR` at which phases end, such as 21:00")
	flags.StringVar(&g.Options, "options", "", "the game's own options in `YAML`, such as \"{map: europe}\"")
	flags.BoolVar(&g.Blind, "blind", false, "hide the players' secrets from the hosts")
	flags.StringVar(&f.venue.Link, "thread", "", "the `LINK` of a phpBB or MyBB thread or a Discord channel, for umpire to read and post in")
	flags.StringVar(&f.venue.Username, "venue-username", "", "the `NAME` of umpire's account on that forum")
	flags.StringVar(&f.venueSecretFile, "venue-secret-file", "", "a `FILE` to copy that account's password, or the bot's token, from")
	flags.StringSliceVar(&f.venue.Hosts, "venue-host", nil, "the `NAME` of a host's own account there")
	flags.StringVar(&m.Address, "address", "", "the `ADDRESS` of umpire's own mailbox (default: play by PM alone)")
	flags.StringVar(&f.passwordFile, "password-file", "", "a `FILE` to copy the mailbox's password from, or - for standard input")
	flags.StringVar(&m.PasswordEnv, "password-env", "", "the environment `VARIABLE` that will hold the password")
	flags.StringVar(&m.Username, "username", "", "the `NAME` to log in with (default: the address)")
	flags.StringVar(&f.imap, "imap", "", "the IMAP `SERVER`: host, host:port, tls://host:port or starttls://host:port")
	flags.StringVar(&f.smtp, "smtp", "", "the SMTP `SERVER`, written the same way")
	flags.StringVar(&m.CAFile, "ca-file", "", "a PEM `FILE` of more certificates to trust")
	flags.BoolVar(&m.NoPlusAddresses, "no-plus-addresses", false, "mail to name+anything@… does not arrive")
	flags.StringVar(&m.ClientID, "client-id", "", "sign in by OAuth, as the app with this `ID`")
	flags.StringVar(&f.secretFile, "client-secret-file", "", "a `FILE` to copy that app's secret from")
	flags.StringVar(&f.desk, "desk", "", "the `PORT` or address of the desk, or off")
	return command
}

func (a *app) initialize(ctx context.Context, f initFlags) error {
	_, missing := os.Lstat(a.configPath)
	switch {
	case missing == nil && !f.add:
		return fmt.Errorf("%s is already there, and was left as it is; to add a game to it, use \"umpire init --add\"", a.configPath)
	case f.mailbox.Address == "" && f.game.Rules != "" && f.namesMailbox():
		return wrongf("the mailbox's flags need --address, and cannot be used with --add")
	case f.venue.Link == "" && (f.venue.Username+f.venueSecretFile != "" || f.venue.Hosts != nil):
		return wrongf("the venue's flags need --thread")
	case f.add && (f.namesMailbox() || f.desk != ""):
		return wrongf("--add adds only a game; change the mailbox on the desk, or in %s", a.configPath)
	}
	plan, err := a.readPlan(f)
	if err == nil && plan.Game.Rules == "" {
		err = a.interview(&plan, f.add)
	}
	if err != nil {
		return callError{err}
	}
	if plan.Game.Used, err = a.storedIDs(ctx); err != nil {
		return err
	}
	if f.add {
		err = setup.AddGame(a.configPath, plan.Game)
	} else {
		err = setup.Write(a.configPath, plan)
	}
	if err != nil {
		return wrongf("nothing was written:\n%w", err)
	}
	return a.reportInit(f.add)
}

func (f initFlags) namesMailbox() bool {
	return f.mailbox != setup.Mailbox{} || f.imap+f.smtp+f.passwordFile+f.secretFile != ""
}

// readPlan reads the files and servers that the flags name.
func (a *app) readPlan(f initFlags) (setup.Plan, error) {
	var faults []error
	read := func(path string) string {
		if path == "" {
			return ""
		}
		data, err := a.readInput(path, setup.LongestList)
		faults = append(faults, err)
		return plaintext.Decode(data)
	}
	plan, m := setup.Plan{Game: f.game, Desk: f.desk}, &f.mailbox
	if f.namesMailbox() {
		plan.Mailbox = m
	}
	if f.venue.Link != "" {
		f.venue.Secret, plan.Game.Venue = read(f.venueSecretFile), &f.venue
	}
	var playersErr, imapErr, smtpErr, caErr error
	m.Password, m.ClientSecret = read(f.passwordFile), read(f.secretFile)
	plan.Game.Players, playersErr = setup.ParsePlayers(read(f.players))
	m.IMAP, imapErr = setup.ParseServer(f.imap)
	m.SMTP, smtpErr = setup.ParseServer(f.smtp)
	// A flag's path counts from here, but the config's from its own folder.
	if m.CAFile != "" && filepath.Dir(a.configPath) != "." {
		m.CAFile, caErr = filepath.Abs(m.CAFile)
	}
	return plan, errors.Join(append(faults, playersErr, imapErr, smtpErr, caErr)...)
}

func (a *app) reportInit(added bool) error {
	cfg, err := a.loadConfig()
	if err != nil {
		return err
	}
	g := cfg.Games[len(cfg.Games)-1]
	type step struct {
		Command string `json:"command"`
		Purpose string `json:"purpose"`
	}
	var next []step
	if !added && cfg.Mail != nil {
		if cfg.Mail.OAuth != nil {
			next = append(next, step{"umpire signin", "allow umpire into the mailbox"})
		}
		next = append(next, step{"umpire check --mail", "try the mailbox"})
	}
	if g.Place != nil {
		next = append(next, step{"umpire check --venues", "see what the account lacks; for a bot, get its invite link"})
	}
	if g.Start.IsZero() && g.Signup == nil {
		next = append(next, step{"umpire advance " + g.ID, "open the game, when you are ready"})
	}
	next = append(next, step{"umpire run", "run the game; leave it running"})
	return a.print(struct {
		Config  string   `json:"config"`
		Game    string   `json:"game"`
		Players []string `json:"players"`
		Next    []step   `json:"next"`
	}{a.configPath, g.ID, g.Names(), next}, func() {
		a.printf("%s now has the game %s (%s).\n", a.configPath, g.ID, g.Rules.Title)
		for seat, p := range g.Players {
			a.printf("%4d. %s, %s\n", seat+1, p.Name, cmp.Or(p.Email, atVenue(g, p), "by PM"))
		}
		a.printf("Next:\n")
		for _, s := range next {
			a.printf("  %-28s %s\n", s.Command, s.Purpose)
		}
	})
}

// atVenue names a player's account, if umpire writes to it.
func atVenue(g config.Game, p config.Player) string {
	if g.Place == nil || p.ForumName == "" {
		return ""
	}
	return "as @" + p.ForumName
}
