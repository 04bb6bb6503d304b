package mailer

import (
	"cmp"
	"context"
	"errors"
	"io"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
)

const (
	defaultPoll = 15 * time.Second
	// idleSpell, in time-outs, is how long a dead link can pass for a quiet one.
	idleSpell = 2
)

// Wait returns nil when INBOX has had mail since it was last fetched, or when
// atMost has passed. If ctx ends first it returns ctx's error, and the Inbox is
// still usable. Other folders are not watched.
func (in *Inbox) Wait(ctx context.Context, atMost time.Duration) error {
	deadline := time.Now().Add(atMost)
	for {
		select {
		case <-in.news: // old, or about another folder
		default:
		}
		end, err := in.End(ctx, InboxFolder)
		if err != nil || end != in.fetched {
			return err
		}
		announced, err := in.rest(ctx, time.Until(deadline))
		if err != nil || announced || !time.Now().Before(deadline) {
			return err
		}
	}
}

// rest waits for one spell of IDLE, or until the next poll.
func (in *Inbox) rest(ctx context.Context, atMost time.Duration) (announced bool, err error) {
	server := in.link.server
	var idle *imapclient.IdleCommand
	if in.canIdle {
		err = in.run(ctx, func() (err error) {
			if idle, err = in.client.Idle(); errors.As(err, new(*imap.Error)) {
				in.canIdle = false
				return nil
			}
			return err
		})
		if err != nil {
			return false, err
		}
	}
	if idle == nil {
		return in.sleep(ctx, min(atMost, cmp.Or(server.Poll, defaultPoll)))
	}
	announced, err = in.sleep(ctx, min(atMost, idleSpell*server.timeout()))
	// IDLE must be ended even after ctx has, but then without a long wait.
	silence := server.timeout()
	if ctx.Err() != nil {
		silence = min(silence, cancelGrace)
	}
	endErr := in.link.run(context.WithoutCancel(ctx), silence, func() error { return cmp.Or(idle.Close(), idle.Wait()) })
	return announced, cmp.Or(err, endErr)
}

func (in *Inbox) sleep(ctx context.Context, duration time.Duration) (announced bool, err error) {
	select {
	case <-in.news:
		return true, nil
	case <-time.After(duration):
		return false, nil
	case <-ctx.Done():
		return false, ctx.Err()
	case <-in.client.Closed():
		return false, in.link.server.explain(io.EOF)
	}
}
