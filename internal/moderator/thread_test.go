package moderator

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"umpire/internal/connector/paste"
	"umpire/internal/gametest"
	"umpire/templates"
)

// page is a saved XenForo page. Each post is "id minutes author: html", with
// the minutes counted from the game's start.
func page(number, of int, posts ...string) paste.File {
	html := fmt.Sprintf(`<html id="XF" data-template="thread_view" data-content-key="thread-7"><body><nav class="pageNav"><ul>`+
		`<li class="pageNav-page pageNav-page--current"><a>%d</a></li><li class="pageNav-page"><a>%d</a></li></ul></nav>`, number, of)
	for _, post := range posts {
		var id, minutes int
		var author string
		head, body, _ := strings.Cut(post, ": ")
		_, _ = fmt.Sscan(head, &id, &minutes, &author)
		html += fmt.Sprintf(`<article class="message message--post" data-author="%s" data-content="post-%d"><header class="message-attribution">`+
			`<time datetime="%s"></time></header><div class="message-body"><div class="bbWrapper">%s</div></div></article>`,
			author, id, gametest.Epoch.Add(time.Duration(minutes)*time.Minute).Format(time.RFC3339), body)
	}
	return paste.File{Name: "page.html", Data: []byte(html + "</body></html>")}
}

func (c *club) importing(files ...paste.File) string {
	c.t.Helper()
	return templates.Text(c.submit(Submission{As: "host", Files: files}).Text)
}

func TestImportingAThread(t *testing.T) {
	c := started(t, "mafia", 20, "options: {votes: thread}")
	c.wait(5 * time.Hour)
	c.refuses("Alice", "vote Bob", "only in the thread")
	c.readAll()
	first := page(1, 3,
		"1 -60 Alice: <b>Vote: Trent</b> in the last game",
		"2 10 Alice: Fine. <b>Vote: Bob</b> for lurking",
		`3 20 Bob: <blockquote class="bbCodeBlock bbCodeBlock--quote"><b>Vote: Bob</b></blockquote>Hey! <s>vote Erin</s> I might vote Alice`,
		"4 30 Carol: <b>Vote: Alcie</b><br><b>kill Dave</b>",
		"5 40 Dave: <b>Vote:</b> Erin",
		"6 50 Erin: <b>vote Dave</b><br>No, wait.<br>unvote",
		"7 55 Visitor: <b>vote Dave</b>",
	)
	includes(t, c.importing(first), "“Alcie” was read as Alice.", "by Visitor holds an order", "page 2 and 3")
	for name, want := range map[string][]string{"Alice": {"vote Bob"}, "Bob": nil, "Carol": {"vote Alice"}, "Dave": {"vote Erin"}, "Erin": nil} {
		c.stands(name, want...)
	}
	c.hearsNothing("Alice", "Carol")

	report := c.importing(page(3, 3, "9 70 Alice: <b>vote Carol</b>"), page(1, 3, "2 10 Alice: Fine. <b>Vote: Bob</b> for lurking", "5 40 Dave: <b>Vote: Bob</b>"))
	includes(t, report, "by Dave has changed", "imported before: 1", "thread: page 2.")
	c.stands("Alice", "vote Carol")
	c.stands("Dave", "vote Erin")
	c.host("as Frank in the thread:\nvote Carol")

	c.wait(2 * day)
	c.inPhase("Day 1")
	includes(t, c.importing(page(2, 3, "10 1439 Grace: <b>vote Carol</b>", "11 1441 Heidi: <b>vote Carol</b>")), "too late")
	c.stands("Grace", "vote Carol")
	c.stands("Heidi")
	c.host("extend 1h")
	c.importing(page(2, 3, "11 1441 Heidi: <b>vote Carol</b>"))
	c.stands("Heidi", "vote Carol")
}

const classicFive = "setup: classic, assign: {Alice: townie, Bob: townie, Carol: cop, Dave: doctor, Erin: goon}"

