package moderator

import (
	"fmt"
	"slices"
	"strings"

	"umpire/internal/connector"
	"umpire/internal/delivery"
	"umpire/internal/referee"
	"umpire/internal/roster"
	"umpire/internal/schedule"
	"umpire/parser/orders"
)

// A livePost is a post that umpire has read in a game's thread for itself.
type livePost struct {
	g *game
	*connector.Message
}

func (p livePost) take() {
	g := p.g
	repeats := g.Intake.Repeats(g.tx, g.Key)
	imported, _ := repeats.HasPost(*p.Message)
	switch was, taken := g.tx.Seen(g.Key, p.mark()); {
	case g.Over() || p.Time.Before(g.Started.Truncate(schedule.TimeShown)):
	case taken:
		p.noteChange(was)
	case !imported && !p.Deleted:
		g.tx.MarkSeen(g.Key, p.mark(), p.orders())
		p.takeNew()
		repeats.AddPost(*p.Message, g.Steps)
	}
}

// mark is where the orders are kept that the post first held.
func (p livePost) mark() string { return "live post " + p.Thread + " " + p.ID }

func (p livePost) orders() string { return strings.Join(p.read().orders, "; ") }

func (p livePost) read() postReading {
	if p.g.Match == nil {
		return postReading{}
	}
	return p.g.readPost(p.Lines, p.Time)
}

// noteChange passes over the many edits that have nothing to do with an order.
func (p livePost) noteChange(was string) {
	switch is := p.orders(); {
	case is == was:
	case was != "":
		p.g.alerts.mention(fmt.Sprintf("%s has been edited or deleted. What it first said stands: %s.", describePost(*p.Message), was))
	default:
		p.g.alerts.mention(fmt.Sprintf("%s has been edited to hold an order, which does not count: %s.", describePost(*p.Message), is))
	}
}

func (p livePost) takeNew() {
	g := p.g
	statements, _ := g.Grammar().Read(p.Text)
	authors := g.Roster.Accounts().AuthorsAt(p.Account, p.Time)
	// A host's story may hold a line such as "Pause.", so only a post of nothing else commands.
	commands := len(statements) > 0 && !slices.ContainsFunc(statements, func(st orders.Statement) bool { return !st.IsOrder() || !g.Grammar().Verb(st.Order).Host })
	if i := slices.IndexFunc(authors, roster.Person.IsHost); commands && i >= 0 {
		g.handleFromHost(p.from(authors[i], p.Text), nil, nil).answer()
		return
	}
	for _, st := range statements {
		switch verb := st.Order.Verb; {
		case verb == referee.VerbJoin && g.Config.Signup != nil:
			lobby{g}.joinFromAccount(p.Message, st)
		case (verb == referee.VerbSalt || verb == referee.VerbQuit) && g.Match == nil && len(authors) > 0 && !authors[0].IsHost():
			g.handle(p.from(authors[0], st.Line)).answer()
		}
	}
	switch {
	case g.Match == nil:
	case len(authors) > 0 && authors[0].IsSeated():
		p.takePlayers(g.Roster.Player(authors[0].Seat))
	case len(authors) == 0 && len(p.read().orders) > 0 && g.out.Admit(delivery.TalkAnswers, g.Roster.Hosts()[0]):
		g.alerts.mention(describePost(*p.Message) + " holds an order, but is from no player's account, so it does not count.")
	}
}

func (p livePost) from(who roster.Person, text string) message {
	return message{from: who, text: text, via: "thread", source: p.Message, written: p.g.Clock().WrittenAt(p.Time, p.g.Now())}
}

// takePlayers answers only what went wrong: the thread itself shows the rest, and a site may ration messages.
func (p livePost) takePlayers(author roster.Person) {
	g, read := p.g, p.read()
	statements, _ := g.GrammarFor(author.Seat).Read(p.Text)
	read.misses = slices.DeleteFunc(read.misses, func(miss referee.Refused) bool { return !slices.Contains(read.unknown, miss.Line) })
	for _, st := range statements {
		if st.IsOrder() && g.Match.IsGameVerb(st.Order.Verb) && !g.Grammar().Verb(st.Order).Public && !g.Match.IsRuling(st) {
			read.misses = append(read.misses, referee.Refused{Line: st.Line, Why: "You posted this in public, where it does not count. If you mean it, send it to me in private."})
		}
	}
	host := relay{&handler{g: g}}
	h := host.enterNewPost(p.from(author, ""), *p.Message, read)
	if len(h.receipt.Refused) > 0 && g.out.Admit(delivery.TalkAnswers, author) {
		h.answer()
	}
	for _, line := range read.unknown {
		g.alerts.mention(fmt.Sprintf("%s has “%s”, which names no player. If it is a nickname, send “alias PLAYER as NAME”, and the post is read again.", describePost(*p.Message), line))
	}
}
