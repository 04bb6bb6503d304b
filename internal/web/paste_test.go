package web

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"umpire/internal/record"
)

// A written is one message on a test's page, at a time on the rig's day.
type written struct{ author, at, text string }

// oddBoard is a page of a board that umpire does not know.
func oddBoard(messages ...written) string {
	page := `<meta charset="utf-8"><div class="bar">Logged in as <b>Dealer</b>, 23:59</div><div class="list">`
	for i, m := range messages {
		page += fmt.Sprintf(`<div class="row%d entry"><div class="side"><span class="nick">%s</span><p>Joined 3 May 2020</p></div>`+
			`<div class="main"><small>2027-01-09 %s</small><div class="says"><p>%s</p></div><div class="sig"><b>vote Erin</b></div></div></div>`, i%2, m.author, m.at, m.text)
	}
	return page + "</div>"
}

// phpBBThread has as much of the stock theme as is read.
func phpBBThread(posts ...written) (page string) {
	for i, p := range posts {
		page += fmt.Sprintf(`<div id="p%d" class="post"><div class="postbody"><p class="author">by <a class="username" href="memberlist.php">%s</a> » `+
			`<time datetime="2027-01-09T%s:00+00:00">Sat Jan 09</time></p><div class="content">%s</div></div></div>`, i+1, p.author, p.at, p.text)
	}
	return page
}

const smallMafia = `games:
  - id: lg5
    rules: mafia
    forum: phpbb
    seed: desk
    players: [Alice, Bob, Carol, Dave, Erin, Frank, {name: Grace, forum_name: gr ace}]
    pm_link: https://forum.example.org/pm?to={name}
    options: {setup: classic, roles: {townie: 4, cop: 1, goon: 2}, assign: {Alice: cop, Frank: goon, Grace: goon}}
`

// firstDay returns a Mafia game with all of its opening pasted.
func firstDay(t *testing.T, yaml string) *rig {
	t.Helper()
	r := editable(t, yaml)
	r.submit(host, "start")
	r.pasteAll()
	return r
}

func (r *rig) pasteAll() (clips []clip) {
	for last := (clip{}); ; clips = append(clips, last) {
		if err := json.Unmarshal([]byte(r.post(gamePath+"/next", "pasted", last.ID).source), &last); err != nil {
			r.Fatal(err)
		} else if last.ID == "" {
			return clips
		}
	}
}

func (r *rig) wantPMs(want ...string) {
	r.Helper()
	var got []string
	for _, c := range r.pasteAll() {
		if c.To != "" {
			got = append(got, c.To)
		}
	}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		r.Errorf("PMs wait for %v, want %v", got, want)
	}
}

func TestOnlyThePMsThatMatterAreOffered(t *testing.T) {
	r := firstDay(t, smallMafia)
	r.submit("Bob", "vote Carol")
	r.submit(host, "announce: play nicely")
	r.wantPMs()
	r.post(gamePath+"/enter", "as", "Dave", "text", "vote Zebedee").press("Apply")
	r.submit("Erin", "orders")
	r.submit("Frank", "tell team: one")
	r.submit("Frank", "tell team: two")
	if last := must(r.m.View.Outbox(t.Context(), "lg5", "Grace")); !strings.Contains(last[len(last)-1].Text, "one") || !strings.Contains(last[len(last)-1].Text, "two") {
		t.Errorf("the team's talk is not in one PM: %v", last)
	}
	r.wantPMs("Dave", "Erin", "gr ace")

	r.submit(host, "advance")
	r.submit("Alice", "investigate Frank")
	r.pasteAll()
	r.submit(host, "advance")
	r.wantPMs("Alice")
	r.submit(host, "undo")
	r.wantPMs("Alice")
	r.submit(host, "replace Bob with Ben by PM")
	r.wantPMs("Ben")

	r.get(settingsPath).press("Save", "all_pms", "true")
	r.submit(host, "announce: hello")
	r.wantPMs("Alice", "Ben", "Dave", "Erin", "Frank", "gr ace")
}