func TestAVoteThatWasLaterChangedStillDecides(t *testing.T) {
	c := started(t, "mafia", 5, "options: {"+classicFive+"}")
	c.wait(2 * time.Hour)
	c.as("Alice", "vote Erin")
	c.importing(page(1, 1, "1 10 Alice: <b>vote Bob</b>", "2 20 Carol: <b>vote Bob</b>"))
	c.stands("Alice", "vote Erin")
	c.importing(page(1, 1, "3 30 Erin: <b>vote Bob</b>"))
	c.inPhase("Night 1")
	if alive := c.field("players", "Bob", "alive"); alive != "false" {
		t.Error("Bob had three of five votes at 10:30, and is still in")
	}
}

func TestAMailedCancelDoesNotStopAThreadsVote(t *testing.T) {
	c := started(t, "mafia", 5, "options: {votes: thread, "+classicFive+"}")
	c.wait(2 * time.Hour)
	c.as("Alice", "cancel")
	c.importing(page(1, 1, "1 10 Alice: <b>vote Bob</b>"))
	c.stands("Alice", "vote Bob")
}

const conquestOptions = "options: {map: us, attacks: thread, holdings: {Alice: [Texas, Ohio], Bob: [Maine, Utah], Carol: [Iowa]}}"

// The same day, entered as it happens and entered hours late with the thread first.
func TestEntriesMadeLateGiveTheSameBoard(t *testing.T) {
	posts := []string{"1 10 Alice: <b>attack Maine</b>", "2 20 Carol: attack Maine", "3 90 Bob: <b>Attack: Ohio</b>"}
	pms := []string{"as Alice at 2027-01-09 10:05:\nnumber 40 for Maine", "as Carol at 2027-01-09 10:25:\nnumber 70 for Maine",
		"as Bob at 2027-01-09 11:00:\ndefend Maine with 55", "as Bob at 2027-01-09 11:35:\nnumber 9 for Ohio"}

	live := started(t, "conquest", 3, conquestOptions)
	for _, step := range []struct {
		minute time.Duration
		entry  string
	}{{5, pms[0]}, {10, posts[0]}, {20, posts[1]}, {25, pms[1]}, {60, pms[2]}, {90, posts[2]}, {95, pms[3]}} {
		live.now = gametest.Epoch.Add(step.minute * time.Minute)
		if strings.HasPrefix(step.entry, "as ") {
			live.host(step.entry)
		} else {
			live.importing(page(1, 1, step.entry))
		}
		live.host("advance through now")
	}
	live.now = gametest.Epoch.Add(30 * time.Hour)
	live.host("advance through now")

	late := started(t, "conquest", 3, conquestOptions)
	late.wait(30 * time.Hour)
	late.importing(page(1, 1, posts...))
	late.host(strings.Join(pms, "\n"))
	if battles := late.field("battles"); battles != "[]" {
		t.Errorf("before the host advanced there are battles: %s", battles)
	}
	late.host("advance through now")

	// Alice never answered for Ohio, so after 24 hours it is Bob's.
	if got, want := late.field(), live.field(); got != want || late.field("owners", "Ohio") != `"Bob"` || late.field("day") != "2" {
		t.Errorf("late, the state is\n%s\nand live it is\n%s", got, want)
	}
}

func TestARealTimeGameByMail(t *testing.T) {
	c := started(t, "conquest", 3, liveConquest)
	c.as("Alice", "attack Maine with 40")
	excludes(t, c.hears("Bob", "Maine", "Sun 10 Jan, 10:00").Text, "40 ")
	c.as("Alice", "attack Iowa with 41")
	c.as("Alice", "attack Utah with 42")
	if posts := len(c.posts()); posts != 2 {
		t.Errorf("there are %d posts, want the opening and the first attack", posts)
	}
	c.wait(time.Hour)
	includes(t, c.lastPost(), "Iowa", "Utah")
	c.takeAt(c.now, c.reply("Carol", "57\n\nSent from my phone"))
	includes(t, c.field("battles"), `"defence_number":57`)
	c.readAll()
	c.wait(17 * time.Hour)
	c.hears("Bob", "due in 6 hours")
}

