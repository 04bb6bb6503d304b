package moderator

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"umpire/internal/store"
	"umpire/mailer"
	"umpire/parser"
)

// An incoming is a mail that has been read as far as it can be without the games.
type incoming struct {
	// Message is empty, not nil, if not even the header could be read.
	*mailer.Message
	mailer.Arrival
	err   error
	keys  []string
	proof mailer.Proof
	// parent is the stamp of the mail that it answers, if stamped says that there is one.
	parent  stamp
	stamped bool
	// owner is set if it is known already whose key and address the mail has.
	owner sender
	// shelved is the id of the game for whose return the mail is to be kept.
	shelved string
}

func (in *incoming) isFrom(p *person) bool {
	return p.Address != "" && mailer.Canonical(in.FromAddress) == mailer.Canonical(p.Address)
}

// A verdict is what became of a mail. Its reason names no order and no secret.
type verdict struct {
	game   *game
	fate   store.Fate
	reason string
}

// A judge decides what becomes of a mail, and does it.
type judge func(*session, *incoming) (verdict, error)

// TakeMail takes mail in the order given. mark, if not nil, is called in the
// transaction that takes the last of it. Mail that was taken before is passed
// over, so after an error the same mail can be given again.
func (m *Moderator) TakeMail(ctx context.Context, arrivals []mailer.Arrival, mark func(*store.Tx)) ([]store.Mail, error) {
	mails := m.prepare(ctx, arrivals)
	var taken []store.Mail
	take := func(mails []*incoming, judge judge, mark func(*store.Tx)) error {
		notes := make([]store.Mail, len(mails))
		err := m.update(ctx, func(s *session) error {
			if err := s.takeAll(mails, notes, judge); err != nil {
				return err
			}
			if mark != nil {
				mark(s.tx)
			}
			return nil
		})
		if err == nil {
			taken = append(taken, notes...)
		}
		return err
	}
	err := take(mails, (*session).judge, mark)
	if err == nil || isOutage(ctx, err) {
		return taken, err
	}
	for i, in := range mails {
		// Each way of taking it asks less of the mail and of its game.
		for _, judge := range []judge{(*session).judge, (*session).setAside, (*session).setAsideQuietly} {
			if err = take(mails[i:i+1], judge, nil); err == nil || isOutage(ctx, err) {
				break
			}
			in.err = err
		}
		if err != nil {
			return taken, err
		}
	}
	err = take(nil, nil, mark)
	return taken, err
}

// prepare does what needs no transaction, for many mails at once: a signature
// can take seconds to check.
func (m *Moderator) prepare(ctx context.Context, arrivals []mailer.Arrival) []*incoming {
	const atOnce = 16
	verifier := mailer.Verifier{LookupTXT: m.options.LookupTXT}
	if mail := m.Config().Mail; mail != nil {
		verifier.TrustedServer = mail.TrustedServer
	}
	mails := make([]*incoming, len(arrivals))
	var group errgroup.Group
	group.SetLimit(atOnce)
	for i, arrival := range arrivals {
		in := &incoming{Arrival: arrival}
		mails[i] = in
		group.Go(func() error {
			defer m.contain(&in.err)
			if in.Message, in.err = mailer.Parse(arrival.Raw); in.Message == nil {
				return nil
			}
			if arrival.TooLarge {
				in.err = mailer.ErrTooLarge
			}
			in.parent, in.stamped = readStamp(in.InReplyTo)
			in.keys, in.proof.DMARCFailed = keysIn(in.Message, in.parent), verifier.DMARCFailed(in.Message)
			if in.err == nil && m.needsProof(ctx, in, verifier) {
				in.proof = verifier.Verify(ctx, arrival.Raw, in.Message)
			}
			return nil
		})
	}
	_ = group.Wait() // no part returns an error
	for _, in := range mails {
		if in.Message == nil {
			in.Message = &mailer.Message{Fingerprint: digest(in.Raw)}
		}
	}
	return mails
}

// needsProof spares a look-up for mail that has a good key, and for spam.
func (m *Moderator) needsProof(ctx context.Context, in *incoming, verifier mailer.Verifier) bool {
	const headerReach = 64 << 10
	if verifier.TrustedServer == "" && !bytes.Contains(bytes.ToLower(in.Raw[:min(len(in.Raw), headerReach)]), []byte("dkim-signature")) {
		return false
	}
	needed := false
	// If the store fails here, it fails again when the mail is taken.
	_ = m.view(ctx, func(s *session) error {
		games := s.tx.Routes(mailer.Canonical(in.FromAddress))
		keyed := slices.ContainsFunc(in.keys, func(key string) bool {
			return slices.ContainsFunc(s.tx.Routes(key), func(game string) bool { return slices.Contains(games, game) })
		})
		needed = len(games) > 0 && !keyed || len(s.tx.Routes(forumToken(in.FromAddress))) > 0
		return nil
	})
	return needed
}

