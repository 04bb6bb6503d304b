package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"umpire/engine/script"
	"umpire/internal/config"
	"umpire/internal/daemon"
	"umpire/internal/store"
	"umpire/templates"
)

type checkReport struct {
	OK    bool     `json:"ok"`
	Games []string `json:"games"`
	// Notes are worth knowing, and Problems must be mended.
	Notes    []string `json:"notes"`
	Problems []string `json:"problems"`
}

func (r *checkReport) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(r.Notes, note) {
		r.Notes = append(r.Notes, note)
	}
}

func (a *app) checkCommand() *cobra.Command {
	var mail, venues bool
	command := &cobra.Command{
		Use:     "check",
		Short:   "Check the config, the wording and the store",
		Example: "  umpire check\n  umpire check --mail",
		Args:    noFileToCheck,
		RunE: func(command *cobra.Command, _ []string) error {
			report := checkReport{Games: []string{}, Notes: []string{}, Problems: []string{}}
			err := a.check(command.Context(), &report, mail, venues)
			if report.OK = err == nil; err != nil {
				report.Problems = lines(err)
			}
			return errors.Join(err, a.print(report, func() {
				for _, note := range report.Notes {
					a.printf("%s\n", note)
				}
				if report.OK {
					a.printf("%s is fine. Games: %d.\n", a.configPath, len(report.Games))
				}
			}))
		},
	}
	command.Flags().BoolVar(&mail, "mail", false, "also log in, and send a mail round to umpire itself")
	command.Flags().BoolVar(&venues, "venues", false, "also log in to each venue, and say what the account can and cannot do")
	return command
}

// noFileToCheck tells someone who names a file which command checks it.
func noFileToCheck(command *cobra.Command, args []string) error {
	switch {
	case len(args) == 1 && script.IsFile(args[0]):
		return wrongf("check is for the config; to check a script, run: umpire test %s", args[0])
	case len(args) == 1 && slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(filepath.Ext(args[0]))):
		return wrongf("to check that config, run: umpire check --config %s", args[0])
	}
	return arguments(0, 0)(command, args)
}

func lines(err error) []string { return strings.Split(err.Error(), "\n") }

func (a *app) check(ctx context.Context, report *checkReport, mail, venues bool) error {
	a.log = slog.New(slog.DiscardHandler) // faults in the wording are listed below
	d, err := a.daemon(ctx, store.OpenExisting)
	if err != nil {
		return err
	}
	if err := a.store.Check(ctx); err != nil {
		return err
	}
	if err := d.Config.ScriptErrs(); err != nil {
		return wrongf("a script cannot be used:\n%w", err)
	}
	var faults []error
	checked := map[string]bool{}
	for _, g := range d.Config.Games {
		report.Games = append(report.Games, g.ID)
		if !checked[g.Templates] {
			_, broken := templates.Load(g.Overrides())
			faults, checked[g.Templates] = append(faults, broken...), true
		}
		status, err := d.Moderator.View.Status(ctx, g.ID, false)
		if err != nil {
			return err
		}
		if !status.Started && !g.Start.IsZero() && a.clock().Sub(g.Start) > 24*time.Hour {
			report.note("%s: its start, %s, has passed, so it opens as soon as umpire runs. Check the date.", g.ID, g.Start.In(g.Zone).Format(timeLayout))
		}
		if !status.Started {
			if err := tryOpening(g); err != nil {
				return wrongf("%s cannot start:\n%w", g.ID, err)
			}
		}
		for _, warning := range status.Warnings {
			report.note("%s: %s", g.ID, warning)
		}
	}
	if len(faults) > 0 {
		return wrongf("the built-in wording is used in place of these:\n%w", errors.Join(faults...))
	}
	if venues {
		if err := a.checkVenues(ctx, d, report); err != nil {
			return err
		}
	}
	if mail {
		return a.checkMail(ctx, d, report)
	}
	if err := checkSecrets(d); err != nil {
		report.note("Before umpire can run: %v.", err)
	}
	return nil
}

func mailServers(cfg *config.Config) []config.Server {
	var servers []config.Server
	if cfg.Mail != nil {
		for _, server := range []*config.Server{cfg.Mail.IMAP, cfg.Mail.SMTP} {
			if server != nil {
				servers = append(servers, *server)
			}
		}
	}
	return servers
}

func (a *app) checkMail(ctx context.Context, d *daemon.Daemon, report *checkReport) error {
	cfg := d.Config
	if len(mailServers(cfg)) != 2 {
		return wrongf("--mail needs both an imap and an smtp section under mail in %s", a.configPath)
	}
	if err := checkSecrets(d); err != nil {
		return err
	}
	round, err := daemon.CheckRound(ctx, cfg.Mail, d.Dir, 0)
	if err != nil {
		return err
	}
	report.note("Both logins work, and a test mail arrived in %s after %.1f s.", round.Plain.Folder, round.Plain.Took.Seconds())
	if !round.Tagged.Arrived && cfg.Mail.PlusAddresses {
		return fmt.Errorf("mail to %s does not arrive (%s), so players' replies would be lost; "+
			"add \"plus_addresses: false\" under mail, and keys then travel in replies and key lines", round.Tagged.To, round.Tagged.Problem)
	}
	if round.Tagged.Arrived {
		report.note("Plus-addresses arrive too.")
	}
	if round.AuthServer != "" && cfg.Mail.TrustedServer == "" {
		report.note("The server checks senders under the name %s. To rely on that, add \"trusted_server: %[1]s\" under mail.", round.AuthServer)
	}
	return nil
}