func TestWhatCountsInAPost(t *testing.T) {
	c := started(t, "mafia", 5, "options: {votes: thread, majority_ends_day: false, "+classicFive+"}")
	c.wait(time.Hour)
	for _, test := range []struct{ body, counts, miss string }{
		{"Vote: <code>Bob</code>", "vote Bob", ""},
		{"<b>Vote</b>: Bob", "vote Bob", ""},
		{"[s] is how you strike out<br><b>Vote: Bob</b>", "vote Bob", ""},
		{"<b>vote ~~Carol~~ Bob</b>", "vote Bob", ""},
		{"I might vote Bob later. See https://example.org/vote/Bob", "", ""},
		{"Reasons for my vote: a hunch", "", ""},
		{"<blockquote><b>Vote: Bob</b></blockquote><s><b>Vote: Bob</b></s>", "", ""},
		{"[Vote] Bob", "", "[Vote] Bob"},
		{"Hm.<br>[vote=Bob]", "", "[vote=Bob]"},
		{"Hm, [vote]Bbo", "", "[vote]Bbo"},
		{"<pre>[b]vote Bob[/b]</pre>", "", "vote Bob"},
		{"[code]one<br>vote Bob<br>two[/code]", "", "vote Bob"},
		{"Fine. <b>Vote:</b> Bob for lurking", "vote Bob", ""},
		{"I think so ##vote Bob", "", "##vote Bob"},
		{"<b>Voting Bob</b>", "", "Voting Bob"},
		{"<b>Change vote to Bob</b>", "", "vote to Bob"},
		{"<b>unvote</b> vote Bob", "unvote", "vote Bob"},
		{"<b>Vote: Carol</b>. No, <b>Vote</b>: Bob", "vote Carol | vote Bob", ""},
		{"Carol said:<br>vote Bob", "", "vote Bob"},
		{"Lynch:<br>Bob<br>Carol", "", "Lynch:"},
		{"[quote=Carol]hello<br><b>Vote: Bob</b>", "", "Vote: Bob"},
		{strings.Repeat("talk<br>", 600) + "vote Bob", "", "vote Bob"},
	} {
		report := c.submit(Submission{As: "host", Files: []paste.File{page(1, 1, "1 10 Alice: "+test.body)}, Rehearsal: true})
		var misses []string
		for _, refused := range report.Refused {
			misses = append(misses, refused.Line)
		}
		plain := func(lines []string) string { return strings.ReplaceAll(strings.Join(lines, " | "), "as Alice: ", "") }
		if plain(report.Accepted) != test.counts || plain(misses) != test.miss {
			t.Errorf("%.60s: counted %q and listed %q, want %q and %q", test.body, report.Accepted, misses, test.counts, test.miss)
		}
	}
}

func TestPostsOfOneMinuteGoByTheirIDs(t *testing.T) {
	c := started(t, "mafia", 5, "options: {votes: thread, "+classicFive+"}")
	c.wait(time.Hour)
	c.importing(page(2, 2, "10 5 Alice: <b>vote Carol</b>"), page(1, 2, "9 5 Alice: <b>vote Bob</b>"))
	c.stands("Alice", "vote Carol")
}

func TestAPostCountsOnceWhetherOrNotItsPageNamesTheThread(t *testing.T) {
	c := started(t, "conquest", 3, conquestOptions)
	c.wait(time.Hour)
	unnamed := page(1, 1, "1 10 Alice: <b>attack Maine</b>")
	named := paste.File{Name: "named.html", Data: bytes.Replace(unnamed.Data, []byte("<body>"), []byte(`<head><link rel="canonical" href="https://example.org/threads/war.7/"></head><body>`), 1)}
	c.importing(unnamed)
	includes(t, c.importing(named), "imported before: 1")
}