// mostRawKept bounds the copy of a mail in the store. A larger one is still in the mailbox.
const mostRawKept = 256 << 10

func (s *session) take(in *incoming, judge judge) (store.Mail, error) {
	note := store.Mail{Fingerprint: in.Fingerprint, Arrived: in.Arrived, Sender: in.FromAddress, Subject: in.Subject}
	if s.tx.HasMail(in.Fingerprint) {
		note.Fate, note.Reason = store.Ignored, "the same mail was taken before"
		return note, nil
	}
	in.shelved = "" // an earlier try may have set it
	v, err := judge(s, in)
	if err != nil {
		return note, err
	}
	if note.Fate, note.Reason = v.fate, v.reason; in.shelved != "" {
		return s.keep(in, note), nil
	}
	var raw []byte
	if v.game != nil {
		note.Game = v.game.id
		if v.game.deliver(); v.game.err != nil {
			return note, v.game.err
		}
	}
	if (v.game != nil || v.fate == store.Held) && len(in.Raw) <= mostRawKept {
		raw = in.Raw
	}
	s.tx.AddMail(note, raw)
	return note, nil
}

func (s *session) judge(in *incoming) (verdict, error) {
	ignore := func(reason string) (verdict, error) { return verdict{fate: store.Ignored, reason: reason}, nil }
	switch {
	case s.Mail == nil:
		return ignore("games.yaml has no mail section")
	case in.Robot == mailer.Own || mailer.Canonical(in.FromAddress) == mailer.Canonical(s.Mail.Address):
		return ignore("it is umpire's own mail")
	case in.Robot == mailer.Bounce:
		return s.takeBounce(in)
	case in.Robot != mailer.Person && in.Robot != mailer.Generated && in.Robot != mailer.List:
		return ignore("it is automatic mail: " + in.Robot.String())
	case in.err != nil:
		return s.setAside(in)
	}
	v, err := s.route(in)
	if errors.Is(err, parser.ErrTooLarge) {
		in.err = err
		return s.setAside(in)
	}
	return v, err
}

// fewGames is how many games may all be troubled with a mail that names none.
const fewGames = 3

var addressPattern = regexp.MustCompile(`[\w.+-]{1,64}@[\w.-]{1,255}`)

// setAside tells the hosts, and the sender if known, of a mail that cannot be read.
func (s *session) setAside(in *incoming) (verdict, error) {
	const headerReach = 8 << 10
	tokens := in.keys
	if in.FromAddress != "" {
		tokens = append(slices.Clone(tokens), mailer.Canonical(in.FromAddress))
	} else {
		for _, address := range addressPattern.FindAllString(string(in.Raw[:min(len(in.Raw), headerReach)]), 10) {
			tokens = append(tokens, strings.ToLower(mailer.Tag(address)), mailer.Canonical(address))
		}
	}
	var games []*game
	for _, token := range tokens {
		var err error
		if games, err = s.gamesAt(token); err != nil {
			return verdict{}, err
		} else if len(games) > 0 {
			break
		}
	}
	if len(games) == 0 && in.FromAddress == "" && len(s.Games) <= fewGames {
		for _, cfg := range s.Games {
			if g, err := s.game(cfg.ID); err == nil && !g.over() {
				games = append(games, g)
			}
		}
	}
	if len(games) == 0 {
		return s.setAsideQuietly(in)
	}
	for _, g := range games[:min(len(games), fewGames)] {
		g.alertGently(asideText(in, g.spell(in.Arrived)))
		if people := peopleAt(g.everyone(), in.FromAddress); len(people) == 1 && in.Robot == mailer.Person && g == games[0] {
			g.ask(people[0], in, remark{"Your mail could not be read, so nothing in it counts: " + in.err.Error() + "."})
		}
	}
	return verdict{games[0], store.Held, "set aside: " + in.err.Error()}, nil
}

// setAsideQuietly leaves an alert, and opens no game.
func (s *session) setAsideQuietly(in *incoming) (verdict, error) {
	s.tx.AddAlert(store.Alert{Created: s.now, Text: asideText(in, in.Arrived.UTC().Format(time.RFC3339))})
	return verdict{fate: store.Held, reason: "set aside: " + in.err.Error()}, nil
}

func asideText(in *incoming, arrived string) string {
	from := ""
	if in.FromAddress != "" {
		from = " from " + in.FromAddress
	}
	return fmt.Sprintf("A mail%s that arrived at %s could not be read, and was set aside: %v. It is still in umpire's mailbox. "+
		"If it holds orders, enter them under “as NAME at TIME:”.", from, arrived, in.err)
}

// gamesAt opens the games of the config that a key or an address leads to.
func (s *session) gamesAt(token string) ([]*game, error) {
	var games []*game
	for _, id := range s.tx.Routes(token) {
		if s.games[id] == nil {
			continue
		}
		g, err := s.game(id)
		if err != nil {
			return nil, err
		}
		games = append(games, g)
	}
	return games, nil
}
