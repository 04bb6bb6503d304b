package moderator

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"umpire/engine"
	"umpire/internal/config"
	"umpire/internal/referee"
	"umpire/internal/store"
	"umpire/mailer"
	"umpire/templates"
)

// A game is one game, open for work in a session.
type game struct {
	*session
	id    string
	cfg   *config.Game
	rules engine.Rules
	office
	setup referee.Setup
	// match is nil until the game starts.
	match *referee.Match

	revision int64
	// followed is the digest of the config that the office last followed.
	followed string
	// routes are those that are stored.
	routes   []string
	newSetup bool
	dirty    bool

	bag mailbag
	// made are the posts and letters of this session.
	made made
	// ticked is the time up to which timers were run in this session, and retry
	// is when to look again at one that was due then and had to wait.
	ticked, retry time.Time
	// err is the first failure, which keeps the session from being committed.
	err error
}

func (g *game) fail(err error) {
	if g.err == nil {
		g.err = err
	}
}

// game opens a game of the config, making its office if it is new.
func (s *session) game(id string) (*game, error) {
	cfg, err := s.find(id)
	if err != nil {
		return nil, err
	}
	id = strings.ToLower(cfg.ID)
	g, isOpen := s.known(id)
	if isOpen {
		return g, nil
	}
	if g == nil || g.revision != s.tx.Revision(id) {
		if g, err = s.load(id, cfg); err != nil {
			return nil, fmt.Errorf("game %s: %w", cfg.ID, err)
		}
	}
	g.session, g.made, g.ticked, g.retry = s, made{}, time.Time{}, time.Time{}
	s.opening.Lock()
	s.opened[id] = g
	s.opening.Unlock()
	if g.cfg != cfg {
		g.cfg = cfg
		g.follow()
	}
	return g, nil
}

// known returns a game that the session has opened, or else takes it out of the
// recent ones. It goes back among those only if the session commits.
func (s *session) known(id string) (g *game, isOpen bool) {
	s.opening.Lock()
	defer s.opening.Unlock()
	if g, isOpen = s.opened[id]; !isOpen && s.writing {
		g = s.m.recent[id]
		delete(s.m.recent, id)
	}
	return g, isOpen
}

func (s *session) load(id string, cfg *config.Game) (*game, error) {
	g := &game{id: id, rules: cfg.Rules}
	stored, ok := s.tx.Game(id)
	if !ok {
		g.office = office{Version: officeVersion, Seed: newSeed()}
		return g, s.tx.Err()
	}
	err := json.Unmarshal(stored.Office, &g.office)
	if g.Version > officeVersion {
		return nil, fmt.Errorf("%w; upgrade umpire", store.ErrNewer)
	} else if err != nil {
		return nil, fmt.Errorf("%w: %w", store.ErrDamaged, err)
	}
	g.number()
	g.revision, g.followed, g.routes = stored.Revision, stored.Config, g.tokens("")
	if stored.Setup == nil {
		return g, nil
	}
	known := slices.IndexFunc(s.m.options.Rules, func(r engine.Rules) bool { return r.Name == g.Rules })
	if known < 0 {
		return nil, fmt.Errorf("its rules, %q, are unknown to this umpire; upgrade umpire", g.Rules)
	}
	g.rules = s.m.options.Rules[known]
	if err := json.Unmarshal(stored.Setup, &g.setup); err != nil {
		return nil, fmt.Errorf("%w: %w", store.ErrDamaged, err)
	}
	g.match, err = referee.Restore(g.rules, g.setup, stored.Snapshot)
	return g, err
}

func (g *game) save() error {
	if g.deliver(); g.err != nil || !g.dirty {
		return g.err
	}
	g.revision++
	stored := store.Game{ID: g.id, Revision: g.revision, Wake: g.wake(), Config: g.followed, Office: g.encode(&g.office)}
	if g.match != nil {
		stored.Snapshot = g.snapshot()
	}
	if g.newSetup {
		stored.Setup = g.encode(g.setup)
	}
	g.tx.SaveGame(stored)
	if routes := g.tokens(""); !slices.Equal(routes, g.routes) {
		g.routes = routes
		g.tx.SetRoutes(g.id, g.tokens(g.cfg.ForumSender))
	}
	g.newSetup, g.dirty = false, false
	return g.err
}

func (g *game) encode(value any) []byte {
	data, err := json.Marshal(value)
	g.fail(err)
	return data
}

func (g *game) snapshot() []byte {
	data, err := g.match.Save()
	g.fail(err)
	return data
}

// tokens returns the keys and addresses that lead to the game.
func (g *game) tokens(forumSender string) []string {
	var tokens []string
	for _, p := range g.everyone() {
		if p.Address != "" {
			tokens = append(tokens, p.Key, mailer.Canonical(p.Address))
		}
	}
	if forumSender != "" {
		tokens = append(tokens, forumToken(forumSender))
	}
	return tokens
}

func forumToken(address string) string { return "forum " + mailer.Canonical(address) }

// clock is the session's time, or the game's own if that is later.
func (g *game) clock() time.Time {
	if g.match != nil && g.match.Table.Now.After(g.now) {
		return g.match.Table.Now
	}
	return g.now
}

func (g *game) over() bool { return g.match != nil && g.match.Table.Over }

// zone is the game's, which is fixed at the start.
func (g *game) zone() *time.Location {
	if g.match != nil {
		return g.match.Table.Zone
	}
	return g.cfg.Zone
}

func (g *game) zoneOf(p *person) *time.Location {
	if p.Zone != "" {
		if zone, err := referee.LoadZone(p.Zone); err == nil {
			return zone
		}
	}
	return g.zone()
}

func (g *game) write(content engine.Content, zone *time.Location) templates.Markdown {
	text, err := g.wording[g.cfg.Templates].Write(content.Template(), content, zone)
	g.fail(err)
	return text
}

func (g *game) writeAll(contents []engine.Content, zone *time.Location) []templates.Markdown {
	texts := make([]templates.Markdown, len(contents))
	for i, content := range contents {
		texts[i] = g.write(content, zone)
	}
	return texts
}

// blind reports whether the hosts are to be kept from the players' secrets.
func (g *game) blind() bool { return g.WasBlind && !g.Unsealed && g.match != nil && !g.over() }

func (g *game) phaseTitle() string {
	switch {
	case g.match == nil:
		return "Before the start"
	case g.over():
		return "The end"
	}
	return g.match.Table.Phase.Title
}

func (g *game) serial() int {
	if g.match == nil {
		return 0
	}
	return g.match.Table.Phase.Serial
}

func (g *game) spell(at time.Time) string { return at.In(g.zone()).Format("Mon 2 Jan, 15:04 MST") }
