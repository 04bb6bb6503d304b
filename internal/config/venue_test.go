package config_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"umpire/internal/config"
	"umpire/internal/games"
	"umpire/internal/gametest"
)

const atVenue = `venues:
  - {id: server, kind: discord, token_env: BOT_TOKEN}
games:
  - id: g
    rules: conquest
    venue: {id: Server, thread: 22, hosts: [dealer]}
    options: {attacks: thread}
    players: [{name: Alice, forum_name: alice}, {name: Bob, forum_name: bob}]
`

func parseVenue(t *testing.T, old, changed string) (*config.Config, error) {
	return config.Parse(filepath.Join(t.TempDir(), "games.yaml"), []byte(strings.Replace(atVenue, old, changed, 1)), games.All())
}

func TestAnAccountCountsAsAnAddress(t *testing.T) {
	for bob, confirms := range map[string]bool{"{name: Bob, forum_name: bob}": false, "Bob": true} {
		cfg, err := parseVenue(t, "{name: Bob, forum_name: bob}", bob)
		if err != nil {
			t.Fatal(err)
		}
		if g := cfg.Games[0]; g.Confirm != confirms || g.Forum != "discord" || g.Place.Venue.URL != config.DiscordAPI {
			t.Errorf("with %s: confirm is %t, the forum %s, and the place %+v", bob, g.Confirm, g.Forum, g.Place)
		}
	}
}

func TestMistakesInAVenue(t *testing.T) {
	for _, c := range [][3]string{
		{"token_env: BOT_TOKEN", "token: abc.def", "keep the Discord bot's token out of this file"},
		{", token_env: BOT_TOKEN", "", "no bot token"},
		{"kind: discord", "kind: discord, url: 'http://chat.example.org'", "https://"},
		{"id: Server", "id: sever", "use server"},
		{"thread: 22", "thread: general", "copy its link"},
		{"options:", "discord: {webhook_env: HOOK}\n    options:", "cannot have a webhook too"},
	} {
		_, err := parseVenue(t, c[0], c[1])
		gametest.Includes(t, fmt.Sprint(err), c[2])
		gametest.Excludes(t, fmt.Sprint(err), "abc.def")
	}
}

func TestAThreadIsKnownByItsLink(t *testing.T) {
	for _, c := range []struct{ link, want string }{
		{" 1234 ", "1234"},
		{"https://discord.com/channels/1100/2200/3300", "2200"},
		{"https://forum.example.org/viewtopic.php?f=2&t=17&start=10#p5", "17"},
		{"https://forum.example.org/showthread.php?tid=8&page=2", "8"},
		{"https://forum.example.org/thread-8-page-2.html", "8"},
		{"https://forum.example.org/viewtopic.php?p=99", ""},
	} {
		if got := config.ThreadID(c.link); got != c.want {
			t.Errorf("%s is thread %q, want %q", c.link, got, c.want)
		}
	}
}
