package web

import (
	"errors"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"

	"umpire/internal/config"
	"umpire/internal/connector"
	"umpire/internal/daemon"
	"umpire/internal/settings"
	"umpire/internal/setup"
	"umpire/internal/spelling"
)

type venuePage struct {
	Fields   map[string]field
	Failed   bool
	Problems []string
	Findings []finding
	// Connected is set once the game is at the venue, and Lacks if the account works but cannot do all that it must.
	Connected, Lacks bool
}

// A finding has the link at the end of its text apart.
type finding struct {
	connector.Finding
	Link string
}

var inviteLink = regexp.MustCompile(`https://discord\.com/oauth2/\S+$`)

func venueFields(sent url.Values) map[string]field {
	table, fields := config.Table(nil), map[string]field{}
	for _, s := range []settings.Setting{
		{Key: "thread", Label: "The link of the game's thread or channel", Required: true, Help: "Copy it from your browser, or in Discord with Copy Link."},
		table.Find("games.venue.hosts"),
		{Key: "username", Label: "The name of umpire's account", Help: "On a forum only."},
		{Key: "secret", Kind: settings.Secret, Label: "Its password, or the bot's token", Help: "It is kept in a file of its own. Leave it empty if umpire has it already."},
		{Key: "url", Label: "The forum's front page", Help: "Only if the thread's link does not begin with it."},
	} {
		fields[s.Key] = newField(s.Key, s, sent)
	}
	return fields
}

// venue connects a game to a thread or a channel, once umpire has logged in there.
func (v *request) venue() error {
	page := venuePage{Fields: venueFields(sentWith(v.r))}
	err := v.editGame(func(file *setup.File, index int) error {
		if v.r.Method != http.MethodPost {
			return nil
		} else if v.game.Blind {
			return errors.New("the game is blind, so its venue cannot be changed before the end")
		}
		return v.connect(&page, file, index)
	})
	if errors.Is(err, errNoPage) {
		return err
	}
	page.Fields["secret"] = venueFields(nil)["secret"]
	code := http.StatusOK
	if page.Failed = err != nil; page.Failed {
		code, page.Problems = http.StatusUnprocessableEntity, place(err, func(path, message string) bool {
			key := path[strings.LastIndex(path, ".")+1:]
			if strings.Contains(path, "venue.hosts") {
				key = "hosts"
			} else if key == "url" && page.Fields[key].Value == "" {
				key = "thread"
			}
			return blameOne(page.Fields, key, message)
		})
	}
	v.showAs(code, "venue", "A forum or Discord", page)
	return nil
}

func (v *request) connect(page *venuePage, file *setup.File, index int) error {
	f := page.Fields
	venue := setup.Venue{Link: f["thread"].Value, Site: f["url"].Value, Username: f["username"].Value, Secret: f["secret"].Value, Hosts: f["hosts"].items()}
	id, err := file.SetAccount(venue)
	switch {
	case errors.Is(err, setup.ErrLink):
		return mistakeAt("thread", err.Error())
	case err != nil:
		return mistakeAt("secret", err.Error())
	}
	accountOnly := *file.Document
	if err := file.PlayAt(index, id, venue); err != nil {
		return err
	}
	cfg, err := file.Config()
	if err != nil {
		return err
	}
	findings, err := v.checkVenue(cfg, cfg.Games[index], venue.Secret != "")
	if err != nil {
		return err
	} else if !findings[0].OK {
		return errors.New(findings[0].Text)
	}
	for _, found := range findings {
		if text, ok := strings.CutPrefix(found.Text, v.id()+": "); ok {
			found.Text = spelling.Sentence(errors.New(text)) // the page is about this game alone
		}
		link := inviteLink.FindString(found.Text)
		found.Text = strings.TrimSuffix(found.Text, link)
		page.Findings = append(page.Findings, finding{found, link})
	}
	// A login that works is kept either way, so that the host need not fetch the secret again.
	page.Lacks = slices.ContainsFunc(findings, func(f connector.Finding) bool { return !f.OK })
	if page.Connected = !page.Lacks || v.r.PostFormValue("anyway") != ""; !page.Connected {
		*file.Document = accountOnly
	}
	return v.desk.options.Setup.save(v.r, file)
}

// checkVenue tries a new secret in a scratch folder, where no earlier session can stand in for it.
func (v *request) checkVenue(cfg *config.Config, g config.Game, isNew bool) (_ []connector.Finding, err error) {
	dir := v.desk.options.Dir
	if isNew {
		if dir, err = os.MkdirTemp("", "umpire-"); err != nil {
			return nil, err
		}
		defer os.RemoveAll(dir)
	}
	cfg.Games = []config.Game{g}
	return daemon.CheckVenue(v.ctx(), cfg, g.Place.Venue, dir), nil
}
