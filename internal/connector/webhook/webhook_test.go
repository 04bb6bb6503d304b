package webhook

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"umpire/internal/connector"
	"umpire/internal/connector/connectortest"
	"umpire/templates"
)

const token = "secret-token"

// A channel takes posts as Discord does, and fails the test at a request that
// Discord might block, answer in an old form, or let ping someone.
type channel struct {
	t   *testing.T
	url string

	mutex   sync.Mutex
	shown   []string
	refusal http.HandlerFunc
}

func newChannel(t *testing.T) *channel {
	c := &channel{t: t}
	server := httptest.NewServer(c)
	t.Cleanup(server.Close)
	c.url = server.URL
	return c
}

func (c *channel) sink() *Sink { return &Sink{URL: c.url + "/api/webhooks/1/" + token} }

var botAgent = regexp.MustCompile(`^DiscordBot \(\S+, \S+\)`)

func (c *channel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var post struct {
		Content  string
		Mentions struct{ Parse []string } `json:"allowed_mentions"`
	}
	body, _ := io.ReadAll(r.Body)
	err := json.Unmarshal(body, &post)
	if err != nil || r.URL.Path != "/api/v10/webhooks/1/"+token || !botAgent.MatchString(r.UserAgent()) || post.Mentions.Parse == nil || len(post.Mentions.Parse) > 0 {
		c.t.Errorf("a wrong request: %s from %q: %s", r.URL, r.UserAgent(), body)
	}
	c.mutex.Lock()
	refusal := c.refusal
	if refusal == nil {
		// Discord's Markdown has no entities.
		c.shown = append(c.shown, connectortest.RenderMarkdown(strings.ReplaceAll(post.Content, "&", "&amp;")))
	}
	c.mutex.Unlock()
	if refusal != nil {
		refusal(w, r)
	}
}

func (c *channel) refuseBy(refusal http.HandlerFunc) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.refusal = refusal
}

func (c *channel) refuse(status int, body string) (mend func()) {
	c.refuseBy(func(w http.ResponseWriter, _ *http.Request) { http.Error(w, body, status) })
	return func() { c.refuseBy(nil) }
}

func TestSink(t *testing.T) {
	connectortest.TestSink(t, func(t *testing.T) connectortest.Destination {
		c := newChannel(t)
		return connectortest.Destination{
			Sink: c.sink(), Secret: token,
			Letter: func(body templates.Markdown) connector.Letter {
				return connector.Letter{Body: templates.Markdown(templates.Post(body, templates.Discord)[0])}
			},
			Shown: func() []string {
				c.mutex.Lock()
				defer c.mutex.Unlock()
				return slices.Clone(c.shown)
			},
			Faults: map[connector.FailureKind]func() func(){
				connector.Later:            func() func() { return c.refuse(502, "<html>"+token) },
				connector.NotThisRecipient: func() func() { return c.refuse(400, `{"code": 200000}`) },
				connector.NotThisAccount:   func() func() { return c.refuse(429, `{"retry_after": 2}`) },
			},
			Stall: func(reached func()) {
				c.refuseBy(func(_ http.ResponseWriter, r *http.Request) { reached(); <-r.Context().Done() })
			},
		}
	})
}

func TestEveryAddressGetsVersion10(t *testing.T) {
	c := newChannel(t)
	for _, api := range []string{"/api", "/api/v6", "/api/v10"} {
		sink := Sink{URL: c.url + api + "/webhooks/1/" + token}
		if _, err := sink.Send(t.Context(), connector.Letter{Body: "Day 1"}); err != nil {
			t.Errorf("%s: %v", api, err)
		}
	}
}

func TestRefusalsAreGivenInAHostsWords(t *testing.T) {
	const later, refused = connector.Later, connector.NotThisRecipient
	for _, want := range []struct {
		status, code int
		kind         connector.FailureKind
		words        string
		dead         bool
	}{
		{404, 10015, refused, "no longer exists", true},
		{401, 50027, refused, "copy it again", true},
		{404, 0, refused, "no longer exists", true},
		{404, 10003, refused, "check thread_id", false},
		{400, 220001, refused, "needs a thread", false},
		{403, 160005, refused, "locked", false},
		{400, 200000, refused, "AutoMod", false},
		{413, 40005, refused, "too large", false},
		{403, 40333, later, "Cloudflare", false},
		{400, 50035, refused, "status 400", false},
	} {
		c := newChannel(t)
		sink, mend := c.sink(), c.refuse(want.status, fmt.Sprintf(`{"code": %d}`, want.code))
		_, err := sink.Send(t.Context(), connector.Letter{Body: "Day 1"})
		if failure, ok := errors.AsType[*connector.Failure](err); !ok || failure.Kind != want.kind || !strings.Contains(err.Error(), want.words) {
			t.Errorf("got %v, want %+v", err, want)
		}
		mend()
		if _, err := sink.Send(t.Context(), connector.Letter{Body: "Day 2"}); (err != nil) != want.dead {
			t.Errorf("the next post got %v, after %+v", err, want)
		}
	}
}

func TestAWaitIsInSeconds(t *testing.T) {
	c := newChannel(t)
	c.refuse(429, `{"retry_after": 2.5}`)
	_, err := c.sink().Send(t.Context(), connector.Letter{Body: "Day 1"})
	if failure, ok := errors.AsType[*connector.Failure](err); !ok || failure.Wait != 2500*time.Millisecond {
		t.Errorf("got %#v", err)
	}
}
