package discord

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"umpire/internal/connector"
	"umpire/internal/connector/discord/wire"
	"umpire/templates"
)

// Send implements [connector.Sink].
func (b *bot) Send(ctx context.Context, letter connector.Letter) (sent connector.Sent, err error) {
	channel, parts := letter.Thread, templates.Post(letter.Body, templates.Discord)
	if channel == "" {
		if channel, err = b.directChannel(ctx, letter.To); err != nil {
			return sent, err
		}
	}
	if letter.Edits != "" {
		_, err := b.do(ctx, call{method: http.MethodPatch, path: "/channels/" + channel + "/messages/" + letter.Edits, body: wire.NewText(parts[0], "")})
		if !hasCode(err, wire.UnknownMessage) {
			return connector.Sent{ID: letter.Edits}, err
		}
	}
	earlier, err := b.ownSince(ctx, channel, letter.Tried)
	for i := 0; err == nil && i < len(parts); i++ {
		text := wire.NewText(parts[i], fmt.Sprintf("%.12x", sha256.Sum256(fmt.Append(nil, letter.ID, " ", i))))
		c, made := call{method: http.MethodPost, path: "/channels/" + channel + "/messages", body: text}, message{}
		if found := slices.IndexFunc(earlier, func(m message) bool { return m.is(text) }); found >= 0 {
			made, earlier = earlier[found], earlier[found+1:]
		} else {
			if c.into = &made; i == len(parts)-1 {
				c.picture = letter.Picture
			}
			_, err = b.do(ctx, c)
		}
		sent.ID = made.ID.String()
	}
	return sent, err
}

// ownSince returns the bot's messages since about a time, or none for zero.
func (b *bot) ownSince(ctx context.Context, channel string, since time.Time) ([]message, error) {
	if since.IsZero() {
		return nil, nil
	}
	me, err := b.me(ctx)
	if err != nil {
		return nil, err
	}
	const clockSlack = 2 * time.Minute // the nonce alone covers a repeat within that
	var all []message
	for after := snowflakeAt(since.Add(-clockSlack)); ; after = all[len(all)-1].ID {
		page, through, err := b.pageAfter(ctx, channel, after)
		if all = append(all, page...); err != nil || !through.IsZero() {
			return slices.DeleteFunc(all, func(m message) bool { return m.Author.ID != me.ID }), err
		}
	}
}

// is goes by letters and digits where the nonce is not given back, since Discord may strip other marks.
func (m message) is(text wire.Text) bool {
	if strings.HasPrefix(string(m.Nonce), `"`) {
		return string(m.Nonce) == strconv.Quote(text.Nonce)
	}
	bare := func(text string) string {
		return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "")
	}
	return bare(m.Content) == bare(text.Content)
}

type channel struct {
	ID         string `json:"id"`
	Type       int    `json:"type"`
	Name       string `json:"name"`
	Guild      string `json:"guild_id"`
	Parent     string `json:"parent_id"`
	Overwrites []struct {
		ID    string      `json:"id"`
		Allow permissions `json:"allow,string"`
		Deny  permissions `json:"deny,string"`
	} `json:"permission_overwrites"`
}

const privateThread = 12

func (c channel) isThread() bool { return c.Type >= 10 && c.Type <= privateThread }

func (b *bot) directChannel(ctx context.Context, member string) (string, error) {
	c, err := remembered[channel](ctx, b, "direct "+member, call{method: http.MethodPost, path: "/users/@me/channels", body: map[string]string{"recipient_id": member}})
	return c.ID, err
}

func (b *bot) channel(ctx context.Context, id string) (channel, error) {
	return remembered[channel](ctx, b, "channel "+id, call{method: http.MethodGet, path: "/channels/" + id})
}

func (b *bot) guildOf(ctx context.Context, id string) (string, error) {
	c, err := b.channel(ctx, id)
	return c.Guild, err
}

// OpenRoom implements [connector.RoomKeeper].
func (b *bot) OpenRoom(ctx context.Context, thread, name string) (string, error) {
	beside, err := b.channel(ctx, thread)
	if err != nil {
		return "", err
	} else if beside.isThread() {
		thread = beside.Parent
	}
	const aWeek, longestName = 10080, 100
	var made channel
	_, err = b.do(ctx, call{method: http.MethodPost, path: "/channels/" + thread + "/threads", into: &made, body: struct {
		Name      string `json:"name"`
		Type      int    `json:"type"`
		Invitable bool   `json:"invitable"`
		Archive   int    `json:"auto_archive_duration"`
	}{fmt.Sprintf("%.*s", longestName, name), privateThread, false, aWeek}})
	return made.ID, err
}

// Admit implements [connector.RoomKeeper].
func (b *bot) Admit(ctx context.Context, room, member string, in bool) error {
	c := call{method: http.MethodDelete, path: "/channels/" + room + "/thread-members/" + member}
	if in {
		c.method = http.MethodPut
	}
	_, err := b.do(ctx, c)
	if hasCode(err, wire.ThreadArchived) { // a post opens it again
		if _, err = b.Send(ctx, connector.Letter{Envelope: connector.Envelope{Thread: room}, Body: "The team has changed.", ID: time.Now().String()}); err == nil {
			_, err = b.do(ctx, c)
		}
	}
	return err
}
