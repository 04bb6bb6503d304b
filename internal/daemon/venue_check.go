package daemon

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"umpire/internal/config"
	"umpire/internal/connector"
	"umpire/internal/spelling"
)

// CheckVenue logs in, and says what the account can do for its games, and whom of their people it cannot find.
func CheckVenue(ctx context.Context, cfg *config.Config, venue config.Venue, dir string) []connector.Finding {
	games := slices.DeleteFunc(slices.Clone(cfg.Games), func(g config.Game) bool { return g.Place == nil || g.Place.Venue.ID != venue.ID })
	var threads []string
	for _, g := range games {
		if !slices.Contains(threads, g.Place.Thread) {
			threads = append(threads, g.Place.Thread)
		}
	}
	account := Account(venue, dir)
	findings, err := account.Check(ctx, threads)
	if err != nil {
		return append(findings, connector.Finding{Text: spelling.Sentence(err)})
	}
	for _, g := range games {
		findings = append(findings, checkPeople(ctx, account, g)...)
	}
	return findings
}

func checkPeople(ctx context.Context, account connector.Account, g config.Game) (findings []connector.Finding) {
	names, byPM := slices.Clone(g.Place.Hosts), []string(nil)
	for _, p := range g.Players {
		if p.ForumName != "" {
			names = append(names, p.ForumName)
		} else if p.Email == "" {
			byPM = append(byPM, p.Name)
		}
	}
	for _, name := range names {
		if _, err := account.Find(ctx, g.Place.Thread, name); errors.Is(err, connector.ErrNoMember) {
			findings = append(findings, connector.Finding{Text: fmt.Sprintf("%s: there is no account called %s. Give the name that they log in with.", g.ID, name)})
		} else if err != nil {
			return append(findings, connector.Finding{Text: fmt.Sprintf("%s: its people cannot be looked for: %v.", g.ID, err)})
		}
	}
	if len(findings) == 0 && len(names) > 0 {
		findings = append(findings, connector.Finding{OK: true, Text: fmt.Sprintf("%s: all %d accounts were found.", g.ID, len(names))})
	}
	if len(byPM) > 0 {
		findings = append(findings, connector.Finding{OK: true, Text: fmt.Sprintf("%s: no account is named for %s, so you must paste their messages.", g.ID, spelling.List(byPM, "and"))})
	}
	return findings
}
