package main

import (
	"bufio"
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"runtime/debug"
	"time"

	"github.com/inconshreveable/mousetrap"
	"github.com/spf13/cobra"

	"umpire/internal/config"
	"umpire/internal/daemon"
	"umpire/internal/games"
	"umpire/internal/private"
	"umpire/internal/store"
	"umpire/internal/web"
)

func (a *app) runCommand() *cobra.Command {
	var once, verbose bool
	command := &cobra.Command{
		Use:   "run",
		Short: "Run the games: take mail, resolve deadlines, send results",
		Long: `Run the games in the config until stopped, and serve the desk, whose login link
goes to standard output. A changed config is picked up without a restart. Logs go
to standard error, as JSON with --json, and hold no orders, roles, keys or passwords.`,
		Example: "  umpire run\n  umpire run --once",
		Args:    arguments(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			a.startLog(verbose)
			open := a.runnable
			if !once {
				open = a.runnableForLong
			}
			d, err := open(command.Context())
			if err != nil {
				return err
			}
			if once {
				return d.Once(command.Context())
			}
			return a.runWithDesk(command.Context(), d, false)
		},
	}
	command.Flags().BoolVar(&once, "once", false, "take the waiting mail, resolve what is due, send, and exit")
	command.Flags().BoolVarP(&verbose, "verbose", "v", false, "also log each mail that is sent")
	return command
}

func (a *app) runnable(ctx context.Context) (*daemon.Daemon, error) {
	d, err := a.daemon(ctx, store.Open)
	if err != nil {
		return nil, err
	}
	return d, checkSecrets(d)
}

// runnableForLong collects garbage often while it reads the config. What is kept of it would
// otherwise lie scattered over many pages, which the idle daemon could not give back.
func (a *app) runnableForLong(ctx context.Context) (*daemon.Daemon, error) {
	defer debug.SetGCPercent(debug.SetGCPercent(35))
	return a.runnable(ctx)
}

func (a *app) runWithDesk(ctx context.Context, d *daemon.Daemon, browse bool) error {
	keeper := a.newDeskKeeper(ctx, d)
	defer keeper.stop()
	return d.Run(ctx, func() error { return keeper.serve(browse) })
}

// launch is umpire with no arguments, as by a double click.
func (a *app) launch(command *cobra.Command, _ []string) error {
	a.startLog(false)
	err := a.openDesk(command.Context())
	if err != nil && mousetrap.StartedByExplorer() {
		// The window would close before the error could be read.
		a.hint("umpire: %v\n\nPress Enter to close this window.", err)
		_, _ = bufio.NewReader(a.stdin).ReadString('\n')
		return errReported
	}
	return err
}

func (a *app) openDesk(ctx context.Context) error {
	if link, err := a.runningDesk(); err == nil {
		return a.announce(link, true)
	}
	a.hint("Games run only while this does, so leave it open. Ctrl+C stops it; \"umpire --help\" lists the commands.")
	if _, err := os.Stat(a.configPath); errors.Is(err, fs.ErrNotExist) {
		return a.runFirstTime(ctx)
	}
	d, err := a.runnable(ctx)
	if err != nil {
		return err
	}
	return a.runWithDesk(ctx, d, true)
}

// runFirstTime serves the set-up pages, and runs the config once they have written it.
func (a *app) runFirstTime(ctx context.Context) error {
	if err := private.MkdirAll(a.dataDir()); err != nil {
		return wrongf("%w; start umpire in a folder that you can write in", err)
	}
	used, err := a.storedIDs(ctx)
	if err != nil {
		return err
	}
	unlock, err := store.Lock(a.dataDir())
	if err != nil {
		return err
	}
	defer unlock()
	var d *daemon.Daemon
	written, running := make(chan struct{}), make(chan struct{})
	setup := &web.Setup{Path: a.configPath, Rules: games.All(), Used: used, Load: func(loading context.Context) error {
		select {
		case written <- struct{}{}:
		case <-running:
			return d.Reload(loading)
		}
		select {
		case <-running:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}}
	desk, err := a.serveDesk(ctx, web.Options{Dir: a.dataDir(), Address: usualDesk, Setup: setup})
	if err != nil {
		return err
	}
	defer desk.stop()
	if err := a.announce(desk.link, true); err != nil {
		return err
	}
	if !a.awaitConfig(ctx, written) {
		return nil
	}
	if d, err = a.runnable(ctx); err != nil {
		return err
	}
	keeper := a.newDeskKeeper(ctx, d)
	keeper.desk, keeper.address = desk, usualDesk
	defer keeper.stop()
	unlock() // the daemon takes it again
	return d.Run(ctx, func() error {
		desk.Attach(d.Moderator)
		close(running)
		return keeper.serve(false)
	})
}

// awaitConfig waits for a config from the desk, or a sound one from elsewhere,
// such as "umpire init". It returns false if ctx ends first.
func (a *app) awaitConfig(ctx context.Context, written <-chan struct{}) bool {
	for {
		select {
		case <-ctx.Done():
			return false
		case <-written:
			return true
		case <-time.After(time.Second):
			if _, err := a.loadConfig(); err == nil {
				return true
			}
		}
	}
}

// usualDesk is that of a config which does not mention the desk.
var usualDesk = config.Desk{Listen: "127.0.0.1:8425"}

func (a *app) startLog(verbose bool) {
	options := &slog.HandlerOptions{Level: slog.LevelInfo}
	if verbose {
		options.Level = slog.LevelDebug
	}
	if a.log = slog.New(slog.NewTextHandler(a.stderr, options)); a.json {
		a.log = slog.New(slog.NewJSONHandler(a.stderr, options))
	}
}

// checkSecrets stops at a password that is not set: waiting would not mend that.
func checkSecrets(d *daemon.Daemon) error {
	for _, venue := range d.Config.Venues {
		if _, err := venue.Secret(); err != nil {
			return callError{err}
		}
	}
	for _, server := range mailServers(d.Config) {
		if _, err := daemon.Server(d.Config.Mail, server, d.Dir); err != nil {
			return callError{err}
		}
	}
	return nil
}
