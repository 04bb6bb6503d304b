package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"umpire/internal/config"
	"umpire/internal/daemon"
	"umpire/internal/store"
	"umpire/internal/web"
)

func (a *app) deskCommand() *cobra.Command {
	var logOut bool
	command := &cobra.Command{
		Use:   "desk",
		Short: "Print a login link for the desk of the umpire that is running",
		Long: `Print a link that logs a browser in to the desk, the host's web pages. It is good
for a day, and whoever has it can see every secret and steer every game.`,
		Example: "  umpire desk\n  umpire desk --log-out-all",
		Args:    arguments(0, 0),
		RunE: func(*cobra.Command, []string) error {
			if logOut {
				if err := web.LogOutAll(a.dataDir()); err != nil {
					return err
				}
				a.hint("Every browser is logged out, and the old links are void.")
			}
			link, err := a.runningDesk()
			if err != nil {
				return err
			}
			return a.print(deskLink{link}, func() { a.printf("%s\n", link) })
		},
	}
	command.Flags().BoolVar(&logOut, "log-out-all", false, "first log every browser out, and void the old links")
	return command
}

type deskLink struct {
	Link string `json:"desk"`
}

// runningDesk returns a login link for the desk that another process serves.
func (a *app) runningDesk() (string, error) {
	unlock, err := store.Lock(a.dataDir())
	if err == nil {
		unlock()
	}
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("umpire is not running on %s; start it with \"umpire run\", which prints a link", a.dataDir())
	} else if !errors.Is(err, store.ErrRunning) {
		return "", err
	}
	base, err := web.ServedAt(a.dataDir())
	if errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("umpire is running, but serves no desk; see desk in %s", a.configPath)
	} else if err != nil {
		return "", err
	}
	return web.LoginLink(a.dataDir(), base)
}

// A servedDesk is a desk that answers until it is stopped.
type servedDesk struct {
	*web.Desk
	link string
	stop func()
}

func (a *app) serveDesk(ctx context.Context, options web.Options) (*servedDesk, error) {
	options.Log = a.log
	desk, err := web.New(options)
	if err != nil {
		return nil, err
	}
	listener, err := web.Listen(options.Dir, options.Address)
	if err != nil {
		return nil, err
	}
	if listener.Displaced != nil {
		a.log.Warn("the desk's address cannot be had, so it is served on another", "problem", listener.Displaced, "address", listener.Base)
	}
	link, err := web.LoginLink(options.Dir, listener.Base)
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	ctx, cancel := context.WithCancel(ctx)
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		if err := desk.Serve(ctx, listener); err != nil {
			a.log.Error("the desk has stopped, but the games go on", "problem", err)
		}
	}()
	return &servedDesk{desk, link, func() { cancel(); <-stopped }}, nil
}

// A deskKeeper serves a daemon's desk wherever the config says, also as that changes.
type deskKeeper struct {
	app    *app
	daemon *daemon.Daemon
	// open serves a desk for as long as the daemon runs.
	open func(web.Options) (*servedDesk, error)

	mu      sync.Mutex
	desk    *servedDesk
	address config.Desk
	stopped bool
}

func (a *app) newDeskKeeper(ctx context.Context, d *daemon.Daemon) *deskKeeper {
	k := &deskKeeper{app: a, daemon: d, open: func(options web.Options) (*servedDesk, error) { return a.serveDesk(ctx, options) }}
	// The change may have come from the desk itself, which cannot stop until it has answered.
	d.Reloaded = func(*config.Config) { go func() { _ = k.serve(false) }() }
	return k
}

// serve follows the config in use. It fails only if the login link cannot be printed.
func (k *deskKeeper) serve(browse bool) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	address := k.daemon.Moderator.Config().Desk
	if address == k.address || k.stopped {
		return nil
	}
	if k.address = address; k.desk != nil {
		k.desk.stop()
		k.desk = nil
	}
	if address.Listen == "" {
		return nil
	}
	d := k.daemon
	desk, err := k.open(web.Options{Dir: d.Dir, Address: address, Setup: &web.Setup{Path: k.app.configPath, Rules: d.Rules, Load: d.Reload}})
	if err != nil {
		k.app.log.Error("the desk cannot be served, but the games go on", "problem", err)
		return nil
	}
	k.desk = desk
	desk.Attach(d.Moderator)
	return k.app.announce(desk.link, browse)
}

func (k *deskKeeper) stop() {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.stopped = true; k.desk != nil {
		k.desk.stop()
	}
}

// announce prints a login link. It is a secret, so it stays out of the log.
func (a *app) announce(link string, browse bool) error {
	if browse && !a.json && isTerminal(a.stdout) {
		if err := openBrowser(link); err != nil {
			a.hint("No browser could be opened (%v), so copy the link into one.", err)
		}
	}
	return a.print(deskLink{link}, func() { a.printf("The desk is open. Keep this link to yourself:\n\n  %s\n\n", link) })
}

func openBrowser(link string) error {
	words := browserCommand(os.Getenv("BROWSER"), runtime.GOOS, link)
	command := exec.Command(words[0], words[1:]...)
	if err := command.Start(); err != nil {
		return err
	}
	go func() { _ = command.Wait() }() // the link is printed either way
	return nil
}

// browserCommand follows the custom of $BROWSER: a list of commands like PATH,
// in which %s stands for the link.
func browserCommand(browsers, system, link string) []string {
	for _, browser := range filepath.SplitList(browsers) {
		if _, err := exec.LookPath(browser); err == nil {
			return []string{browser, link} // its path may have spaces
		}
		words := strings.Fields(browser)
		if len(words) == 0 {
			continue
		} else if _, err := exec.LookPath(words[0]); err != nil {
			continue
		}
		if i := slices.IndexFunc(words, func(word string) bool { return strings.Contains(word, "%s") }); i > 0 {
			words[i] = strings.ReplaceAll(words[i], "%s", link)
			return words
		}
		return append(words, link)
	}
	switch system {
	case "windows":
		return []string{"rundll32", "url.dll,FileProtocolHandler", link}
	case "darwin":
		return []string{"open", link}
	}
	return []string{"xdg-open", link}
}