func TestAnImportSaysWhenItMovesTheDecidingVote(t *testing.T) {
	c := started(t, "mafia", 5, "options: {votes: thread, "+classicFive+"}")
	c.wait(2 * time.Hour)
	last := page(3, 3, "4 40 Dave: <b>vote Bob</b>", "5 50 Erin: <b>vote Carol</b>")
	includes(t, c.importing(page(1, 3, "1 10 Alice: <b>vote Bob</b>", "2 20 Carol: <b>vote Bob</b>"), last), "was decided at Sat 9 Jan, 10:40", "too late")
	includes(t, c.importing(page(2, 3, "3 30 Alice: <b>unvote</b>")), "import them again")
	c.importing(last)
	c.stands("Erin", "vote Carol")
}

func TestTheCountAfterAnImportHasItsVotes(t *testing.T) {
	c := started(t, "mafia", 5, "options: {votes: thread, "+classicFive+"}")
	c.wait(time.Hour)
	c.importing(page(1, 1, "1 10 Alice: <b>vote Bob</b>"))
	c.now = c.now.Add(10 * time.Hour)
	c.importing(page(1, 1, "2 120 Carol: <b>vote Bob</b>"))
	includes(t, c.lastPost(), "Bob (2)")

	c.importing(page(1, 1, "3 130 Dave: <b>vote Bob</b>"))
	c.host("extend 5h")
	excludes(t, templates.Text(c.host("status").Text)+c.lastPost(), "later votes do not count")
}

func TestEntriesMadeLateArePostedInOrder(t *testing.T) {
	c := started(t, "conquest", 2, "options: {map: us, attacks: thread, homes: 1}")
	c.wait(time.Hour)
	c.importing(page(1, 1, "1 10 Alice: claim Ohio", "2 15 Bob: claim Ohio", "3 20 Bob: claim Utah", "4 30 Alice: attack Utah"))
	includes(t, templates.Text(c.host("advance through now").Text), "Not accepted from Bob", "Ohio is held by Alice")
	if posts := c.posts(); posts[len(posts)-2].Title != "Day 1" {
		t.Errorf("the post before the last is %q, want Day 1", posts[len(posts)-2].Title)
	}
	includes(t, c.lastPost(), "attacks Utah")
	includes(t, c.importing(page(1, 1, "5 40 Bob: attack Ohio")), "already been played through")
}

func TestVotesForSomeoneRemovedBeforeTheImport(t *testing.T) {
	const options = "options: {votes: thread, majority_ends_day: false, " + classicFive + "}"
	posts := page(1, 1, "1 10 Alice: vote Carol", "2 20 Alice: vote Bob", "3 30 Dave: vote Bob", "4 40 Erin: vote Dave")

	midDay := started(t, "mafia", 5, options)
	midDay.wait(time.Hour)
	midDay.host("remove Bob")
	midDay.importing(posts)
	midDay.stands("Alice")
	includes(t, midDay.lastPost(), "Not voting (3)")

	closed := started(t, "mafia", 5, options)
	closed.wait(25 * time.Hour)
	closed.host("remove Bob")
	closed.importing(posts)
	closed.host("advance")
	if closed.field("players", "Carol", "alive") != "true" || closed.field("players", "Dave", "alive") != "true" {
		t.Errorf("the vote picked Bob, and yet someone else is out:\n%s", closed.lastPost())
	}
}

func TestAGameCanAskForMarkedVotes(t *testing.T) {
	c := started(t, "mafia", 5, "options: {votes: thread, marked_votes: true, "+classicFive+"}")
	c.wait(time.Hour)
	includes(t, c.importing(page(1, 1, "1 5 Alice: Vote: Carol", "2 6 Bob: <b>Vote: Carol</b>")), "not in bold or in a tag")
	c.stands("Alice")
	c.stands("Bob", "vote Carol")
}
