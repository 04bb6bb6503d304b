package demo

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"umpire/engine"
	"umpire/internal/config"
	"umpire/internal/connector/discord/standin"
	"umpire/internal/daemon"
	"umpire/internal/referee"
	"umpire/internal/store"
	"umpire/internal/view"
)

// A Chat is a game that bots play by direct message, on a stand-in for Discord.
type Chat struct {
	*daemon.Daemon
	Server *standin.Server

	names []string
	bots  []engine.Bot
	// read counts the messages that each bot has answered.
	read  []int
	clock atomic.Int64
}

// StartChat sets one up in an empty folder.
func StartChat(ctx context.Context, rules engine.Rules, folder string, seed uint64) (_ *Chat, err error) {
	c := &Chat{names: referee.ExampleNames(rules.Sample.Players), read: make([]int, rules.Sample.Players)}
	c.clock.Store(time.Now().Unix() + 1)
	c.Server = standin.Start(c.now, c.names...)
	defer func() {
		if err != nil {
			err = errors.Join(err, c.Close())
		}
	}()
	named, err := rulesLines(rules, folder)
	if err != nil {
		return nil, err
	}
	text := fmt.Sprintf("# The demo's stand-in for Discord ran in memory, and ended with it.\nvenues:\n  - {id: server, kind: discord, url: %q, token_file: bot.secret}\n"+
		"games:\n  - id: %s\n%s    venue: {id: server, thread: %s}\n    start: %s\n    seed: demo-%d\n    reminders: []\n    players:\n",
		c.Server.URL, GameID, named, standin.Channel, c.now().Format(time.RFC3339), seed)
	for seat, name := range c.names {
		text += fmt.Sprintf("      - {name: %s, forum_name: %[1]s}\n", name)
		c.bots = append(c.bots, rules.NewBot(engine.Player(seat), seed))
	}
	text += "    options:\n      " + strings.ReplaceAll(strings.TrimSpace(rules.Sample.Options), "\n", "\n      ") + "\n"
	path, data := filepath.Join(folder, "games.yaml"), filepath.Join(folder, "data")
	if err := errors.Join(os.WriteFile(path, []byte(text), 0o600), os.WriteFile(filepath.Join(folder, "bot.secret"), []byte(standin.Token), 0o600)); err != nil {
		return nil, err
	}
	cfg, err := config.Load(path, []engine.Rules{rules})
	if err != nil {
		return nil, err
	}
	s, err := store.Open(ctx, data)
	if err != nil {
		return nil, err
	}
	c.Daemon = daemon.New(daemon.Options{Config: cfg, Rules: []engine.Rules{rules}, Dir: data, Store: s, Now: c.now})
	return c, s.SkipSyncing(ctx)
}

func (c *Chat) now() time.Time { return time.Unix(c.clock.Load(), 0).UTC() }

// Play plays the game out. It calls each at every new phase, and at the end.
func (c *Chat) Play(ctx context.Context, each func(view.Status)) error {
	for phase := ""; ; {
		if err := c.Once(ctx); err != nil {
			return err
		}
		status, err := c.Moderator.View.Status(ctx, GameID, false)
		if err != nil {
			return err
		}
		if status.PhaseTitle != phase {
			each(status)
		}
		if phase = status.PhaseTitle; status.Over {
			return nil
		}
		if err := c.round(ctx); err != nil {
			return err
		}
	}
}

// round lets each bot answer its news. If none has anything to say, it moves the clock on.
func (c *Chat) round(ctx context.Context) error {
	watches, err := c.Moderator.Watches(ctx, c.Config.Venues[0].ID)
	if err != nil {
		return err
	} else if len(watches) == 0 || watches[0].Wake.IsZero() {
		return errors.New("the game is not over, and waits for nothing")
	}
	next, answered := watches[0].Wake, false
	c.clock.Add(1)
	for seat, name := range c.names {
		direct := c.Server.Direct(name)
		brief, err := c.Moderator.View.Brief(ctx, GameID, engine.Player(seat))
		if err != nil {
			return err
		}
		if news := len(c.Server.FromBot(direct)); brief != nil && news > c.read[seat] && c.now().Before(next) {
			c.read[seat] = news
			var text string
			if fault := engine.Catch(func() { text = c.bots[seat].Move(brief) }); fault != nil {
				return fault
			} else if text != "" {
				c.Server.Write(name, direct, text)
				answered = true
			}
		}
	}
	if !answered {
		c.clock.Store(max(next.Unix(), c.clock.Load()))
	}
	return nil
}

// Close stops the stand-in. The folder stays.
func (c *Chat) Close() error {
	if c.Server.Close(); c.Daemon == nil {
		return nil
	}
	return c.Store.Close()
}
