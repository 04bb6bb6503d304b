package web

import (
	"context"
	"net/http"

	"umpire/internal/config"
	"umpire/internal/daemon"
	"umpire/internal/moderator"
	"umpire/internal/spelling"
)

// A signIn is a host's visit to their mail provider, to allow umpire in by OAuth.
type signIn struct {
	cancel context.CancelFunc
	// err is set once done is closed.
	done chan struct{}
	err  error
}

// beginSignIn returns the link for the host to open, and voids any earlier one.
func (d *Desk) beginSignIn(ctx context.Context, provider config.OAuth) (link string, err error) {
	oauth, err := daemon.OAuth(provider, d.options.Dir)
	if err != nil {
		return "", err
	}
	// It outlives the request, and gives up by itself if nobody comes.
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	s, shown := &signIn{cancel: cancel, done: make(chan struct{})}, make(chan string, 1)
	go func() {
		defer close(s.done)
		defer cancel()
		if s.err = oauth.Authorize(ctx, func(link string) { shown <- link }); s.err == nil {
			s.err = daemon.Poke(d.options.Dir)
		}
	}()
	select {
	case <-s.done:
		return "", s.err
	case link = <-shown:
	}
	d.signIn.Swap(s).abandon()
	return link, nil
}

func (s *signIn) abandon() {
	if s != nil {
		s.cancel()
	}
}

// failure returns why the sign-in has failed, or nil if there was none or it has not.
func (s *signIn) failure() error {
	if s == nil {
		return nil
	}
	select {
	case <-s.done:
		return s.err
	default:
		return nil
	}
}

// A signInOffer is a link to the provider, with what went wrong the last time.
type signInOffer struct{ Address, Link, Failure string }

func (d *Desk) offerSignIn(ctx context.Context, mail *config.Mail) (offer signInOffer, err error) {
	if mail == nil || mail.OAuth == nil {
		return offer, errNoPage
	}
	offer.Address = mail.Address
	if failure := d.signIn.Load().failure(); failure != nil {
		offer.Failure = spelling.Sentence(failure)
	}
	offer.Link, err = d.beginSignIn(ctx, *mail.OAuth)
	return offer, err
}

// signInAgain is for a permission that has run out or was withdrawn.
func (d *Desk) signInAgain(w http.ResponseWriter, r *http.Request, m *moderator.Moderator) error {
	offer, err := d.offerSignIn(r.Context(), m.Config().Mail)
	if err == nil {
		d.render(w, http.StatusOK, "signin", frame{Title: "Sign in", Page: offer})
	}
	return err
}
