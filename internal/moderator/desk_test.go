package moderator

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"umpire/internal/delivery"
	"umpire/internal/store"
)

func opening(text string) string {
	words := strings.Fields(text)
	return strings.Join(words[:min(len(words), 50)], " ")
}

func TestLettersLeadWithWhatMatters(t *testing.T) {
	c := started(t, "republic", 7, "")
	c.host("advance")
	c.as("Alice", "buy 4x Copper")
	c.host("advance")
	includes(t, opening(c.last("Alice").Text), "Your hand:", "Copper")
	excludes(t, c.last("Alice").Subject, "Copper")

	c = contraband(t, "")
	c.as("Erin", "smuggle 100")
	c.host("advance")
	includes(t, opening(c.last("Alice").Text), "You inspect Erin")

	c = started(t, "conquest", 3, "options: {holdings: {Alice: [Texas, Ohio], Bob: [Maine], Carol: [Iowa]}}")
	c.as("Bob", "attack Ohio with 37")
	attack := c.last("Alice")
	includes(t, opening(attack.Text), "Bob attacks your Ohio")
	if attack.Subject != "[g] Day 1 | Bob attacks Ohio" || delivery.PhaseIn("Re: "+attack.Subject, "g") != "Day 1" {
		t.Errorf("the subject is %q", attack.Subject)
	}
}

func TestASlipInAJoinIsAnswered(t *testing.T) {
	c := newClub(t, addressOnly+"games:\n"+gameYAML("lg5", "contraband", 6, true, "title: Liar Game\nsignup: {seats: 8}"))
	for i, text := range []string{"join lg6 as Gina", "join", "Hi, can I join the liar game?", "joinlg5 as Gina", "join as Gina"} {
		address := fmt.Sprintf("new%d@example.net", i)
		c.take(c.compose(address, umpireAddress, text), store.Refused)
		var answers string
		for _, letter := range c.letters("") {
			if letter.To == address {
				answers += letter.Text
			}
		}
		includes(t, strings.Join(strings.Fields(answers), " "), "join lg5 as NAME")
	}
	c.take(c.compose("ads@example.net", umpireAddress, "Join our webinar on Friday and win"), store.Ignored)
	if alerts := c.status().Alerts; len(alerts) != 1 || !strings.Contains(alerts[0].Text, "tried to join") {
		t.Errorf("the host is shown %v", alerts)
	}
}

func TestTheFateOfHeldMailFollowsWhatIsDoneWithIt(t *testing.T) {
	c := contraband(t, "")
	for verb, want := range map[string]store.Fate{"confirm": store.Applied, "release": store.Applied, "discard": store.Ignored} {
		held := c.takeAt(c.now, c.compose(addressOf("Bob"), umpireAddress, "smuggle 50\n"+verb+"ing soon"))
		if line := verb + " " + codeIn(t, c.last("Bob").Text, "confirm"); verb == "confirm" {
			c.take(c.reply("Bob", line), store.Applied)
		} else {
			c.host(line)
		}
		mails, err := c.View.Inbox(t.Context(), "g", 10)
		c.must(err)
		for _, mail := range mails {
			if mail.Fingerprint == held.Fingerprint && (held.Fate != store.Held || mail.Fate != want) {
				t.Errorf("after %s, a mail that was %s is %s", verb, held.Fate, mail.Fate)
			}
		}
	}
}

func TestAPasteCanBeTakenBackUntilSomethingElseHappens(t *testing.T) {
	c := contraband(t, "")
	c.as("Bob", "smuggle 50")
	c.host("pause")
	c.submit(Submission{As: "Bob", Text: "smuggle 100", Paste: "one"})
	c.wait(time.Hour)
	c.Rest() // as after a restart
	c.must(c.TakeBack(t.Context(), "g", "one"))
	c.stands("Bob", "smuggle 50")
	if !c.status().Paused {
		t.Error("the pause went with the paste")
	}
	for name, since := range map[string]func(){
		"an order":       func() { c.take(c.reply("Erin", "smuggle 50"), store.Applied) },
		"a held mail":    func() { c.take(c.compose(addressOf("Erin"), umpireAddress, "smuggle 100"), store.Held) },
		"a replacement":  func() { c.host("replace Carol with Cy cy@example.org") },
		"taking it back": func() { c.must(c.TakeBack(t.Context(), "g", "taking it back")) },
	} {
		c.submit(Submission{As: "Bob", Text: "smuggle nothing", Paste: name})
		if since(); !errors.Is(c.TakeBack(t.Context(), "g", name), ErrTooLate) {
			t.Errorf("it was taken back after %s", name)
		}
	}

	c = contraband(t, "blind: true")
	if c.submit(Submission{As: "Bob", Text: "smuggle 100", Paste: "one"}); !errors.Is(c.TakeBack(t.Context(), "g", "one"), ErrTooLate) {
		t.Error("a blind host could learn from it whether anyone has written since")
	}
}
