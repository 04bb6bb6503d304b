package saved

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"

	"umpire/internal/lazy"
	"umpire/parser/internal/markup"
)

// An id is a number that may have been written as a string.
type id string

func (i *id) UnmarshalJSON(data []byte) error {
	if string(data) != "null" {
		*i = id(strings.TrimSuffix(strings.Trim(string(data), `"`), ".0"))
	}
	return nil
}

// A count is a small number that may have been written as a string or as 1.0.
type count int

func (c *count) UnmarshalJSON(data []byte) error {
	n, _ := strconv.ParseFloat(strings.Trim(string(data), `"`), 64) // what is not a number is not known
	*c = count(n)
	return nil
}

// A list is refused before it is built if it has more than MaxMessages items.
type list[T any] []T

func (l *list[T]) UnmarshalJSON(data []byte) error {
	var items []unread
	if err := json.Unmarshal(data, &items); err != nil {
		return err
	}
	if len(items) > MaxMessages {
		return ErrTooMany
	}
	return json.Unmarshal(data, (*[]T)(l))
}

// An unread is a value that is only counted.
type unread struct{}

func (*unread) UnmarshalJSON([]byte) error { return nil }

type discordExport struct {
	Guild   struct{ ID id }
	Channel struct {
		ID   id
		Type string
	}
	Messages list[discordMessage]
}

type discordMessage struct {
	ID                         id
	Type, Content              string
	Timestamp, TimestampEdited id
	Author                     discordAuthor
	Mentions                   json.RawMessage
}

// discordNotices are the types of message that Discord writes in a member's name.
var discordNotices = []string{
	"RecipientAdd", "RecipientRemove", "Call", "ChannelNameChange", "ChannelIconChange", "ChannelPinnedMessage", "GuildMemberJoin", "ThreadCreated",
}

type discordAuthor struct {
	ID             id
	Name, Nickname string
	IsBot          bool
}

type discourseTopic struct {
	ID        id
	Archetype string
	Stream    struct {
		All   []unread `json:"stream"`
		Posts list[discoursePost]
	} `json:"post_stream"`
}

type discoursePost struct {
	ID               id
	Username, Cooked string
	Hidden           bool
	Version          count
	Topic            id    `json:"topic_id"`
	Created          id    `json:"created_at"`
	Deleted          id    `json:"deleted_at"`
	Number           count `json:"post_number"`
	Type             count `json:"post_type"`
}

func readJSON(text string, isPlayer func(string) bool) (File, error) {
	isDiscord := strings.Contains(text, `"guild"`) && strings.Contains(text, `"channel"`)
	if !isDiscord && !strings.Contains(text, `"post_stream"`) {
		return File{}, ErrUnknown
	}
	if strings.Count(text, "{")+strings.Count(text, `\n`) > MaxLines {
		return File{}, ErrTooMany
	}
	var either struct {
		discordExport
		discourseTopic
	}
	if err := json.Unmarshal([]byte(text), &either); errors.Is(err, ErrTooMany) {
		return File{}, err
	} else if err != nil {
		return File{}, damaged("JSON export", err)
	}
	switch {
	case either.Stream.Posts != nil:
		return either.discourseTopic.file()
	case either.Messages != nil:
		return either.discordExport.file(isPlayer), nil
	}
	return File{}, ErrUnknown
}

func (e discordExport) file(isPlayer func(string) bool) File {
	file := File{Format: "Discord export", ThreadID: string(e.Channel.ID)}
	file.Thread = !strings.HasPrefix(e.Channel.Type, "Direct") && e.Guild.ID != "0"
	// Anyone can take any nickname, so one that two accounts go by names neither.
	owner, shared := map[string]discordAuthor{}, map[string]bool{}
	for _, m := range e.Messages {
		for _, name := range [...]string{strings.ToLower(m.Author.Name), strings.ToLower(m.Author.Nickname)} {
			if other, ok := owner[name]; ok && (other.ID != m.Author.ID || other.Name != m.Author.Name) {
				shared[name] = true
			}
			owner[name] = m.Author
		}
	}
	nameOf := func(a discordAuthor) string {
		other, taken := owner[strings.ToLower(a.Nickname)]
		if !isPlayer(a.Name) && isPlayer(a.Nickname) && !shared[strings.ToLower(a.Nickname)] && (!taken || other.ID == a.ID) {
			return a.Nickname
		}
		return a.Name
	}
	for _, m := range e.Messages {
		if m.Author.IsBot || slices.Contains(discordNotices, m.Type) {
			continue
		}
		message := Message{Author: nameOf(m.Author), ID: string(m.ID), Date: string(m.Timestamp), Text: m.text(nameOf), Edited: m.TimestampEdited != ""}
		if file.Thread {
			message.Link = "https://discord.com/channels/" + string(e.Guild.ID+"/"+e.Channel.ID+"/"+m.ID)
		}
		file.Messages = append(file.Messages, message)
	}
	return file
}

var discordMention = lazy.Regexp(`<@!?\d+>`)

// text spells out the mentions that an export without markdown leaves as ids.
func (m discordMessage) text(nameOf func(discordAuthor) string) string {
	const longestName = 100
	var mentioned list[discordAuthor]
	if !strings.Contains(m.Content, "<@") || json.Unmarshal(m.Mentions, &mentioned) != nil {
		return m.Content
	}
	names := map[string]string{}
	for _, member := range mentioned {
		if name := nameOf(member); len(name) <= longestName {
			names[string(member.ID)] = "@" + name
		}
	}
	return discordMention().ReplaceAllStringFunc(m.Content, func(mention string) string {
		return cmp.Or(names[strings.Trim(mention, "<@!>")], mention)
	})
}

func (t discourseTopic) file() (File, error) {
	const regularPost = 1
	file := File{Format: "Discourse topic", Thread: t.Archetype != "private_message", ThreadID: string(t.ID)}
	var parser markup.Parser
	for _, post := range t.Stream.Posts {
		file.ThreadID = cmp.Or(file.ThreadID, string(post.Topic))
		if post.Type > regularPost || post.Deleted != "" {
			continue
		}
		body, err := parser.Parse(post.Cooked)
		if err != nil {
			return File{}, err
		}
		file.Messages = append(file.Messages, Message{
			Author: post.Username, Date: string(post.Created), ID: string(post.ID), Number: int(post.Number),
			Edited: post.Version > 1, NoBody: post.Hidden, HTML: body,
		})
	}
	if have, all := len(t.Stream.Posts), len(t.Stream.All); have < all {
		file.warn("This file holds %d of the topic's %d posts. Add ?print=true or ?page=2 to the .json address to get the others.", have, all)
	}
	return file, nil
}
