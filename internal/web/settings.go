package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"umpire/internal/config"
	"umpire/internal/moderator"
	"umpire/internal/settings"
	"umpire/internal/setup"
)

// edit lets work change games.yaml, one at a time.
func (s *Setup) edit(work func(*setup.File) error) error {
	if s == nil {
		return errNoPage
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	file, err := setup.Open(s.Path)
	if err != nil {
		return err
	}
	defer file.Discard()
	return work(file)
}

// save writes a change, and returns once the games follow it.
func (s *Setup) save(r *http.Request, file *setup.File) error {
	if err := file.Save(); err != nil {
		return err
	}
	if err := s.Load(context.WithoutCancel(r.Context())); err != nil {
		return fmt.Errorf("the change is in %s, but is not in use yet: %w", s.Path, err)
	}
	return nil
}

// A settingsForm changes one part of games.yaml.
type settingsForm struct {
	*section
	Version string
	// Failed is set if nothing was saved, and Problems are the reasons that stand beside no field.
	Failed   bool
	Problems []string
	IsSaved  bool
}

func newSettingsForm(r *http.Request, file *setup.File, root *section) settingsForm {
	return settingsForm{section: root, Version: file.Version(), IsSaved: r.URL.Query().Has("saved")}
}

// sentWith returns what a form has sent, and nothing for a GET.
func sentWith(r *http.Request) url.Values {
	_ = r.ParseForm() // a form that cannot be read changes nothing
	return r.PostForm
}

var errMeanwhile = fmt.Errorf("%w. The form now shows what it says, with your changes on top; look it over, and save again", setup.ErrChanged)

// apply makes the form's changes in the file, without saving it.
func (f *settingsForm) apply(r *http.Request, file *setup.File) error {
	if r.PostFormValue("version") != f.Version {
		return errMeanwhile
	}
	if err := f.write(file); err != nil {
		return err
	}
	return f.remove(file)
}

func (f *settingsForm) fail(err error) { f.Failed, f.Problems = true, place(err, f.blame) }

func (f *settingsForm) code() int {
	if f.Failed {
		return http.StatusUnprocessableEntity
	}
	return http.StatusOK
}

type settingsPage struct {
	settingsForm
	Mail *config.Mail
}

// settings shows and changes all of games.yaml but its games.
func (d *Desk) settings(w http.ResponseWriter, r *http.Request, _ *moderator.Moderator) error {
	s := d.options.Setup
	return s.edit(func(file *setup.File) error {
		table := slices.DeleteFunc(config.Table(s.Rules), func(s settings.Setting) bool { return s.Key == "games" || s.Key == "mail" && file.Was.Mail == nil })
		root := sectionReader{file: file, sent: sentWith(r)}.read(settings.Setting{Key: "settings", Fields: table, Required: true}, "", nil)
		page := settingsPage{newSettingsForm(r, file, root), file.Was.Mail}
		if r.Method == http.MethodPost {
			err := page.apply(r, file)
			if err == nil {
				err = keepsDesk(file)
			}
			if err == nil {
				err = s.save(r, file)
			}
			if err == nil {
				return d.redirectSaved(w, r, "settings")
			}
			page.fail(err)
		}
		d.render(w, page.code(), "settings", frame{Title: "Settings", Page: page})
		return nil
	})
}

func keepsDesk(file *setup.File) error {
	cfg, err := file.Config()
	if err == nil && cfg.Desk.Listen == "" {
		return mistakeAt("desk.listen", "the desk cannot switch itself off, since nothing but a text editor could bring it back")
	}
	return err
}

func (d *Desk) redirectSaved(w http.ResponseWriter, r *http.Request, parts ...any) error {
	http.Redirect(w, r, d.at(parts...)+"?saved", http.StatusSeeOther)
	return nil
}

// editGame is edit for the game of a request, whose index in the file it finds.
func (v *request) editGame(work func(file *setup.File, index int) error) error {
	return v.desk.options.Setup.edit(func(file *setup.File) error {
		index := slices.IndexFunc(file.Was.Games, func(g config.Game) bool { return g.ID == v.id() })
		if index < 0 {
			return errNoPage
		}
		return work(file, index)
	})
}

func (v *request) copyGame() error {
	used, err := v.m.View.StoredIDs(v.ctx())
	if err != nil {
		return err
	}
	return v.editGame(func(file *setup.File, index int) error {
		// The first press has changed the file, so a second makes no second copy.
		if v.r.PostFormValue("version") != file.Version() {
			return fmt.Errorf("%w: %w, so no copy was made; open the game's settings again", errBadForm, setup.ErrChanged)
		}
		id, err := file.CopyGame(index, used)
		if err == nil {
			err = v.desk.options.Setup.save(v.r, file)
		}
		if err != nil {
			return err
		}
		return v.desk.redirect(v.w, v.r, "games", id, "settings")
	})
}

var errInSeason = errors.New("its players' stakes are in its season's ledger, so it cannot be deleted before it is over")

func (v *request) deleteGame() error {
	if v.game.Playing() && v.game.Config.Season != nil {
		v.showAs(http.StatusConflict, "done", "Not deleted", donePage{Note: forForm(errInSeason.Error())})
		return nil
	} else if v.r.PostFormValue("sure") == "" {
		return v.show("delete", "Delete the game", nil)
	}
	return v.editGame(func(file *setup.File, index int) error {
		// The file goes first: a game that is listed and not stored would start afresh.
		err := file.Set(setup.GamePath(index), nil)
		if err == nil {
			err = v.desk.options.Setup.save(v.r, file)
		}
		if err == nil {
			err = v.m.Delete(context.WithoutCancel(v.ctx()), v.id())
		}
		if err != nil {
			return err
		}
		return v.desk.redirect(v.w, v.r)
	})
}
