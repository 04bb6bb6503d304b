package quoting_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"umpire/internal/quoting"
	"umpire/parser"
)

// The lines of umpire's mails, with all that players could get it to pass on.
var originalLines = []string{
	"", "", "Round 2 is open. You can send:", "    smuggle 50", "treason", "- vote Bob", "----------", "-- ", "> quoted", "as Bob:",
	"Your team has carried 300 million yen over the border so far, and the other side treason",
	"[/quote]", "[quote=Bob]", "</blockquote>", parser.ClosingMark, parser.OpeningMark,
	"---------- Forwarded message ---------", "From: Bob <bob@example.org>", "On 9 Jan 2027, Bob <bob@example.org> wrote:",
}

var newTexts = []string{
	"57", "smuggle 100", "vote Zoë\nfinal", "away until 2027-01-12",
	"if Bob smuggles more than 50 and Carol passes this round then smuggle 100 inform Erin else pass",
}

func TestEveryStyleGivesBackOnlyTheNewText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		lines := []string{parser.OpeningMark}
		for range 2 + random.IntN(12) {
			lines = append(lines, originalLines[random.IntN(len(originalLines))])
		}
		original := quoting.Original{
			From: "The Second Great Liar Game umpire", Address: "umpire+k3y@example.org", Subject: "[lg] Round 2",
			Text: strings.Join(append(lines, parser.ClosingMark), "\n") + "\n", Date: time.Date(2027, 1, 9, 10, 0, 0, 0, time.UTC),
		}
		want := newTexts[random.IntN(len(newTexts))]
		for _, style := range quoting.Styles() {
			mail := parser.Mail{Subject: "Re: " + original.Subject, Parts: []parser.Part{style.Reply(want, original)}}
			for _, read := range []func(parser.Mail, parser.Options) (parser.Reading, error){parser.ReadMail, parser.ReadHostMail} {
				got, err := read(mail, parser.Options{})
				if err != nil || got.Text != want || len(got.Enclosed) > 0 {
					t.Fatalf("%s: got %+v, %v; want %q from\n%s", style.Name, got, err, want, mail.Parts[0])
				}
			}
		}
	}
}
