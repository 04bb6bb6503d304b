package web

import (
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"testing"
	"time"
)

func TestNothingOfAGameIsServedWithoutALogin(t *testing.T) {
	r := started(t, byPM)
	k := must(readKey(r.dir))
	later := time.Now().Add(time.Hour)
	paths := []string{"/", "/mail", "/setup", "/games/none", gamePath + "/map.png", gamePath + "/record.json", gamePath + "/posts/1/map.png"}
	for _, path := range gamePages {
		paths = append(paths, gamePath+path)
	}
	for name, token := range map[string]func(purpose) string{
		"none":          func(purpose) string { return "" },
		"expired":       func(p purpose) string { return k.token(p, time.Now().Add(-time.Second)) },
		"another key's": func(p purpose) string { return key("other").token(p, later) },
		"the wrong kind": func(p purpose) string {
			return k.token(map[purpose]purpose{forLink: forSession, forSession: forLink}[p], later)
		},
	} {
		r.client.Jar = must(cookiejar.New(nil))
		r.client.Jar.SetCookies(must(url.Parse(r.base)), []*http.Cookie{{Name: k.cookieName(), Value: token(forSession)}})
		pages := []page{r.get("/login?key=" + token(forLink)), r.post(gamePath+"/enter", "verb", "pause")}
		for _, path := range paths {
			pages = append(pages, r.get(path))
		}
		for _, p := range pages {
			if p.code != http.StatusUnauthorized || p.source != pages[0].source || strings.Contains(p.source, "lg5") {
				t.Fatalf("%s: %d: %s", name, p.code, p.words())
			}
		}
	}
}

func TestLoggingOut(t *testing.T) {
	r := started(t, byPM)
	link := strings.TrimPrefix(r.link(), r.base)
	r.get("/").press("Log out").says("Log in with a link")
	r.get(link).says("Liar Game 5")
	if err := LogOutAll(r.dir); err != nil {
		t.Fatal(err)
	}
	r.get(link).says("Log in with a link")
}
