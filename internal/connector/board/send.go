package board

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"time"

	"umpire/internal/connector"
	"umpire/templates"
)

// An outgoing is one post, or with to one private message, in the board's markup.
type outgoing struct {
	thread, to    string
	subject, text string
	picture       []byte
	// ref is in a post's text or a message's subject, so that it can be found again.
	ref string
}

// An outcome is what a board made of an outgoing.
type outcome struct {
	result result
	// wait is how much too soon it was, if the board says.
	wait time.Duration
	says string
}

type result int

const (
	refused result = iota
	taken
	repeated // the board has it already
	queued   // for a moderator
	tooSoon
	putOff // for something that may pass, such as a full inbox
)

// Send implements [connector.Sink].
func (a *account) Send(ctx context.Context, letter connector.Letter) (sent connector.Sent, err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if err := cmp.Or(ctx.Err(), a.loadSession()); err != nil {
		return sent, err
	}
	t := a.software.traits()
	parts := templates.Post(letter.Body, t.forum)
	for i, text := range parts {
		m := outgoing{thread: letter.Thread, to: letter.To, text: text, ref: fmt.Sprintf("ref %.4x", sha256.Sum256(fmt.Append(nil, letter.ID, " ", i)))}
		if m.subject = subjectOf(letter.Subject); m.thread != "" {
			m.text += "\n\n" + fmt.Sprintf(t.smallPrint, m.ref)
		} else {
			m.subject += " (" + m.ref + ")"
		}
		if i == len(parts)-1 && m.thread != "" && len(letter.Picture) <= t.largestPicture {
			m.picture = letter.Picture
		}
		if sent, err = a.sendPart(ctx, m, letter.Tried); err != nil {
			return sent, err
		}
	}
	return sent, nil
}

// subjectOf keeps within what every board takes, even after it has escaped the text.
func subjectOf(subject string) string {
	const longest = 50
	plain := strings.Map(func(r rune) rune {
		if r > 0xffff || strings.ContainsRune(`&<>"`, r) {
			return -1
		}
		return r
	}, subject)
	return cmp.Or(strings.TrimSpace(fmt.Sprintf("%.*s", longest, plain)), "umpire")
}

func (a *account) clockOf(m outgoing) *floodClock {
	if m.thread != "" || a.software.traits().oneClock {
		return &a.session.Clocks[0]
	}
	return &a.session.Clocks[1]
}

func (a *account) interval(m outgoing) time.Duration {
	interval := a.software.traits().sendEvery
	if a.login.SendEvery != nil {
		interval = *a.login.SendEvery
	}
	return max(interval, a.clockOf(m).Learnt)
}

var errFlood = errors.New("the board takes only so many posts and messages a minute")

func (a *account) sendPart(ctx context.Context, m outgoing, tried time.Time) (sent connector.Sent, err error) {
	if wait := time.Until(a.clockOf(m).Next); wait > 0 {
		return sent, &connector.Failure{Kind: connector.NotThisAccount, Wait: min(wait, time.Minute), Err: errFlood}
	}
	if went, err := a.hasGone(ctx, m, tried); went || err != nil {
		return sent, err
	}
	o, err := a.fillIn(ctx, m)
	if err == nil && o.result == refused && m.picture != nil { // the post matters more than its map
		m.picture = nil
		o, err = a.fillIn(ctx, m)
	}
	if err != nil {
		return sent, err
	}
	why := errors.New("the board says: " + strings.TrimSuffix(o.says, "."))
	switch o.result {
	case repeated:
		return sent, nil
	case refused:
		return sent, &connector.Failure{Kind: connector.NotThisRecipient, Err: why}
	case putOff:
		return sent, &connector.Failure{Kind: connector.Later, NeedsHost: true, Err: why}
	case tooSoon:
		// A board that does not say by how much is given half as long again.
		interval := a.interval(m)
		a.clockOf(m).Learnt = min(time.Hour, interval+cmp.Or(o.wait, max(interval/2, 5*time.Second)))
		wait := cmp.Or(o.wait, a.interval(m))
		a.clockOf(m).Next = time.Now().Add(wait)
		return sent, cmp.Or[error](a.saveSession(), &connector.Failure{Kind: connector.NotThisAccount, Wait: min(wait, time.Minute), Err: errFlood})
	case queued:
		sent.Note = "umpire's posts wait in the board's moderation queue, where players cannot see them. Ask a moderator to approve them, and the account."
	}
	sent.Rest = a.interval(m)
	a.clockOf(m).Next = time.Now().Add(sent.Rest)
	_ = a.saveSession() // it has gone, and the next request will meet this trouble again
	return sent, nil
}

func (a *account) fillIn(ctx context.Context, m outgoing) (outcome, error) {
	t := a.software.traits()
	path := fmt.Sprintf(t.pmForm, m.to)
	if m.thread != "" {
		path = fmt.Sprintf(t.replyForm, m.thread)
	}
	form, err := a.get(ctx, path)
	switch {
	case err != nil:
		return outcome{}, err
	case form.has(t.captcha):
		return outcome{}, a.stop("the board asks umpire's account for a CAPTCHA with each post, which umpire does not get round; ask its admins to spare the account")
	case !form.hasEditor() && m.thread != "":
		return outcome{result: putOff, says: form.says(t)}, nil
	case !form.hasEditor():
		return outcome{}, needsHost(connector.NotThisAccount, "the account cannot send PMs. %s", newMember)
	case !form.has("input[type=file]"):
		m.picture = nil
	}
	return a.software.send(ctx, a, form, m)
}

// hasGone looks for what was tried before.
func (a *account) hasGone(ctx context.Context, m outgoing, tried time.Time) (bool, error) {
	t := a.software.traits()
	if tried.IsZero() {
		return false, nil
	}
	if m.thread == "" {
		for _, folder := range t.sentFolders {
			if p, err := a.get(ctx, folder); err != nil || strings.Contains(p.Find(t.pmRow).Find(t.pmLink).Text(), m.ref) {
				return err == nil, err
			}
		}
		return false, nil
	}
	// That allows for the board's clock, and for a post that it merged into an older one.
	const slack = 2 * time.Hour
	pages, err := a.walkBack(ctx, m.thread, func(first connector.Message) bool { return first.Time.Before(tried.Add(-slack)) })
	for _, p := range pages {
		// The page itself also has the account's posts that await approval.
		for _, post := range p.Find(t.post).EachIter() {
			if idIn(post.Find(t.author).First(), "u", "uid") == a.ownID() && strings.Contains(post.Text(), m.ref) {
				return true, nil
			}
		}
	}
	return false, err
}
