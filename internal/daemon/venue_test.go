package daemon

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"umpire/internal/config"
	"umpire/internal/connector/discord/standin"
	"umpire/internal/games"
	"umpire/internal/gametest"
	"umpire/internal/moderator"
	"umpire/internal/store"
	"umpire/internal/view"
)

// A chat is a game on the Discord stand-in, whose daemon is started afresh for each run.
type chat struct {
	*standin.Server
	*Daemon
	t     testing.TB
	dir   string
	clock *clock
	read  map[string]int
}

// A clock stands still unless it is moved. A first run is dated by the true one, so it starts ahead of that.
type clock struct{ atomic.Int64 }

func newClock() *clock {
	c := &clock{}
	c.Store(time.Now().Add(time.Hour).Unix())
	return c
}

func (c *clock) now() time.Time       { return time.Unix(c.Load(), 0).UTC() }
func (c *clock) add(by time.Duration) { c.Add(int64(by.Seconds())) }

const sevenPlayers = `
    rules: mafia
    start: 2020-01-01 10:00
    reminders: []
    options: {setup: classic, votes: thread, vote_count_every: 0s, missing_vote: none, assign: {Alice: cop, Bob: doctor, Carol: townie, Dave: townie, Erin: townie, Frank: goon, Grace: goon}}
    players: [{name: Alice, forum_name: alice}, {name: Bob, forum_name: bob}, {name: Carol, forum_name: carol}, {name: Dave, forum_name: dave},
      {name: Erin, forum_name: erin}, {name: Frank, forum_name: frank}, {name: Grace, forum_name: grace}]
`

func newChat(t testing.TB, faults standin.Faults, entries ...string) *chat {
	c := &chat{t: t, dir: t.TempDir(), clock: newClock(), read: map[string]int{}}
	c.Server = standin.Start(c.clock.now, strings.Fields("dealer alice bob carol dave erin frank grace heidi ivan")...)
	t.Cleanup(c.Close)
	c.Fail(faults)
	yaml := fmt.Sprintf("venues: [{id: server, kind: discord, url: %q, token_file: bot.secret}]\ngames:\n", c.URL)
	for i, entry := range entries {
		yaml += fmt.Sprintf("  - id: g%d\n    seed: chat\n    venue: {id: server, thread: 'https://discord.com/channels/100/200', hosts: [dealer]}%s", i+1, entry)
	}
	path := filepath.Join(c.dir, "games.yaml")
	c.must(os.WriteFile(path, []byte(yaml), 0o600))
	c.must(os.WriteFile(filepath.Join(c.dir, "bot.secret"), []byte(standin.Token+"\r\n"), 0o600))
	cfg, err := config.Load(path, games.All())
	c.must(err)
	kept, err := store.Open(t.Context(), c.dir)
	c.must(err)
	t.Cleanup(func() { _ = kept.Close() })
	c.must(kept.SkipSyncing(t.Context()))
	c.Daemon = New(Options{Config: cfg, Rules: games.All(), Dir: c.dir, Store: kept, Now: c.clock.now})
	c.run(0)
	return c
}

func (c *chat) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c *chat) try(after time.Duration) error {
	c.clock.add(after)
	defer c.clock.add(time.Second)
	return c.Once(c.t.Context())
}

func (c *chat) run(after time.Duration) { c.t.Helper(); c.must(c.try(after)) }

func (c *chat) post(name, text string) uint64 { return c.Write(name, standin.Channel, text) }

func (c *chat) whisper(name, text string) uint64 { return c.Write(name, c.Direct(name), text) }

// news returns what the bot has written to someone, or for "" in the channel, since the last look.
func (c *chat) news(name string) (text string) {
	in := standin.Channel
	if name != "" {
		in = c.Direct(name)
	}
	all := c.FromBot(in)
	for _, m := range all[c.read[in]:] {
		text += m.Text + "\n"
	}
	c.read[in] = len(all)
	return text
}

