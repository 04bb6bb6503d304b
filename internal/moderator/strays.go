package moderator

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"umpire/internal/connector"
	"umpire/internal/roster"
)

// A Stray is a message whose author is not known as a player, or all the posts under such a name.
type Stray struct {
	// ID is its key in [Submission.Owners], and Owner the player that this gives.
	ID, Owner       string
	Name, Text, Why string
	Posted          bool
}

// ownerOf lists a stray for the host, and returns the player that they have given it to.
func (g *game) ownerOf(msg connector.Message, why string, written time.Time) (roster.Person, bool) {
	s := Stray{Name: msg.Name, Text: msg.Text, Why: why, Posted: msg.Public()}
	if s.Name == "" {
		s.Name = msg.Address
	}
	s.ID = strayID(msg)
	p, found := g.Roster.TableAt(written).Called(g.owners[s.ID])
	if found {
		s.Owner = g.owners[s.ID]
	}
	if !slices.ContainsFunc(g.strays, func(known Stray) bool { return known.ID == s.ID }) {
		g.strays = append(g.strays, s)
	}
	return p, found
}

func strayID(msg connector.Message) string {
	if msg.Public() {
		msg.Text = ""
	}
	return fmt.Sprintf("%.12x", sha256.Sum256(fmt.Appendf(nil, "%q %q %q", msg.Name, msg.Address, msg.Text)))
}

// posterOf finds who wrote a post. A name that the host gives to a player stays theirs.
func (g *game) posterOf(post connector.Message, hasOrders bool, written time.Time) (roster.Person, bool) {
	p, found := g.Roster.TableAt(written).OnForum(post.Name)
	if found || !hasOrders && g.owners[strayID(post)] == "" {
		return p, found
	}
	if p, found = g.ownerOf(post, "Nobody has that forum name.", written); found {
		g.Roster.AddPostsAs(p.ID, post.Name)
		g.dirty = true
	}
	return p, found
}
