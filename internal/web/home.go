package web

import (
	"net/http"
	"slices"
	"strconv"
	"time"

	"umpire/internal/moderator"
	"umpire/internal/spelling"
	"umpire/internal/store"
	"umpire/internal/view"
)

type homePage struct {
	view.Health
	Games []game
	// Unreadable says why each of the other games cannot be shown.
	Unreadable []string
	Zone       *time.Location
	CanAdd     bool
	Seasons    []string
	// CanSignIn is set if the mailbox is entered by OAuth.
	CanSignIn bool
}

func (d *Desk) home(w http.ResponseWriter, r *http.Request, m *moderator.Moderator) error {
	health, err := m.View.Health(r.Context())
	if err != nil {
		return err
	}
	page := homePage{Health: health, Zone: hostZone(m), CanAdd: d.options.Setup != nil, Seasons: m.Config().SeasonIDs()}
	page.CanSignIn = m.Config().Mail != nil && m.Config().Mail.OAuth != nil
	for _, listed := range m.Config().Games {
		if g, err := loadGame(r.Context(), m, listed.ID); err != nil {
			page.Unreadable = append(page.Unreadable, listed.Title+": "+spelling.Sentence(err))
		} else {
			page.Games = append(page.Games, g)
		}
	}
	d.render(w, http.StatusOK, "home", frame{Title: "Your games", Page: page})
	return nil
}

// hostZone is the zone for times that belong to no one game.
func hostZone(m *moderator.Moderator) *time.Location {
	if games := m.Config().Games; len(games) > 0 {
		return games[0].Zone
	}
	return time.Local
}

type mailPage struct {
	Address string
	Mails   []store.Mail
	Zone    *time.Location
}

func (d *Desk) mail(w http.ResponseWriter, r *http.Request, m *moderator.Moderator) (err error) {
	const latest = 100
	page := mailPage{Zone: hostZone(m)}
	if mail := m.Config().Mail; mail != nil {
		page.Address = mail.Address
	}
	if page.Mails, err = m.View.Inbox(r.Context(), "", latest); err != nil {
		return err
	}
	slices.Reverse(page.Mails)
	d.render(w, http.StatusOK, "mail", frame{Title: "Mail received", Page: page})
	return nil
}

func (d *Desk) dismiss(w http.ResponseWriter, r *http.Request, m *moderator.Moderator) error {
	if err := m.Dismiss(r.Context(), int64(number(r))); err != nil {
		return err
	}
	return d.redirect(w, r)
}

// number returns the number in a request's path, or 0, which nothing has.
func number(r *http.Request) int {
	n, _ := strconv.Atoi(r.PathValue("n"))
	return n
}
