package moderator

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"encoding/base64"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-msgauth/dkim"

	"umpire/internal/connector"
	"umpire/internal/mailaddr"
	"umpire/internal/referee"
	"umpire/internal/schedule"
	"umpire/internal/store"
	"umpire/internal/view"
	"umpire/mailer"
)

const alice = "alice@example.org"

func TestAKeyTravelsThreeWays(t *testing.T) {
	c := contraband(t, "")
	welcome := c.last("Alice")
	key := mailaddr.Tag(welcome.ReplyTo)
	for order, raw := range map[string][]byte{
		"smuggle 50":            c.compose("ALICE+phone@Example.org", strings.ToUpper(welcome.ReplyTo), "smuggle 50"),
		"smuggle 100":           c.compose(alice, umpireAddress, "Key: "+key+"\nsmuggle 100"),
		"smuggle nothing":       c.compose(alice, umpireAddress, "smuggle nothing", "In-Reply-To: <"+welcome.MessageID+">"),
		"smuggle 75 inform Bob": c.compose(alice, umpireAddress, "smuggle 75 inform Bob\n\n> "+strings.ReplaceAll(welcome.Text, "\n", "\n> ")),
	} {
		c.take(raw, store.Applied)
		c.stands("Alice", order)
		if receipt := c.hears("Alice", order, "ends Mon 11 Jan, 10:00 UTC"); receipt.To != alice || strings.Count(receipt.Text, key) != 1 {
			t.Errorf("the receipt is for %s, and reads:\n%s", receipt.To, receipt.Text)
		}
	}
}

func TestNoKeyStandsInTextForPasting(t *testing.T) {
	c := contraband(t, "")
	letter := c.last("host")
	includes(t, letter.Text, "[b]North:[/b] Alice")
	excludes(t, letter.Text, mailaddr.Tag(letter.ReplyTo))

	own := c.last("Alice").ReplyTo
	c.take(c.reply("Alice", "tell Erin: I write to "+strings.ToUpper(own)), store.Applied)
	c.hears("Erin", "I write to UMPIRE@EXAMPLE.ORG")
}

func TestKeylessMailIsHeldUntilConfirmed(t *testing.T) {
	c := contraband(t, "")
	c.now = c.now.Add(2*day - time.Minute)
	c.must(c.Tick(t.Context(), schedule.Through{connector.ByMail: c.now}))
	c.readAll()
	c.take(c.compose(alice, umpireAddress, "smuggle 100", "Reply-To: erin@example.org"), store.Held)
	request := c.hears("Alice", "does not count yet", "smuggle 100")
	c.hearsNothing("Erin")
	c.take(c.reply("Alice", "yes that was me\n\n> "+strings.ReplaceAll(request.Text, "\n", "\n> ")), store.Ignored)
	c.take(c.reply("Bob", "confirm "+codeIn(t, request.Text, "confirm")), store.Refused)
	c.stands("Alice")

	c.wait(10 * time.Minute)
	c.inPhase("Round 1: smuggling")
	c.take(c.reply("Bob", "smuggle 100"), store.Refused)
	c.take(c.compose(alice, umpireAddress, "Confirm "+strings.ToLower(codeIn(t, request.Text, "confirm"))+"."), store.Applied)
	c.inPhase("Round 1: inspection")
	includes(t, c.last("Carol").Text, "Alice is smuggling 100m")
}

func TestAReminderSaysThatMailOfItsPhaseIsHeld(t *testing.T) {
	const held = "A mail in your name is held"
	c := contraband(t, "")
	remind := func() {
		c.readAll()
		c.wait(c.status().Deadline.Sub(c.now) - time.Minute)
	}
	c.take(c.compose(alice, umpireAddress, "smuggle 100"), store.Held)
	remind()
	c.hears("Alice", "no orders from you", held)
	excludes(t, c.hears("Bob", "no orders from you").Text, held)
	c.host("advance")
	remind()
	excludes(t, c.hears("Alice", "no orders from you").Text, held)
}

func TestHeldMailDelaysADeadlineOnlyBrieflyAndNeverANight(t *testing.T) {
	c := contraband(t, "")
	c.take(c.compose(alice, umpireAddress, "smuggle 100"), store.Held)
	c.wait(2*day + 29*time.Minute)
	c.inPhase("Round 1: smuggling")
	c.take(c.compose(alice, umpireAddress, "smuggle 50"), store.Held)
	c.wait(time.Minute)
	c.inPhase("Round 1: inspection")

	c = started(t, "mafia", 20, "")
	c.host("advance")
	c.take(c.compose(alice, umpireAddress, "investigate Bob"), store.Held)
	if public, _ := c.View.Status(t.Context(), "g", false); len(public.Held)+len(public.Owing) > 0 {
		t.Errorf("the night's public status shows %v and %v", public.Held, public.Owing)
	}
	c.wait(day)
	c.inPhase("Day 2")
}

