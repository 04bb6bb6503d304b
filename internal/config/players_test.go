package config

import (
	"slices"
	"strings"
	"testing"
)

func TestWrongPlayers(t *testing.T) {
	const first = withMail + aGame + "players:\n  - {name: Zoë, email: z@example.org, aliases: Z, forum_name: zed}\n  - "
	for second, want := range map[string]string{
		"ZOE\u0308":                              `"ZOË" already names the player on line 7`,
		"{name: Bob, aliases: [B, '@Zed']}":      `"@Zed" already names`,
		"{name: Bob, forum_name: z}":             `"z" already names`,
		"{name: Bob, email: Z@Example.org}":      "Z@Example.org is already used on line 7",
		"{name: Bob, email: umpire@example.org}": "umpire@example.org is umpire's own mailbox",
		"{name: Bob, email: bob.example.org}":    `"bob.example.org" is not a mail address`,
		"{name: Bob, email: bob@example}":        "bob@example lacks its ending",
		"{email: b@example.org}":                 `"name" is missing`,
		"{name: Host}":                           `"Host" has its own meaning`,
		`{name: "B\nob"}`:                        `the name "B\nob" has an invisible control character`,
		"Bo\u202eb":                              `the name "Bo\u202eb" has an invisible control character`,
		"Bob <b@example.org>":                    "write a player who has an address like",
		"[GFF]":                                  "players: wants a single value",
		strings.Repeat("x", 65):                  `the name "xxxxxxxxxxxxxxxxxxxx"… is over 64`,
	} {
		wantProblems(t, first+second, "8: "+want)
	}
}

func TestPlayersAsHostsWriteThem(t *testing.T) {
	g := mustParse(t, withMail+aGame+`players:
  - {name: 007, email: h@example.org, forum_name: 007}
  - {name: "[`+"\u200b"+`GFF] Bob ", email: Bob <h+bob@example.org>}
  - {name: No, email: "mailto:h+no@example.org"}
  - 山田`).Games[0]
	if !slices.Equal(g.Names(), []string{"007", "[GFF] Bob", "No", "山田"}) || g.Players[1].Email != "h+bob@example.org" || g.Players[2].Email != "h+no@example.org" {
		t.Errorf("got %+v", g.Players)
	}
}
