package web

import (
	"net/http"

	"umpire/internal/moderator"
)

func (d *Desk) season(w http.ResponseWriter, r *http.Request, m *moderator.Moderator) error {
	s, err := m.View.Season(r.Context(), r.PathValue("season"))
	if err != nil {
		return err
	}
	d.render(w, http.StatusOK, "season", frame{Title: "The season " + s.ID, Page: s})
	return nil
}
