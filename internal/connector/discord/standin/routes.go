package standin

import (
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	for pattern, route := range map[string]func(*http.Request) any{
		"GET /users/@me":                                     s.self,
		"GET /applications/@me":                              s.application,
		"POST /users/@me/channels":                           s.openDirect,
		"GET /guilds/{guild}/members/search":                 s.search,
		"GET /guilds/{guild}/members/{user}":                 func(r *http.Request) any { return s.member(r.PathValue("user")) },
		"GET /guilds/{guild}/roles":                          s.roles,
		"GET /channels/{channel}":                            s.describeChannel,
		"GET /channels/{channel}/messages":                   s.list,
		"POST /channels/{channel}/messages":                  s.post,
		"PATCH /channels/{channel}/messages/{message}":       s.patch,
		"POST /channels/{channel}/threads":                   s.openRoom,
		"PUT /channels/{channel}/thread-members/{member}":    s.admit,
		"DELETE /channels/{channel}/thread-members/{member}": s.admit,
	} {
		mux.Handle(pattern, s.serve(route))
	}
	return mux
}

var badForm = refusal{http.StatusBadRequest, 50035}

func (s *Server) user(id string) object {
	return object{
		"id": id, "username": s.names[id], "bot": id == Bot, "discriminator": "0", "public_flags": 0, "flags": 0,
		"avatar": nil, "global_name": nil, "primary_guild": nil,
	}
}

func (s *Server) self(*http.Request) any {
	self := s.user(Bot)
	self["mfa_enabled"], self["locale"] = false, "en-US"
	return self
}

func (s *Server) application(*http.Request) any {
	if s.faults.NoIntent {
		return object{"id": Bot, "flags": 0}
	}
	return object{"id": Bot, "flags": 1 << 19}
}

func (s *Server) member(id string) object {
	return object{"user": s.user(id), "roles": []string{}, "nick": nil}
}

func (s *Server) search(r *http.Request) any {
	found := []object{}
	for id, name := range s.names {
		if strings.HasPrefix(strings.ToLower(name), strings.ToLower(r.FormValue("query"))) {
			found = append(found, s.member(id))
		}
	}
	return found
}

func (s *Server) roles(*http.Request) any {
	return []object{{"id": Guild, "name": "@everyone", "permissions": "343597485056"}}
}

func (s *Server) describeChannel(r *http.Request) any {
	overwrites := []object{}
	if s.faults.NoHistory {
		overwrites = append(overwrites, object{"id": Bot, "type": 1, "allow": "0", "deny": strconv.Itoa(1 << 16)})
	}
	return object{"id": r.PathValue("channel"), "type": 0, "flags": 0, "position": 0, "guild_id": Guild, "name": "game", "permission_overwrites": overwrites}
}

func (s *Server) openDirect(r *http.Request) any {
	var body struct {
		Recipient string `json:"recipient_id"`
	}
	if json.NewDecoder(r.Body).Decode(&body) != nil || s.names[body.Recipient] == "" {
		return badForm
	}
	return object{"id": s.direct(body.Recipient), "type": 1, "flags": 0, "recipients": []object{s.user(body.Recipient)}}
}

var mention = regexp.MustCompile(`<@(\d+)>`)

// message leaves out the nonce, as Discord may.
func (s *Server) message(in string, m Message) object {
	if s.faults.NoIntent && m.Author != Bot && s.channels[in].with == "" {
		m.Text = ""
	}
	mentions := []object{}
	for _, match := range mention.FindAllStringSubmatch(m.Text, -1) {
		mentions = append(mentions, s.user(match[1]))
	}
	return object{
		"id": strconv.FormatUint(m.ID, 10), "channel_id": in, "type": 0, "author": s.user(m.Author), "content": m.Text, "mentions": mentions,
		"timestamp": time.UnixMilli(int64(m.ID>>22) + 1420070400000).UTC().Format(time.RFC3339), "edited_timestamp": nil, "flags": 0,
		"mention_roles": []string{}, "attachments": []object{}, "embeds": []object{}, "components": []object{}, "pinned": false, "mention_everyone": false, "tts": false,
	}
}

