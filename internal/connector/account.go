package connector

import (
	"context"
	"errors"
	"time"
)

// A Login is what umpire needs to use its own account at a forum or on Discord.
type Login struct {
	// URL is the only site that is talked to.
	URL, Username string
	// Secret reads the password or token afresh.
	Secret func() (string, error)
	// Folder is the account's own, for what must outlast a restart, such as its session.
	Folder string
	// Prune lets the account delete the private messages that umpire has stored, to make room.
	Prune bool
	// SendEvery, if set, is the site's flood limit.
	SendEvery *time.Duration
}

// An Account is umpire's own at a forum or on Discord. It is safe for concurrent
// use, keeps to the site's limits, and never tries to get round a refusal.
//
// Its messages have their author's Account, the site's own time as both Time and
// Arrived, and the proof Signed. Its own are left out. Their Through is by the
// site's clock. All errors are a [*Failure]. A refused secret is never sent again,
// and after a CAPTCHA or a bot wall nothing is, until an hour has passed.
type Account interface {
	// Sink posts a letter that has a Thread, and sends any other to the member To.
	// It splits one that is too long, and before it sends one that was Tried, it
	// looks whether that went. A trouble of one thread or one member is Later if
	// it can pass, as a lock or a full inbox can.
	Sink
	// Thread reads a thread from a time on. A post that has changed or gone since
	// it was fetched is given once more, under its id, as Edited or Deleted. One
	// that was merged into another or approved late is given as new.
	Thread(id string, since time.Time) Source
	// Private reads the private messages from a time on. A site that cannot list
	// them all reads those of the members that are asked for at each fetch.
	Private(since time.Time, members func() []string) Source
	// Find returns the member with exactly this name, letter case aside, who can
	// read a thread. The error wraps [ErrNoMember] if there is none.
	Find(ctx context.Context, thread, name string) (Member, error)
	// Check logs in, and says what the account can and cannot do in some threads.
	Check(ctx context.Context, threads []string) ([]Finding, error)
}

// A Member is someone's account at a site. The id outlasts a change of name.
type Member struct{ ID, Name string }

// ErrNoMember means that the site has nobody of that name.
var ErrNoMember = errors.New("there is no member of that name")

// A Finding is one sentence for the host. One that is not OK says how to mend it.
type Finding struct {
	OK   bool
	Text string
}

// An Indexer is an account that can tell cheaply which threads have news.
type Indexer interface {
	// Latest returns a mark that changes with each new post, for as many of the
	// threads as a request or two can tell.
	Latest(ctx context.Context, threads []string) (map[string]string, error)
}

// A Rereader is a thread's source that looks only for new posts, unless it is told otherwise.
type Rereader interface {
	// Reread has the next fetch also look for what has been edited, deleted,
	// merged or approved among the posts since a time.
	Reread(since time.Time)
}

// A RoomKeeper is an account that can give a team a private place to talk.
type RoomKeeper interface {
	// OpenRoom makes an empty one beside a thread, and returns its id.
	OpenRoom(ctx context.Context, thread, name string) (string, error)
	// Admit lets a member in, or with false puts them out. Either can be repeated.
	Admit(ctx context.Context, room, member string, in bool) error
}
