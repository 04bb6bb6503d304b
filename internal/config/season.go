package config

import (
	"slices"
	"strings"

	"umpire/internal/lazy"
	"umpire/internal/season"
	"umpire/internal/settings"
	"umpire/internal/spelling"
	"umpire/internal/yamlfile"
)

func seasonTable(s *season.Season) settings.Table {
	return settings.Table{
		{Key: "id", Into: &s.ID, Required: true, Example: "spring", Help: "The season's name in games and commands."},
		{Key: "currency", Into: &s.Currency, Required: true, Example: "garnets", Help: "What it counts in, as one word."},
		{Key: "people", Kind: settings.Number, Shape: settings.ByName, Min: -season.Most, Max: season.Most, Required: true, Example: "{Alice: 1, Bob: 1}",
			Help: "Everyone in it with their opening balance, as in `{Alice: 1, Bob: 1}`."},
		{Key: "private", Into: &s.Private, Kind: settings.Bool, Default: "false", Help: "Shows each player only their own balance. A season into which Contraband pays is always private."},
	}
}

var currencyName = lazy.Regexp(`^\pL{1,30}$`)

func (r *reader) readSeason(node yamlfile.Node) season.Season {
	var s season.Season
	seasonTable(&s).Read(node)
	s.ID, s.Currency = strings.TrimSpace(s.ID), spelling.Tidy(s.Currency)
	if s.ID != "" && !safeID.MatchString(s.ID) {
		node.Key("id").Problemf("id: %q cannot name a season; use up to 40 letters (a to z), digits, - and _", s.ID)
	} else if r.Season(s.ID) != nil {
		node.Key("id").Problemf("id: there is already a season called %q; give each its own", s.ID)
	}
	if s.Currency != "" && !currencyName().MatchString(s.Currency) {
		node.Key("currency").Problemf("currency: %q must be one word, such as garnets or yen", s.Currency)
	}
	s.People = readPeople(node.Key("people"))
	return s
}

// readPeople reads names with their balances, or a list like that of a game's players.
func readPeople(node yamlfile.Node) (people []season.Holding) {
	add := func(at yamlfile.Node, name string, opening int) {
		name = spelling.Tidy(name)
		if err := CheckName(name); err != nil {
			at.Problemf("%v", err)
		} else if slices.ContainsFunc(people, func(p season.Holding) bool { return season.Same(p.Name, name) }) {
			at.Problemf("%s is in the season twice; keep one", name)
		}
		people = append(people, season.Holding{Name: name, Amount: int64(opening)})
	}
	for name, at := range node.Entries(strings.TrimSpace) {
		var opening int
		at.Decode(&opening)
		add(at, name, opening)
	}
	for i := 0; !node.IsMapping() && i < node.Len(); i++ {
		var name string
		var opening int
		settings.Table{
			{Key: "name", Into: &name, Required: true, Example: "Alice"},
			{Key: "balance", Into: &opening, Kind: settings.Number, Min: -season.Most, Max: season.Most},
		}.ReadShort(node.Index(i))
		add(node.Index(i), name, opening)
	}
	return people
}

// Season returns the season with an id, in any letter case, or nil.
func (c *Config) Season(id string) *season.Season {
	if i := slices.IndexFunc(c.Seasons, func(s season.Season) bool { return strings.EqualFold(s.ID, id) }); i >= 0 {
		return &c.Seasons[i]
	}
	return nil
}

// SeasonIDs returns the ids of the seasons.
func (c *Config) SeasonIDs() (ids []string) {
	for _, s := range c.Seasons {
		ids = append(ids, s.ID)
	}
	return ids
}

// joinSeason puts a game in the season that it names. A misspelt player would begin with nothing, so each must be listed.
func (r *reader) joinSeason(node yamlfile.Node, e gameEntry, g *Game) {
	id := strings.TrimSpace(e.Season)
	switch g.Season, g.Prize = r.Season(id), int64(e.Prize); {
	case id == "" && e.Prize > 0:
		node.Key("prize").Problemf(`a prize is paid in a season's currency; add "season:", or remove this line`)
	case id == "":
	case len(r.Seasons) == 0:
		node.Key("season").Problemf(`there is no season %q; list it under "seasons:" at the top level`, id)
	case g.Season == nil:
		node.Key("season").Problemf("there is no season %q; use %s", id, spelling.List(r.SeasonIDs(), "or"))
	}
	if g.Season == nil {
		return
	}
	var names []string
	for _, p := range g.Season.People {
		names = append(names, p.Name)
	}
	for i, p := range g.Players {
		if slices.ContainsFunc(names, func(name string) bool { return season.Same(name, p.Name) }) {
			continue
		}
		advice := `add them to its "people"`
		if near := spelling.Nearest(p.Name, names); len(near) > 0 {
			advice = "did you mean " + near[0] + "? If not, " + advice
		}
		node.Key("players").Index(i).Problemf("%s is not in the season %s; %s", p.Name, g.Season.ID, advice)
	}
}
