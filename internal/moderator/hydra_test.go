package moderator

import (
	"strings"
	"testing"

	"umpire/internal/store"
)

func TestASeatWithTwoHeads(t *testing.T) {
	const other = "ann@example.org"
	yaml := gameYAML("g", "mafia", 5, true, "options: {setup: classic, assign: {Alice: cop, Bob: goon}}")
	c := newClub(t, addressOnly+"games:\n"+strings.Replace(yaml, "email: alice@example.org\n", "email: alice@example.org\n        shared_with: ["+other+"]\n", 1))
	bothHear := func(phrase string) {
		t.Helper()
		letters := c.unread("Alice")
		if len(letters) != 2 || letters[0].To != addressOf("Alice") || letters[1].To != other || letters[0].MessageID == letters[1].MessageID {
			t.Fatalf("want a mail for each head, got %+v", letters)
		}
		includes(t, letters[0].Text, phrase)
		includes(t, letters[1].Text, phrase)
	}
	c.host("start")
	bothHear("Your role is cop")

	replyTo := c.last("Alice").ReplyTo
	c.take(c.compose(other, replyTo, "vote Bob"), store.Applied)
	bothHear("vote Bob")
	c.take(c.compose(addressOf("Alice"), replyTo, "vote Carol"), store.Applied)
	c.stands("Alice", "vote Carol")
	c.take(c.compose("stranger@example.org", replyTo, "vote Dave"), store.Held)
	c.refuses("host", "add Ann "+other, "already in this game")

	c.host("adjust Alice result: a false lead")
	c.host("undo")
	for _, letter := range c.letters("Alice") {
		excludes(t, letter.Text, "a false lead")
	}

	c.host("replace Alice with Zoe zoe@example.org")
	if history := c.last("Zoe").Text; strings.Count(history, "welcome to") != 1 {
		t.Errorf("want the first letter retold once:\n%s", history)
	}
	c.wait(1)
	if mail := c.takeAt(c.now.Add(day/24), c.compose(other, replyTo, "vote Dave")); mail.Fate == store.Applied {
		t.Error("a head who was replaced can still vote")
	}
}
