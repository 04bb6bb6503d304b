// Package wire is what a Discord bot and a webhook have in common: how a message
// is sent, and what an answer means.
package wire

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"strconv"
	"time"
)

// NoRedirects keeps a client's secret from going to another site.
func NoRedirects(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

// A Text is a message to be sent, which pings nobody and unfolds no link.
type Text struct {
	Content  string `json:"content"`
	Mentions struct {
		Parse [0]string `json:"parse"`
	} `json:"allowed_mentions"`
	Flags        int    `json:"flags"`
	Nonce        string `json:"nonce,omitempty"`
	EnforceNonce bool   `json:"enforce_nonce,omitempty"`
}

// NewText returns one. For some minutes, Discord takes no second with the same nonce, if it has one.
func NewText(content, nonce string) Text {
	const suppressEmbeds = 4
	return Text{Content: content, Flags: suppressEmbeds, Nonce: nonce, EnforceNonce: nonce != ""}
}

// NewRequest returns a request with a body as JSON, and a picture, if there is either.
func NewRequest(ctx context.Context, method, address string, body any, picture []byte) (*http.Request, error) {
	payload, err := json.Marshal(body)
	if err != nil {
		return nil, err
	}
	content, mediaType := &bytes.Buffer{}, "application/json"
	if picture != nil {
		form := multipart.NewWriter(content)
		// Writing to a buffer cannot fail.
		_ = form.WriteField("payload_json", string(payload))
		file, _ := form.CreateFormFile("files[0]", "map.png")
		_, _ = file.Write(picture)
		_ = form.Close()
		mediaType = form.FormDataContentType()
	} else if body != nil {
		content.Write(payload)
	}
	request, err := http.NewRequestWithContext(ctx, method, address, content)
	if err != nil {
		return nil, err
	}
	if body != nil {
		request.Header.Set("Content-Type", mediaType)
	}
	request.Header.Set("User-Agent", "DiscordBot (umpire, 1)") // Discord may block any other form
	return request, nil
}

// An Answer is what Discord said to a request. As an error, it is in a host's words.
type Answer struct {
	Status, Code int
	// Rest is how long to leave the route alone, or with Global all routes.
	Rest   time.Duration
	Global bool
}

const longestRest = 48 * time.Hour

// ReadAnswer reads a response's status and limits, and an error's body.
func ReadAnswer(response *http.Response, body io.Reader) Answer {
	var said struct {
		Code       int     `json:"code"`
		RetryAfter float64 `json:"retry_after"`
		Global     bool    `json:"global"`
	}
	if response.StatusCode/100 != 2 {
		// A proxy in front of Discord answers in HTML, with only the headers.
		_ = json.NewDecoder(io.LimitReader(body, 1<<16)).Decode(&said)
	}
	header := func(name string) float64 {
		seconds, _ := strconv.ParseFloat(response.Header.Get(name), 64)
		return seconds
	}
	var seconds float64
	if response.Header.Get("X-RateLimit-Remaining") == "0" {
		seconds = header("X-RateLimit-Reset-After")
	}
	if response.StatusCode == http.StatusTooManyRequests {
		seconds = max(seconds, said.RetryAfter, header("Retry-After"), 1)
	}
	return Answer{response.StatusCode, said.Code, time.Duration(min(seconds, longestRest.Seconds()) * float64(time.Second)), said.Global}
}

// Discord's own codes for errors.
const (
	UnknownChannel = 10003
	UnknownMessage = 10008
	UnknownUser    = 10013
	UnknownWebhook = 10015
	TooLarge       = 40005
	Cloudflare     = 40333
	NoAccess       = 50001
	ClosedDMs      = 50007
	NoPermission   = 50013
	InvalidToken   = 50027
	BadForm        = 50035
	ThreadArchived = 50083
	NoCommonServer = 50278
	ThreadLocked   = 160005
	AutoMod        = 200000
	ThreadNeeded   = 220001
)

var explanations = map[int]string{
	UnknownChannel: "Discord knows no such channel or thread; check thread_id, or the thread of the game's venue",
	UnknownUser:    "that account no longer exists",
	UnknownWebhook: "the webhook no longer exists; make a new one in the channel's settings",
	TooLarge:       "it is too large for Discord, with its picture",
	Cloudflare:     "Cloudflare, which guards Discord, blocks this computer for now",
	NoAccess:       "the bot cannot see the channel; invite it to the server, and give it View Channel there",
	ClosedDMs:      "their direct messages are closed; they can allow them under the server's Privacy Settings",
	NoPermission:   "the bot lacks a permission in the channel; “umpire check --venues” says which",
	InvalidToken:   "the webhook's address is wrong; copy it again from the channel's settings",
	NoCommonServer: "they have left the server",
	ThreadLocked:   "the thread is locked; unlock it",
	AutoMod:        "the server's AutoMod blocked it; allow the channel in AutoMod's settings",
	ThreadNeeded:   "the webhook is a forum channel's, so it needs a thread; give that thread's id as thread_id",
}

// ErrRateLimit is why a bot or a webhook rests.
var ErrRateLimit = errors.New("too much has been posted, and Discord asks umpire to wait")

// IsExplained reports whether the answer has a code that is known.
func (a Answer) IsExplained() bool { return explanations[a.Code] != "" }

func (a Answer) Error() string {
	switch {
	case a.IsExplained():
		return explanations[a.Code]
	case a.Status == http.StatusTooManyRequests:
		return ErrRateLimit.Error()
	case a.Status/100 == 4:
		return fmt.Sprintf("it was refused with status %d", a.Status)
	}
	return fmt.Sprintf("it answered with status %d", a.Status)
}
