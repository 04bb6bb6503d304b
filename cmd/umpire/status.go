package main

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"umpire/internal/moderator"
	"umpire/internal/spelling"
	"umpire/internal/store"
	"umpire/internal/view"
	"umpire/templates"
)

func (a *app) statusCommand() *cobra.Command {
	var secrets bool
	command := &cobra.Command{
		Use:               "status [GAME]",
		Short:             "Show each game's phase, deadline and public standing",
		Example:           "  umpire status\n  umpire status lg5 --secrets --json",
		Args:              arguments(0, 1),
		ValidArgsFunction: a.completeGame,
		RunE: func(command *cobra.Command, args []string) error {
			ctx := command.Context()
			m, err := a.reader(ctx)
			if err != nil {
				return err
			}
			statuses := []view.Status{}
			for _, id := range gameIDs(m, args) {
				status, err := m.View.Status(ctx, id, secrets)
				if errors.Is(err, view.ErrSealed) && len(args) > 0 {
					if err = a.unseal(ctx, m, id); err == nil {
						status, err = m.View.Status(ctx, id, secrets)
					}
				} else if errors.Is(err, view.ErrSealed) {
					status, err = m.View.Status(ctx, id, false)
				}
				if err != nil {
					return err
				}
				statuses = append(statuses, status)
			}
			if a.json && len(args) > 0 {
				return a.printJSON(statuses[0])
			}
			health, err := m.View.Health(ctx)
			if err != nil {
				return err
			}
			return a.print(statuses, func() {
				for _, status := range statuses {
					a.printStatus(status, len(statuses) == 1 || secrets)
				}
				a.printHealth(health, args)
			})
		},
	}
	command.Flags().BoolVar(&secrets, "secrets", false, "add the hidden state and all orders; for a blind game that is named, this breaks the seal and is announced")
	return command
}

// gameIDs returns the game that was named, or else all.
func gameIDs(m *moderator.Moderator, args []string) []string {
	if len(args) > 0 {
		return args
	}
	var ids []string
	for _, g := range m.Config().Games {
		ids = append(ids, g.ID)
	}
	return ids
}

// unseal breaks a blind game's seal. Someone at a terminal is asked first.
func (a *app) unseal(ctx context.Context, m *moderator.Moderator, id string) error {
	const consequence = "This game is blind. Looking at its secrets breaks the seal for good, and the players are told."
	if err := a.confirm(!isTerminal(a.stdin), consequence); err != nil {
		return err
	}
	a.changes = true
	a.hint("The seal of %s is broken, and a post says so.", id)
	return m.Unseal(ctx, id)
}

func (a *app) printStatus(s view.Status, full bool) {
	title := s.Title
	if title == s.Game {
		title = cmp.Or(s.RulesTitle, title)
	}
	a.printf("%s (%s): %s\n", s.Game, title, headline(s))
	if len(s.Owing) > 0 {
		a.printf("  No orders yet from %s.\n", spelling.List(s.Owing, "and"))
	}
	if s.Queued > 0 && !s.Queues {
		a.printf("  Messages waiting until all earlier ones have been read: %d.\n", s.Queued)
	} else if s.Queued > 0 {
		a.printf("  Messages waiting for \"advance --through\": %d.\n", s.Queued)
	}
	for _, held := range s.Held {
		a.printf("  Held: a mail from %q that arrived %s (code %s).\n", held.From, held.Arrived.In(s.Zone).Format(timeLayout), held.Code)
	}
	for _, warning := range s.Warnings {
		a.printf("  %s\n", warning)
	}
	if !full {
		return
	}
	a.printf("\n%s\n", templates.Text(s.Standing))
	if s.Secrets != nil {
		a.printf("\nOrders that stand:\n")
		for _, name := range slices.Sorted(maps.Keys(s.Orders)) {
			a.printf("  %s: %s\n", name, strings.Join(s.Orders[name], "; "))
		}
		for _, name := range slices.Sorted(maps.Keys(s.Proposed)) {
			a.printf("  %s, waiting for a yes: %s\n", name, strings.Join(s.Proposed[name], "; "))
		}
		for _, unread := range s.Unread {
			a.printf("\nFrom %s, for you to read: %q\n", unread.Name, unread.Text)
		}
		a.printf("\nState:\n")
		_ = a.printJSON(s.State) // it is JSON already
	}
}

func headline(s view.Status) string {
	switch {
	case s.Over && len(s.Winners) == 0:
		return "over, with no winner"
	case s.Over:
		return "over, won by " + spelling.List(s.Winners, "and")
	case !s.Started && s.Start.IsZero():
		return "not started; \"umpire advance " + s.Game + "\" opens it"
	case !s.Started:
		return "starts " + s.Start.In(s.Zone).Format(timeLayout)
	case s.Paused:
		return s.PhaseTitle + ", paused"
	case s.WaitsForHost:
		return s.PhaseTitle + ", waiting for you to advance it"
	case s.Deadline == nil:
		return s.PhaseTitle
	}
	return s.PhaseTitle + ", until " + s.Deadline.In(s.Zone).Format(timeLayout)
}

func (a *app) printHealth(health view.Health, games []string) {
	for _, trouble := range []store.Trouble{health.Receiving, health.Sending, health.Configuring} {
		if trouble.Problem != "" {
			a.printf("\nSince %s: %s\n", trouble.Since.Local().Format(timeLayout), trouble.Problem)
		}
	}
	if health.Queued > 0 {
		a.printf("\nMails waiting for \"umpire run\" to send them: %d.\n", health.Queued)
	}
	for _, alert := range health.Alerts {
		if len(games) == 0 || alert.Game == "" || strings.EqualFold(alert.Game, games[0]) {
			a.printf("\n%s %s: %s\n", alert.Created.Local().Format(timeLayout), alert.Game, alert.Text)
		}
	}
}