func TestStrangersAndStolenKeysChangeNothing(t *testing.T) {
	c := contraband(t, "")
	c.take(c.compose("eve@example.net", umpireAddress, "smuggle 100\nadvance"), store.Ignored)
	c.hearsNothing("host", "Alice")
	c.take(c.compose("eve@example.net", c.last("Alice").ReplyTo, "smuggle 100"), store.Held)
	c.hears("Alice", "eve@example.net, which is not your registered address")
	c.take(c.compose(alice, c.last("Bob").ReplyTo, "smuggle 100"), store.Held)
	c.take(c.compose(hostAddress, umpireAddress, "advance"), store.Held)
	c.take(c.reply("Carol", "advance\nas Alice:\nsmuggle 50"), store.Refused)
	c.inPhase("Round 1: smuggling")
	if orders := c.status().Orders; len(orders) > 0 {
		t.Errorf("these stand: %v", orders)
	}
}

func TestNewKeyRetiresTheOld(t *testing.T) {
	c := contraband(t, "")
	stale := c.reply("Alice", "smuggle 100")
	c.take(c.reply("Alice", "new key"), store.Applied)
	c.take(stale, store.Held)
	c.take(c.reply("Alice", "smuggle 50"), store.Applied)
	c.stands("Alice", "smuggle 50")
}

func TestTheSameMailCountsOnce(t *testing.T) {
	c := contraband(t, "")
	first := c.reply("Alice", "smuggle 100")
	c.take(first, store.Applied)
	c.take(c.reply("Alice", "smuggle 50"), store.Applied)
	c.readAll()
	c.take(append([]byte("Received: by elsewhere\r\n"), first...), store.Ignored)
	c.stands("Alice", "smuggle 50")
	c.hearsNothing("Alice")
}

// signer has the club's DNS know a key of a domain, and returns what signs with it.
func (c *club) signer(domain string) func([]byte) []byte {
	private := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	c.verifier.LookupTXT = func(context.Context, string) ([]string, error) {
		return []string{"v=DKIM1; k=ed25519; p=" + base64.StdEncoding.EncodeToString(private.Public().(ed25519.PublicKey))}, nil
	}
	return func(raw []byte) []byte {
		var signed bytes.Buffer
		options := &dkim.SignOptions{Domain: domain, Selector: "s", Signer: private, HeaderKeys: []string{"From", "To", "Subject"}}
		c.must(dkim.Sign(&signed, bytes.NewReader(raw), options))
		return signed.Bytes()
	}
}

func TestDKIM(t *testing.T) {
	c := contraband(t, "")
	c.take(c.signer("elsewhere.example")(c.compose(alice, umpireAddress, "smuggle 50")), store.Held)
	sign := c.signer("example.org")
	c.take(sign(c.compose(alice, "bob@example.org", "smuggle 50")), store.Held)
	c.stands("Alice")

	signed := sign(c.compose(alice, umpireAddress, "smuggle 100"))
	c.take(signed, store.Applied)
	c.take(c.reply("Alice", "smuggle nothing"), store.Applied)
	c.take(bytes.Replace(signed, []byte("Message-ID: <"), []byte("Message-ID: <again"), 1), store.Ignored)
	c.stands("Alice", "smuggle nothing")
}

func TestTheTrustedServer(t *testing.T) {
	c := newClub(t, "mail: {address: umpire@example.org, trusted_server: mx.example.org}\ngames:\n"+gameYAML("g", "contraband", 8, true, ""))
	c.host("start")
	const results = "Authentication-Results: %s; dkim=%s header.d=example.org; dmarc=%[2]s header.from=example.org"
	c.take(c.compose(alice, umpireAddress, "smuggle 50", fmt.Sprintf(results, "mx.example.net", "pass")), store.Held)
	c.take(c.compose(alice, c.last("Alice").ReplyTo, "smuggle 50", fmt.Sprintf(results, "mx.example.org", "fail")), store.Held)
	c.stands("Alice")
}

func TestAPlayerInSeveralGames(t *testing.T) {
	c := newClub(t, addressOnly+"games:\n"+gameYAML("one", "contraband", 8, true, "")+gameYAML("two", "contraband", 8, true, "")+gameYAML("para", "mafia", 20, true, ""))
	for _, c.game = range []string{"para", "two", "one"} {
		c.host("start")
	}
	sign := c.signer("example.org")
	c.take(c.reply("Alice", "treason"), store.Applied)
	c.take(sign(c.compose(alice, umpireAddress, "smuggle 50")), store.Refused)
	c.take(sign(c.compose(alice, umpireAddress, "smuggle 100", "Subject: [TWO] my move")), store.Applied)
	c.take(sign(c.compose(alice, umpireAddress, "night 1: investigate Bob")), store.Refused)
	c.stands("Alice", "treason")
	c.game = "two"
	c.stands("Alice", "smuggle 100")
	c.game = "para"
	includes(t, c.last("Alice").Text, "Not accepted", "investigate Bob")
}

