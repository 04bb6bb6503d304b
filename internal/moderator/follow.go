package moderator

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"umpire/internal/config"
	"umpire/internal/spelling"
	"umpire/internal/store"
)

// Sync has every game follow the config. A game that is no longer in it is
// shelved, and plays on if it comes back.
func (m *Moderator) Sync(ctx context.Context) error {
	var stale []string
	err := m.update(ctx, func(s *session) error {
		followed := s.tx.Configs()
		for i := range s.Games {
			if id := strings.ToLower(s.Games[i].ID); followed[id] != configDigest(&s.Games[i]) {
				stale = append(stale, id)
			}
		}
		for id, digest := range followed {
			if s.games[id] == nil && digest != "" {
				s.shelve(id)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	if err := m.takeKeptMail(ctx); err != nil {
		return err
	}
	return m.eachGame(ctx, stale, func(g *game) { g.dirty = true })
}

// eachGame works on games in batches. If a batch fails, its games are tried one
// by one, so that one game's fault stops no other.
func (m *Moderator) eachGame(ctx context.Context, ids []string, work func(*game)) error {
	const batchSize = 50
	run := func(ids ...string) error {
		return m.update(ctx, func(s *session) error {
			var listed []string
			for _, id := range ids {
				if s.games[id] == nil {
					s.shelve(id)
				} else {
					listed = append(listed, id)
				}
			}
			return s.inParallel(listed, func(g *game) error { work(g); return g.save() })
		})
	}
	for batch := range slices.Chunk(ids, batchSize) {
		err := run(batch...)
		if err == nil {
			continue
		}
		for _, id := range batch {
			if !isOutage(ctx, err) {
				if err = run(id); err != nil && !isOutage(ctx, err) {
					err = m.reportFault(ctx, id, err)
				}
			}
			if isOutage(ctx, err) {
				return err
			}
		}
	}
	return nil
}

// isOutage reports whether an error is no one game's or mail's fault.
func isOutage(ctx context.Context, err error) bool {
	return err != nil && (ctx.Err() != nil || errors.Is(err, store.ErrFailed))
}

func digest(values ...any) string {
	data, err := json.Marshal(values)
	sum := sha256.Sum256(fmt.Append(data, err))
	return hex.EncodeToString(sum[:12])
}

// A listing has a digest of each part of a game that is fixed at its start.
type listing struct {
	Rules   string `json:"rules"`
	Players string `json:"players"`
	Options string `json:"options"`
	Clock   string `json:"clock"`
	Seed    string `json:"seed"`
}

func listingOf(cfg *config.Game) listing {
	return listing{cfg.Rules.Name, digest(cfg.Players), digest(cfg.Settings), digest(cfg.Zone.String(), cfg.DeadlineAt), digest(cfg.Seed)}
}

func configDigest(cfg *config.Game) string {
	return digest(listingOf(cfg), cfg.Hosts, cfg.Start, cfg.Confirm, cfg.Reminders, cfg.Gather, cfg.ForumSender, cfg.Signup, cfg.Blind)
}

// follow brings the office in line with the config, as far as the config still
// has the say.
func (g *game) follow() {
	current := configDigest(g.cfg)
	if current == g.followed {
		return
	}
	g.followed, g.dirty, g.routes, g.CannotStart = current, true, nil, ""
	if g.Forgotten {
		return
	}
	g.followHosts()
	if g.match == nil {
		g.rules = g.cfg.Rules
		g.followPlayers()
	}
	g.number()
	if g.match == nil || g.over() {
		return
	}
	if g.WasBlind && !g.cfg.Blind && g.writing {
		g.unseal()
	}
	g.WasBlind = g.WasBlind || g.cfg.Blind
	if drift := g.drift(); !slices.Equal(drift, g.Drift) {
		if g.Drift = drift; len(drift) > 0 && g.writing {
			g.alert(driftWarning(drift))
		}
	}
}

func (g *game) followHosts() {
	addresses := g.cfg.Hosts
	if len(addresses) == 0 {
		addresses = []string{""} // someone must be told, if only by the outbox
	}
	var hosts []*person
	for _, address := range addresses {
		hosts = append(hosts, keep(g.Hosts, person{Name: "host", Address: address}))
	}
	g.Hosts = hosts
}

func (g *game) followPlayers() {
	var players []*person
	for _, listed := range g.cfg.Players {
		p := keep(g.Players, person{Name: listed.Name, Address: listed.Email})
		p.ForumName, p.Aliases, p.Joined = listed.ForumName, listed.Aliases, false
		players = append(players, p)
	}
	for _, p := range g.Players {
		if p.Joined && clash(players, p.Name, p.Address) == nil {
			players = append(players, p)
		}
	}
	g.Players = players
}

// keep returns the known person with this name and address, or a new one.
func keep(known []*person, wanted person) *person {
	for _, p := range known {
		if p.Name == wanted.Name && strings.EqualFold(p.Address, wanted.Address) {
			return p
		}
	}
	wanted.Key = newKey()
	return &wanted
}

// drift names the parts of games.yaml that have changed since the start.
func (g *game) drift() []string {
	was, is := g.Listed, listingOf(g.cfg)
	atTable := slices.EqualFunc(g.cfg.Players, g.Players, func(listed config.Player, p *person) bool {
		return listed.Name == p.Name && listed.Email == p.Address && listed.ForumName == p.ForumName && slices.Equal(listed.Aliases, p.Aliases)
	})
	var drift []string
	for _, part := range []struct {
		name    string
		changed bool
	}{
		{"rules", was.Rules != is.Rules},
		{"players", was.Players != is.Players && !atTable},
		{"options", was.Options != is.Options && (was.Players == is.Players || atTable)},
		{"timezone or deadline_at", was.Clock != is.Clock},
		{"seed", was.Seed != is.Seed},
	} {
		if part.changed {
			drift = append(drift, part.name)
		}
	}
	return drift
}

func driftWarning(drift []string) string {
	return "games.yaml has changed in its " + spelling.List(drift, "and") + ", but a game that has started keeps what it opened with. " +
		"To change the table, use replace, remove or address. For a new game, give it a new id."
}

func (g *game) seed() string { return cmp.Or(g.setup.Seed, g.cfg.Seed, g.Seed) }
