package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"umpire/engine"
	"umpire/internal/daemon"
	"umpire/internal/demo"
	"umpire/internal/view"
)

func (a *app) checkVenues(ctx context.Context, d *daemon.Daemon, report *checkReport) error {
	if len(d.Config.Venues) == 0 {
		return wrongf("--venues needs a venues section in %s", a.configPath)
	}
	var problems []error
	for _, venue := range d.Config.Venues {
		for _, finding := range daemon.CheckVenue(ctx, d.Config, venue, d.Dir) {
			if finding.OK {
				report.note("%s: %s", venue.ID, finding.Text)
			} else {
				problems = append(problems, fmt.Errorf("%s: %s", venue.ID, finding.Text))
			}
		}
	}
	return errors.Join(problems...)
}

func (a *app) playChatDemo(ctx context.Context, rules engine.Rules, folder string, seed uint64) (err error) {
	c, err := demo.StartChat(ctx, rules, folder, seed)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, c.Close()) }()
	if !a.json {
		a.printf("%d bots play %s on a stand-in for Discord, at the pace that Discord allows.\n\n", rules.Sample.Players, rules.Title)
	}
	began, last := time.Now(), view.Status{}
	if err := c.Play(ctx, func(status view.Status) {
		if last = status; !a.json && !status.Over {
			a.printf("  %s  %s\n", c.Moderator.Now().Format("Mon 2 Jan 15:04"), status.PhaseTitle)
		}
	}); err != nil {
		return err
	}
	if a.json {
		return a.printJSON(struct {
			view.Status
			Folder string `json:"folder"`
		}{last, folder})
	}
	if err := a.showDemo(ctx, c.Moderator, last.Seats[0].Name); err != nil {
		return err
	}
	requests, tooSoon := c.Server.Requests()
	a.printf("\nThe game is %s: %d requests in %.1f s, of which %d broke a limit. It is in %s.\n", headline(last), requests, time.Since(began).Seconds(), tooSoon, folder)
	return nil
}
