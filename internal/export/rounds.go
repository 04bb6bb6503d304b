package export

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"time"

	"umpire/engine"
	"umpire/internal/journal"
	"umpire/internal/referee"
	"umpire/internal/view"
)

// A round is the steps up to the end of a phase, and what they gave rise to.
type round struct {
	Title string
	Ended time.Time
	// Acts are the orders and rulings, and Messages what people wrote.
	Acts     []act
	Messages []journal.Step
	Rolls    []engine.Roll
	Posts    []view.Post
	Mail     []*mailbox
	Secrets  *value

	postsBefore int
}

// An act is what one person did in one step.
type act struct {
	At     time.Time
	Who    string
	Lines  []string
	Undone bool
}

// A mailbox is what one player was sent in a round.
type mailbox struct {
	Player  string
	Letters []view.Letter
}

func (g *game) rounds() ([]*round, error) {
	var names []string
	for _, seat := range g.Setup.Seats {
		names = append(names, seat.Name)
	}
	rounds, open := []*round{{Title: "The start"}}, true
	namesBefore := map[int][]string{}
	for i, step := range g.steps {
		// An undo repeats the replacements that it passes over.
		if namesBefore[step.N] = slices.Clone(names); step.Undoes > 0 {
			names = slices.Clone(namesBefore[step.Undoes])
		}
		if !open {
			rounds = append(rounds, &round{Title: step.Phase, postsBefore: step.Posts})
		}
		r := rounds[len(rounds)-1]
		undone := slices.ContainsFunc(g.steps[i+1:], func(later journal.Step) bool { return later.Undoes > 0 && later.Undoes <= step.N })
		r.add(step, names, undone)
		if open = step.State == nil; !open {
			// After an undo, a round ends in another phase than it began in.
			if len(rounds) > 1 {
				r.Title = step.Phase
			}
			var err error
			if r.Secrets, err = readValue(step.State, g.roles); err != nil {
				return nil, fmt.Errorf("the secrets of %s: %w", r.Title, err)
			}
			if undone {
				r.Title += " (taken back)"
			}
		}
	}
	if open {
		rounds[len(rounds)-1].Title = "Afterwards"
	}
	for _, post := range g.posts {
		r := rounds[len(rounds)-1]
		if next := slices.IndexFunc(rounds, func(r *round) bool { return r.postsBefore >= post.N }); next > 0 {
			r = rounds[next-1]
		}
		r.Posts = append(r.Posts, post)
	}
	return deliver(g.letters, rounds), nil
}

// add keeps names up to date with who holds each seat.
func (r *round) add(step journal.Step, names []string, undone bool) {
	r.Ended = step.At
	for _, roll := range step.Rolls {
		roll.Label = withNames(roll.Label, names)
		r.Rolls = append(r.Rolls, roll)
	}
	if step.Received != "" {
		r.Messages = append(r.Messages, step)
	}
	first := len(r.Acts)
	note := func(at time.Time, who, line string) {
		if last := len(r.Acts) - 1; last < first || r.Acts[last].Who != who {
			r.Acts = append(r.Acts, act{At: at, Who: who, Undone: undone})
		}
		r.Acts[len(r.Acts)-1].Lines = append(r.Acts[len(r.Acts)-1].Lines, line)
	}
	if step.Undoes > 0 {
		note(step.At, "host", step.Title)
	}
	for _, event := range step.Events {
		who := "host"
		if event.By >= 0 {
			who = names[event.By]
		}
		at := cmp.Or(event.Written, event.At)
		switch event.Kind {
		case referee.Ordered:
			note(at, who, event.Text)
		case referee.Removed:
			note(at, "host", "remove "+who)
		case referee.Replaced:
			note(at, "host", "replace "+who+" with "+event.Text)
			names[event.By] = event.Text
		case referee.Paused, referee.Resumed, referee.Left, referee.Returned:
			note(at, who, string(event.Kind))
		}
	}
}

var seatNumber = regexp.MustCompile(`\b(?:seat|player) (\d+)`)

// withNames names the players in a roll's label, which has their seats' numbers so that it outlasts a replacement.
func withNames(label string, names []string) string {
	return seatNumber.ReplaceAllStringFunc(label, func(seat string) string {
		if n, _ := strconv.Atoi(seatNumber.FindStringSubmatch(seat)[1]); 1 <= n && n <= len(names) {
			return names[n-1]
		}
		return seat
	})
}

// deliver files the players' letters by time. The hosts' own only repeat the rest.
func deliver(letters []view.Letter, rounds []*round) []*round {
	// The PMs that were never marked as pasted come as one message for the whole game.
	unpasted := &round{Title: "Other private messages"}
	for _, letter := range letters {
		if letter.Player == "host" {
			continue
		}
		r := rounds[len(rounds)-1]
		if letter.To == "" && !letter.Sent {
			r = unpasted
		} else if i := slices.IndexFunc(rounds, func(r *round) bool { return !r.Ended.Before(letter.Created) }); i >= 0 {
			r = rounds[i]
		}
		i := slices.IndexFunc(r.Mail, func(box *mailbox) bool { return box.Player == letter.Player })
		if i < 0 {
			i, r.Mail = len(r.Mail), append(r.Mail, &mailbox{Player: letter.Player})
		}
		r.Mail[i].Letters = append(r.Mail[i].Letters, letter)
	}
	if len(unpasted.Mail) > 0 {
		rounds = append(rounds, unpasted)
	}
	for _, r := range rounds {
		slices.SortFunc(r.Mail, func(a, b *mailbox) int { return cmp.Compare(a.Player, b.Player) })
	}
	return rounds
}
