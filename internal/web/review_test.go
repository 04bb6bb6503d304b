package web

import (
	"bytes"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"umpire/internal/connector/mail"
	"umpire/mailer"
)

// smuggling returns a game of Contraband at its first smuggling.
func smuggling(t *testing.T, yaml string) *rig {
	t.Helper()
	r := started(t, yaml)
	for r.status().Phase != "smuggling" {
		r.submit(host, "advance")
	}
	return r
}

func (r *rig) paste(text string) page { return r.get(gamePath).press("Read it…", "text", text) }

func (r *rig) wantOrders(player, want string) {
	r.Helper()
	if got := r.ordersOf(player); got != want {
		r.Fatalf("%s has the orders %q, want %q", player, got, want)
	}
}

func TestAPasteCountsOnlyOnceConfirmed(t *testing.T) {
	r := smuggling(t, byPM)
	review := r.paste("as Alice:\r\nsmuggle 100\r\nas Erin:\r\nsmuggle 100").says("From Alice", "smuggle 100", "From Erin")
	r.wantOrders("Alice", "")
	edited := review.press("Apply", "text", "as Alice:\nsmuggle 50").says("has changed", "smuggle 50")
	r.wantOrders("Alice", "")
	edited.press("Apply").says("Done")
	r.wantOrders("Alice", "smuggle 50")
	r.wantOrders("Erin", "")
}

func TestAPasteWithNoAuthorAsksWhoseItIs(t *testing.T) {
	r := smuggling(t, byPM)
	r.paste("undo").says("Whose is this?")
	r.paste("hi!\nsmuggle 50").says("Whose is this?").press("Check again", "as", "[b]x").says("From [b]x").press("Apply")
	r.wantOrders("[b]x", "smuggle 50")
}

func TestAStrangersMessageAsksWhoseItIs(t *testing.T) {
	r := smuggling(t, byPM)
	asked := r.paste("[quote=Erin]smuggle 100[/quote]\n[quote=xX_al_Xx]smuggle 50[/quote]").says("Whose is this message from “xX_al_Xx”?")
	chosen := asked.press("Apply", asked.Find("select[name^=owner]").AttrOr("name", ""), "Alice").says("From Alice")
	r.wantOrders("Alice", "")
	if done := chosen.press("Apply").says("From Erin", "From Alice"); strings.Contains(done.words(), "xX_al_Xx") {
		t.Errorf("the message that has an owner is still reported as a stranger's:\n%s", done.words())
	}
	r.wantOrders("Alice", "smuggle 50")
	r.wantOrders("Erin", "smuggle 100")
}

func (r *rig) upload(name, content string) page {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	must(io.WriteString(must(form.CreateFormFile("files", name)), content))
	_ = form.Close()
	request := must(http.NewRequestWithContext(r.Context(), http.MethodPost, r.base+gamePath+"/enter", &body))
	request.Header.Set("Content-Type", form.FormDataContentType())
	return r.do(request)
}

const pmExport = "Sender,Date,Subject,Message\r\nGrace,2027-01-09 20:00,orders,smuggle 50\r\n"

func TestAnUploadedExport(t *testing.T) {
	r := smuggling(t, byPM)
	r.upload("photo.png", "\x89PNG\r\n\x1a\n\x00\x00").says("Nothing was imported", "photo.png")
	review := r.upload("my pms.csv", pmExport).says("From Grace", "my pms.csv")
	r.wantOrders("Grace", "")
	review.press("Apply")
	r.wantOrders("Grace", "smuggle 50")
}

func TestASecondPressAndAStalePageDoNothing(t *testing.T) {
	r := smuggling(t, byPM)
	typed := r.get(gamePath+"/commands").press("Check…", "text", "advance").says("No orders yet from Alice")
	stale := r.get(gamePath).press("End the phase now…")
	end := "End " + r.status().PhaseTitle
	typed.press(end).says("Done")
	typed.press(end).says("Done already")
	stale.press(end).says("nothing was done")
	extend := r.get(gamePath+"/commands").press("Extend…", "detail", "12h")
	before := *r.status().Deadline
	extend.press("Apply")
	extend.press("Apply").says("Done already")
	if s := r.status(); s.Phase != "inspection" || s.Deadline.Sub(before) != 12*time.Hour {
		t.Errorf("the game is in %s, with %v more", s.Phase, s.Deadline.Sub(before))
	}
}

