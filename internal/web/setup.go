package web

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"umpire/engine"
	"umpire/internal/config"
	"umpire/internal/settings"
	"umpire/internal/setup"
	"umpire/internal/yamlfile"
	"umpire/parser"
)

// Setup lets the desk write games.yaml.
type Setup struct {
	// Path is where the file is, or is to be.
	Path  string
	Rules []engine.Rules
	// Used are the ids in the data folder, for as long as there is no moderator to ask.
	Used []string
	// Load is called when the file has been written. It returns once the desk
	// has a moderator that follows it.
	Load func(context.Context) error

	mu sync.Mutex
	// created maps each form that has made a game to that game's id.
	created map[string]string
}

func (d *Desk) routeSetup(mux *http.ServeMux) {
	if d.options.Setup == nil {
		return
	}
	mux.Handle("GET /setup", d.handle(d.askMailbox))
	mux.Handle("POST /setup", d.handle(d.connectMailbox))
	for _, method := range []string{"GET ", "POST "} {
		mux.Handle(method+"/settings", d.withGames(d.settings))
		mux.Handle(method+"/settings/mailbox", d.withGames(d.changeMailbox))
	}
	mux.Handle("GET /setup/game", d.handle(d.askGame))
	mux.Handle("POST /setup/game", d.handle(d.createGame))
}

// A setupForm is a form as it was sent, to be shown again with its problems.
type setupForm struct {
	url.Values
	Failed   bool
	Problems []string
	// Path is games.yaml's, in full.
	Path string
}

func (s *Setup) form(r *http.Request, problem error) setupForm {
	form := setupForm{Values: r.PostForm, Failed: problem != nil}
	form.Path, _ = filepath.Abs(s.Path)
	return form
}

func (f setupForm) code() int {
	if f.Failed {
		return http.StatusUnprocessableEntity
	}
	return http.StatusOK
}

type gameForm struct {
	setupForm
	// First is set until there is a game, and Address if there is a mailbox.
	First   bool
	Address string
	Once    string
	// AsksAtOnce is set when the start that was typed has passed.
	AsksAtOnce bool
	gameFields
}

// gameFields are the controls of the form for a new game.
type gameFields struct {
	Fields  map[string]field
	Options []optionFields
}

// optionFields are the simple options of one kind of game.
type optionFields struct {
	Rules  engine.Rules
	Fields []field
}

// Typed reports whether any has a value.
func (o optionFields) Typed() bool { return len(valuesOf(o.Fields)) > 0 }

func (s *Setup) gameFields(sent url.Values) gameFields {
	offered := s.offered()
	game, g := config.Table(offered).Find("games").Fields, gameFields{Fields: map[string]field{}}
	add := func(required bool, paths ...string) {
		for _, path := range paths {
			setting := game.Find(path)
			setting.Required = required
			g.Fields[setting.Key] = newField(setting.Key, setting, sent)
		}
	}
	// The form asks for more than the file does: these defaults suit few hosts.
	add(true, "rules", "title", "forum", "timezone", "hosts")
	add(false, "signup.seats", "start", "deadline_at", "blind", "season", "prize")
	g.Fields["players"] = newField("players", settings.Setting{Key: "players", Kind: settings.Lines, Label: "Players, one to a line",
		Help: "A name, or for one who plays by mail `Alice <alice@example.org>`. You can paste a sheet with the columns name, email and forum name."}, sent)
	choice := g.Fields["rules"]
	choice.Titles = map[string]string{}
	for _, rules := range offered {
		choice.Titles[rules.Name] = fmt.Sprintf("%s (usually %d players)", rules.Title, rules.Sample.Players)
		g.Options = append(g.Options, optionFields{rules, fieldsOf(rules.Name+".", rules.Options(), sent)})
	}
	g.Fields["rules"] = choice
	return g
}

var gameInFile = regexp.MustCompile(`^games\.\d+\.(?:signup\.)?`)

// blame puts a mistake beside the field that its path leads to.
func (g gameFields) blame(path, message string) bool {
	path = gameInFile.ReplaceAllString(path, "")
	for _, options := range g.Options {
		for i, f := range options.Fields {
			if options.Rules.Name == g.Fields["rules"].Value && isUnder(path, "options."+f.Key) {
				addSentence(&options.Fields[i].Wrong, message)
				return true
			}
		}
	}
	return blameOne(g.Fields, strings.Split(path, ".")[0], message)
}

