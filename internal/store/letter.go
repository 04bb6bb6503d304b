package store

import (
	"fmt"
	"strings"
	"time"

	"github.com/goccy/go-json"

	"umpire/engine"
	"umpire/internal/connector"
	"umpire/templates"
)

// A Kind ranks letters: a lower one is sent first.
type Kind int

// The values are stored.
const (
	Result   Kind = 0 // news that a player or host must act on
	Reminder Kind = 1
	Receipt  Kind = 2
	Digest   Kind = 3
)

// A State is how far a letter has got.
type State int

// The values are stored, and the outbox's indexes name some.
const (
	Waiting   State = 0
	Sent      State = 1 // or pasted by the host
	Failed    State = 2
	Withdrawn State = 3 // stopped by an undo, and never to be seen
	Retold    State = 4 // stopped because its seat or its address changed hands; the seat's history has it
)

// A Sink names the queue that a letter waits in.
type Sink string

// The sinks that all games share. The host empties the last two.
const (
	MailSink  = Sink(connector.ByMail)
	PasteSink = Sink(connector.ByPaste)
	DeskSink  = Sink(connector.AtDesk)
)

// WebhookSink returns the sink of a game's webhook.
func WebhookSink(game string) Sink { return Sink(connector.ByWebhook.Of(game)) }

// ThreadSink returns the sink of a game's thread at a venue.
func ThreadSink(game string) Sink { return Sink(connector.InThread.Of(game)) }

// AccountSink returns the sink of the private messages at a venue.
func AccountSink(venue string) Sink { return Sink(connector.ByAccount.Of(venue)) }

// Venue returns the kind of place that a sink is, and the game or the venue whose it is, if it is not shared.
func (s Sink) Venue() (venue connector.Venue, owner string) {
	name, owner, _ := strings.Cut(string(s), " ")
	return connector.Venue(name), owner
}

// A Letter is one private message, or one part of a post for a webhook.
type Letter struct {
	ID   int64
	Game string
	// Delivery numbers the game's rounds of letters. Those written together share it.
	Delivery int
	// Person is the id of its one reader, or 0 for a post.
	Person  int
	Sink    Sink
	Created time.Time
	Kind    Kind
	Details
	Body    templates.Markdown
	Picture int64

	State    State
	Attempts int
	NextTry  time.Time
	// Sent is also set on a letter that waits for an account, from its first try on.
	Sent    time.Time
	Problem string
}

// Details are what no query asks about.
type Details struct {
	connector.Envelope
	// Post is the number of the post that a webhook is sent a part of.
	Post int `json:"post,omitempty"`
	// Slot, if set, is shared by posts of which each is an edit of the one before.
	Slot string `json:"slot,omitempty"`
	// Greeting marks a letter that everyone gets before the start.
	Greeting bool `json:"greeting,omitempty"`
	// ToAll is set if everyone still playing got a letter at the same time.
	ToAll bool `json:"to_all,omitempty"`
	// Parts are the stretches of the body that may outlive an undo.
	Parts []Part `json:"parts,omitempty"`
	// History is set in a letter that retells all that a seat has been told.
	History *History `json:"history,omitempty"`
}

// A Part is a stretch of a letter's body, in bytes, and where it came from.
type Part struct {
	From int `json:"from"`
	To   int `json:"to"`
	Cause
}

// A Cause is what an undo must know to tell whether some wording still holds.
type Cause struct {
	// Delivery is the one in which it was written.
	Delivery int `json:"delivery"`
	// Lasting is set on what does not follow from the play, such as an announcement.
	Lasting bool `json:"lasting,omitempty"`
	// TeamOf is the speaker, for team talk, and Channel their name for where they spoke.
	TeamOf  *engine.Player `json:"team_of,omitempty"`
	Channel string         `json:"channel,omitempty"`
}

// A History is the retelling at the start of a letter.
type History struct {
	// Length is in bytes.
	Length int `json:"length"`
	// Replaces is the name of the seat's last holder, or "" after a change of address.
	Replaces string `json:"replaces,omitempty"`
}

// Scan implements [sql.Scanner].
func (d *Details) Scan(value any) error {
	data, ok := value.([]byte)
	if !ok {
		return fmt.Errorf("an envelope is stored as %T", value)
	}
	return json.Unmarshal(data, d)
}

// Outgoing returns the letter as a sink takes it.
func (l Letter) Outgoing(picture []byte) connector.Letter {
	return connector.Letter{Envelope: l.Envelope, Body: l.Body, Picture: picture, Created: l.Created, Tried: l.Sent,
		ID: fmt.Sprint(l.Game, " ", l.Created.Unix(), " ", l.ID)}
}
