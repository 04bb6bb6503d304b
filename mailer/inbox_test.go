package mailer

import (
	"fmt"
	"slices"
	"testing"

	"github.com/emersion/go-imap/v2"
)

func TestJunkFolders(t *testing.T) {
	folders := []*imap.ListData{
		{Mailbox: "INBOX.Spam", Delim: '.'},
		{Mailbox: "Archive.Junk", Delim: '.'},
		{Mailbox: "Junk", Attrs: []imap.MailboxAttr{imap.MailboxAttrNoSelect}},
	}
	if got := junkFolders(folders); !slices.Equal(got, []string{"INBOX.Spam"}) {
		t.Errorf("by name: got %q", got)
	}
	folders = append(folders, &imap.ListData{Mailbox: "Roskaposti", Attrs: []imap.MailboxAttr{imap.MailboxAttrJunk}})
	if got := junkFolders(folders); !slices.Equal(got, []string{"Roskaposti"}) {
		t.Errorf("by attribute: got %q", got)
	}
}

func TestGroupBySize(t *testing.T) {
	sizes := map[imap.UID]int64{1: batchBytes / 2, 2: batchBytes / 2, 3: 1, 4: MaxSize + 1, 5: 0}
	if got := fmt.Sprint(groupBySize([]imap.UID{1, 2, 3, 4, 5}, sizes)); got != "[[1 2] [3] [4] [5]]" {
		t.Errorf("got %s", got)
	}
}
