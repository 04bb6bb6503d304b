package saved

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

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

type discordExport struct {
	Guild   struct{ ID id }
	Channel struct {
		ID   id
		Type string
	}
	Messages []struct {
		ID                         id
		Type, Content              string
		Timestamp, TimestampEdited id
		Author                     discordAuthor
	}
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
		All   []id `json:"stream"`
		Posts []struct {
			ID               id
			Username, Cooked string
			Hidden           bool
			Version          count
			Topic            id    `json:"topic_id"`
			Created          id    `json:"created_at"`
			Number           count `json:"post_number"`
			Type             count `json:"post_type"`
		}
	} `json:"post_stream"`
}

func readJSON(text string, isPlayer func(string) bool) (File, error) {
	isDiscord := strings.Contains(text, `"guild"`) && strings.Contains(text, `"channel"`)
	if !isDiscord && !strings.Contains(text, `"post_stream"`) {
		return File{}, ErrUnknown
	}
	var either struct {
		discordExport
		discourseTopic
	}
	if err := json.Unmarshal([]byte(text), &either); err != nil {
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
	for _, m := range e.Messages {
		if m.Author.IsBot || slices.Contains(discordNotices, m.Type) {
			continue
		}
		message := Message{Author: m.Author.Name, ID: string(m.ID), Date: string(m.Timestamp), Text: m.Content, Edited: m.TimestampEdited != ""}
		if nick := m.Author.Nickname; !isPlayer(m.Author.Name) && isPlayer(nick) && !shared[strings.ToLower(nick)] {
			message.Author = nick
		}
		if file.Thread {
			message.Link = "https://discord.com/channels/" + string(e.Guild.ID+"/"+e.Channel.ID+"/"+m.ID)
		}
		file.Messages = append(file.Messages, message)
	}
	return file
}

func (t discourseTopic) file() (File, error) {
	const regularPost = 1
	file := File{Format: "Discourse topic", Thread: t.Archetype != "private_message", ThreadID: string(t.ID)}
	for _, post := range t.Stream.Posts {
		file.ThreadID = cmp.Or(file.ThreadID, string(post.Topic))
		if post.Type > regularPost {
			continue
		}
		body, err := markup.ParseHTML(post.Cooked)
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
