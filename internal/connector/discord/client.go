// Package discord is umpire's account on Discord: a bot that uses only the REST
// API, so that it works from behind any router.
package discord

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"umpire/internal/connector"
	"umpire/internal/connector/discord/wire"
)

// A bot makes one request at a time.
type bot struct {
	login connector.Login
	http  http.Client

	mu sync.Mutex
	// refused is a token that is not sent again: Discord bans those who go on.
	refused string
	// restUntil has the routes whose limit is used up, and under "" all of them.
	restUntil map[string]time.Time
	// recent are the times of the last requests, for the limit on all routes together.
	recent [mostPerSecond]time.Time
	made   int

	known sync.Map // what never changes, by the route that gave it
}

// mostPerSecond is a little under what Discord allows.
const mostPerSecond = 45

// New returns the account.
func New(login connector.Login) connector.Account {
	return &bot{login: login, restUntil: map[string]time.Time{}, http: http.Client{Timeout: time.Minute, CheckRedirect: wire.NoRedirects}}
}

// A call is one request, and where its answer goes.
type call struct {
	method, path string
	body         any
	picture      []byte
	into         any
}

// longestWait is the longest rest that is sat out within a call.
const longestWait = 6 * time.Second

// do returns the time by Discord's clock.
func (b *bot) do(ctx context.Context, c call) (time.Time, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	const tries = 3
	for try := 1; ; try++ {
		if err := b.awaitTurn(ctx, routeOf(c)); err != nil {
			return time.Time{}, err
		}
		at, err := b.try(ctx, c)
		if refusal, ok := errors.AsType[wire.Answer](err); !ok || refusal.Status != http.StatusTooManyRequests || try == tries {
			return at, err
		}
	}
}

// routeOf leaves out what does not select a limit: the query, and all ids but the first.
func routeOf(c call) string {
	path, _, _ := strings.Cut(c.path, "?")
	steps := strings.Split(path, "/")
	return c.method + strings.Join(steps[:min(len(steps), 4)], "/")
}

func (b *bot) awaitTurn(ctx context.Context, route string) error {
	wait := max(time.Until(b.restUntil[route]), time.Until(b.restUntil[""]), time.Until(b.recent[b.made%mostPerSecond].Add(time.Second)))
	if wait > longestWait {
		return &connector.Failure{Kind: connector.NotThisAccount, Wait: wait, Err: wire.ErrRateLimit}
	}
	select {
	case <-time.After(wait):
	case <-ctx.Done():
	}
	b.recent[b.made%mostPerSecond] = time.Now()
	b.made++
	return ctx.Err()
}

var errToken = errors.New("the bot's token is wrong; reset it on the app's Bot page in Discord's Developer Portal, and save the new one")

func (b *bot) try(ctx context.Context, c call) (at time.Time, err error) {
	token, err := b.login.Secret()
	if token = strings.TrimSpace(token); err == nil && token == b.refused {
		err = errToken
	}
	if err != nil {
		return at, &connector.Failure{Kind: connector.NotThisAccount, NeedsHost: true, Err: err}
	}
	request, err := wire.NewRequest(ctx, c.method, b.login.URL+c.path, c.body, c.picture)
	if err != nil {
		return at, &connector.Failure{Kind: connector.NotThisAccount, NeedsHost: true, Err: err}
	}
	request.Header.Set("Authorization", "Bot "+token)
	response, err := b.http.Do(request)
	if err != nil {
		return at, unreachable(ctx, errors.Unwrap(err))
	}
	defer response.Body.Close()
	data, err := io.ReadAll(io.LimitReader(response.Body, 16<<20))
	if err != nil {
		return at, unreachable(ctx, err)
	}
	answer := wire.ReadAnswer(response, bytes.NewReader(data))
	if b.restUntil[routeOf(c)] = time.Now().Add(answer.Rest); answer.Global {
		b.restUntil[""] = time.Now().Add(answer.Rest)
	}
	if answer.Status == http.StatusUnauthorized {
		b.refused = token
	}
	if answer.Status/100 != 2 {
		return at, failureOf(answer)
	}
	if at, err = http.ParseTime(response.Header.Get("Date")); err == nil && c.into != nil {
		err = json.Unmarshal(data, c.into)
	}
	if err != nil {
		return at, unreachable(ctx, errors.New("its answer cannot be read"))
	}
	return at, nil
}

func unreachable(ctx context.Context, cause error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return &connector.Failure{Kind: connector.NotThisAccount, Err: fmt.Errorf("there is no answer from Discord: %w", cause)}
}

func failureOf(a wire.Answer) error {
	f := &connector.Failure{Kind: connector.Later, Wait: a.Rest, Err: a}
	switch {
	case a.Status == http.StatusUnauthorized:
		f.Kind, f.NeedsHost, f.Wait, f.Err = connector.NotThisAccount, true, 0, errToken
	case a.Status == http.StatusTooManyRequests:
		f.Kind = connector.NotThisAccount
	case a.Status/100 == 5, a.Code == wire.Cloudflare:
		f.Kind, f.Wait = connector.NotThisAccount, 0
	case a.Code == wire.ClosedDMs, a.Code == wire.NoCommonServer, a.Code == wire.UnknownUser, a.Code == wire.AutoMod, a.Code == wire.TooLarge, a.Code == wire.BadForm:
		f.Kind = connector.NotThisRecipient
	default:
		f.NeedsHost = true
	}
	return f
}

func hasCode(err error, code int) bool {
	answer, ok := errors.AsType[wire.Answer](err)
	return ok && answer.Code == code
}

// remembered makes a call whose answer never changes, once.
func remembered[T any](ctx context.Context, b *bot, key string, c call) (value T, err error) {
	if known, ok := b.known.Load(key); ok {
		return known.(T), nil
	}
	c.into = &value
	if _, err = b.do(ctx, c); err == nil {
		b.known.Store(key, value)
	}
	return value, err
}
