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
	"umpire/engine/script"
	"umpire/internal/season"
	"umpire/internal/settings"
	"umpire/internal/yamlfile"
	"umpire/parser"
	"umpire/templates"
)

// Game is one game of the file.
type Game struct {
	ID, Title string
	Rules     engine.Rules
	// ScriptErr is why the script that it names cannot be used.
	ScriptErr error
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
	Layouts     []parser.Layout
	// AllPMs has the host paste also what tells its reader nothing new. PMLink opens a new PM to "{name}", or is "".
	AllPMs    bool
	PMLink    string
	DateOrder parser.DateOrder
	Blind     bool
	Signup    *Signup
	Discord   *Discord
	// Season is nil unless the game is in one, and Prize is what that pays each winner.
	Season *season.Season
	Prize  int64
	// Place is nil unless the game is played at a venue.
	Place *Place
	// Templates is the folder of overrides, the game's own or else the file's, or "".
	Templates string

	dir     string
	options yamlfile.Node
}

// Signup lets players join before the start.
type Signup struct {
	Seats int
}

// Name returns the game's title, or if it has none of its own, that of its rules.
func (g Game) Name() string {
	if g.Title == g.ID {
		return cmp.Or(g.Rules.Title, g.ID)
	}
	return g.Title
}

// Overrides returns the argument for [templates.Load], which reports a missing
// folder: no fault in the wording should keep a game from running.
func (g Game) Overrides() fs.FS {
	if g.Templates == "" {
		return nil
	}
	return os.DirFS(g.Templates)
}

func (r *reader) readGame(node yamlfile.Node) Game {
	e := r.gameEntries.read(node, settings.Table.Read)
	g := Game{
		ID: strings.TrimSpace(e.ID), DeadlineAt: e.DeadlineAt, Seed: e.Seed, Reminders: e.Reminders, Gather: e.Gather, Blind: e.Blind,
		Signup: readSection[Signup](node.Key("signup")), Discord: readSection[Discord](node.Key("discord")),
		Templates: cmp.Or(resolve(r.Dir, e.Templates), r.Templates),
		dir:       r.Dir, options: node.Key("options").Detached(),
	}
	r.checkID(node.Key("id"), g.ID)
	g.Title = cmp.Or(strings.Join(strings.Fields(e.Title), " "), g.ID)
	if hasControl(g.Title) {
		node.Key("title").Problemf("the title %+q has an invisible control character; retype it", g.Title)
	}
	g.Place = r.readPlace(node.Key("venue"))
	g.Hosts = r.readHosts(node.Key("hosts"), e.Hosts, g.Place)
	g.Players = r.readPlayers(node.Key("players"))
	for i := 0; g.Place != nil && i < len(g.Players); i++ {
		g.Place.checkAccount(node.Key("players").Index(i).Key("forum_name"), g.Players[i].ForumName)
	}
	r.joinSeason(node, e, &g)
	r.readForum(node, e, &g)
	r.readClock(node, e, &g)
	if i := slices.IndexFunc(r.rules, func(rules engine.Rules) bool { return rules.Name == e.Rules }); i >= 0 {
		g.Rules = r.rules[i]
		r.configure(node, &g)
	} else if script.IsFile(e.Rules) {
		if r.readScript(e.Rules, &g); g.ScriptErr == nil {
			r.configure(node, &g)
		}
	}
	if g.Blind && r.anyByPM(&g) {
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
	case id == "": // the table has reported it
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
	if g.Place != nil {
		if g.Forum = cmp.Or(g.Place.Venue.Kind, g.Forum); g.Discord != nil {
			node.Key("discord").Problemf("this game's posts go to its venue, so it cannot have a webhook too; remove one")
		}
	}
	g.Forum = cmp.Or(e.Forum, g.Forum)
	if e.ForumSender != "" {
		g.ForumSender = readAddress(node.Key("forum_sender"), e.ForumSender)
	}
	if board := node.Key("board"); board.Exists() {
		g.Board = &parser.Board{}
		if boardTable(g.Board).Read(board); g.Board.Author != "" {
			board.Include(g.Board.Check())
		}
	}
	g.Layouts = make([]parser.Layout, node.Key("pages").Len())
	for i := range g.Layouts {
		layoutTable(&g.Layouts[i]).Read(node.Key("pages").Index(i))
	}
	if g.AllPMs, g.PMLink = e.AllPMs, strings.TrimSpace(e.PMLink); g.PMLink != "" && !strings.HasPrefix(g.PMLink, "https://") && !strings.HasPrefix(g.PMLink, "http://") {
		node.Key("pm_link").Problemf("pm_link: this is not the address of a page; it should begin with https://")
	}
	switch e.DateOrder {
	case dayFirst:
		g.DateOrder = parser.DayFirst
	case monthFirst:
		g.DateOrder = parser.MonthFirst
	}
}

func (r *reader) readClock(node yamlfile.Node, e gameEntry, g *Game) {
	var err error
	if g.Zone = r.zones[e.Timezone]; g.Zone == nil {
		if g.Zone, err = ParseZone(e.Timezone); err != nil {
			node.Key("timezone").Include(err)
		}
		r.zones[e.Timezone] = g.Zone
	}
	if e.Start != "" {
		if g.Start, err = parser.ParseFullTime(e.Start, g.Zone); err != nil {
			node.Key("start").Problemf("start: %v", err)
		}
	}
	g.Auto = e.Deadlines == autoDeadlines
	g.Confirm = e.Deadlines == confirmDeadlines || r.anyByPM(g) && !g.Auto
}

// anyByPM reports whether the host must carry any player's private messages.
func (r *reader) anyByPM(g *Game) bool {
	return r.Mail == nil && g.Place == nil || slices.ContainsFunc(g.Players, func(p Player) bool {
		return (r.Mail == nil || p.Email == "") && (g.Place == nil || p.ForumName == "")
	})
}
