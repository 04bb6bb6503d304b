package board

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"umpire/internal/connector"
	"umpire/parser"
	"umpire/templates"
)

// NewPhpBB returns an account on phpBB 3.3.
func NewPhpBB(login connector.Login) connector.Account { return newAccount(login, phpBB{}) }

type phpBB struct{}

func (phpBB) traits() traits {
	return traits{
		forum: templates.PhpBB, timeShown: time.Second, sendEvery: 16 * time.Second, oneClock: true, largestPicture: 256 << 10, smallPrint: "[size=70]%s[/size]",

		loginForm: "ucp.php?mode=login", lastPage: "viewtopic.php?t=%s&start=99999999", postLink: "viewtopic.php?p=%s#p%[1]s", forumPage: "viewforum.php?f=%s",
		replyForm: "posting.php?mode=reply&t=%s", pmForm: "ucp.php?i=pm&mode=compose&u=%s", postWithID: "div.post#p%s",
		inbox: "ucp.php?i=pm&folder=inbox", release: "ucp.php?i=pm&folder=inbox&release=1",
		sentFolders: []string{"ucp.php?i=pm&folder=outbox", "ucp.php?i=pm&folder=sentbox"},

		loggedIn: `a[href*="mode=logout"]:not(.postlink)`, captcha: "input[name=confirm_code], input[name=qa_answer], .g-recaptcha",
		refusal: "form .error", notice: "#message p",
		post: "div.post[id^=p]", author: `p.author a[href*="mode=viewprofile"]`, earlierPage: ".pagination a[rel=prev]", forumLink: `.jumpbox-return a`,
		indexRow: "ul.topics > li", indexThread: "a.topictitle", indexMark: "dd.posts, dd.lastpost",
		pmRow: "ul.pmlist > li:has(a.topictitle)", pmLink: "a.topictitle", pmAuthor: `a[href*="mode=viewprofile"]`, nextPMs: ".pagination a[rel=next]",
		folder: "form#viewfolder", usage: "form#viewfolder .inner > p",
	}
}

// submit waits first, since phpBB refuses a form that comes back in the second in which it was made.
func (phpBB) submit(ctx context.Context, a *account, form *page, path string, fields url.Values, png []byte) (*page, error) {
	if made, _ := strconv.ParseInt(fields.Get("creation_time"), 10, 64); made >= form.date.Unix()-1 {
		select {
		case <-time.After(time.Until(form.fetched.Add(1100 * time.Millisecond))):
		case <-ctx.Done():
		}
	}
	return a.submit(ctx, path, fields, picture{"fileupload", png})
}

func (b phpBB) logIn(ctx context.Context, a *account, form *page, password string) (*page, error) {
	fields := form.hidden("input[name=password]")
	for name, value := range map[string]string{"username": a.login.Username, "password": password, "autologin": "on", "login": "Login"} {
		fields.Set(name, value)
	}
	return b.submit(ctx, a, form, b.traits().loginForm, fields, nil)
}

func (phpBB) ownID(cookies map[string]string) string {
	const guest = "1"
	for name, value := range cookies {
		if prefix, ok := strings.CutSuffix(name, "_u"); ok && cookies[prefix+"_sid"] != "" && value != guest {
			return value
		}
	}
	return ""
}

func (phpBB) reading(p *page) parser.Options { return parser.Options{Now: p.date, Saved: p.date} }

func (b phpBB) find(ctx context.Context, a *account, name string) (connector.Member, error) {
	p, err := a.get(ctx, "memberlist.php?mode=viewprofile&un="+url.QueryEscape(name))
	if err != nil {
		return connector.Member{}, err
	} else if p.status == http.StatusNotFound {
		return connector.Member{}, connector.ErrNoMember
	}
	id := idIn(p.Find("link[rel=canonical]"), "u")
	if id == "" {
		return connector.Member{}, needsHost(connector.Later, "the account cannot see members' profiles. The board says: %s", p.says(b.traits()))
	}
	return connector.Member{ID: id, Name: name}, nil
}

var quoted = regexp.MustCompile(`(?s)^\s*\[quote=[^\n]*? time=(\d+)[^\]]*\](.*)\[/quote\]\s*$`)

// readPM goes by the form for quoting it, which alone has its time to the second.
func (b phpBB) readPM(ctx context.Context, a *account, id int) (parser.Piece, error) {
	p, err := a.get(ctx, fmt.Sprint("ucp.php?i=pm&mode=compose&action=quote&p=", id))
	if err != nil {
		return parser.Piece{}, err
	}
	if match := quoted.FindStringSubmatch(p.Find("textarea[name=message]").Text()); match != nil {
		piece := parser.OwnWords(match[2])
		seconds, _ := strconv.ParseInt(match[1], 10, 64)
		piece.Time = time.Unix(seconds, 0).UTC()
		return piece, nil
	}
	// An account that may not write cannot quote either.
	if p, err = a.get(ctx, fmt.Sprint("ucp.php?i=pm&mode=view&p=", id)); err != nil {
		return parser.Piece{}, err
	}
	p.Find("#topicreview").Remove()
	return a.readShownPM(p)
}

func (b phpBB) deletePMs(ctx context.Context, a *account, inbox *page, ids []int) error {
	const path = "ucp.php?i=pm&mode=view&action=view_folder&f=0"
	fields := inbox.hidden("select[name=mark_option]")
	fields.Set("mark_option", "delete_marked")
	fields.Set("submit_mark", "Go")
	for _, id := range ids {
		fields.Add("marked_msg_id[]", strconv.Itoa(id))
	}
	asked, err := b.submit(ctx, a, inbox, path, fields, nil)
	if err != nil {
		return err
	}
	confirm := asked.Find("input[name=confirm]")
	fields = asked.hidden("input[name=confirm]")
	fields.Set("confirm", confirm.AttrOr("value", ""))
	if confirm.Length() > 0 {
		_, err = b.submit(ctx, a, asked, withinBoard(confirm.Closest("form").AttrOr("action", "")), fields, nil)
	}
	return err
}

func (b phpBB) send(ctx context.Context, a *account, form *page, m outgoing) (outcome, error) {
	t, fields := b.traits(), form.hidden("textarea[name=message]")
	fields.Del("topic_cur_post_id") // with it, a post by someone else meanwhile would stop this one
	for name, value := range map[string]string{"subject": m.subject, "message": m.text, "post": "Submit", "disable_smilies": "on", "disable_magic_url": "on"} {
		fields.Set(name, value)
	}
	path := fmt.Sprintf(t.replyForm, m.thread)
	if m.thread == "" {
		path = "ucp.php?i=pm&mode=compose&action=post"
		fields.Set("address_list[u]["+m.to+"]", "to")
	}
	answer, err := b.submit(ctx, a, form, path, fields, m.picture)
	if err != nil {
		return outcome{}, err
	}
	o := outcome{says: answer.says(t)}
	switch {
	case strings.Contains(answer.redirect, "viewtopic.php"), m.thread == "" && answer.has(`#message a[href*="mode=view"]`):
		o.result = taken
	case strings.Contains(o.says, "submitted successfully"):
		o.result = queued
	case strings.Contains(o.says, "so soon after"):
		o.result = tooSoon
	case !answer.has(t.refusal), strings.Contains(o.says, "form was invalid"):
		o.result = putOff
	}
	return o, nil
}