func TestEachCommandsForm(t *testing.T) {
	r := smuggling(t, byPM)
	for _, test := range []struct {
		button, yes, want string
		fields            []string
	}{
		{"Pause…", "Apply", "is paused", nil},
		{"Resume…", "Apply", "resume", nil},
		{"Set…", "Apply", "Fri 15 Jan", []string{"detail", "Friday 21:00"}},
		{"Announce…", "Apply", "pause", []string{"detail", "Happy new year\r\n\r\npause"}},
		{"Add…", "Apply", "Ivan", []string{"detail", "Ivan"}},
		{"Replace…", "Replace the player", "replace [b]x with Ivan", []string{"subject", "[b]x"}},
		{"Replace…", "Replace the player", "replace <script> with Judy", []string{"subject", "<script>", "detail", "Judy"}},
		{"Change…", "Change the address", "address @everyone none", []string{"subject", "@everyone"}},
		{"Check…", "Apply", "adjust Alice swiss", []string{"text", "adjust Alice swiss +25"}},
		{"Remove…", "Remove the player", "remove Erin", []string{"subject", "Erin"}},
		{"Undo…", "Undo", "Undone: the removal of Erin", nil},
	} {
		r.get(gamePath+"/commands").press(test.button, test.fields...).press(test.yes).says("Done", test.want)
	}
	if r.status().Paused {
		t.Error("an announcement's second paragraph was taken as a command")
	}
	r.get(gamePath+"/commands").press("Extend…", "detail", "a while").says("Not accepted", "Check again")
}

