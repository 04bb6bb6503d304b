package mailer

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
)

// A batch holds at most this much, or one mail that is larger. The first is small,
// so that there is work to do while the next is downloaded.
const (
	firstBatchCount = 1000
	batchCount      = 5000
	batchBytes      = 8 << 20
)

// An Arrival is a mail as the server holds it.
type Arrival struct {
	Raw      []byte
	Arrived  time.Time // by the server's clock, to the second
	TooLarge bool      // over MaxSize, so that Raw is the header alone
	// Withheld is the UID of a mail that the server lists but will not hand over,
	// for [Inbox.FetchAgain]. Nothing else is then set.
	Withheld uint32
}

type batch struct {
	arrivals []Arrival
	next     Cursor
}

// Fetch gives take all mail that is in folder from the cursor on, oldest first
// and in batches, each with the cursor to store with it. The next batch is
// downloaded while take runs, so take must not use the Inbox. An error from take
// ends the fetch and is returned as it is.
//
// If the server has renumbered the folder, Fetch starts from its beginning, and
// the caller must know the mail that it has seen by [Message.Fingerprint].
func (in *Inbox) Fetch(ctx context.Context, folder string, from Cursor, take func(batch []Arrival, next Cursor) error) error {
	end, err := in.examine(ctx, folder)
	if err != nil {
		return err
	}
	// A cursor past the end means that the folder was restored from a backup.
	if from.Validity != end.Validity || from.Next > end.Next || from.Next == 0 {
		from = Cursor{end.Validity, 1}
	}
	if from != end {
		err = in.pipe(ctx, from, end, take)
	}
	if err == nil && strings.EqualFold(folder, InboxFolder) {
		in.fetched = end
	}
	return err
}

// FetchAgain tries once more for mails that were withheld. Those that have left
// the folder are left out, and so are all if it has been renumbered.
func (in *Inbox) FetchAgain(ctx context.Context, folder string, validity uint32, withheld []uint32) (all []Arrival, err error) {
	if end, err := in.examine(ctx, folder); err != nil || end.Validity != validity {
		return nil, err
	}
	for _, uid := range withheld {
		arrivals, err := in.arrivals(ctx, []imap.UID{imap.UID(uid)}, false)
		if err != nil {
			return nil, err
		}
		all = append(all, arrivals...)
	}
	return all, nil
}

func (in *Inbox) pipe(ctx context.Context, from, end Cursor, take func([]Arrival, Cursor) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	batches := make(chan batch)
	var downloadErr, takeErr error
	go func() {
		defer close(batches)
		downloadErr = in.download(ctx, from, end, batches)
	}()
	for b := range batches {
		if takeErr != nil {
			continue
		}
		if takeErr = take(b.arrivals, b.next); takeErr != nil {
			cancel()
		}
	}
	if takeErr != nil {
		return takeErr
	}
	return downloadErr
}

