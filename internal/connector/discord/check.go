package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"umpire/internal/connector"
	"umpire/internal/spelling"
)

func (b *bot) me(ctx context.Context) (user, error) {
	return remembered[user](ctx, b, "me", call{method: http.MethodGet, path: "/users/@me"})
}

type member struct {
	User  user     `json:"user"`
	Roles []string `json:"roles"`
}

// Find implements [connector.Account]. It goes by the username, since anyone can take a display name.
func (b *bot) Find(ctx context.Context, thread, name string) (connector.Member, error) {
	guild, err := b.guildOf(ctx, thread)
	var found []member
	if name = strings.TrimPrefix(name, "@"); err == nil {
		_, err = b.do(ctx, call{method: http.MethodGet, path: "/guilds/" + guild + "/members/search?limit=100&query=" + url.QueryEscape(name), into: &found})
	}
	if err != nil {
		return connector.Member{}, err
	}
	for _, m := range found {
		if strings.EqualFold(m.User.Username, name) && !m.User.Bot {
			return connector.Member{ID: m.User.ID, Name: m.User.Username}, nil
		}
	}
	return connector.Member{}, connector.ErrNoMember
}

type application struct {
	ID    string `json:"id"`
	Flags int    `json:"flags"`
}

func needsHost(text string) error {
	return &connector.Failure{Kind: connector.Later, NeedsHost: true, Err: errors.New(text)}
}

const noIntent = "the bot cannot see what people write; switch on Message Content Intent on the app's Bot page in Discord's Developer Portal"

func (a application) seesContent() bool { return a.Flags&(1<<18|1<<19) != 0 }

func (b *bot) application(ctx context.Context) (app application, err error) {
	_, err = b.do(ctx, call{method: http.MethodGet, path: "/applications/@me", into: &app})
	return app, err
}

func (b *bot) checkIntent(ctx context.Context) error {
	app, err := b.application(ctx)
	if err == nil && !app.seesContent() {
		return needsHost(noIntent)
	}
	return err
}

// checkHistory fails if the bot could not see a channel's messages, had it any.
func (b *bot) checkHistory(ctx context.Context, id string) error {
	var last []message
	if _, err := b.do(ctx, call{method: http.MethodGet, path: "/channels/" + id + "/messages?limit=1", into: &last}); err != nil || len(last) > 0 {
		return err
	}
	_, has, err := b.permissionsIn(ctx, id)
	if err == nil && has&readHistory == 0 {
		return needsHost("the bot cannot read the channel; give it Read Message History there")
	}
	return err
}

type permissions uint64

const (
	administrator permissions = 1 << 3
	readHistory   permissions = 1 << 16
)

var needed = []struct {
	bit  permissions
	name string
}{
	{1 << 10, "View Channel"}, {1 << 11, "Send Messages"}, {1 << 15, "Attach Files"}, {readHistory, "Read Message History"},
	{1 << 36, "Create Private Threads"}, {1 << 38, "Send Messages in Threads"},
}

// permissionsIn works out the bot's from its roles, and then the channel's exceptions for everyone, those roles and the bot.
func (b *bot) permissionsIn(ctx context.Context, id string) (name string, has permissions, err error) {
	var c channel
	var self member
	var roles []struct {
		ID          string      `json:"id"`
		Permissions permissions `json:"permissions,string"`
	}
	me, err := b.me(ctx)
	get := func(path string, into any) {
		if err == nil {
			_, err = b.do(ctx, call{method: http.MethodGet, path: path, into: into})
		}
	}
	get("/channels/"+id, &c)
	if name = c.Name; c.isThread() {
		get("/channels/"+c.Parent, &c)
	}
	get("/guilds/"+c.Guild+"/members/"+me.ID, &self)
	get("/guilds/"+c.Guild+"/roles", &roles)
	for _, role := range roles {
		if role.ID == c.Guild || slices.Contains(self.Roles, role.ID) {
			has |= role.Permissions
		}
	}
	if has&administrator != 0 {
		return name, ^permissions(0), err
	}
	for _, ids := range [][]string{{c.Guild}, self.Roles, {me.ID}} {
		var allow, deny permissions
		for _, o := range c.Overwrites {
			if slices.Contains(ids, o.ID) {
				allow, deny = allow|o.Allow, deny|o.Deny
			}
		}
		has = has&^deny | allow
	}
	return name, has, err
}

// Check implements [connector.Account].
func (b *bot) Check(ctx context.Context, threads []string) ([]connector.Finding, error) {
	me, err := b.me(ctx)
	if err != nil {
		return nil, err
	}
	app, err := b.application(ctx)
	if err != nil {
		return nil, err
	}
	findings := []connector.Finding{{OK: true, Text: "The token is that of the bot " + me.Username + "."}}
	if !app.seesContent() {
		findings = append(findings, connector.Finding{Text: spelling.Sentence(errors.New(noIntent))})
	}
	var all permissions
	for _, p := range needed {
		all |= p.bit
	}
	invite := fmt.Sprintf("Its invite link is https://discord.com/oauth2/authorize?client_id=%s&scope=bot&permissions=%d", app.ID, all)
	for _, id := range threads {
		findings = append(findings, b.checkChannel(ctx, id))
	}
	if len(threads) == 0 || slices.ContainsFunc(findings, func(f connector.Finding) bool { return !f.OK }) {
		findings = append(findings, connector.Finding{OK: true, Text: invite})
	}
	return findings, nil
}

func (b *bot) checkChannel(ctx context.Context, id string) connector.Finding {
	name, has, err := b.permissionsIn(ctx, id)
	if err != nil {
		return connector.Finding{Text: fmt.Sprintf("Channel %s: %v.", id, err)}
	}
	var lacks []string
	for _, p := range needed {
		if has&p.bit == 0 {
			lacks = append(lacks, p.name)
		}
	}
	if len(lacks) > 0 {
		return connector.Finding{Text: fmt.Sprintf("In #%s the bot lacks %s. Allow that under the channel's Permissions.", name, spelling.List(lacks, "and"))}
	}
	return connector.Finding{OK: true, Text: fmt.Sprintf("In #%s it can read, post, attach the map and make private threads.", name)}
}