func TestCommandWording(t *testing.T) {
	form := url.Values{"verb": {"replace"}, "subject": {"Bob"}, "detail": {" Ben\nLee", "ben@example.org"}}
	if got, want := command(form), "replace Bob with Ben Lee ben@example.org"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

const secretOrder = "smuggle 75 inform Heidi"

func TestSecretsAreFoldedAndAPreviewChangesNothing(t *testing.T) {
	r := smuggling(t, byPM)
	r.submit("Erin", secretOrder)
	steps := len(must(r.m.View.History(t.Context(), "lg5")))
	for _, path := range gamePages {
		if shown := r.get(gamePath + path).unfolded(); strings.Contains(shown, secretOrder) || path == "/phase" && strings.Contains(shown, "75m") {
			t.Errorf("%q shows the order:\n%s", path, shown)
		}
	}
	r.get(gamePath+"/phase").says("The message to Heidi", "75m")
	for _, path := range []string{"/secrets", "/history", "/phase"} {
		r.get(gamePath + path).says(secretOrder)
	}
	if after := len(must(r.m.View.History(t.Context(), "lg5"))); after != steps {
		t.Errorf("looking took the journal from %d steps to %d", steps, after)
	}
}

func TestABlindHostSeesNoSecretUntilTheSealIsBroken(t *testing.T) {
	yaml := "mail: {address: umpire@example.org}\n" + byPM + "    blind: true\n    hosts: [0@example.org]\n"
	for i := range 8 {
		yaml = strings.Replace(yaml, "{name", "{email: "+string(rune('0'+i))+"@example.org, name", 1)
	}
	r := smuggling(t, yaml)
	r.submit("Erin", secretOrder)
	advance := r.get(gamePath).press("End the phase now…").says("blind", "End "+r.status().PhaseTitle)
	pages := []page{advance, r.get("/"), r.get("/mail"), r.get(gamePath + "/messages?player=Erin"), r.get(gamePath+"/commands").press("Check…", "text", "status")}
	for _, path := range gamePages {
		pages = append(pages, r.get(gamePath+path))
	}
	for _, p := range pages {
		if strings.Contains(p.words(), secretOrder) || strings.Contains(p.words(), "owes orders") {
			t.Errorf("a secret is in:\n%s", p.words())
		}
	}
	asked := r.get(gamePath + "/secrets").press("Break the seal…").says("a public post says so")
	if !r.status().Blind {
		t.Fatal("the seal broke before the yes")
	}
	asked.press("Break the seal").says("is ready to paste")
	r.get(gamePath + "/secrets").says(secretOrder)
}

func TestHeldMailIsReadBeforeItIsReleased(t *testing.T) {
	yaml := "mail: {address: umpire@example.org}\n" + strings.Replace(byPM, "{name: Alice", "{name: Alice, email: alice@example.org", 1)
	r := smuggling(t, yaml+"    hosts: [dealer@example.org]\n")
	const keyless = "From: alice@example.org\r\nTo: umpire@example.org\r\nSubject: orders\r\nMessage-ID: <1@example.org>\r\n\r\nsmuggle 50\r\n"
	must(r.m.Take(t.Context(), mail.Reader{}.Read(t.Context(), mailer.Arrival{Raw: []byte(keyless), Arrived: r.m.Now()}), nil))
	r.get("/").says("1 mail is held")
	r.get(gamePath).press("Discard…").says("dropped for good")
	review := r.get(gamePath).press("Read and release…").says("smuggle 50")
	r.wantOrders("Alice", "")
	review.press("Apply")
	r.wantOrders("Alice", "smuggle 50")
}

func TestAMailboxOutOfReachStopsAnAdvanceUnlessForced(t *testing.T) {
	const mail = "mail: {address: umpire@example.org, imap: {host: imap.example.org, username: u, password_env: P}, smtp: {host: smtp.example.org}}\n"
	r := started(t, mail+byPM+"    hosts: [dealer@example.org]\n")
	const end = "End Round 1: smuggling"
	refused := r.get(gamePath).press("End the phase now…").press(end).says("orders may be waiting")
	if refused.Find("[name=force]").Length() != 1 || r.status().Phase != "smuggling" {
		t.Fatal(refused.words())
	}
	refused.press(end, "force", "on").says("Done", "Round 1: inspection")
}

func TestAnUndoTakesBackOnlyWhatItsReviewShowed(t *testing.T) {
	r := smuggling(t, byPM)
	r.submit(host, "advance\nadjust Alice swiss +5")
	review := r.get(gamePath + "/commands").press("Undo…").says("adjust Alice swiss +5")
	r.submit(host, "remove Erin")
	review.press("Undo").says("has changed", "the removal of Erin").press("Undo").says("Done")

	r.submit(host, "undo")
	review = r.get(gamePath + "/commands").press("Undo…")
	r.submit("Grace", "doubt 50")
	review = review.press("Undo").says("has changed", "from Grace: doubt 50")
	r.wantOrders("Grace", "doubt 50")
	review.press("Undo").says("Done")
	r.wantOrders("Grace", "")
}

func TestAnAnnouncementMayQuoteAPlayer(t *testing.T) {
	r := smuggling(t, byPM)
	const text = "This came too late: [quote=Erin]smuggle 100[/quote]\n> Rule 3\nas Grace:\nsmuggle 50\n-- \nYour host"
	r.get(gamePath+"/commands").press("Announce…", "detail", text).press("Apply").says("smuggle 100", "Rule 3", "smuggle 50", "Your host")
	r.wantOrders("Erin", "")
	r.wantOrders("Grace", "")
}

func TestAPlayersQuestionIsAnsweredFromTheOverview(t *testing.T) {
	r := smuggling(t, byPM)
	r.submit("Frank", "What happens if I miss the deadline?")
	review := r.get(gamePath).says("Frank asks something").press("Answer…", "detail", "You carry nothing.")
	review.press(review.Find("button.primary").Text())
	r.get(gamePath + "/messages?player=Frank").says("You carry nothing.")
	if card := r.get(gamePath).Find("#doubts"); card.Length() > 0 {
		t.Errorf("the question is still listed: %s", card.Text())
	}
}

func TestTheOverviewTakesCommandsOnlyOnTheHostsTurn(t *testing.T) {
	r := started(t, strings.Replace(byPM, "contraband", "sealed", 1))
	review := r.get(gamePath).says("Your turn").press("Check…", "text", "ask: Name a river.")
	review.press(review.Find("button.primary").Text())
	if r.get(gamePath).says("Round 1").Find("#rulings").Length() > 0 {
		t.Error("it is the host's turn while a question is open")
	}
	r.submit(host, "advance")
	r.get(gamePath).says("Your turn", "score Bob +3")
}
