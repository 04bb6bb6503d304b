package webhook

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"

	"umpire/internal/connector"
)

// An answer is what Discord said to a post.
type answer struct {
	status int
	// rest is how long to leave the webhook alone.
	rest time.Duration

	Code       int     `json:"code"`
	RetryAfter float64 `json:"retry_after"`
}

const longestRest = 48 * time.Hour

func readAnswer(response *http.Response) answer {
	a := answer{status: response.StatusCode}
	// A proxy in front of Discord answers in HTML, with only the headers.
	_ = json.NewDecoder(io.LimitReader(response.Body, 1<<16)).Decode(&a)
	header := func(name string) float64 {
		seconds, _ := strconv.ParseFloat(response.Header.Get(name), 64)
		return seconds
	}
	var seconds float64
	if response.Header.Get("X-RateLimit-Remaining") == "0" {
		seconds = header("X-RateLimit-Reset-After")
	}
	if a.status == http.StatusTooManyRequests {
		seconds = max(seconds, a.RetryAfter, header("Retry-After"), 1)
	}
	a.rest = time.Duration(min(seconds, longestRest.Seconds()) * float64(time.Second))
	return a
}

// Discord's own codes for errors.
const (
	unknownChannel = 10003
	unknownWebhook = 10015
	tooLarge       = 40005
	cloudflare     = 40333
	invalidToken   = 50027
	threadLocked   = 160005
	autoMod        = 200000
	threadNeeded   = 220001
)

const deadWebhook = "the webhook no longer exists; make a new one in the channel's settings"

var explanations = map[int]string{
	unknownWebhook: deadWebhook,
	invalidToken:   "the webhook's address is wrong; copy it again from the channel's settings",
	unknownChannel: "Discord knows no such channel or thread; check thread_id",
	threadNeeded:   "the webhook is a forum channel's, so it needs a thread; give that thread's id as thread_id",
	threadLocked:   "the thread is locked; unlock it",
	autoMod:        "the server's AutoMod blocked it; allow the webhook's channel in AutoMod's settings",
	tooLarge:       "it is too large for Discord, with its picture",
	cloudflare:     "Cloudflare, which guards Discord, blocks this computer for now",
}

func (a answer) isDead() bool {
	return a.Code == unknownWebhook || a.Code == invalidToken ||
		explanations[a.Code] == "" && (a.status == http.StatusNotFound || a.status == http.StatusUnauthorized)
}

func (a answer) failure() error {
	f := &connector.Failure{Kind: connector.Later, Wait: a.rest, Err: fmt.Errorf("it answered with status %d", a.status)}
	switch {
	case a.status == http.StatusTooManyRequests:
		f.Kind, f.Err = connector.NotThisAccount, errors.New("too much has been posted, and Discord asks umpire to wait")
	case a.status/100 == 4 && a.Code != cloudflare:
		f.Kind, f.Err = connector.NotThisRecipient, fmt.Errorf("it was refused with status %d", a.status)
	}
	if text := explanations[a.Code]; text != "" {
		f.Err = errors.New(text)
	} else if a.isDead() {
		f.Err = errors.New(deadWebhook)
	}
	return f
}
