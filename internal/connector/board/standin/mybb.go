package standin

import (
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"slices"
	"strings"
	"time"
)

// myBBTime is in an account's own zone, which no page names, and has no seconds.
func myBBTime(at time.Time) string {
	return at.UTC().Add(-5 * time.Hour).Format("01-02-2006, 03:04 PM")
}

func (v *visit) myBB() {
	if v.r.URL.Path == "/xmlhttp.php" {
		v.myBBSearch()
		return
	}
	v.write(`<html><body>`)
	defer v.write(`<span id="current_time">Current time: %s</span></body></html>`, myBBTime(v.now()))
	if v.member != "" {
		v.write(`<a href="member.php?action=logout">Log Out</a>`)
	}
	switch script, posted := v.r.URL.Path, v.r.Method == http.MethodPost; {
	case posted && !v.is("my_post_key", "key"):
		v.myBBNotice("Authorization code mismatch.")
	case script == "/showthread.php":
		v.myBBThread(v.r.FormValue("tid"))
	case v.member == "":
		v.myBBLogin(posted)
	case script == "/forumdisplay.php":
		v.write("<table>")
		for _, id := range v.threads() {
			v.write(`<tr><td><span id="tid_%s"><a href="showthread.php?tid=%[1]s">Game</a></span></td><td><a href="misc.php?action=whoposted">%d</a></td></tr>`, id, len(v.visible(id)))
		}
		v.write("</table>")
	case script == "/newreply.php" && v.settings.Locked:
		v.myBBNotice("You cannot post replies in this thread, as it has been closed.")
	case posted && v.is("action", "do_stuff"):
		v.myBBDelete()
	case posted:
		v.myBBTake(Message{Thread: v.r.FormValue("tid"), To: v.r.FormValue("to")})
	case script == "/newreply.php" || v.is("action", "send"):
		v.write(`<form>%s<input type="file"><textarea name="to">%s, </textarea><textarea name="message"></textarea></form>`, myBBKey, html.EscapeString(v.name(v.r.FormValue("uid"))))
	case v.is("action", "read"):
		for _, m := range v.where(func(m *Message) bool { return m.ID == v.number("pmid") && m.To == v.member }) {
			v.myBBPost(0, m)
		}
	default:
		v.myBBInbox()
	}
}

const myBBKey = `<input type="hidden" name="my_post_key" value="key">`

func (v *visit) myBBNotice(text string) {
	v.write(`<div id="content"><table><tr><td class="trow1">%s</td></tr></table></div>`, text)
}

func (v *visit) myBBSearch() {
	type member struct {
		ID   json.Number `json:"uid"`
		Name string      `json:"text"`
	}
	found := []member{}
	for _, name := range v.names {
		if strings.HasPrefix(strings.ToLower(name), strings.ToLower(v.r.FormValue("query"))) {
			found = append(found, member{json.Number(v.ID(name)), name})
		}
	}
	_ = json.NewEncoder(&v.page).Encode(found) // a builder cannot fail
}

func (v *visit) myBBLogin(posted bool) {
	if posted {
		if token := v.logIn(); token != "" {
			http.SetCookie(v.w, &http.Cookie{Name: "mybbuser", Value: token})
			return
		}
	}
	v.write(`<form><input name="password">%s</form>`, myBBKey)
	if posted && v.counts.WrongPasswords > 3 {
		v.write(`<input name="imagestring">`)
	}
}

func (v *visit) myBBMember(name string) string {
	return `<a href="member.php?action=profile&amp;uid=` + v.ID(name) + `">` + html.EscapeString(name) + "</a>"
}

func (v *visit) myBBPost(id int, m *Message) {
	v.write(`<div class="post" id="post_%d"><div class="author_information"><span class="largetext">%s</span></div><span class="post_date">%s`, id, v.myBBMember(m.From), myBBTime(m.Time))
	if !m.Edited.IsZero() {
		v.write(`<span class="edited_post">(This post was last modified: <span title="%s">just now</span> by %s.)</span>`, myBBTime(m.Edited), v.myBBMember(m.From))
	}
	v.write(`</span><div class="post_body">%s</div></div>`, Render(m.Text))
}

func (v *visit) myBBThread(id string) {
	all, n := v.visible(id), v.number("page")-1
	if v.is("page", "last") {
		n = (len(all) - 1) / perPage
	}
	if v.write(`<div class="navigation"><a href="forumdisplay.php?fid=2">Games</a></div>`); n > 0 {
		v.write(`<a class="pagination_previous" href="showthread.php?tid=%s&amp;page=%d">Previous</a>`, id, n)
	}
	posts, _ := pageOf(all, max(0, n))
	for _, m := range posts {
		v.myBBPost(m.ID, m)
	}
}

func (v *visit) myBBTake(m Message) {
	refuse := func(text string) { v.write(`<div class="error"><ul><li>%s</li></ul></div>`, text) }
	if m.To != "" && len(v.where(func(old *Message) bool {
		return old.To == m.To && v.is("subject", old.Subject) && v.is("message", old.Text)
	})) > 0 {
		v.myBBNotice("You have already submitted the same private message.")
		return
	} else if m.To != "" && v.isFull(m.To) {
		refuse(m.To + " has reached their private message quota.")
		return
	}
	next := "private.php"
	if m.Thread != "" {
		if next = "showthread.php?tid=" + m.Thread; !slices.Contains(v.settings.Queued, v.member) {
			next += "&amp;pid=1"
		}
	}
	if wait := v.take(m, fmt.Sprint(m.To == "")); wait > 0 {
		refuse(fmt.Sprintf("That is too quick. Please wait %d more seconds.", int(wait.Seconds())))
	} else {
		v.write(`<meta http-equiv="refresh" content="2;URL=%s">`, next)
	}
}

func (v *visit) myBBInbox() {
	all := v.inbox(v.member)
	if v.write(`<form name="pmForm">%s<input type="submit" name="delete">`, myBBKey); v.settings.Folder > 0 {
		v.write(`<span class="pmspace">%d%%</span>`, 100*len(all)/v.settings.Folder)
	}
	n := max(1, v.number("page"))
	page, more := pageOf(newestFirst(slices.DeleteFunc(all, func(m *Message) bool { return m.Hidden })), n-1)
	v.write("<table>")
	for _, m := range page {
		v.write(`<tr><td><a href="private.php?action=read&amp;pmid=%d">%s</a></td><td>%s</td><td><input type="checkbox" name="check[%[1]d]"></td></tr>`,
			m.ID, html.EscapeString(m.Subject), v.myBBMember(m.From))
	}
	if v.write("</table></form>"); more {
		v.write(`<a class="pagination_next" href="private.php?fid=0&amp;page=%d">Next</a>`, n+1)
	}
}

// myBBDelete first moves a message to the trash, where it is hidden and still takes room.
func (v *visit) myBBDelete() {
	isChecked := func(m *Message) bool { return m.To == v.member && v.is(fmt.Sprintf("check[%d]", m.ID), "1") }
	v.messages = v.where(func(m *Message) bool { return !isChecked(m) || !m.Hidden })
	for _, m := range v.where(isChecked) {
		m.Hidden = true
	}
}
