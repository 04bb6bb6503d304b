package mafia

// A voice is who tells a piece of news. Each narrator has a folder of templates.
type voice struct{ narrator narrator }

func (g *game) voice() voice { return voice{g.settings.Setup.Narrator} }

func (v voice) template(name string) string {
	if v.narrator == computerNarrator {
		return "computer/" + name
	}
	return "mafia/" + name
}

type opening struct {
	voice
	Title   string
	Players []string
	Rules   summary
	// Words are the host's own.
	Words hostWords
}

func (n opening) Template() string { return n.template("opening") }

type dayOpens struct {
	voice
	Day        int
	Players    []string
	Count      voteCount
	ThreadOnly bool
}

func (n dayOpens) Template() string { return n.template("day") }

type dayEnds struct {
	voice
	Day   int
	Count voteCount
	// Chosen is whom the vote picked, which a link may turn on someone else.
	Chosen string
	Tied   []string
	// NoMajority is set if one was needed and nobody had it. With Twilight the Toll is still to come.
	NoMajority, Twilight bool
	Toll                 toll
}

func (n dayEnds) Template() string { return n.template("dusk") }

type nightOpens struct {
	voice
	Night int
}

func (n nightOpens) Template() string { return n.template("night") }

type nightEnds struct {
	voice
	Night    int
	Toll     toll
	Recruits int
	Enemies  string
}

func (n nightEnds) Template() string { return n.template("dawn") }

type abstainClosed struct {
	voice
	ForToday bool
}

func (n abstainClosed) Template() string { return n.template("abstain-closed") }

type comeback struct {
	voice
	Name     string
	ByRuling bool
}

func (n comeback) Template() string { return n.template("return") }

type murder struct {
	voice
	Victim string
	Clones int
	Killer *punishment
	Toll   toll
}

func (n murder) Template() string { return n.template("murder") }

type punishment struct {
	Name      string
	Clones    int
	Clearance string
	Demoted   bool
}

type removal struct {
	voice
	Toll toll
}

func (n removal) Template() string { return n.template("removal") }

// confirmed are the players whose side is public from the start.
type confirmed struct{ Players []reveal }

func (confirmed) Template() string { return "mafia/confirmed" }

// The rest is private.

type farewell struct {
	voice
	Shown    reveal
	DeadChat bool
}

func (n farewell) Template() string { return n.template("farewell") }

type welcomeBack struct{ Side string }

func (welcomeBack) Template() string { return "mafia/welcome-back" }

type joined struct {
	You        bool
	Name, Side string
	Team       []string
	LostPowers bool
}

func (joined) Template() string { return "mafia/joined" }

type teamChanged struct {
	Name   string
	Joined bool
}

func (teamChanged) Template() string { return "mafia/team-changed" }

type recruitFailed struct{ Target string }

func (recruitFailed) Template() string { return "mafia/recruit-failed" }

type lapsed struct{ Order, Why string }

func (lapsed) Template() string { return "mafia/lapsed" }

type ballotKept struct{ Order string }

func (ballotKept) Template() string { return "mafia/ballot-kept" }