func (c *chat) hears(name string, phrases ...string) {
	c.t.Helper()
	gametest.Includes(c.t, c.news(name), phrases...)
}

func (c *chat) status() view.Status {
	status, err := c.Moderator.View.Status(c.t.Context(), "g1", false)
	c.must(err)
	return status
}

func (c *chat) is(phase, orders string) {
	c.t.Helper()
	status, err := c.Moderator.View.Status(c.t.Context(), "g1", true)
	if c.must(err); status.PhaseTitle != phase || fmt.Sprint(status.Orders) != "map["+orders+"]" {
		c.t.Fatalf("the game is in %s with %v, want %s with %s", status.PhaseTitle, status.Orders, phase, orders)
	}
}

const aDay = 24 * time.Hour

func TestAWholeGameOnDiscord(t *testing.T) {
	t.Parallel()
	c := newChat(t, standin.Faults{}, sevenPlayers)
	c.hears("alice", "I am the umpire", "**cop**", "Reply to this message")
	c.hears("", "Day 1")

	c.post("alice", "He has dodged all day. **Vote: Grace**")
	c.run(time.Minute)
	c.post("bob", "vote <@"+c.ID("grace")+">")
	c.post("heidi", "**Vote: Alice**")
	c.post("carol", "advance")
	c.post("alice", "investigate Frank")
	c.run(time.Minute)
	c.is("Day 1", "Alice:[vote Grace] Bob:[vote Grace]")
	c.hears("alice", "in public, where it does not count")
	c.hears("dealer", "by heidi", "no player's account")
	if count := c.news(""); strings.Count(count, "Grace (") != 1 || !strings.Contains(count, "Grace (2)") {
		t.Errorf("the channel should have one count, kept up to date:\n%s", count)
	}

	counts := fmt.Sprint(c.FromBot(standin.Channel))
	c.whisper("frank", "night 1: kill Bob")
	if c.run(2 * time.Minute); fmt.Sprint(c.FromBot(standin.Channel)) != counts {
		t.Error("a private message changed the channel")
	}

	c.clock.add(aDay - 10*time.Minute)
	c.post("carol", "**vote grace**")
	c.clock.add(time.Hour)
	c.post("dave", "**vote Alice**")
	c.run(time.Hour)
	c.hears("", "Grace (3)", "Night 1")
	c.hears("dave", "too late")

	c.whisper("alice", "let's check Frank tonight")
	c.whisper("frank", "kill Carol")
	c.run(aDay)
	c.hears("alice", "**Frank** reads as an **enemy**")
	for _, name := range []string{"alice", "bob", "dave"} {
		c.post(name, "**Vote: Frank**")
	}
	c.post("dealer", "advance")
	c.run(time.Minute)
	if status := c.status(); !status.Over || len(status.Winners) != 5 || status.PostsToPaste+status.PMsToPaste > 0 {
		t.Errorf("the end: %+v", status)
	}
	if _, tooSoon := c.Requests(); tooSoon > 0 {
		t.Errorf("%d requests broke a limit", tooSoon)
	}
}

func TestAnAccountKeepsItsSeatAndAnEditChangesNothing(t *testing.T) {
	t.Parallel()
	c := newChat(t, standin.Faults{}, sevenPlayers)
	heidi := c.ID("heidi")
	c.Rename(c.ID("alice"), "queen")
	c.Rename(heidi, "alice")
	c.post("alice", "**Vote: Bob**")
	edited, deleted, talk := c.post("queen", "**Vote: Frank**"), c.post("bob", "**Vote: Frank**"), c.post("carol", "helo")
	c.run(time.Minute)
	c.news("dealer")
	c.Edit(standin.Channel, edited, "**Vote: Grace**")
	c.Edit(standin.Channel, deleted, "")
	c.Edit(standin.Channel, talk, "hello")
	c.run(2 * time.Hour)
	c.run(time.Hour)
	c.is("Day 1", "Alice:[vote Frank] Bob:[vote Frank]")
	if told := c.news("dealer"); strings.Count(told, "edited or deleted") != 2 || strings.Contains(told, "carol") {
		t.Errorf("the host was told:\n%s", told)
	}
}

