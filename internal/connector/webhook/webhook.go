// Package webhook posts to a Discord channel through a webhook.
package webhook

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"mime/multipart"
	"net/http"
	"net/url"
	"regexp"
	"time"

	"umpire/internal/connector"
)

// A Sink is one webhook. Its URL is a secret, and is in no error.
type Sink struct {
	URL, ThreadID string

	// gone is why it is not tried again. Discord bans a client that goes on using a dead webhook.
	gone error
}

const (
	timeout = time.Minute
	// Discord may block a request without a User-Agent of this form.
	userAgent = "DiscordBot (umpire, 1)"
)

var apiVersion = regexp.MustCompile(`^/api/(v\d+/)?`)

// Send implements [connector.Sink]. The letter's body is posted as it is.
func (s *Sink) Send(ctx context.Context, letter connector.Letter) (connector.Sent, error) {
	if s.gone != nil {
		return connector.Sent{}, s.gone
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	request, err := s.request(ctx, string(letter.Body), letter.Picture)
	if err != nil {
		return connector.Sent{}, &connector.Failure{Kind: connector.NotThisRecipient, Err: errors.New("the webhook's address cannot be read")}
	}
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		// The error itself quotes the address.
		return connector.Sent{}, &connector.Failure{Kind: connector.Later, Err: fmt.Errorf("it cannot be reached: %w", errors.Unwrap(err))}
	}
	defer response.Body.Close()
	a := readAnswer(response)
	if a.status/100 == 2 {
		return connector.Sent{Rest: a.rest}, nil
	}
	if a.isDead() {
		s.gone = a.failure()
	}
	return connector.Sent{}, a.failure()
}

func (s *Sink) request(ctx context.Context, content string, picture []byte) (*http.Request, error) {
	target, err := url.Parse(s.URL)
	if err != nil {
		return nil, err
	}
	// An address without a version selects one that gives its waits in milliseconds.
	target.Path = apiVersion.ReplaceAllString(target.Path, "/api/v10/")
	query := target.Query()
	query.Set("wait", "true") // without it, a message that was not saved looks sent
	if s.ThreadID != "" {
		query.Set("thread_id", s.ThreadID)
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
		request.Header.Set("User-Agent", userAgent)
	}
	return request, err
}
