package outbox

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"umpire/internal/connector/webhook"
	"umpire/internal/schedule"
	"umpire/internal/store"
	"umpire/templates"
)

const hookToken = "secret-token"

// A discord executes webhooks as Discord's documentation describes, and fails
// the test at a request that could ping someone or be lost unnoticed.
type discord struct {
	*rig
	server *httptest.Server
	thread string
	// script has the answers to the next requests. After them it says yes.
	script []http.HandlerFunc
	asked  []string
	queues []*Queue
	hooks  map[string]*webhook.Sink
}

func newDiscord(t *testing.T) *discord {
	d := &discord{rig: newRig(t), hooks: map[string]*webhook.Sink{}}
	for _, game := range []string{"lg", "other"} {
		queue := *d.Queue
		queue.Name, queue.InOrder = store.WebhookSink(game), true
		d.queues = append(d.queues, &queue)
	}
	d.server = httptest.NewServer(d)
	t.Cleanup(d.server.Close)
	return d
}

func (d *discord) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	var message struct {
		Content  string
		Mentions struct{ Parse []string } `json:"allowed_mentions"`
	}
	payload, attached := io.Reader(r.Body), ""
	if r.Header.Get("Content-Type") != "application/json" {
		payload = strings.NewReader(r.FormValue("payload_json"))
		if file, header, err := r.FormFile("files[0]"); err == nil {
			data, _ := io.ReadAll(file)
			attached = fmt.Sprintf(" + %s %s", header.Filename, data)
		}
	}
	err := json.NewDecoder(payload).Decode(&message)
	query, mentions := r.URL.Query(), message.Mentions.Parse
	if err != nil || r.Method != http.MethodPost || query.Get("wait") != "true" || query.Get("thread_id") != d.thread || mentions == nil || len(mentions) > 0 {
		d.t.Errorf("a wrong request: %s %s %+v %v", r.Method, r.URL, message, err)
	}
	if !strings.HasPrefix(r.URL.Path, "/api/v10/webhooks/") || !strings.HasPrefix(r.UserAgent(), "DiscordBot (") {
		d.t.Errorf("a request without a version or a User-Agent: %s %q", r.URL, r.UserAgent())
	}
	d.asked = append(d.asked, message.Content+attached)
	if len(d.script) > 0 {
		d.script[0](w, r)
		d.script = d.script[1:]
	}
}

func respond(status int, body string, headers ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for header := range slices.Chunk(headers, 2) {
			w.Header().Set(header[0], header[1])
		}
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

func (d *discord) queuePosts(game string, picture []byte, parts ...string) {
	must(d.t, d.Store.Update(d.t.Context(), func(tx *store.Tx) error {
		for _, part := range parts {
			letter := store.Letter{Game: game, Sink: store.WebhookSink(game), Created: d.now, Body: templates.Markdown(part)}
			if picture != nil {
				letter.Picture = tx.AddPicture(picture)
			}
			tx.AddLetter(letter)
		}
		return nil
	}))
}

func (d *discord) sendPosts() (next time.Time, err error) {
	for _, queue := range d.queues {
		_, game := queue.Name.Venue()
		if d.hooks[game+d.thread] == nil {
			d.hooks[game+d.thread] = &webhook.Sink{URL: d.server.URL + "/api/webhooks/" + game + "/" + hookToken, ThreadID: d.thread}
		}
		at, err := queue.Send(d.t.Context(), d.hooks[game+d.thread], Limits{})
		if next = schedule.Earliest(next, at); err != nil {
			return next, err
		}
	}
	return next, nil
}

// post checks which requests are made now, and how long it is until more may be.
func (d *discord) post(wantWait time.Duration, want ...string) {
	d.t.Helper()
	next, err := d.sendPosts()
	must(d.t, err)
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if !slices.Equal(d.asked, want) {
		d.t.Fatalf("asked to post %q, want %q", d.asked, want)
	}
	d.asked = nil
	d.wantWait(next, wantWait)
}

func TestPostsGoInOrderWithTheMap(t *testing.T) {
	d := newDiscord(t)
	d.thread = "42"
	d.queuePosts("lg", nil, "@everyone", `"two"`)
	d.queuePosts("lg", []byte("PNG"), "three")
	d.post(0, "@everyone", `"two"`, "three + map.png PNG")
	d.post(0)
}

func TestHookRestsAsLongAsItIsTold(t *testing.T) {
	for name, c := range map[string]struct {
		answer http.HandlerFunc
		wait   time.Duration
		then   []string
	}{
		"429":              {respond(429, `{"retry_after": 64.5, "global": false}`), 64500 * time.Millisecond, []string{"one", "two"}},
		"429 from a proxy": {respond(429, "<html>", "Retry-After", "30"), 30 * time.Second, []string{"one", "two"}},
		"an empty bucket":  {respond(200, "{}", "X-RateLimit-Remaining", "0", "X-RateLimit-Reset-After", "2.5"), 2500 * time.Millisecond, []string{"two"}},
		"502":              {respond(502, ""), 5 * time.Second, []string{"one", "two"}},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDiscord(t)
			d.script = []http.HandlerFunc{c.answer}
			d.queuePosts("lg", nil, "one", "two")
			d.queuePosts("other", nil, "elsewhere")
			d.post(c.wait, "one", "elsewhere")
			d.pass(c.wait - time.Second)
			d.post(time.Second)
			d.pass(time.Second)
			d.post(0, c.then...)
			d.wantReports()
		})
	}
}

func TestDeletedHookIsNotUsedAgain(t *testing.T) {
	d := newDiscord(t)
	d.script = []http.HandlerFunc{respond(404, `{"message": "Unknown Webhook", "code": 10015}`)}
	d.queuePosts("lg", nil, "one", "two")
	d.post(0, "one")
	d.wantReports("no longer exists", "no longer exists")

	d.thread = "42"
	d.queuePosts("lg", nil, "three")
	d.post(0, "three")
}

func TestRefusedPostDoesNotStopTheNext(t *testing.T) {
	d := newDiscord(t)
	d.script = []http.HandlerFunc{respond(400, `{"code": 50035}`)}
	d.queuePosts("lg", nil, "one", "two")
	d.post(0, "one", "two")
	d.wantReports("status 400")
}

func TestUnreachableHookKeepsItsTokenSecret(t *testing.T) {
	d := newDiscord(t)
	d.server.Config.Handler = http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	d.queuePosts("lg", nil, "one")
	d.post(5 * time.Second)
	must(t, d.Store.View(t.Context(), func(tx *store.Tx) error {
		if problem := tx.WaitingFor(store.WebhookSink("lg"))[0].Problem; !strings.Contains(problem, "cannot be reached") || strings.Contains(problem, hookToken) {
			t.Errorf("the problem is given as %q", problem)
		}
		return nil
	}))
}

func TestFailingStoreRepeatsNoPost(t *testing.T) {
	d := newDiscord(t)
	d.queuePosts("lg", nil, "one", "two")
	mend := d.breakStore()
	for range 3 {
		if _, err := d.sendPosts(); err == nil {
			t.Fatal("the store should fail")
		}
	}
	mend()
	d.post(0, "one", "two")
}
