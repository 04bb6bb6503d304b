package gamestate

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"time"

	"umpire/internal/config"
	"umpire/internal/roster"
	"umpire/internal/spelling"
)

// A Listing has digests of what the host wrote for a game's players and options.
// They do not depend on how any build of umpire holds these.
type Listing struct {
	Players string `json:"players"`
	Options string `json:"options"`
}

func digest(format string, values ...any) string {
	sum := sha256.Sum256(fmt.Appendf(nil, format, values...))
	return hex.EncodeToString(sum[:12])
}

// ListingOf returns the listing of a game as the config has it.
func ListingOf(cfg *config.Game) Listing {
	var players []byte
	for _, p := range cfg.Players {
		players = fmt.Appendf(players, "%q %q %q %q\n", p.Name, p.Email, p.ForumName, p.Aliases)
		for _, address := range p.SharedWith {
			players = fmt.Appendf(players, "with %q\n", address)
		}
	}
	return Listing{Players: digest("%s", players), Options: cfg.OptionsText}
}

// Digest changes with anything in a listed game's config that it must follow.
func (c *Catalog) Digest(key string) string { return c.digests[key]() }

func digestOf(cfg *config.Game) string {
	return digest("%v", []any{
		cfg.Rules.Name, len(cfg.Rules.Corrections), ListingOf(cfg), cfg.Zone.String(), cfg.DeadlineAt, cfg.Seed, cfg.Hosts, cfg.Start.Unix(), cfg.Confirm, cfg.Auto,
		cfg.Reminders, cfg.Gather, cfg.ForumSender, seatsOf(cfg), cfg.Blind, fmt.Sprint(cfg.Place), fmt.Sprint(cfg.Rules.Script, cfg.Season, cfg.Prize),
	})
}

func seatsOf(cfg *config.Game) int {
	if cfg.Signup == nil {
		return 0
	}
	return cfg.Signup.Seats
}

// OpenSeats returns how many seats a sign-up fills, which is 0 without one or after the start.
func (g *Game) OpenSeats() int {
	if g.Match != nil {
		return 0
	}
	return seatsOf(g.Config)
}

// Refresh brings the game to a time, and in line with a config as far as that
// still has the say. It reports whether the game had to follow a change.
func (g *Game) Refresh(c *Catalog, now time.Time) (followed bool) {
	cfg := c.Listed(g.Key)
	g.TrueNow, g.Mail, g.Wording = now, c.Mail, c.wording[cfg.Templates]
	if g.Schedule.Tick(time.Time{}); g.Config == cfg {
		return false
	}
	current := c.Digest(g.Key)
	if g.Config = cfg; g.Match == nil {
		g.Rules = cfg.Rules
	}
	if current == g.followed {
		return false
	}
	g.followed, g.routes, g.CannotStart = current, nil, ""
	if g.Forgotten {
		return true
	}
	site, hosts := "", []string(nil)
	if cfg.Place != nil {
		site, hosts = cfg.Place.Venue.URL, cfg.Place.Hosts
	}
	g.Roster.Accounts().MoveTo(site)
	g.Roster.Follow(cfg.Hosts, hosts...)
	if g.Match != nil {
		g.adoptListing()
		return true
	}
	var listed []roster.Person
	for _, p := range cfg.Players {
		listed = append(listed, roster.Person{Name: p.Name, Address: p.Email, ForumName: p.ForumName, Aliases: p.Aliases, SharedWith: p.SharedWith})
	}
	g.Roster.FollowPlayers(listed)
	return true
}

// adoptListing gives a game from format 1, which has none, today's listing, but
// for what was known to have changed.
func (g *Game) adoptListing() {
	if g.Listed != (Listing{}) {
		return
	}
	const changed = "changed"
	if g.Listed = ListingOf(g.Config); slices.Contains(g.Drift, "players") {
		g.Listed.Players = changed
	}
	if slices.Contains(g.Drift, "options") {
		g.Listed.Options = changed
	}
}

// Drifted names the parts of games.yaml that the host has changed since the start, to no effect.
func (g *Game) Drifted() []string {
	if !g.Playing() {
		return nil
	}
	cfg, is := g.Config, ListingOf(g.Config)
	atTable := slices.EqualFunc(cfg.Players, g.Roster.Players(), func(listed config.Player, p roster.Person) bool {
		return listed.Name == p.Name && listed.Email == p.Address && listed.ForumName == p.ForumName && slices.Equal(listed.Aliases, p.Aliases) &&
			slices.Equal(listed.SharedWith, p.SharedWith)
	})
	var drift []string
	for _, part := range []struct {
		name    string
		changed bool
	}{
		{"rules", cfg.Rules.Name != g.Rules.Name && (g.script() == nil || cfg.Rules.Script == nil)},
		{"players", is.Players != g.Listed.Players && !atTable},
		{"options", cfg.ScriptErr == nil && is.Options != g.Listed.Options && !bytes.Equal(cfg.Settings.Data, g.Setup.Settings.Data)},
		{"timezone or deadline_at", cfg.Zone.String() != g.Setup.Zone || fmt.Sprint(cfg.DeadlineAt) != fmt.Sprint(g.Setup.DeadlineAt)},
		{"season or prize", g.changedSeason()},
		{"seed", cfg.Seed != g.Setup.Seed && (cfg.Seed != "" || g.Seed != g.Setup.Seed)},
	} {
		if part.changed {
			drift = append(drift, part.name)
		}
	}
	return drift
}

// DriftWarning tells a host of the parts that Drifted has named.
func DriftWarning(drift []string) string {
	return "games.yaml has changed in its " + spelling.List(drift, "and") + ", but a game that has started keeps what it opened with. " +
		"To change the table, use replace, remove, address or alias. For a new game, give it a new id."
}
