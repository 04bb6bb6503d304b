package outbox

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"umpire/internal/store"
)

// A Hook is a Discord webhook. Its URL is a secret, and is in no error.
type Hook struct{ URL, ThreadID string }

const hookTimeout = time.Minute

// SendPosts sends the posts that wait for a webhook, each game's in order, and
// returns when more may go, or zero. find gives a game's webhook.
func (p *Postman) SendPosts(ctx context.Context, find func(game string) (Hook, error)) (next time.Time, err error) {
	if err := p.catchUp(ctx); err != nil {
		return next, err
	}
	var letters []store.Letter
	if err := p.Store.View(ctx, func(tx *store.Tx) error { letters = tx.HookPosts(); return nil }); err != nil {
		return next, err
	}
	waiting := map[string]bool{}
	for _, letter := range letters {
		if waiting[letter.Game] {
			continue
		}
		due := letter.NextTry
		if !due.After(p.Now()) {
			if due, err = p.sendPost(ctx, letter, find); err != nil {
				return next, err
			}
		}
		if waiting[letter.Game] = due.After(p.Now()); waiting[letter.Game] && (next.IsZero() || due.Before(next)) {
			next = due
		}
	}
	return next, nil
}

// sendPost returns when the game's webhook may next be used.
func (p *Postman) sendPost(ctx context.Context, letter store.Letter, find func(string) (Hook, error)) (next time.Time, err error) {
	hook, err := find(letter.Game)
	if err != nil {
		return next, p.giveUp(ctx, letter, err)
	}
	var state hookState
	var picture []byte
	err = p.Store.View(ctx, func(tx *store.Tx) error {
		tx.Get(hook.stateName(), &state)
		picture = tx.Picture(letter.Picture)
		return nil
	})
	switch {
	case err != nil || state.Resting.After(p.Now()):
		return state.Resting, err
	case state.Gone:
		return next, p.giveUp(ctx, letter, errHookGone)
	}
	status, wait, err := hook.post(ctx, letter.Body, picture)
	if ctx.Err() != nil && err != nil {
		return next, ctx.Err()
	}
	ctx = context.WithoutCancel(ctx)
	// Discord bans a client that goes on using a dead webhook.
	state = hookState{Resting: p.Now().Add(wait), Gone: status == http.StatusNotFound || status == http.StatusUnauthorized}
	if err := p.save(ctx, func(tx *store.Tx) error {
		if status/100 == 2 {
			letter.State, letter.Sent = store.HandedOn, p.Now()
			tx.UpdateLetter(letter)
		}
		tx.Set(hook.stateName(), state)
		return nil
	}); err != nil {
		return next, err
	}
	switch {
	case status/100 == 2 || status == http.StatusTooManyRequests:
		return state.Resting, nil
	case state.Gone:
		return next, p.giveUp(ctx, letter, errHookGone)
	case status/100 == 4:
		return next, p.giveUp(ctx, letter, fmt.Errorf("it was refused with status %d", status))
	case err == nil:
		err = fmt.Errorf("it answered with status %d", status)
	}
	return p.Now().Add(firstRetry), p.putOff(ctx, letter, err, wait)
}

var errHookGone = errors.New("the webhook no longer exists; make a new one in the channel's settings")

type hookState struct {
	Resting time.Time `json:"resting"`
	Gone    bool      `json:"gone"`
}

// stateName does not hold the webhook's token. It differs for each thread, so
// that a wrong thread is not held against the webhook once it is corrected.
func (h Hook) stateName() string {
	return fmt.Sprintf("hook %x", sha256.Sum256([]byte(h.URL+" "+h.ThreadID)))
}

// post returns the status of the answer, and how long to leave the webhook alone.
func (h Hook) post(ctx context.Context, content string, picture []byte) (status int, wait time.Duration, err error) {
	ctx, cancel := context.WithTimeout(ctx, hookTimeout)
	defer cancel()
	request, err := h.request(ctx, content, picture)
	if err != nil {
		return 0, 0, errors.New("the webhook's address cannot be read")
	}
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return 0, 0, fmt.Errorf("it cannot be reached: %w", failure.Err)
	} else if err != nil {
		return 0, 0, err
	}
	defer response.Body.Close()
	return response.StatusCode, restAfter(response), nil
}

func (h Hook) request(ctx context.Context, content string, picture []byte) (*http.Request, error) {
	target, err := url.Parse(h.URL)
	if err != nil {
		return nil, err
	}
	query := target.Query()
	query.Set("wait", "true") // without it, a message that was not saved looks sent
	if h.ThreadID != "" {
		query.Set("thread_id", h.ThreadID)
	}
	target.RawQuery = query.Encode()

	type mentions struct {
		Parse []string `json:"parse"`
	}
	const suppressEmbeds = 4
	payload, err := json.Marshal(struct {
		Content  string   `json:"content"`
		Mentions mentions `json:"allowed_mentions"`
		Flags    int      `json:"flags"`
	}{content, mentions{[]string{}}, suppressEmbeds})
	if err != nil {
		return nil, err
	}
	body, mediaType := bytes.NewBuffer(payload), "application/json"
	if picture != nil {
		body = &bytes.Buffer{}
		form := multipart.NewWriter(body)
		// Writing to a buffer cannot fail.
		_ = form.WriteField("payload_json", string(payload))
		file, _ := form.CreateFormFile("files[0]", "map.png")
		_, _ = file.Write(picture)
		_ = form.Close()
		mediaType = form.FormDataContentType()
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, target.String(), body)
	if err == nil {
		request.Header.Set("Content-Type", mediaType)
	}
	return request, err
}

func restAfter(response *http.Response) time.Duration {
	header := func(name string) float64 {
		seconds, _ := strconv.ParseFloat(response.Header.Get(name), 64)
		return seconds
	}
	var seconds float64
	if response.Header.Get("X-RateLimit-Remaining") == "0" {
		seconds = header("X-RateLimit-Reset-After")
	}
	if response.StatusCode == http.StatusTooManyRequests {
		var answer struct {
			RetryAfter float64 `json:"retry_after"`
		}
		// A proxy in front of Discord answers in HTML, with only the header.
		_ = json.NewDecoder(io.LimitReader(response.Body, 1<<16)).Decode(&answer)
		seconds = max(seconds, answer.RetryAfter, header("Retry-After"), 1)
	}
	return time.Duration(min(seconds, patience.Seconds()) * float64(time.Second))
}
