// Package demo has bots play a whole game by mail, against the real daemon, on
// mail servers that run in memory. Only the clock is not real: when nobody has
// anything to say, it jumps to the next deadline or reminder.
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
	"umpire/internal/daemon"
	"umpire/internal/loopmail"
	"umpire/internal/referee"
	"umpire/internal/store"
	"umpire/internal/view"
)

// GameID is the id of the demo's game.
const GameID = "demo"

const (
	umpireAddress = "umpire@example.org"
	hostAddress   = "host@example.org"
	password      = "demo"
)

// A Demo is a game with its daemon, servers and players.
type Demo struct {
	*daemon.Daemon
	// Folder has the config and the data.
	Folder string

	servers *loopmail.Servers
	players []*player
	// clock is in Unix seconds.
	clock   atomic.Int64
	stop    context.CancelFunc
	stopped chan error
}

// Start sets a game up in an empty folder, and starts its daemon.
func Start(ctx context.Context, rules engine.Rules, folder string, seed uint64) (_ *Demo, err error) {
	d := &Demo{Folder: folder}
	defer func() {
		if err != nil {
			err = errors.Join(err, d.Close())
		}
	}()
	d.clock.Store(time.Now().Truncate(time.Hour).Unix())
	if d.servers, err = loopmail.Start(loopmail.Options{Now: d.now, OnDelivery: d.noteDelivery}); err != nil {
		return nil, err
	}
	d.servers.AddAccount(umpireAddress, password)
	d.servers.AddAccount(hostAddress, password)
	for seat, name := range referee.ExampleNames(rules.Sample.Players) {
		p := newPlayer(rules, engine.Player(seat), name, seed)
		d.servers.AddAccount(p.address, password)
		d.players = append(d.players, p)
	}
	cfg, err := d.writeConfig(rules, seed)
	if err != nil {
		return nil, err
	}
	data := filepath.Join(folder, "data")
	s, err := store.Open(ctx, data)
	if err != nil {
		return nil, err
	}
	d.Daemon = daemon.New(daemon.Options{Config: cfg, Rules: []engine.Rules{rules}, Dir: data, Store: s, Now: d.now})
	if err := s.SkipSyncing(ctx); err != nil {
		return nil, err
	}
	running, stop := context.WithCancel(context.WithoutCancel(ctx))
	ready, stopped := make(chan struct{}), make(chan error, 1)
	go func() { stopped <- d.Run(running, func() error { close(ready); return nil }) }()
	select {
	case <-ready:
		d.stop, d.stopped = stop, stopped
		return d, nil
	case err := <-stopped:
		stop()
		return nil, err
	}
}

func (d *Demo) now() time.Time { return time.Unix(d.clock.Load(), 0).UTC() }

func (d *Demo) noteDelivery(delivery loopmail.Delivery) {
	for _, p := range d.players {
		if p.address == delivery.Recipient {
			p.hasMail.Store(true)
		}
	}
}

func (d *Demo) writeConfig(rules engine.Rules, seed uint64) (*config.Config, error) {
	named, err := rulesLines(rules, d.Folder)
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	const server = "{host: 127.0.0.1, port: %d, security: none, username: " + umpireAddress + ", password_file: password.txt}"
	fmt.Fprintf(&text, "# The demo's mail servers ran in memory, and ended with it.\nmail:\n  address: %s\n  imap: "+server+"\n  smtp: "+server+"\n",
		umpireAddress, d.servers.IMAP(umpireAddress).Port, d.servers.SMTP(umpireAddress).Port)
	fmt.Fprintf(&text, "games:\n  - id: %s\n%s    hosts: [%s]\n    forum: proboards\n    start: %s\n    seed: demo-%d\n    players:\n",
		GameID, named, hostAddress, d.now().Format(time.RFC3339), seed)
	for _, p := range d.players {
		fmt.Fprintf(&text, "      - {name: %s, email: %s}\n", p.name, p.address)
	}
	text.WriteString("    options:\n")
	for line := range strings.Lines(rules.Sample.Options) {
		text.WriteString("      " + strings.TrimSuffix(line, "\n") + "\n")
	}
	path := filepath.Join(d.Folder, "games.yaml")
	err = errors.Join(os.WriteFile(path, []byte(text.String()), 0o600), os.WriteFile(filepath.Join(d.Folder, "password.txt"), []byte(password), 0o600))
	if err != nil {
		return nil, err
	}
	return config.Load(path, []engine.Rules{rules})
}

// thinkingTime is how long the players take to answer a mail.
const thinkingTime = 7 * time.Minute

// Play goes on until the game is over, or until each, which is called at every
// new phase and at the end, returns false. It can be called again to go on.
func (d *Demo) Play(ctx context.Context, each func(view.Status) bool) error {
	for phase := ""; ; {
		if err := d.settle(ctx); err != nil {
			return err
		}
		status, err := d.Moderator.View.Status(ctx, GameID, false)
		if err != nil {
			return err
		}
		if status.PhaseTitle != phase && (!each(status) || status.Over) {
			return nil
		}
		phase = status.PhaseTitle
		if err := d.Round(ctx, len(d.players)); err != nil {
			return err
		}
	}
}

// Round lets at most so many players answer their mail. If none has anything
// to say, it moves the clock on to when something is due.
func (d *Demo) Round(ctx context.Context, most int) error {
	next, err := d.Moderator.NextWake(ctx)
	if err != nil {
		return err
	}
	if next.IsZero() {
		return errors.New("the game is not over, and waits for nothing")
	}
	if later := d.now().Add(thinkingTime); later.Before(next) {
		d.clock.Store(later.Unix())
	}
	answers := 0
	for _, p := range d.players {
		if answers == most || !d.now().Before(next) {
			break
		}
		answered, err := p.answer(ctx, d)
		if err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
		if answered {
			answers++
		}
	}
	if answers == 0 {
		d.clock.Store(max(next.Unix(), d.clock.Load()+1))
	}
	return d.settle(ctx)
}

// settle waits until the daemon has taken all mail and sent all its answers.
func (d *Demo) settle(ctx context.Context) error {
	if err := d.Drain(ctx); err != nil {
		return err
	}
	for {
		health, err := d.Moderator.View.Health(ctx)
		switch {
		case err != nil || health.Queued == 0 && len(health.Alerts) == 0:
			return err
		case len(health.Alerts) > 0:
			return errors.New(health.Alerts[0].Text)
		case health.Sending.Problem != "":
			return errors.New(health.Sending.Problem)
		}
		time.Sleep(2 * time.Millisecond)
	}
}

// Close stops the daemon and the servers. The folder stays.
func (d *Demo) Close() error {
	var errs []error
	for _, p := range d.players {
		errs = append(errs, p.hangUp())
	}
	if d.stop != nil {
		d.stop()
		errs = append(errs, <-d.stopped)
	}
	if d.Daemon != nil {
		errs = append(errs, d.Store.Close())
	}
	if d.servers != nil {
		errs = append(errs, d.servers.Close())
	}
	return errors.Join(errs...)
}