func TestASignedMailIsNotPlayedAgainOnceItsKeyIsRetired(t *testing.T) {
	c := contraband(t, "")
	signed := c.signer("example.org")(c.reply("Alice", "smuggle 50"))
	c.take(signed, store.Applied)
	c.take(c.reply("Alice", "smuggle 100\nnew key"), store.Applied)
	c.take(append([]byte("To: bob@example.org\r\n"), signed...), store.Ignored)
	c.stands("Alice", "smuggle 100")
}

// twoGames starts the games one and two, and returns Alice's reply address in each.
func twoGames(t *testing.T) (c *club, one, two string) {
	t.Helper()
	c = newClub(t, addressOnly+"games:\n"+gameYAML("one", "contraband", 8, true, "")+gameYAML("two", "contraband", 8, true, "signup: {seats: 8}"))
	for _, c.game = range []string{"one", "two"} {
		c.host("start")
		c.readAll()
		one, two = two, c.last("Alice").ReplyTo
	}
	return c, one, two
}

func TestATypedKeyOutranksTheAddress(t *testing.T) {
	c, one, two := twoGames(t)
	c.take(c.compose(alice, one, "key "+mailaddr.Tag(two)+"\nsmuggle 50"), store.Applied)
	c.take(c.compose(alice, one, "smuggle 100\n\n"+c.last("Alice").Text), store.Applied)
	c.stands("Alice", "smuggle 50")
	c.game = "one"
	c.stands("Alice", "smuggle 100")
}

func TestAnotherGamesKeyGivesNoOrdersAndIsNotPassedOn(t *testing.T) {
	c, one, _ := twoGames(t)
	c.take(c.compose(alice, one, "join two as Alice\nsmuggle 50"), store.Held)
	c.stands("Alice")
	c.as("Alice", "tell Erin: I write to "+one+" with key "+mailaddr.Tag(one))
	excludes(t, c.hears("Erin", "I write to umpire@example.org").Text, mailaddr.Tag(one))
}

func TestAfterARestoreNoOrderLandsInAnEarlierPhase(t *testing.T) {
	c := newClub(t, withInbox+"games:\n"+gameYAML("g", "contraband", 8, true, ""))
	c.host("start")
	dir := t.TempDir()
	c.must(c.store.Backup(t.Context(), filepath.Join(dir, store.FileName)))
	var mailbox []mailer.Arrival
	send := func(name, text string) {
		mailbox = append(mailbox, mailer.Arrival{Raw: c.reply(name, text), Arrived: c.now})
		c.take(mailbox[len(mailbox)-1].Raw, store.Applied)
	}
	send("Alice", "smuggle 50")
	c.wait(2*day + time.Second)
	for _, name := range referee.ExampleNames(8) {
		send(name, "pass\nfinal")
	}
	c.wait(time.Hour)
	send("Alice", "smuggle 100")
	state := c.status().State
	c.host("advance") // this one is not in the mailbox
	c.host("advance")
	send("Alice", "smuggle nothing")

	restored, err := store.Open(t.Context(), dir)
	c.must(err)
	defer restored.Close()
	c.Moderator = New(c.Config(), restored, c.options)
	_, err = c.takeMail(mailbox)
	c.must(err)
	c.inPhase("Round 2: smuggling")
	c.stands("Alice", "smuggle 100")
	includes(t, c.last("Alice").Text, "put back to Round 2: smuggling from a backup")
	if again := c.status().State; !bytes.Equal(again, state) {
		t.Errorf("the game is now\n%s\nand was\n%s", again, state)
	}
}

func TestAReplyToAPhaseThatWasUndoneCounts(t *testing.T) {
	c := contraband(t, "")
	c.host("advance")
	reply := c.reply("Alice", "smuggle 100")
	c.host("undo")
	c.host("extend 12h")
	c.take(reply, store.Applied)
}

func TestALateReplyIsKnownByItsSubjectIfTheMessageIDWasRewritten(t *testing.T) {
	c := started(t, "republic", 7, "")
	c.host("advance")
	c.host("advance")
	replyTo := func(letter view.Letter) []byte {
		return c.compose(alice, letter.ReplyTo, "limit break 1", "In-Reply-To: <rewritten@example.org>", "Subject: RE: "+letter.Subject)
	}
	late := replyTo(c.last("Alice"))
	c.wait(day + time.Minute)
	c.take(late, store.Refused)
	includes(t, c.last("Alice").Text, "too late")
	c.take(replyTo(c.last("Alice")), store.Applied)
}
