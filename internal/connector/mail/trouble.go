package mail

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"umpire/mailer"
)

// A trouble is the part of a folder that the server will not hand over.
type trouble struct {
	// Since is when it began. In the inbox, each further mail begins it anew.
	Since time.Time `json:"since"`
	// Withheld are the UIDs of mails that the cursor has passed.
	Withheld []uint32 `json:"withheld,omitempty"`
	// Unread is set if a spam folder could not be read to its end.
	Unread bool `json:"unread,omitempty"`
}

// How long deadlines wait for mail that may be an order, but may never come.
const (
	inboxPatience = 12 * time.Hour
	spamPatience  = 30 * time.Minute
)

func (p position) setTrouble(folder string, t trouble) {
	if p.Troubles[folder] = t; len(t.Withheld) == 0 && !t.Unread {
		delete(p.Troubles, folder)
	}
}

// noteWithheld returns a batch without the mails that were withheld, and keeps those for later.
func (p position) noteWithheld(folder string, batch []mailer.Arrival, before trouble, now time.Time) []mailer.Arrival {
	t := p.Troubles[folder]
	for _, a := range batch {
		if a.Withheld == 0 || slices.Contains(t.Withheld, a.Withheld) {
			continue
		}
		t.Since, t.Withheld = cmp.Or(t.Since, before.Since), append(slices.Clip(t.Withheld), a.Withheld)
		if !slices.Contains(before.Withheld, a.Withheld) {
			t.Since = now
		}
	}
	p.setTrouble(folder, t)
	return slices.DeleteFunc(batch, func(a mailer.Arrival) bool { return a.Withheld != 0 })
}

// heldUntil returns when deadlines stop waiting for the mail that is missing, or zero.
func (p position) heldUntil() (until time.Time) {
	for folder, t := range p.Troubles {
		ends := t.Since.Add(spamPatience)
		if folder == mailer.InboxFolder {
			ends = t.Since.Add(inboxPatience)
		}
		if ends.After(until) {
			until = ends
		}
	}
	return until
}

func (p position) warnings() (warnings []string) {
	for _, folder := range slices.Sorted(maps.Keys(p.Troubles)) {
		t, patience := p.Troubles[folder], fmt.Sprintf("%.0f minutes", spamPatience.Minutes())
		if folder == mailer.InboxFolder {
			patience = fmt.Sprintf("%.0f hours", inboxPatience.Hours())
		}
		what := fmt.Sprintf("%d of the mails in the folder %s", len(t.Withheld), folder)
		if t.Unread {
			what = "the folder " + folder
		}
		warnings = append(warnings, fmt.Sprintf("The mail server will not hand over %s. Other mail is taken and umpire keeps trying, "+
			"but deadlines wait for it only %s. Look there in a browser, enter any order that got no receipt, and move that mail to another folder.", what, patience))
	}
	return warnings
}
