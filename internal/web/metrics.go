package web

import (
	"context"
	"fmt"
	"net/http"

	"umpire/internal/moderator"
	"umpire/internal/view"
)

// Neither of these pages needs a login, so they hold only totals: no game's
// name, and no error's text.

func (d *Desk) healthz(w http.ResponseWriter, r *http.Request) {
	var health view.Health
	var err error
	if m := d.moderator.Load(); m != nil {
		health, err = m.View.Health(r.Context())
	}
	switch {
	case err != nil:
		http.Error(w, "the store cannot be read", http.StatusServiceUnavailable)
	case health.Receiving.Problem != "":
		http.Error(w, "mail cannot be received", http.StatusServiceUnavailable)
	case health.Sending.Problem != "":
		http.Error(w, "mail cannot be sent", http.StatusServiceUnavailable)
	case len(health.Venues) > 0:
		http.Error(w, "a venue cannot be read or written to", http.StatusServiceUnavailable)
	case len(health.Posting) > 0:
		http.Error(w, "posts cannot be sent", http.StatusServiceUnavailable)
	default:
		fmt.Fprintln(w, "ok")
	}
}

type gauge struct {
	name, help string
	value      int
}

func (d *Desk) metrics(w http.ResponseWriter, r *http.Request) {
	gauges, err := measure(r.Context(), d.moderator.Load())
	if err != nil {
		http.Error(w, "the store cannot be read", http.StatusServiceUnavailable)
		return
	}
	w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
	for _, g := range gauges {
		fmt.Fprintf(w, "# HELP umpire_%s %s\n# TYPE umpire_%[1]s gauge\numpire_%[1]s %[3]d\n", g.name, g.help, g.value)
	}
}

func measure(ctx context.Context, m *moderator.Moderator) ([]gauge, error) {
	if m == nil {
		return nil, nil
	}
	health, err := m.View.Health(ctx)
	if err != nil {
		return nil, err
	}
	var running, waiting, unreadable, posts int
	for _, listed := range m.Config().Games {
		status, err := m.View.Status(ctx, listed.ID, false)
		unreadable += count(err != nil)
		running += count(status.Started && !status.Over)
		waiting += count(status.WaitsForHost)
		posts += status.PostsToPaste
	}
	return []gauge{
		{"games_running", "Games that have started and are not over.", running},
		{"games_waiting_for_host", "Games whose phase waits for the host's advance.", waiting},
		{"games_unreadable", "Games that cannot be loaded.", unreadable},
		{"posts_to_paste", "Posts that are not marked as pasted.", posts},
		{"alerts", "Alerts that no host has dismissed.", len(health.Alerts)},
		{"outbox_queued", "Mails that have not been sent.", health.Queued},
		{"receiving_up", "1 if the inbox could be read at the last try.", count(health.Receiving.Problem == "")},
		{"sending_up", "1 if mail could be sent at the last try.", count(health.Sending.Problem == "")},
		{"posting_up", "1 if no post waits for a webhook that failed at the last try.", count(len(health.Posting) == 0)},
		{"venues_up", "1 if every venue could be read and written to at the last try.", count(len(health.Venues) == 0)},
		{"config_ok", "1 if games.yaml is in use as it stands.", count(health.Configuring.Problem == "")},
	}, nil
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
