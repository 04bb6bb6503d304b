// Package board is umpire's account on a phpBB or MyBB forum. It uses the pages
// that any member's browser does, so nothing is installed on the board.
package board

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"sync"
	"time"

	"github.com/PuerkitoBio/goquery"

	"umpire/internal/connector"
	"umpire/parser"
	"umpire/templates"
)

// An account makes one request at a time.
type account struct {
	login    connector.Login
	software software
	http     http.Client

	mu      sync.Mutex // held for each fetch, letter or check
	session *session
	// forums has the id of each thread's forum, once the thread has been read.
	forums map[string]string
}

// software is all that differs between phpBB and MyBB.
type software interface {
	traits() traits
	// logIn fills in and sends the login form.
	logIn(ctx context.Context, a *account, form *page, password string) (*page, error)
	// ownID returns the id of whoever the cookies are for.
	ownID(cookies map[string]string) string
	// reading says how to read the times on a page.
	reading(p *page) parser.Options
	find(ctx context.Context, a *account, name string) (connector.Member, error)

	// readPM fills in a listed message's words and time.
	readPM(ctx context.Context, a *account, id int) (parser.Piece, error)
	deletePMs(ctx context.Context, a *account, inbox *page, ids []int) error
	// send fills in a form for a post or a private message, and says what came of it.
	send(ctx context.Context, a *account, form *page, m outgoing) (outcome, error)
}

// traits are a software's addresses, selectors and stock limits.
type traits struct {
	forum templates.Forum
	// timeShown is how exactly times are given.
	timeShown time.Duration
	// sendEvery is the stock flood limit, and oneClock is set if posts and messages share it.
	sendEvery time.Duration
	oneClock  bool
	// largestPicture is in bytes.
	largestPicture int
	// smallPrint wraps the reference at the foot of a post.
	smallPrint string

	// Each of these but the first has a verb for an id.
	loginForm, lastPage, postLink, forumPage, replyForm, pmForm, postWithID string
	// release, if set, is where messages that did not fit are let in.
	inbox, release string
	// sentFolders list the messages that the account has sent, if it keeps them.
	sentFolders []string

	// The rest are CSS selectors.
	loggedIn, captcha, refusal, notice   string
	post, author, earlierPage, forumLink string
	indexRow, indexThread, indexMark     string
	pmRow, pmLink, pmAuthor, nextPMs     string
	folder, usage                        string
}

func newAccount(login connector.Login, s software) *account {
	return &account{login: login, software: s, forums: map[string]string{}, http: http.Client{
		Timeout: time.Minute, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

func needsHost(kind connector.FailureKind, format string, args ...any) error {
	return &connector.Failure{Kind: kind, NeedsHost: true, Err: fmt.Errorf(format, args...)}
}

var numberInPath = regexp.MustCompile(`(?:user|thread|forum)-(\d+)`)

// idIn returns the number that a link gives under one of some keys, or in a path that was rewritten for search engines.
func idIn(link *goquery.Selection, keys ...string) string {
	address, err := url.Parse(link.AttrOr("href", ""))
	if err != nil {
		return ""
	}
	for _, key := range keys {
		if id := address.Query().Get(key); id != "" {
			return id
		}
	}
	if match := numberInPath.FindStringSubmatch(address.Path); match != nil {
		return match[1]
	}
	return ""
}

// Find implements [connector.Account].
func (a *account) Find(ctx context.Context, _, name string) (connector.Member, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.software.find(ctx, a, name)
}

// Check implements [connector.Account].
func (a *account) Check(ctx context.Context, threads []string) (findings []connector.Finding, err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	t := a.software.traits()
	if err := a.forgive(); err != nil {
		return nil, err
	}
	inbox, err := a.get(ctx, t.inbox)
	if err != nil {
		return nil, err
	}
	note := func(ok bool, format string, args ...any) {
		findings = append(findings, connector.Finding{OK: ok, Text: fmt.Sprintf(format, args...)})
	}
	note(true, "The login as %s works.", a.login.Username)
	for _, warning := range a.warnOfRoom(inbox) {
		note(false, "%s", warning)
	}
	form, err := a.get(ctx, fmt.Sprintf(t.pmForm, a.ownID()))
	if err != nil {
		return findings, err
	} else if !form.hasEditor() {
		note(false, "It cannot send PMs. %s.", newMember)
	}
	for _, id := range threads {
		_, err := a.threadPage(ctx, id, fmt.Sprintf(t.lastPage, id))
		if err == nil {
			form, err = a.get(ctx, fmt.Sprintf(t.replyForm, id))
		}
		switch failure, ok := errors.AsType[*connector.Failure](err); {
		case ok && failure.Kind != connector.NotThisAccount:
			note(false, "Thread %s: %v.", id, err)
		case err != nil:
			return findings, err
		case !form.hasEditor():
			note(false, "In thread %s it cannot post. The board says: %s", id, form.says(t))
		case form.Find("input[type=file]").Length() == 0:
			note(true, "In thread %s it can read and post, but cannot attach a map.", id)
		default:
			note(true, "In thread %s it can read, post and attach a map.", id)
		}
	}
	return findings, nil
}

const newMember = "A new member often cannot, until a few of their posts are approved; ask the board's admins"

func (a *account) ownID() string { return a.software.ownID(a.session.Cookies) }