func (in *Inbox) download(ctx context.Context, from, end Cursor, batches chan<- batch) error {
	// A range that ended in * would match the last mail even if it is an old one.
	uids, err := in.search(ctx, imap.UIDSet{{Start: imap.UID(from.Next), Stop: imap.UID(end.Next - 1)}})
	if err != nil {
		return err
	}
	for most := firstBatchCount; len(uids) > 0; most = batchCount {
		chunk := uids[:min(len(uids), most)]
		uids = uids[len(chunk):]
		sizes, err := in.sizes(ctx, chunk)
		if err != nil {
			return err
		}
		for _, group := range groupBySize(chunk, sizes) {
			arrivals, err := in.arrivals(ctx, group, sizes[group[0]] > MaxSize)
			if err != nil {
				return err
			}
			select {
			case batches <- batch{arrivals, Cursor{end.Validity, uint32(group[len(group)-1]) + 1}}:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
	}
	return nil
}

// groupBySize leaves a mail that is over batchBytes in a group of its own.
func groupBySize(uids []imap.UID, sizes map[imap.UID]int64) [][]imap.UID {
	var groups [][]imap.UID
	start, total := 0, int64(0)
	for i, uid := range uids {
		if total += sizes[uid]; total > batchBytes && i > start {
			groups = append(groups, uids[start:i])
			start, total = i, sizes[uid]
		}
	}
	return append(groups, uids[start:])
}

// search returns those of the set that exist, in order.
func (in *Inbox) search(ctx context.Context, set imap.UIDSet) (uids []imap.UID, err error) {
	err = in.run(ctx, func() error {
		found, err := in.client.UIDSearch(&imap.SearchCriteria{UID: []imap.UIDSet{set}}, nil).Wait()
		if err == nil {
			uids = slices.DeleteFunc(found.AllUIDs(), func(uid imap.UID) bool { return !set.Contains(uid) })
		}
		return err
	})
	slices.Sort(uids)
	return uids, err
}

// sizes leaves out those that the server withholds.
func (in *Inbox) sizes(ctx context.Context, uids []imap.UID) (map[imap.UID]int64, error) {
	sizes := make(map[imap.UID]int64, len(uids))
	return sizes, in.runForEach(ctx, uids, func(uids []imap.UID) error {
		found, err := in.client.Fetch(imap.UIDSetNum(uids...), &imap.FetchOptions{UID: true, RFC822Size: true}).Collect()
		for _, msg := range found {
			sizes[msg.UID] = msg.RFC822Size
		}
		return err
	})
}

// mostWithheld is how many mails of a batch can be refused before the fault is taken to be the folder's.
const mostWithheld = 20

// runForEach runs a command for some mails together. One mail can make the server
// refuse it all (RFC 2180 §4.1.2), so it is then run for each alone.
func (in *Inbox) runForEach(ctx context.Context, uids []imap.UID, command func([]imap.UID) error) error {
	if err := in.run(ctx, func() error { return command(uids) }); !errors.Is(err, ErrWithheld) {
		return err
	} else if len(uids) == 1 {
		return nil
	}
	refused := 0
	for one := range slices.Chunk(uids, 1) {
		err := in.run(ctx, func() error { return command(one) })
		if errors.Is(err, ErrWithheld) && refused < mostWithheld {
			refused++
		} else if err != nil {
			return err
		}
	}
	return nil
}

// arrivals passes over a mail only once it is known to have been deleted. It tries
// again, as the library drops a body that follows an unasked report of the same mail's flags.
func (in *Inbox) arrivals(ctx context.Context, uids []imap.UID, tooLarge bool) ([]Arrival, error) {
	got, missing := make(map[imap.UID]Arrival, len(uids)), uids
	for tries := 0; len(missing) > 0 && tries < 3; tries++ {
		err := in.runForEach(ctx, missing, func(uids []imap.UID) error { return in.readBodies(uids, tooLarge, got) })
		missing = slices.DeleteFunc(slices.Clone(missing), func(uid imap.UID) bool { _, ok := got[uid]; return ok })
		if err == nil && len(missing) > 0 {
			missing, err = in.search(ctx, imap.UIDSetNum(missing...))
		}
		if err != nil {
			return nil, err
		}
	}
	for _, uid := range missing {
		got[uid] = Arrival{Withheld: uint32(uid)}
	}
	arrivals := make([]Arrival, 0, len(got))
	for _, uid := range uids {
		if arrival, ok := got[uid]; ok {
			arrivals = append(arrivals, arrival)
		}
	}
	return arrivals, nil
}

func (in *Inbox) readBodies(uids []imap.UID, tooLarge bool, got map[imap.UID]Arrival) error {
	section := &imap.FetchItemBodySection{Peek: true}
	if tooLarge {
		section.Partial = &imap.SectionPartial{Size: maxHeaderSize}
	}
	command := in.client.Fetch(imap.UIDSetNum(uids...), &imap.FetchOptions{
		UID: true, InternalDate: true, BodySection: []*imap.FetchItemBodySection{section},
	})
	for msg := command.Next(); msg != nil; msg = command.Next() {
		var uid imap.UID
		arrival, whole := Arrival{TooLarge: tooLarge}, false
		for item := msg.Next(); item != nil; item = msg.Next() {
			switch item := item.(type) {
			case imapclient.FetchItemDataUID:
				uid = item.UID
			case imapclient.FetchItemDataInternalDate:
				arrival.Arrived = item.Time
			case imapclient.FetchItemDataBodySection:
				whole = arrival.read(item.Literal)
			}
		}
		if whole {
			got[uid] = arrival
		}
	}
	return command.Close()
}

// read goes by the literal's size, since some servers only estimate a mail's.
func (a *Arrival) read(body imap.LiteralReader) (ok bool) {
	if body == nil {
		return true // the server has nothing to give, and the caller will set that aside
	}
	size := body.Size()
	if size > MaxSize {
		a.TooLarge, size = true, maxHeaderSize
	}
	a.Raw = make([]byte, size)
	_, err := io.ReadFull(body, a.Raw)
	if a.TooLarge {
		_, rest, _ := splitHeader(a.Raw)
		a.Raw = bytes.Clone(a.Raw[:len(a.Raw)-len(rest)])
	}
	return err == nil
}
