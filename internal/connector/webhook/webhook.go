// Package webhook posts to a Discord channel through a webhook.
package webhook

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"time"

	"umpire/internal/connector"
	"umpire/internal/connector/discord/wire"
)

// A Sink is one webhook. Its URL is a secret, and is in no error.
type Sink struct {
	URL, ThreadID string

	// gone is why it is not tried again. Discord bans a client that goes on using a dead webhook.
	gone error
}

const timeout = time.Minute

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
	client := http.Client{CheckRedirect: wire.NoRedirects}
	response, err := client.Do(request)
	if err != nil {
		// The error itself quotes the address.
		return connector.Sent{}, &connector.Failure{Kind: connector.Later, Err: fmt.Errorf("it cannot be reached: %w", errors.Unwrap(err))}
	}
	defer response.Body.Close()
	a := wire.ReadAnswer(response, response.Body)
	if a.Status/100 == 2 {
		return connector.Sent{Rest: a.Rest}, nil
	}
	return connector.Sent{}, s.failure(a)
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

	return wire.NewRequest(ctx, http.MethodPost, target.String(), wire.NewText(content, ""), picture)
}

// failure also keeps a dead webhook from being tried again.
func (s *Sink) failure(a wire.Answer) error {
	if !a.IsExplained() && (a.Status == http.StatusNotFound || a.Status == http.StatusUnauthorized) {
		a.Code = wire.UnknownWebhook
	}
	f := &connector.Failure{Kind: connector.Later, Wait: a.Rest, Err: a}
	switch {
	case a.Status == http.StatusTooManyRequests:
		f.Kind = connector.NotThisAccount
	case a.Status/100 == 4 && a.Code != wire.Cloudflare:
		f.Kind = connector.NotThisRecipient
	}
	if a.Code == wire.UnknownWebhook || a.Code == wire.InvalidToken {
		s.gone = f
	}
	return f
}