func (d *Desk) askGame(w http.ResponseWriter, r *http.Request) error {
	return d.showGameForm(w, r, nil)
}

func (d *Desk) showGameForm(w http.ResponseWriter, r *http.Request, problem error) error {
	s := d.options.Setup
	form := gameForm{setupForm: s.form(r, problem), First: true, Once: rand.Text()}
	if m := d.moderator.Load(); m != nil {
		cfg := m.Config()
		if cfg.Mail != nil {
			form.Address = cfg.Mail.Address
		}
		if form.First = len(cfg.Games) == 0; !form.First && problem == nil {
			last := cfg.Games[len(cfg.Games)-1]
			form.Values = url.Values{"hosts": {strings.Join(last.Hosts, ", ")}, "forum": {string(last.Forum)}, "timezone": {last.Zone.String()}}
		}
	}
	form.gameFields = s.gameFields(form.Values)
	if m := d.moderator.Load(); m != nil {
		season := form.Fields["season"]
		season.Choices = m.Config().SeasonIDs()
		form.Fields["season"] = season
	}
	form.Problems, form.AsksAtOnce = place(problem, form.blame), problem != nil && strings.Contains(problem.Error(), hasPassed)
	d.render(w, form.code(), "newgame", frame{Title: "Create a game", Page: form})
	return nil
}

func (d *Desk) createGame(w http.ResponseWriter, r *http.Request) error {
	s := d.options.Setup
	s.mu.Lock()
	defer s.mu.Unlock()
	once := r.PostFormValue("once")
	if id, done := s.created[once]; done {
		return d.redirect(w, r, "games", id)
	}
	g, err := s.readGame(r.PostForm)
	if err == nil {
		err = d.checkStart(r, g)
	}
	switch m := d.moderator.Load(); {
	case err != nil:
	case m == nil:
		g.Used = s.Used
		err = setup.Write(s.Path, setup.Plan{Game: g})
	default:
		if g.Used, err = m.View.StoredIDs(r.Context()); err == nil {
			err = setup.AddGame(s.Path, g)
		}
	}
	if err != nil {
		return d.showGameForm(w, r, err)
	}
	if err := s.Load(context.WithoutCancel(r.Context())); err != nil {
		return fmt.Errorf("the game was saved in %s, but cannot be run: %w", s.Path, err)
	}
	games := d.moderator.Load().Config().Games
	if s.created == nil {
		s.created = map[string]string{}
	}
	s.created[once] = games[len(games)-1].ID
	return d.redirect(w, r, "games", s.created[once])
}

func (d *Desk) checkStart(r *http.Request, g setup.Game) error {
	now := time.Now()
	if m := d.moderator.Load(); m != nil {
		now = m.Now()
	}
	// A wrong zone or time is reported with the other mistakes.
	if zone, err := config.ParseZone(cmp.Or(g.Timezone, "UTC")); err == nil {
		if start, err := parser.ParseFullTime(g.Start, zone); err == nil && startsAtOnce(r, start, now) {
			return mistakeAt("start", hasPassed)
		}
	}
	return nil
}

func (s *Setup) readGame(sent url.Values) (g setup.Game, err error) {
	form := s.gameFields(sent)
	f := form.Fields
	g = setup.Game{
		Rules: f["rules"].Value, Title: f["title"].Value, Forum: f["forum"].Value, Timezone: f["timezone"].Value, Hosts: f["hosts"].items(),
		Season: f["season"].Value, Prize: f["prize"].Value,
		Start: f["start"].text(), DeadlineAt: f["deadline_at"].Value, Blind: f["blind"].Value != "",
	}
	if g.Rules == "" {
		return g, mistakeAt("rules", "choose which game to play")
	}
	for _, options := range form.Options {
		if options.Rules.Name == g.Rules {
			g.Chosen = valuesOf(options.Fields)
		}
	}
	if g.Seats, err = strconv.Atoi(cmp.Or(f["seats"].Value, "0")); err != nil {
		return g, mistakeAt("seats", "this is not a number; write it like 8")
	}
	if g.Players, err = setup.ParsePlayers(f["players"].Value); err == nil {
		return g, nil
	}
	var lines setup.Mistakes
	for line := range strings.SplitSeq(err.Error(), "\n") {
		lines = append(lines, yamlfile.Problem{Path: "players", Message: strings.Replace(line, " of the players: ", " — ", 1)})
	}
	return g, lines
}
