package setup

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"umpire/internal/config"
)

func TestParsePlayersInEachShape(t *testing.T) {
	want := []config.Player{{Name: "Zoë O'Neil", Email: "zoe@example.org"}, {Name: "[GFF] Bob", Email: "bob+x@example.org"}}
	for _, text := range []string{
		"Zoë O'Neil <zoe@example.org>\n[GFF] Bob <bob+x@example.org>",
		`To: "Zoë O'Neil" <zoe@example.org>; "[GFF] Bob" <bob+x@example.org>;`,
		"Players:\n1. Zoë O’Neil - zoe@example.org\n\n2) [GFF] Bob (bob+x@example.org)\n",
		"• Zoë O'Neil: mailto:zoe@example.org\n- [GFF] Bob bob+x@example.org,",
		"1.Zoë O'Neil,zoe@example.org\r\n\"[GFF] Bob\",\"bob+x@example.org\"\r\n,\r\n",
		"1\tzoe@example.org\tZo\xeb O'Neil\n2\tbob+x@example.org\t[GFF] Bob",
		"Game 5;;\n\nTimestamp;E-mail address;Your name\n1/2;zoe@example.org;Zoë O'Neil\n1/3; bob+x@example.org ;[GFF] Bob",
		"```csv\n**Zoë O'Neil**, zoe@example.org\n[list]\n[*][GFF] Bob, bob+x@example.org[/list]\n```",
		"Name,Remarks,Email\nZoë O'Neil,\"Away in May,\n\nand \"\"June\"\"\",zoe@example.org\n[GFF] Bob,5'11\" tall,bob+x@example.org",
		"| Player | Email |\n|---|---|\n| Zoë O'Neil | zoe@example.org |\n| [GFF] Bob | bob+x@example.org |",
	} {
		if got, err := ParsePlayers(text); err != nil || !cmp.Equal(got, want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestParsePlayersWithPartsLeftOut(t *testing.T) {
	for text, want := range map[string][]config.Player{
		"Name\n2Pac\n@everyone\n007\nann@example.org": {{Name: "2Pac"}, {Name: "@everyone"}, {Name: "007"}, {Name: "ann", Email: "ann@example.org"}},
		"Ann, Bob, Cy":                 {{Name: "Ann"}, {Name: "Bob"}, {Name: "Cy"}},
		`"Lee, Ann" <ann@example.org>`: {{Name: "Lee, Ann", Email: "ann@example.org"}},
		"name,email,forum name,aliases\nAnn,,xAx,\"A, Annie\"": {{Name: "Ann", ForumName: "xAx", Aliases: []string{"A", "Annie"}}},
	} {
		if got, err := ParsePlayers(text); err != nil || !cmp.Equal(got, want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestParsePlayersRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"Ann\nBob bob@example":               "line 2 of the players: \"Bob bob@example\" has an @",
		"name,email\nBob,bob at example.org": "not a mail address",
		"Ann\nann":                           "listed twice",
		"A a@example.org\nB A@example.org":   "A's address too",
		"Ann, Lee, ann@example.org":          "could each be the name",
		"Host":                               "its own meaning",
		strings.Repeat("x", LongestList+1):   "over 256 KB",
	} {
		if _, err := ParsePlayers(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}
