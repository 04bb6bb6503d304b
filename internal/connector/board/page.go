package board

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/PuerkitoBio/goquery"

	"umpire/internal/connector"
)

// userAgent has no version, since phpBB ends a session when it changes.
const userAgent = "umpire (a moderator of forum games)"

const largestPage = 8 << 20

// A page is one answer of the board's.
type page struct {
	*goquery.Document
	raw    []byte
	status int
	// date is by the board's clock, and fetched by ours.
	date, fetched time.Time
	address       *url.URL
	// redirect is where a 302 leads.
	redirect string
}

func (p *page) has(selector string) bool { return p.Find(selector).Length() > 0 }

func (p *page) hasEditor() bool { return p.has("form textarea[name=message]") }

func textOf(s *goquery.Selection) string { return strings.Join(strings.Fields(s.Text()), " ") }

// says returns the board's reason for a refusal, or else its notice.
func (p *page) says(t traits) string {
	return fmt.Sprintf("%.300s", cmp.Or(textOf(p.Find(t.refusal)), textOf(p.Find(t.notice).First()), "nothing that umpire can read"))
}

// hidden returns the hidden fields of the form that holds a control.
func (p *page) hidden(control string) url.Values {
	fields := url.Values{}
	for _, input := range p.Find(control).Last().Closest("form").Find("input[type=hidden]").EachIter() {
		fields.Add(input.AttrOr("name", ""), input.AttrOr("value", ""))
	}
	return fields
}

// A picture is sent as a file, under a field's name.
type picture struct {
	field string
	png   []byte
}

// submit sends a form, and follows no redirect.
func (a *account) submit(ctx context.Context, path string, fields url.Values, attached picture) (*page, error) {
	if attached.png == nil {
		return a.request(ctx, http.MethodPost, a.login.URL+"/"+path, "application/x-www-form-urlencoded", strings.NewReader(fields.Encode()))
	}
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	// Writing to a buffer cannot fail.
	for name := range fields {
		_ = form.WriteField(name, fields.Get(name))
	}
	file, _ := form.CreatePart(map[string][]string{"Content-Disposition": {multipart.FileContentDisposition(attached.field, "map.png")}, "Content-Type": {"image/png"}})
	_, _ = file.Write(attached.png)
	_ = form.Close()
	return a.request(ctx, http.MethodPost, a.login.URL+"/"+path, form.FormDataContentType(), &body)
}

// get returns a page as the account sees it, and logs in if need be.
func (a *account) get(ctx context.Context, path string) (*page, error) {
	t := a.software.traits()
	p, err := a.browse(ctx, path)
	if err != nil || p.has(t.loggedIn) {
		return p, err
	}
	if err := a.logIn(ctx); err != nil {
		return nil, err
	}
	if p, err = a.browse(ctx, path); err == nil && !p.has(t.loggedIn) {
		return nil, a.stop("umpire has logged in, but cannot tell so from the board's pages; choose the stock theme in the settings of umpire's account")
	}
	return p, err
}

// browse follows redirects, as long as they stay on the board.
func (a *account) browse(ctx context.Context, path string) (*page, error) {
	const mostRedirects = 4
	address := a.login.URL + "/" + path
	for range mostRedirects {
		p, err := a.request(ctx, http.MethodGet, address, "", nil)
		if err != nil || p.redirect == "" {
			return p, err
		}
		next, err := p.address.Parse(p.redirect)
		if err != nil || next.Scheme != p.address.Scheme || next.Host != p.address.Host {
			return nil, needsHost(connector.NotThisAccount, "the board sends umpire on to another site; if the board has moved, correct its url in games.yaml")
		}
		address = next.String()
	}
	return nil, a.stop("the board sends umpire round in circles")
}

func (a *account) request(ctx context.Context, method, address, mediaType string, body io.Reader) (*page, error) {
	if err := cmp.Or(ctx.Err(), a.loadSession()); err != nil {
		return nil, err
	} else if a.session.Until.After(time.Now()) {
		return nil, needsHost(connector.NotThisAccount, "%s", a.session.Stopped)
	}
	request, err := http.NewRequestWithContext(ctx, method, address, body)
	if err != nil {
		return nil, needsHost(connector.NotThisAccount, "the board's url cannot be used: %w", err)
	}
	if request.Header.Set("User-Agent", userAgent); body != nil {
		request.Header.Set("Content-Type", mediaType)
	}
	for name, value := range a.session.Cookies {
		request.AddCookie(&http.Cookie{Name: name, Value: value})
	}
	response, err := a.http.Do(request)
	if err != nil {
		return nil, unreachable(ctx, errors.Unwrap(err))
	}
	defer response.Body.Close()
	p := &page{status: response.StatusCode, address: request.URL, redirect: response.Header.Get("Location"), fetched: time.Now()}
	if p.raw, err = io.ReadAll(io.LimitReader(response.Body, largestPage)); err == nil {
		p.Document, err = goquery.NewDocumentFromReader(bytes.NewReader(p.raw))
	}
	if err != nil {
		return nil, unreachable(ctx, err)
	}
	if p.date, err = http.ParseTime(response.Header.Get("Date")); err != nil {
		p.date = p.fetched
	}
	for _, cookie := range response.Cookies() {
		if a.session.Cookies[cookie.Name] = cookie.Value; cookie.Value == "" || cookie.MaxAge < 0 || !cookie.Expires.IsZero() && cookie.Expires.Before(p.date) {
			delete(a.session.Cookies, cookie.Name)
		}
	}
	return p, cmp.Or(a.saveSession(), a.checkStatus(p, response.Header))
}

func unreachable(ctx context.Context, cause error) error {
	return cmp.Or[error](ctx.Err(), &connector.Failure{Kind: connector.NotThisAccount, Err: fmt.Errorf("there is no answer from the board: %w", cause)})
}

// checkStatus lets the board's own refusals through, which are pages of the board.
func (a *account) checkStatus(p *page, header http.Header) error {
	isBoards := p.has(a.software.traits().loggedIn + ", input[name=password]")
	switch {
	case header.Get("Cf-Mitigated") != "", !isBoards && (p.status == http.StatusForbidden || p.status == http.StatusUnauthorized):
		return a.stop("the board has a wall against programs, which umpire does not get round; ask its admins to let umpire in, or paste instead")
	case p.status == http.StatusTooManyRequests:
		seconds, _ := strconv.Atoi(header.Get("Retry-After"))
		a.session.Stopped, a.session.Until = "the board asks umpire to wait", time.Now().Add(time.Duration(min(max(seconds, 60), 3600))*time.Second)
		return cmp.Or[error](a.saveSession(), &connector.Failure{Kind: connector.NotThisAccount, Wait: time.Until(a.session.Until), Err: errors.New(a.session.Stopped)})
	case p.status >= http.StatusInternalServerError:
		return &connector.Failure{Kind: connector.NotThisAccount, Err: fmt.Errorf("the board answers with status %d", p.status)}
	}
	return nil
}
