package config

import (
	"cmp"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"umpire/engine"
	"umpire/internal/spelling"
	"umpire/internal/yamlfile"
	"umpire/parser"
	"umpire/templates"
)

// Game is one game of the file.
type Game struct {
	ID, Title string
	Rules     engine.Rules
	Hosts     []string // mail addresses
	Forum     templates.Forum
	Zone      *time.Location
	Start     time.Time // zero when the game waits for the host's start
	// Confirm means that a deadline waits for the host's advance.
	Confirm bool
	// Auto means that the file says "deadlines: auto". With neither, a player who joins without an address makes it confirm.
	Auto       bool
	DeadlineAt *engine.ClockTime
	Seed       string // "" for a secret random one
	Players    []Player
	// Settings are zero while a sign-up game has empty seats: see [Game.Configure].
	Settings engine.Settings
	// OptionsText stands for the options as the host wrote them, with the files that they name.
	OptionsText string
	Reminders   []Reminder
	// Gather is the interval between gathered posts and digests.
	Gather      time.Duration
	ForumSender string
	Board       *parser.Board
	DateOrder   parser.DateOrder
	Blind       bool
	Signup      *Signup
	Discord     *Discord
	// Templates is the folder of overrides, the game's own or else the file's, or "".
	Templates string

	dir     string
	options yamlfile.Node
}

// Signup lets players join before the start.
type Signup struct {
	Seats int `yaml:"seats"`
}

// Overrides returns the argument for [templates.Load], which reports a missing
// folder: no fault in the wording should keep a game from running.
func (g Game) Overrides() fs.FS {
	if g.Templates == "" {
		return nil
	}
	return os.DirFS(g.Templates)
}

// gameEntry is a game as written.
type gameEntry struct {
	ID          string            `yaml:"id"`
	Rules       string            `yaml:"rules"`
	Title       string            `yaml:"title"`
	Hosts       []string          `yaml:"hosts"`
	Forum       string            `yaml:"forum"`
	Timezone    string            `yaml:"timezone"`
	Start       string            `yaml:"start"`
	Deadlines   string            `yaml:"deadlines"`
	DeadlineAt  *engine.ClockTime `yaml:"deadline_at"`
	Seed        string            `yaml:"seed"`
	Players     yamlfile.Node     `yaml:"players"`
	Options     yamlfile.Node     `yaml:"options"`
	Reminders   []Reminder        `yaml:"reminders"`
	Gather      time.Duration     `yaml:"gather"`
	ForumSender string            `yaml:"forum_sender"`
	Board       *parser.Board     `yaml:"board"`
	DateOrder   string            `yaml:"date_order"`
	Blind       bool              `yaml:"blind"`
	Signup      *Signup           `yaml:"signup"`
	Discord     *Discord          `yaml:"discord"`
	Templates   string            `yaml:"templates"`
}

func (r *reader) readGame(node yamlfile.Node) Game {
	e := gameEntry{Reminders: []Reminder{{Percent: 25}, {Left: time.Hour}}, Gather: time.Hour}
	node.Decode(&e)
	g := Game{
		ID: strings.TrimSpace(e.ID), DeadlineAt: e.DeadlineAt, Seed: e.Seed, Reminders: e.Reminders, Gather: e.Gather,
		Board: e.Board, Blind: e.Blind, Signup: e.Signup, Discord: e.Discord,
		Templates: cmp.Or(resolve(r.Dir, e.Templates), r.Templates),
		dir:       r.Dir, options: node.Key("options").Detached(),
	}
	r.checkID(node.Key("id"), g.ID)
	g.Title = cmp.Or(strings.Join(strings.Fields(e.Title), " "), g.ID)
	if hasControl(g.Title) {
		node.Key("title").Problemf("the title %+q has an invisible control character; retype it", g.Title)
	}
	g.Hosts = r.readHosts(node.Key("hosts"), e.Hosts)
	g.Players = r.readPlayers(node.Key("players"))
	r.readForum(node, e, &g)
	r.readClock(node, e, &g)
	r.readRules(node, e.Rules, &g)
	if g.Blind && (r.Mail == nil || slices.ContainsFunc(g.Players, func(p Player) bool { return p.Email == "" })) {
		node.Key("blind").Problemf("blind: a host who pastes a player's private messages sees them; give every player an email, or remove this line")
	}
	return g
}

var (
	// An id goes into file names, addresses and commands.
	safeID        = regexp.MustCompile(`^[A-Za-z0-9][\w-]{0,39}$`)
	windowsDevice = regexp.MustCompile(`^(?i:con|prn|aux|nul|com\d|lpt\d)$`)
)

func (r *reader) checkID(node yamlfile.Node, id string) {
	line, repeated := r.idLines[strings.ToLower(id)]
	switch {
	case id == "":
		node.Problemf(`this game has no id; give it a short name, like "id: lg5"`)
	case !safeID.MatchString(id):
		node.Problemf("id: %q cannot name a folder; use up to 40 letters (a to z), digits, - and _, starting with a letter or digit", id)
	case windowsDevice.MatchString(id):
		node.Problemf("id: %q cannot name a folder on Windows; choose another", id)
	case repeated:
		node.Problemf("id: %q is already used on line %d; give each game its own", id, line)
	default:
		r.idLines[strings.ToLower(id)] = node.Line()
	}
}

func (r *reader) readForum(node yamlfile.Node, e gameEntry, g *Game) {
	g.Forum = templates.PlainText
	if g.Discord != nil {
		g.Forum = templates.Discord
		r.checkDiscord(node.Key("discord"), g.Discord)
	}
	if e.Forum != "" {
		var err error
		g.Forum, err = templates.ParseForum(e.Forum)
		node.Key("forum").Include(err)
	}
	if e.ForumSender != "" {
		g.ForumSender = readAddress(node.Key("forum_sender"), e.ForumSender)
	}
	if g.Board != nil {
		node.Key("board").Include(g.Board.Check())
	}
	if e.DateOrder != "" {
		g.DateOrder = parser.MonthFirst
		if oneOf(node, "date_order", e.DateOrder, "dmy", "mdy") == "dmy" {
			g.DateOrder = parser.DayFirst
		}
	}
}

func (r *reader) readClock(node yamlfile.Node, e gameEntry, g *Game) {
	var err error
	if g.Zone = r.zones[e.Timezone]; g.Zone == nil {
		if g.Zone, err = ParseZone(cmp.Or(e.Timezone, "UTC")); err != nil {
			node.Key("timezone").Include(err)
		}
		r.zones[e.Timezone] = g.Zone
	}
	if e.Start != "" {
		if g.Start, err = parser.ParseFullTime(e.Start, g.Zone); err != nil {
			node.Key("start").Problemf("start: %v", err)
		}
	}
	if e.Deadlines != "" {
		g.Confirm = oneOf(node, "deadlines", e.Deadlines, "auto", "confirm") == "confirm"
		g.Auto = !g.Confirm
	} else {
		g.Confirm = r.Mail == nil || slices.ContainsFunc(g.Players, func(p Player) bool { return p.Email == "" })
	}
}

func (r *reader) readRules(node yamlfile.Node, typed string, g *Game) {
	var names []string
	for _, rules := range r.rules {
		names = append(names, spelling.Fold(rules.Name))
	}
	if known := slices.Index(names, oneOf(node, "rules", typed, names...)); known >= 0 {
		g.Rules = r.rules[known]
		r.configure(node, g)
	}
}