// list gives the oldest past "after", or else the newest, and either way the newest first.
func (s *Server) list(r *http.Request) any {
	in := r.PathValue("channel")
	limit, _ := strconv.Atoi(r.FormValue("limit"))
	if limit < 1 || limit > 100 {
		return badForm
	}
	messages := s.channels[in].messages
	if after, err := strconv.ParseUint(r.FormValue("after"), 10, 64); err == nil {
		messages = slices.DeleteFunc(slices.Clone(messages), func(m Message) bool { return m.ID <= after })
		messages = messages[:min(len(messages), limit)]
	}
	page := []object{}
	for _, m := range slices.Backward(messages[max(0, len(messages)-limit):]) {
		if !s.faults.NoHistory || s.channels[in].with != "" {
			page = append(page, s.message(in, m))
		}
	}
	return page
}

// readText also refuses a message that could ping anyone, which Discord would take.
func readText(r *http.Request) (m Message, ok bool) {
	var body struct {
		Content, Nonce string
		Mentions       *struct{ Parse []string } `json:"allowed_mentions"`
	}
	decoder := json.NewDecoder(r.Body)
	if _, _, err := r.FormFile("files[0]"); err == nil {
		m.HasPicture, decoder = true, json.NewDecoder(strings.NewReader(r.FormValue("payload_json")))
	}
	err := decoder.Decode(&body)
	m.Author, m.Text, m.nonce = Bot, body.Content, body.Nonce
	return m, err == nil && m.Text != "" && utf8.RuneCountInString(m.Text) <= 2000 && len(m.nonce) <= 25 && body.Mentions != nil && len(body.Mentions.Parse) == 0
}

// post remembers no nonce, like Discord some minutes later.
func (s *Server) post(r *http.Request) any {
	in := r.PathValue("channel")
	c := s.channels[in]
	m, ok := readText(r)
	switch {
	case !ok:
		return badForm
	case c.with != "" && slices.Contains(s.faults.ClosedDMs, s.names[c.with]):
		return refusal{http.StatusForbidden, 50007}
	case c.with == "" && s.faults.Locked:
		return refusal{http.StatusForbidden, 160005}
	}
	m.ID = s.newID()
	if c.messages = append(c.messages, m); s.faults.CutOff > 0 {
		s.faults.CutOff--
		panic(http.ErrAbortHandler)
	}
	return s.message(in, m)
}

func (s *Server) patch(r *http.Request) any {
	in := r.PathValue("channel")
	messages := s.channels[in].messages
	i := slices.IndexFunc(messages, func(m Message) bool { return strconv.FormatUint(m.ID, 10) == r.PathValue("message") && m.Author == Bot })
	edit, ok := readText(r)
	if i < 0 {
		return refusal{http.StatusNotFound, 10008}
	} else if !ok {
		return badForm
	}
	messages[i].Text, messages[i].Edited = edit.Text, true
	return s.message(in, messages[i])
}

func (s *Server) openRoom(r *http.Request) any {
	var body struct {
		Name      string
		Type      int
		Invitable *bool
	}
	if json.NewDecoder(r.Body).Decode(&body) != nil || body.Name == "" || body.Type != 12 || body.Invitable == nil || *body.Invitable {
		return badForm
	}
	id := strconv.FormatUint(s.newID(), 10)
	s.channels[id] = &channel{isRoom: true}
	return created{object{"id": id, "type": 12, "guild_id": Guild, "parent_id": r.PathValue("channel"), "name": body.Name}}
}

func (s *Server) admit(r *http.Request) any {
	c, member := s.channels[r.PathValue("channel")], r.PathValue("member")
	if c.members = slices.DeleteFunc(c.members, func(id string) bool { return id == member }); r.Method == http.MethodPut {
		c.members = append(c.members, member)
	}
	return nil
}
