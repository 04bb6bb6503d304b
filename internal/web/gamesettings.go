package web

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"umpire/engine"
	"umpire/internal/config"
	"umpire/internal/settings"
	"umpire/internal/setup"
	"umpire/internal/simulate"
	"umpire/internal/spelling"
	"umpire/internal/yamlfile"
)

type gameSettingsPage struct {
	settingsForm
	// Mix is nil unless the game deals roles and has not started. Rates are its win rates, if they were asked for.
	Mix   *section
	Rates []simulate.Row
	// AsksAtOnce is set when the start that was typed has passed.
	AsksAtOnce bool
}

// Table returns the sections on who plays what, which come first.
func (p gameSettingsPage) Table() []*section {
	return slices.DeleteFunc(slices.Clone(p.Sections), func(s *section) bool { return !s.Fixed })
}

// Others returns the rest.
func (p gameSettingsPage) Others() []*section {
	return slices.DeleteFunc(slices.Clone(p.Sections), func(s *section) bool { return s.Fixed })
}

// BotGames is how many games the win rates are from.
func (gameSettingsPage) BotGames() int { return botGames }

const botGames = 300

func (v *request) settings() error {
	return v.editGame(func(file *setup.File, index int) error {
		g := &file.Was.Games[index]
		page := gameSettingsPage{settingsForm: newSettingsForm(v.r, file, v.gameSection(file, index))}
		refused := page.take(v.game.keeps)
		if !v.game.Started && len(g.Roles()) > 0 {
			page.Mix = page.find("options").find(engine.MixOption)
		}
		if v.r.Method == http.MethodPost {
			saved, err := v.changeGame(&page, file, index, refused)
			if saved {
				return v.desk.redirectSaved(v.w, v.r, "games", v.id(), "settings")
			} else if err != nil {
				page.fail(err)
			}
		}
		v.showAs(page.code(), "gamesettings", "Settings", page)
		return nil
	})
}

// keeps reports whether it is too late to change a setting.
func (g game) keeps(s settings.Setting) bool {
	// A blind host who could name a player as a host would be shown that player's letters.
	return g.Started && s.Fixed || g.Blind && (s.Key == "hosts" || s.Key == "venue")
}

func (v *request) gameSection(file *setup.File, index int) *section {
	g, game := &file.Was.Games[index], config.Table(nil).Find("games")
	game.Shape = settings.One
	game.Fields = slices.DeleteFunc(game.Fields, func(s settings.Setting) bool {
		return s.Key == "id" || s.Key == "rules" || s.Key == "venue" && g.Place == nil
	})
	for i := range game.Fields {
		switch s := &game.Fields[i]; {
		case s.ChosenBy != "":
			s.Fields, s.Help = optionsOf(g, file, index), ""
		case s.Key == "season":
			s.Choices = file.Was.SeasonIDs()
		}
	}
	reader := sectionReader{file: file, sent: sentWith(v.r)}
	if !g.Start.IsZero() {
		reader.shown = map[string]string{"start": g.Start.In(g.Zone).Format("2006-01-02T15:04")}
	}
	return reader.read(game, "", setup.GamePath(index))
}

// optionsOf returns a game's options, in which the mix is a group with a number for each role.
func optionsOf(g *config.Game, file *setup.File, index int) (options settings.Table) {
	if g.Rules.Options != nil {
		options = g.Rules.Options()
	}
	roles, at := g.Roles(), slices.IndexFunc(options, func(s settings.Setting) bool { return s.Key == engine.MixOption })
	if len(roles) == 0 {
		return options
	}
	mix := settings.Setting{Key: engine.MixOption, Kind: settings.Group, Label: "The mix of roles",
		Help: "How many there are of each. Leave them all empty for the set-up's own mix. After a change of set-up, save to see its roles."}
	// A role may have been written by its name.
	if written := file.Get(setup.GamePath(index).To("options", engine.MixOption)); written != nil {
		for pair := range slices.Chunk(written.Content, 2) {
			if !slices.ContainsFunc(roles, func(r engine.Role) bool { return yamlfile.FoldKey(r.Code) == yamlfile.FoldKey(pair[0].Value) }) {
				roles = append(roles, engine.Role{Code: pair[0].Value})
			}
		}
	}
	for _, role := range roles {
		mix.Fields = append(mix.Fields, settings.Setting{Key: role.Code, Kind: settings.Number, Label: role.Name, Help: role.Side})
	}
	options[at] = mix
	return options
}

// changeGame saves the form, or if the host only wants its win rates, works those out.
func (v *request) changeGame(page *gameSettingsPage, file *setup.File, index int, refused []string) (saved bool, err error) {
	if len(refused) > 0 {
		return false, fmt.Errorf("the game has started, and keeps what it opened with, so this cannot be changed: %s. To change who plays, use the Commands page",
			spelling.List(refused, "and"))
	}
	if err := page.apply(v.r, file); err != nil {
		return false, err
	}
	cfg, err := file.Config()
	if err != nil {
		return false, err
	}
	switch g := &cfg.Games[index]; {
	case v.r.PostFormValue("try") != "" && page.Mix != nil:
		page.Rates, err = winRates(v.ctx(), g)
		return false, err
	case !v.game.Started && !g.Start.Equal(file.Was.Games[index].Start) && startsAtOnce(v.r, g.Start, v.game.Now):
		page.AsksAtOnce = true
		return false, mistakeAt(setup.GamePath(index).To("start").String(), hasPassed)
	}
	err = v.desk.options.Setup.save(v.r, file)
	return err == nil, err
}

const hasPassed = "that time has passed, so the game would start at once, and a start cannot be undone"

// startsAtOnce reports whether a start has passed, unless the host has said that they know.
func startsAtOnce(r *http.Request, start, now time.Time) bool {
	return !start.IsZero() && !start.After(now) && r.PostFormValue("at_once") == ""
}

func winRates(ctx context.Context, g *config.Game) ([]simulate.Row, error) {
	setup, err := simulate.SetupOf(g)
	if err != nil {
		return nil, err
	}
	tables, err := simulate.Run(ctx, g.Rules, setup, 1, botGames, func(int) {})
	if err != nil {
		return nil, err
	}
	return tables[0].Rows, nil
}
