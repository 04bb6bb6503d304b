package standin

import (
	"html"
	"net/http"
	"slices"
	"strconv"
	"time"
)

func (v *visit) phpBB() {
	v.write(`<html><head><title>Board</title><link rel="canonical" href="memberlist.php?mode=viewprofile&amp;u=%s"></head><body>`, v.ID(v.r.FormValue("un")))
	defer v.write("</body></html>")
	if v.member != "" {
		v.write(`<a href="./ucp.php?mode=logout&amp;sid=x">Logout</a>`)
	}
	switch script, posted := v.r.URL.Path, v.r.Method == http.MethodPost; {
	case posted && !v.is("form_token", "token"):
		v.write(`<form><p class="error">The submitted form was invalid.</p></form>`)
	case script == "/viewtopic.php":
		v.phpBBThread(v.r.FormValue("t"))
	case v.member == "":
		v.phpBBLogin(posted)
	case script == "/viewforum.php":
		v.write(`<ul class="topics">`)
		for _, id := range v.threads() {
			v.write(`<li><a class="topictitle" href="./viewtopic.php?t=%s">Game</a><dl><dd class="posts">%d</dd></dl></li>`, id, len(v.visible(id)))
		}
		v.write("</ul>")
	case script == "/memberlist.php":
		if v.name(v.ID(v.r.FormValue("un"))) == "" {
			v.status = http.StatusNotFound
		}
	case script == "/posting.php" && v.settings.Locked:
		v.phpBBNotice("This topic is locked, you cannot make further replies.")
	case posted && v.r.Form.Has("post"):
		v.phpBBTake(script == "/posting.php")
	case script == "/posting.php" || v.is("mode", "compose"):
		v.phpBBEditor()
	case posted:
		v.phpBBDelete()
	default:
		v.phpBBFolder()
	}
}

// The forms are dated in the past, so that tests need not wait before they send them back.
const phpBBTokens = `<input type="hidden" name="creation_time" value="1"><input type="hidden" name="form_token" value="token">`

func (v *visit) phpBBNotice(text string) { v.write(`<div id="message"><p>%s</p></div>`, text) }

func (v *visit) phpBBLogin(posted bool) {
	if posted {
		if token := v.logIn(); token != "" {
			http.SetCookie(v.w, &http.Cookie{Name: "bb_u", Value: v.ID(v.r.FormValue("username"))})
			http.SetCookie(v.w, &http.Cookie{Name: "bb_sid", Value: token})
			v.w.Header().Set("Location", "index.php")
			v.status = http.StatusFound
			return
		}
	}
	http.SetCookie(v.w, &http.Cookie{Name: "bb_u", Value: "1"})
	v.write(`<form id="login"><input name="password">%s</form>`, phpBBTokens)
	if posted && v.counts.WrongPasswords > 3 {
		v.write(`<input name="confirm_code">`)
	}
}

func (v *visit) phpBBMember(name string) string {
	return `<a class="username" href="./memberlist.php?mode=viewprofile&amp;u=` + v.ID(name) + `">` + html.EscapeString(name) + "</a>"
}

func (v *visit) phpBBThread(id string) {
	all := v.visible(id)
	n := min(v.number("start"), len(all)-1) / perPage
	if n > 0 {
		v.write(`<div class="pagination"><a rel="prev" href="./viewtopic.php?t=%s&amp;start=%d">Previous</a></div>`, id, (n-1)*perPage)
	}
	posts, _ := pageOf(all, n)
	for _, m := range posts {
		v.write(`<div id="p%d" class="post"><p class="author">by %s <time datetime="%s">then</time></p><div class="content">%s</div></div>`,
			m.ID, v.phpBBMember(m.From), m.Time.UTC().Format(time.RFC3339), Render(m.Text))
	}
	v.write(`<p class="jumpbox-return"><a href="./viewforum.php?f=2">Return</a></p>`)
}

func (v *visit) phpBBEditor() {
	v.write(`<form>%s<input type="file"><textarea name="message">`, phpBBTokens)
	for _, m := range v.where(func(m *Message) bool { return m.ID == v.number("p") && m.To == v.member }) {
		v.write("[quote=%s msg_id=%d time=%d user_id=%s]\n%s\n[/quote]", html.EscapeString(m.From), m.ID, m.Time.Unix(), v.ID(m.From), html.EscapeString(m.Text))
	}
	v.write("</textarea></form>")
}

func (v *visit) phpBBTake(isPost bool) {
	m := Message{Thread: v.r.FormValue("t")}
	for _, name := range v.names {
		if v.is("address_list[u]["+v.ID(name)+"]", "to") {
			m.To = name
		}
	}
	switch {
	case m.To+m.Thread == "":
		v.write(`<form><p class="error">No recipient defined.</p></form>`)
	case v.take(m, "") > 0:
		v.write(`<form><p class="error">You cannot make another post so soon after your last.</p></form>`)
	case !isPost:
		v.phpBBNotice(`It has been sent. <a href="./ucp.php?i=pm&amp;mode=view&amp;p=1">View it</a>`)
	case slices.Contains(v.settings.Queued, v.member):
		v.phpBBNotice("This has been submitted successfully, but a moderator must approve it.")
	default:
		v.w.Header().Set("Location", "viewtopic.php?p=1")
		v.status = http.StatusFound
	}
}

func (v *visit) phpBBFolder() {
	for _, m := range v.where(func(m *Message) bool { return m.To == v.member && m.Held }) {
		if m.Held = !v.is("release", "1") || v.isFull(v.member); m.Held {
			v.write(`<a href="./ucp.php?i=pm&amp;folder=inbox&amp;release=1">Release</a>`)
		}
	}
	all := v.inbox(v.member)
	if !v.is("folder", "inbox") {
		all = v.where(func(m *Message) bool { return m.From == v.member && m.To != "" })
	}
	v.write(`<form id="viewfolder">%s<select name="mark_option"></select><div class="inner">`, phpBBTokens)
	if v.settings.Folder > 0 {
		v.write("<p>Folder is %d%% full</p>", 100*len(all)/v.settings.Folder)
	}
	page, more := pageOf(newestFirst(all), v.number("start")/perPage)
	v.write(`<ul class="pmlist">`)
	for _, m := range page {
		v.write(`<li><a class="topictitle" href="./ucp.php?i=pm&amp;mode=view&amp;p=%d">%s</a> by %s</li>`, m.ID, html.EscapeString(m.Subject), v.phpBBMember(m.From))
	}
	if v.write("</ul></div></form>"); more {
		v.write(`<div class="pagination"><a rel="next" href="./ucp.php?i=pm&amp;folder=inbox&amp;start=%d">Next</a></div>`, v.number("start")+perPage)
	}
}

func (v *visit) phpBBDelete() {
	ids := v.r.Form["marked_msg_id[]"]
	if v.is("confirm", "Yes") {
		v.messages = v.where(func(m *Message) bool { return m.To != v.member || !slices.Contains(ids, strconv.Itoa(m.ID)) })
		return
	}
	v.write(`<form action="./ucp.php?i=pm&amp;confirm_key=k">%s<input type="submit" name="confirm" value="Yes">`, phpBBTokens)
	for _, id := range ids {
		v.write(`<input type="hidden" name="marked_msg_id[]" value="%s">`, id)
	}
	v.write("</form>")
}