func TestClosedDirectMessagesAreNamedOnlyBeforeTheStart(t *testing.T) {
	t.Parallel()
	c := newChat(t, standin.Faults{ClosedDMs: []string{"bob"}}, sevenPlayers)
	before, after, _ := strings.Cut(c.news(""), "Day 1")
	gametest.Includes(t, before, "cannot write to bob")
	c.hears("dealer", "A message to bob was not taken", "desk")
	c.Fail(standin.Faults{ClosedDMs: []string{"frank"}})
	c.whisper("dealer", "tell Frank: hello")
	c.run(time.Minute)
	gametest.Excludes(t, after+c.news(""), "cannot write")
	if waiting := c.status().PMsToPaste; waiting != 2 {
		t.Errorf("%d players' messages wait for the host, want Bob's and Frank's", waiting)
	}
}

func TestAnOutageHoldsTheDeadlineAndNothingIsLostOrDoubled(t *testing.T) {
	t.Parallel()
	c := newChat(t, standin.Faults{}, sevenPlayers)
	c.post("alice", "**Vote: Frank**")
	c.Fail(standin.Faults{Down: true})
	for range 2 {
		if c.try(aDay) == nil {
			t.Fatal("a run with Discord down reports no trouble")
		}
	}
	c.is("Day 1", "")
	gametest.Includes(t, fmt.Sprint(c.status().Warnings, c.status().Alerts), "the venue cannot be read", "Deadlines wait")
	_, err := c.Moderator.Submit(t.Context(), "g1", moderator.Submission{As: "host", Text: "advance"})
	gametest.Includes(t, fmt.Sprint(err), "was not ended")

	c.news("")
	c.Fail(standin.Faults{CutOff: 1})
	_ = c.try(time.Hour)
	c.Daemon = New(c.Options)
	c.run(time.Hour)
	if posts := c.news(""); strings.Count(posts, "Day 1 is over") != 1 || !strings.Contains(posts, "Frank (1)") || len(c.status().Warnings) > 0 {
		t.Errorf("afterwards, with the warnings %q:\n%s", c.status().Warnings, posts)
	}
}

func TestALockedThreadHoldsOnlyItsPosts(t *testing.T) {
	t.Parallel()
	c := newChat(t, standin.Faults{Locked: true}, sevenPlayers)
	c.hears("alice", "**cop**")
	if status := c.status(); status.PostsToPaste != 2 || !strings.Contains(fmt.Sprint(status.Warnings), "locked") {
		t.Fatalf("%d posts are offered for pasting, with %q", status.PostsToPaste, status.Warnings)
	}
	c.must(c.Moderator.MarkPost(t.Context(), "g1", 1, true))
	c.Fail(standin.Faults{})
	c.run(time.Hour)
	if posts := c.news(""); strings.Contains(posts, "about to begin") || !strings.Contains(posts, "Day 1") {
		t.Errorf("only the post that was not pasted should follow:\n%s", posts)
	}
}

func TestATeamsRoomFollowsReplacementsAndUndo(t *testing.T) {
	t.Parallel()
	c := newChat(t, standin.Faults{}, sevenPlayers)
	command := func(text, rooms string) {
		t.Helper()
		c.whisper("dealer", text)
		c.run(time.Minute)
		c.run(time.Minute)
		if got := fmt.Sprintf("%q", c.Rooms()); got != rooms {
			t.Fatalf("after %s the rooms are %s, want %s", text, got, rooms)
		}
	}
	command("pause", `["frank grace"]`)
	command("resume\nreplace Grace with Heidi @heidi", `["" "frank heidi"]`)
	c.hears("heidi", "**goon**")
	command("remove Frank", `["" ""]`)
	command("undo", `["" "frank heidi"]`)
	c.post("grace", "**Vote: Bob**")
	c.post("heidi", "**Vote: Alice**")
	c.run(time.Minute)
	c.is("Day 1", "Heidi:[vote Alice]")
}

