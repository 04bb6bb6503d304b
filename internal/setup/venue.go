package setup

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"umpire/internal/config"
	"umpire/internal/yamledit"
	"umpire/templates"
)

// A Venue is a game's thread or channel, and umpire's account there.
type Venue struct {
	Link string
	// Site is the forum's front page, or Discord's API, where the link does not show it.
	Site string
	// Username and Secret, a password or a bot's token, are not needed for an account that the file has.
	Username, Secret string
	// Hosts are the names of the hosts' accounts.
	Hosts []string
}

// ErrLink and ErrLogin say which part of a venue is wrong.
var (
	ErrLink  = errors.New("this is not the link of a phpBB or MyBB thread, or of a Discord channel; open the thread's first page, and copy its address")
	ErrLogin = errors.New("umpire has no account there yet")
)

// Kind returns the software that the link is of, and the address of its site.
func (v Venue) Kind() (kind templates.Forum, site string, err error) {
	link, err := url.Parse(strings.TrimSpace(v.Link))
	if err != nil || link.Host == "" || config.ThreadID(v.Link) == "" {
		return "", "", ErrLink
	}
	folder := link.Scheme + "://" + link.Host + link.Path[:max(0, strings.LastIndex(link.Path, "/"))]
	switch {
	case strings.HasPrefix(link.Path, "/channels/"):
		return templates.Discord, cmp.Or(v.Site, config.DiscordAPI), nil
	case strings.HasSuffix(link.Path, "/viewtopic.php"):
		return templates.PhpBB, cmp.Or(v.Site, folder), nil
	case strings.HasSuffix(link.Path, "/showthread.php"), strings.Contains(link.Path, "/thread-"):
		return templates.MyBB, cmp.Or(v.Site, folder), nil
	}
	return "", "", ErrLink
}

// SetAccount adds umpire's account at a venue, or changes its secret, and returns the venue's id.
func (f *File) SetAccount(v Venue) (id string, err error) {
	kind, site, err := v.Kind()
	if err != nil {
		return "", err
	}
	key, needs := "password", "the account's name and password"
	if kind == templates.Discord {
		key, needs, v.Username = "token", "the bot's token", ""
	}
	index := slices.IndexFunc(f.Was.Venues, func(known config.Venue) bool {
		return known.Kind == kind && known.URL == strings.TrimRight(site, "/") && (v.Username == "" || strings.EqualFold(known.Username, v.Username))
	})
	switch {
	case index >= 0 && v.Secret == "":
		return f.Was.Venues[index].ID, nil
	case index >= 0:
		id = f.Was.Venues[index].ID
	case v.Secret == "" || kind != templates.Discord && v.Username == "":
		return "", fmt.Errorf("%w; give %s", ErrLogin, needs)
	default:
		index, id = len(f.Was.Venues), f.newVenueID(string(kind))
		if err := f.Set(yamledit.Path{"venues", yamledit.End}, account(id, kind, site, v.Username)); err != nil {
			return "", err
		}
	}
	return id, f.SetSecret(yamledit.Path{"venues", strconv.Itoa(index)}, key, v.Secret)
}

func (f *File) newVenueID(stem string) string {
	id := stem
	for n := 2; slices.ContainsFunc(f.Was.Venues, func(v config.Venue) bool { return v.ID == id }); n++ {
		id = fmt.Sprintf("%s-%d", stem, n)
	}
	return id
}

func account(id string, kind templates.Forum, site, username string) *yaml.Node {
	pairs := []string{"id", id, "kind", string(kind)}
	if site != config.DiscordAPI {
		pairs = append(pairs, "url", site)
	}
	if username != "" {
		pairs = append(pairs, "username", username)
	}
	return yamledit.Map(texts(pairs).Content...)
}

// PlayAt has the game at an index played at the venue with an id, and its posts written for it.
func (f *File) PlayAt(index int, id string, v Venue) error {
	place := yamledit.Map(yamledit.Text("id"), yamledit.Text(id), yamledit.Text("thread"), yamledit.Text(v.Link), yamledit.Text("hosts"), texts(v.Hosts))
	return errors.Join(f.Set(GamePath(index).To("venue"), place), f.Set(GamePath(index).To("forum"), nil))
}

func texts(items []string) *yaml.Node {
	list := yamledit.List()
	for _, item := range items {
		list.Content = append(list.Content, yamledit.Text(item))
	}
	return list
}