func TestEachPartIsCopiedBeforeAnyIsMarked(t *testing.T) {
	r := editable(t, strings.Replace(smallMafia, "phpbb", "discord", 1))
	r.submit(host, "start")
	clips := r.pasteAll()
	var copied, want string
	for _, c := range clips {
		copied += c.Text
	}
	for _, p := range must(r.m.View.Posts(t.Context(), "lg5", "")) {
		want += strings.Join(p.Parts, "")
	}
	for _, l := range must(r.m.View.Outbox(t.Context(), "lg5", "")) {
		want += strings.Join(l.Parts, "")
	}
	if last := clips[len(clips)-1]; copied != want || !strings.Contains(last.Title, "Grace, part") || last.Link != "https://forum.example.org/pm?to=gr%20ace" {
		t.Errorf("%d bytes of %d were copied, and the last is %+v", len(copied), len(want), last)
	}
}

func TestAPastedThreadWithAStrangerAndAnEarlyPost(t *testing.T) {
	r := firstDay(t, smallMafia)
	posts := []written{
		{"Dave", "19:00", "signing up"}, {"Alice", "20:00", "<blockquote><b>vote Dave</b></blockquote><b>vote Bob</b><script>alert(1)</script>"},
		{"bobcat", "20:00", "<b>vote Erin</b>"}, {"bobcat", "20:00", "<b>vote Carol</b>"},
	}
	review := r.post(gamePath+"/enter", "page", phpBBThread(posts...), "text", "the plain text").says("from before the start, which do not count: 1", "Who posts as “bobcat”?")
	if asked := review.Find("select[name^=owner]"); asked.Length() != 1 || review.Find("script").Length() != 1 {
		t.Fatalf("got %s", review.source)
	}
	review.press("Apply", review.Find("select[name^=owner]").AttrOr("name", ""), "Bob").press("Apply")
	r.wantOrders("Alice", "vote Bob")
	r.wantOrders("Bob", "vote Carol")
	r.post(gamePath+"/enter", "page", phpBBThread(append(posts, written{"bobcat", "20:00", "<b>vote Dave</b>"})...)).press("Apply")
	r.wantOrders("Bob", "vote Dave")
}

func TestShowingUmpireABoard(t *testing.T) {
	r := firstDay(t, smallMafia)
	page := oddBoard(written{"Alice", "20:00", "I smell a <i>rat</i> here.</p><p><b>vote Bob</b>"}, written{"Bob", "20:00", "<blockquote>I smell a rat <b>vote Bob</b></blockquote>no"})
	asked := r.post(gamePath+"/enter", "page", page, "text", "whatever").says("show umpire how")
	asked.press("Read the page this way", "author", "Alice", "words", "a mouse").says("not on the page")
	asked.press("Read the page this way", "author", "Alicia", "words", "smell a rat").says("does not stand")
	r.wantFile(smallMafia)
	asked.press("Read the page this way", "author", "alice", "words", "smell a rat").press("Apply")
	r.wantOrders("Alice", "vote Bob")
	r.wantOrders("Bob", "")
	r.post(gamePath+"/enter", "page", oddBoard(written{"Carol", "20:00", "<b>vote Dave</b>"})).press("Apply")
	r.wantOrders("Carol", "vote Dave")
}

func TestTheLatestOfAPlayersMessagesWins(t *testing.T) {
	r := firstDay(t, smallMafia)
	const backAgain = "as Bob at 2027-01-09 20:00:\nvote Grace\nas Bob at 2027-01-09 20:00:\nvote Carol\nas Bob at 2027-01-09 20:00:\nvote Grace"
	r.post(gamePath+"/enter", "text", backAgain).press("Apply")
	r.wantOrders("Bob", "vote Grace")
	r.post(gamePath+"/enter", "text", backAgain).press("Apply")
	r.wantOrders("Bob", "vote Grace")

	review := r.post(gamePath+"/enter", "text", "as Davy:\nvote Alice\nas Dave:\nvote Erin")
	review.press("Apply", review.Find("select[name^=owner]").AttrOr("name", ""), "Dave").press("Apply")
	r.wantOrders("Dave", "vote Erin")
}

