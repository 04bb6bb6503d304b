package board

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"umpire/internal/connector"
	"umpire/parser"
	"umpire/templates"
)

// NewMyBB returns an account on MyBB 1.8.
func NewMyBB(login connector.Login) connector.Account { return newAccount(login, myBB{}) }

type myBB struct{}

// It keeps no copy of what it sends, which would fill its quota. MyBB itself refuses a message that it has had.
func (myBB) traits() traits {
	return traits{
		forum: templates.MyBB, timeShown: time.Minute, sendEvery: 61 * time.Second, largestPicture: 500 << 10, smallPrint: "[size=xx-small]%s[/size]",

		loginForm: "member.php?action=login", lastPage: "showthread.php?tid=%s&page=last&mode=linear", postLink: "showthread.php?pid=%s#pid%[1]s", forumPage: "forumdisplay.php?fid=%s",
		replyForm: "newreply.php?tid=%s", pmForm: "private.php?action=send&uid=%s", postWithID: ".post#post_%s", inbox: "private.php?fid=0",

		loggedIn: `a[href*="action=logout"]:not(.mycode_url)`, captcha: "input[name=imagestring], .g-recaptcha, .h-captcha",
		refusal: "div.error li", notice: "#content td.trow1",
		post: ".post[id^=post_]", author: `.author_information .largetext a`, earlierPage: "a.pagination_previous", forumLink: `.navigation a[href*="forum"]`,
		indexRow: "tr:haschild(td:has([id^=tid_]))", indexThread: "[id^=tid_] a", indexMark: `a[href*="whoposted"]`,
		pmRow: `tr:haschild(td:haschild(input[name^="check["]))`, pmLink: `a[href*="action=read"]`, pmAuthor: `a[href*="action=profile"], a[href*="user-"]`,
		nextPMs: "a.pagination_next", folder: "form[name=pmForm]", usage: ".pmspace",
	}
}

func (myBB) logIn(ctx context.Context, a *account, form *page, password string) (*page, error) {
	fields := form.hidden("input[name=password]")
	for name, value := range map[string]string{"action": "do_login", "username": a.login.Username, "password": password, "remember": "yes"} {
		fields.Set(name, value)
	}
	// One that the board no longer takes would pass for success.
	for name := range a.session.Cookies {
		if strings.HasSuffix(name, "mybbuser") {
			delete(a.session.Cookies, name)
		}
	}
	if err := a.saveSession(); err != nil {
		return nil, err
	}
	return a.submit(ctx, "member.php", fields, picture{})
}

func (myBB) ownID(cookies map[string]string) string {
	for name, value := range cookies {
		if id, _, ok := strings.Cut(value, "_"); ok && strings.HasSuffix(name, "mybbuser") {
			return id
		}
	}
	return ""
}

var footerClock = regexp.MustCompile(`(\d+)\D.*?(\d{1,2}:\d\d(?: ?[AaPp][Mm])?)`)

// reading takes the account's zone, and its order of day and month, from the clock at the foot of the page.
func (myBB) reading(p *page) parser.Options {
	options := parser.Options{Now: p.date, Saved: p.date, DateOrder: parser.MonthFirst}
	match := footerClock.FindStringSubmatch(p.Find("#current_time").Text())
	if match == nil {
		return options
	}
	const furthestEast = 13*time.Hour + 30*time.Minute
	if shown, err := parser.ParseTime(match[2], time.UTC, p.date.Add(furthestEast)); err == nil {
		options.Zone = time.FixedZone("", int(shown.Sub(p.date).Round(15*time.Minute).Seconds()))
		if first, _ := strconv.Atoi(match[1]); first != int(shown.Month()) {
			options.DateOrder = parser.DayFirst
		}
	}
	return options
}

func (myBB) find(ctx context.Context, a *account, name string) (connector.Member, error) {
	p, err := a.browse(ctx, "xmlhttp.php?action=get_users&query="+url.QueryEscape(name))
	if err != nil {
		return connector.Member{}, err
	}
	var members []struct {
		ID   json.Number `json:"uid"`
		Name string      `json:"text"`
	}
	if len(p.raw) > 0 && json.Unmarshal(p.raw, &members) != nil {
		return connector.Member{}, needsHost(connector.Later, "the board does not answer a search for a member")
	}
	for _, m := range members {
		if strings.EqualFold(m.Name, name) {
			return connector.Member{ID: m.ID.String(), Name: m.Name}, nil
		}
	}
	return connector.Member{}, connector.ErrNoMember
}

func (myBB) readPM(ctx context.Context, a *account, id int) (parser.Piece, error) {
	p, err := a.get(ctx, fmt.Sprint("private.php?action=read&pmid=", id))
	if err != nil {
		return parser.Piece{}, err
	}
	return a.readShownPM(p)
}

func (myBB) deletePMs(ctx context.Context, a *account, inbox *page, ids []int) error {
	fields := inbox.hidden("input[name=delete]")
	fields.Set("action", "do_stuff")
	fields.Set("delete", "Delete")
	for _, id := range ids {
		fields.Set(fmt.Sprintf("check[%d]", id), "1")
	}
	// The first time only moves them to the trash, which counts towards the quota.
	for range 2 {
		if _, err := a.submit(ctx, "private.php", fields, picture{}); err != nil {
			return err
		}
	}
	return nil
}

var secondsToWait = regexp.MustCompile(`wait (?:another |for )?(\d+|one) (?:more )?second`)

func (b myBB) send(ctx context.Context, a *account, form *page, m outgoing) (outcome, error) {
	t, fields := b.traits(), form.hidden("textarea[name=message]")
	fields.Set("subject", m.subject)
	fields.Set("message", m.text)
	fields.Set("submit", "Post") // without it, the post goes up and its picture does not
	path := fmt.Sprintf(t.replyForm, m.thread)
	if fields.Set("postoptions[disablesmilies]", "1"); m.thread == "" {
		// The form has the name that the account goes by today.
		path = "private.php"
		fields.Set("to", strings.Trim(form.Find("textarea[name=to]").Text(), ", "))
		fields.Set("options[disablesmilies]", "1")
	}
	answer, err := a.submit(ctx, path, fields, picture{"attachments[]", m.picture})
	if err != nil {
		return outcome{}, err
	}
	o, next := outcome{says: answer.says(t)}, answer.redirect+answer.Find(`meta[http-equiv=refresh]`).AttrOr("content", "")
	switch wait := secondsToWait.FindStringSubmatch(o.says); {
	case strings.Contains(next, "pid"), m.thread == "" && strings.Contains(next, "private.php"):
		o.result = taken
	case strings.Contains(next, "thread"):
		o.result = queued
	case strings.Contains(o.says, "already posted"), strings.Contains(o.says, "already submitted"):
		o.result = repeated
	case wait != nil:
		seconds, _ := strconv.Atoi(wait[1])
		o.result, o.wait = tooSoon, time.Duration(seconds+1)*time.Second
	case !answer.has(t.refusal), strings.Contains(o.says, "quota"):
		o.result = putOff
	}
	return o, nil
}