func TestABlindHostAtAVenueLearnsNothing(t *testing.T) {
	t.Parallel()
	c := newChat(t, standin.Faults{}, sevenPlayers+"    blind: true\n")
	c.whisper("dealer", "advance")
	c.run(time.Minute)
	c.Fail(standin.Faults{ClosedDMs: []string{"grace"}})
	c.news("dealer")
	c.whisper("frank", "tell team: hello")
	c.whisper("dealer", "address Alice @dealer")
	c.run(time.Minute)
	told := c.news("dealer")
	gametest.Includes(t, told, "another player's secrets")
	mails, err := c.Moderator.View.Inbox(t.Context(), "", 10)
	c.must(err)
	gametest.Excludes(t, strings.ToLower(fmt.Sprint(told, c.status().Alerts, mails)), "grace", "frank")
	if len(c.Rooms())+c.status().PMsToPaste > 0 {
		t.Errorf("there are the rooms %q, and %d messages to paste", c.Rooms(), c.status().PMsToPaste)
	}
}

func TestSignUpInTheChannel(t *testing.T) {
	t.Parallel()
	c := newChat(t, standin.Faults{}, "\n    rules: conquest\n    signup: {seats: 3}\n    options: {map: europe}\n    players: [{name: Ann, forum_name: nobody_here}]\n")
	c.hears("", "post the line")
	c.hears("dealer", "no account called nobody")
	c.post("alice", "join g1 as Queen")
	c.post("bob", "join g1")
	c.post("bob", "join g1 as Twice")
	c.run(time.Minute)
	c.hears("alice", "2 of 3 seats")
	c.hears("bob", "already signed up")
	c.post("dealer", "start")
	c.run(time.Minute)
	status := c.status()
	if seats := status.Seats; len(seats) != 3 || !seats[0].ByPM || seats[1].Name != "Queen" || seats[2].ByPM || !status.Queues {
		t.Errorf("the table: %+v", seats)
	}
	if posts := c.FromBot(standin.Channel); !posts[len(posts)-1].HasPicture {
		t.Error("the opening post has no map")
	}
}

func TestAPlayerInTwoGamesSaysWhichIsMeant(t *testing.T) {
	t.Parallel()
	private := strings.Replace(sevenPlayers, "votes: thread, ", "", 1)
	c := newChat(t, standin.Faults{}, private, private)
	c.whisper("alice", "vote Bob")
	c.run(time.Minute)
	c.hears("alice", "more than one game", "g2")
	c.is("Day 1", "")
	c.whisper("alice", "[G1] vote Carol")
	c.run(time.Minute)
	c.is("Day 1", "Alice:[vote Carol]")
}

func TestAPartnerWhoIsRecruitedKeepsBothRooms(t *testing.T) {
	t.Parallel()
	options := "    options: {missing_vote: none, assign: {Alice: PAR, Bob: PAR, Carol: CIT, Dave: CIT, Erin: CIT, Frank: CIT, Grace: IND}}\n"
	head, rest, _ := strings.Cut(sevenPlayers, "    options:")
	_, players, _ := strings.Cut(rest, "\n")
	c := newChat(t, standin.Faults{}, head+options+players)
	for _, message := range [][2]string{{"dealer", "advance"}, {"grace", "recruit Alice"}, {"dealer", "advance"}, {"dealer", "status"}} {
		c.whisper(message[0], message[1])
		c.run(time.Minute)
	}
	// What is aimed at one of the pair lands on the other.
	if got := fmt.Sprintf("%q", c.Rooms()); got != `["alice bob" "bob grace"]` {
		t.Errorf("the rooms are %s", got)
	}
}