func TestTakingBackAPaste(t *testing.T) {
	r := firstDay(t, smallMafia)
	r.submit("Bob", "vote Carol")
	const mistaken = "as Bob at 2027-01-09 20:00:\nvote Dave\nas Frank:\ntell team: oops"
	r.post(gamePath+"/enter", "text", mistaken).press("Apply")
	r.get(gamePath+"/phase").says("Missing: Alice, Carol", "vote Carol", "tell team: oops", "If Day 1 ended now").press("Take back the last paste").says("Taken back")
	r.wantOrders("Bob", "vote Carol")
	r.wantPMs()
	if strings.Contains(r.get(gamePath+"/phase").words(), "oops") {
		t.Error("the phase still shows the paste")
	}

	done := r.post(gamePath+"/enter", "text", mistaken).press("Apply")
	r.wantOrders("Bob", "vote Dave")
	r.wantPMs("gr ace")
	done.press("Take it back")
	r.wantPMs("gr ace") // the correction

	done = r.post(gamePath+"/enter", "text", mistaken).press("Apply")
	r.submit(host, "advance")
	done.press("Take it back").says("has moved on")
	r.submit(host, "undo")
	r.wantOrders("Bob", "vote Dave")
	r.get(gamePath + "/posts").says("void: it was taken back")
	r.submit(host, "advance")
	for _, name := range []string{"Frank", "Grace"} {
		r.submit(host, "remove "+name)
	}
	page := r.get(gamePath+"/export.html").says("Void: the host took this back", "revealed as")
	if headings := page.Find("h2 bdi").Text(); !strings.HasPrefix(headings, "The start"+"Day 1 (taken back)"+"Day 1") {
		t.Errorf("the post-mortem has the headings %q", headings)
	}
	var played record.Record
	if err := json.Unmarshal([]byte(r.get(gamePath+"/record.json").source), &played); err != nil {
		t.Fatal(err)
	}
	if _, err := record.Verify(played, r.m.Config().Games[0].Rules); err != nil {
		t.Errorf("the game does not replay: %v", err)
	}
}

func TestTakingBackAThreadVoidsItsCount(t *testing.T) {
	r := firstDay(t, smallMafia)
	thread := phpBBThread(written{"Alice", "20:00", "<b>vote Bob</b>"})
	r.post(gamePath+"/enter", "page", thread).press("Apply").says("vote count").press("Take it back")
	if r.wantOrders("Alice", ""); len(r.pasteAll()) > 0 {
		t.Error("something waits to be pasted")
	}
	done := r.post(gamePath+"/enter", "page", thread).press("Apply")
	r.pasteAll()
	done.press("Take it back")
	if clips := r.pasteAll(); len(clips) != 1 || !strings.Contains(clips[0].Text, "entered by mistake") {
		t.Errorf("the thread gets %v", clips)
	}
}

func TestATokenIsGivenAfterTheEnd(t *testing.T) {
	r := started(t, "games: [{id: lg5, rules: republic, players: [Alice, Bob, Carol, Dave, Erin, Frank, Grace], options: {tiebreak: [Bob, Alice, Carol, Dave, Erin, Frank, Grace]}}]")
	for !r.status().Over {
		r.submit(host, "advance")
	}
	r.get(gamePath).press("Read it…", "as", "Bob", "text", "give token to Erin").press("Apply").says("Bob gives it to Erin")
}

func TestQueuedOrdersAreCalledSoAndTheirRefusalsShown(t *testing.T) {
	r := started(t, "games: [{id: lg5, rules: conquest, players: [Alice, Bob], options: {holdings: {Alice: [Texas], Bob: [Ohio]}}}]")
	r.post(gamePath+"/enter", "as", "Alice", "text", "attack Texas with 5").says("to be applied when the host advances").press("Apply")
	if phase := r.get(gamePath+"/phase").says("queued attack Texas", "Not accepted from Alice"); strings.Contains(phase.words(), "accepted attack") {
		t.Errorf("got %s", phase.words())
	}
	r.get(gamePath).press("Play up to now…").press("Advance").says("Not accepted from Alice")
	r.get(gamePath + "/phase").says("refused attack Texas")
}

func TestACookieIsRefusedAfterItsLogOut(t *testing.T) {
	r := started(t, byPM)
	base := must(url.Parse(r.base))
	old := r.client.Jar.Cookies(base)
	r.get("/").press("Log out")
	r.client.Jar.SetCookies(base, old)
	if p := r.get("/"); p.code != http.StatusUnauthorized {
		t.Errorf("the old cookie gives %d", p.code)
	}
	r.get(strings.TrimPrefix(r.link(), r.base)).says("Your games")
}
