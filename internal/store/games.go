package store

import (
	"context"
	"encoding/json"
	"errors"
	"time"
)

// A Game is one game's stored state. The store does not look inside it.
type Game struct {
	ID string
	// Revision rises with each save, so that a cached game can be known to be stale.
	Revision int64
	// Wake is when the game next needs attention, or zero.
	Wake time.Time
	// Config is a digest of the part of games.yaml that it last followed.
	Config string
	State  []byte
	// Setup and Snapshot are nil until the game opens.
	Setup, Snapshot []byte
}

// Revision returns a game's revision, or 0 if it is not stored.
func (tx *Tx) Revision(game string) int64 {
	return one[int64](tx, `SELECT revision FROM games WHERE id = ?`, game)
}

// Game returns a stored game.
func (tx *Tx) Game(id string) (Game, bool) {
	return first(all(tx, func(g *Game) []any {
		return []any{&g.ID, &g.Revision, seconds{&g.Wake}, &g.Config, &g.State, &g.Snapshot, &g.Setup}
	}, `SELECT id, revision, wake, config, state, snapshot, setup
		FROM games JOIN snapshots ON snapshots.game = id LEFT JOIN setups ON setups.game = id WHERE id = ?`, id))
}

// SaveGame stores a game. A nil Setup leaves the stored one as it is.
func (tx *Tx) SaveGame(g Game) {
	tx.exec(`INSERT INTO games VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET revision = ?2, wake = ?3, config = ?4`,
		g.ID, g.Revision, unix(g.Wake), g.Config)
	tx.exec(`INSERT INTO snapshots VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET state = ?2, snapshot = ?3`, g.ID, g.State, g.Snapshot)
	if g.Setup != nil {
		tx.exec(`INSERT INTO setups VALUES (?, ?)`, g.ID, g.Setup)
	}
}

// SetWake changes when a game next needs attention, and nothing else.
func (tx *Tx) SetWake(game string, wake time.Time) {
	tx.exec(`UPDATE games SET wake = ? WHERE id = ?`, unix(wake), game)
}

// Unlist stops waking a game until it next follows a config.
func (tx *Tx) Unlist(game string) {
	tx.exec(`UPDATE games SET wake = 0, config = '', revision = revision + 1 WHERE id = ?`, game)
}

// Configs returns each stored game's [Game.Config].
func (tx *Tx) Configs() map[string]string {
	configs := map[string]string{}
	for _, g := range all(tx, func(g *Game) []any { return []any{&g.ID, &g.Config} }, `SELECT id, config FROM games`) {
		configs[g.ID] = g.Config
	}
	return configs
}

// Due returns the games that need attention at a time, the longest waiting first.
func (tx *Tx) Due(now time.Time) []string {
	return all(tx, itself[string], `SELECT id FROM games WHERE wake > 0 AND wake <= ? ORDER BY wake, id`, now.Unix())
}

// NextWake returns when the first game needs attention, or zero. It leaves out those that a route leads to.
func (tx *Tx) NextWake(except string) time.Time {
	return tx.time(`SELECT wake FROM games WHERE wake > 0 AND id NOT IN (SELECT game FROM routes WHERE token = ?) ORDER BY wake LIMIT 1`, except)
}

// Wake returns when one game needs attention, or zero.
func (tx *Tx) Wake(game string) time.Time {
	return tx.time(`SELECT wake FROM games WHERE id = ?`, game)
}

func (tx *Tx) time(query string, args ...any) time.Time {
	at, _ := first(all(tx, func(t *time.Time) []any { return []any{seconds{t}} }, query, args...))
	return at
}

// SetRoutes replaces the keys and addresses that lead to a game.
func (tx *Tx) SetRoutes(game string, tokens []string) {
	tx.exec(`DELETE FROM routes WHERE game = ?`, game)
	for _, token := range tokens {
		tx.exec(`INSERT OR IGNORE INTO routes VALUES (?, ?)`, token, game)
	}
}

// Routes returns the games that a key or an address leads to.
func (tx *Tx) Routes(token string) []string {
	return all(tx, itself[string], `SELECT game FROM routes WHERE token = ?`, token)
}

// RoutesOf is Routes for many tokens at once.
func (tx *Tx) RoutesOf(tokens []string) map[string][]string {
	type route struct{ token, game string }
	routes := map[string][]string{}
	for _, r := range all(tx, func(r *route) []any { return []any{&r.token, &r.game} },
		`SELECT token, game FROM routes WHERE token IN (SELECT value FROM json_each(?))`, tx.list(tokens)) {
		routes[r.token] = append(routes[r.token], r.game)
	}
	return routes
}

// Seen returns the digest with which a message or post was marked as entered.
func (tx *Tx) Seen(game, id string) (digest string, ok bool) {
	return first(all(tx, itself[string], `SELECT digest FROM seen WHERE game = ? AND id = ?`, game, id))
}

// MarkSeen marks a message or post as entered.
func (tx *Tx) MarkSeen(game, id, digest string) {
	tx.exec(`INSERT OR REPLACE INTO seen VALUES (?, ?, ?)`, game, id, digest)
}

// VoidPosts returns the numbers of a game's posts that an undo has taken back.
func (tx *Tx) VoidPosts(game string) (posts []int) {
	if mark, ok := tx.Seen(game, "void posts"); ok {
		tx.fail(json.Unmarshal([]byte(mark), &posts))
	}
	return posts
}

// VoidPost adds one.
func (tx *Tx) VoidPost(game string, n int) {
	mark, err := json.Marshal(append(tx.VoidPosts(game), n))
	tx.fail(err)
	tx.MarkSeen(game, "void posts", string(mark))
}

// Scratch returns a store in memory with a copy of one game as it stands, and of
// what it has seen. It has none of its journal, posts or letters, and keeps no new steps or letters.
func (s *Store) Scratch(ctx context.Context, id string) (*Store, error) {
	var game Game
	var marks []mark
	var accounts []account
	stored := false
	if err := s.View(ctx, func(tx *Tx) error {
		game, stored = tx.Game(id)
		accounts = tx.fellowAccounts(id)
		marks = all(tx, func(m *mark) []any { return []any{&m.id, &m.digest} }, `SELECT id, digest FROM seen WHERE game = ?`, id)
		return nil
	}); err != nil {
		return nil, err
	}
	scratch, err := InMemory(ctx)
	if err != nil || !stored {
		return scratch, err
	}
	if err := scratch.Update(ctx, func(tx *Tx) error {
		// Those of a large import would fill the memory.
		for _, table := range []string{"journal", "outbox"} {
			tx.exec(`CREATE TRIGGER no_` + table + ` BEFORE INSERT ON ` + table + ` BEGIN SELECT RAISE(IGNORE); END`)
		}
		tx.SaveGame(game)
		for _, a := range accounts {
			tx.SetAccount(a.game, a.season, a.data)
		}
		for _, m := range marks {
			tx.MarkSeen(id, m.id, m.digest)
		}
		return nil
	}); err != nil {
		return nil, errors.Join(err, scratch.Close())
	}
	return scratch, nil
}
