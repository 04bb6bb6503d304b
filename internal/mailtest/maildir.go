package mailtest

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"time"

	"umpire/mailer"
)

func maildir(user string) string { return path.Join("mail", userName(user), "Maildir") }

// Fill writes mails straight into one of user's folders (INBOX or Junk), in order
// and far faster than SMTP can. It works during an outage too.
func (s *Servers) Fill(user, folder string, arrived time.Time, mails ...[]byte) {
	s.tb.Helper()
	dir := maildir(user)
	s.makeDirs("nobody", path.Dir(dir), dir, dir+"/tmp", dir+"/new", dir+"/cur")
	if folder != mailer.InboxFolder {
		dir += "/." + folder
		s.makeDirs("nobody", dir, dir+"/tmp", dir+"/new", dir+"/cur")
	}
	for _, raw := range mails {
		s.filled++
		// Dovecot numbers new files in the order of their names.
		name := fmt.Sprintf("%d.M%09d.filled", time.Now().Unix(), s.filled)
		s.writeFile(path.Join(dir, "tmp", name), raw, arrived)
		s.must(os.Rename(filepath.Join(s.dir, dir, "tmp", name), filepath.Join(s.dir, dir, "new", name)))
	}
}

// Renumber gives user's INBOX a new UIDVALIDITY, as when a server loses its index.
// It restarts the servers.
func (s *Servers) Renumber(user string) {
	s.tb.Helper()
	s.Stop()
	for _, pattern := range []string{"dovecot-uidlist", "dovecot.index*", "dovecot.list.index*"} {
		files, err := filepath.Glob(filepath.Join(s.dir, maildir(user), pattern))
		s.must(err)
		for _, file := range files {
			s.must(os.Remove(file))
		}
	}
	s.Restart()
}

// Undelivered returns how many mails Postfix is still working on.
func (s *Servers) Undelivered() (count int) {
	s.tb.Helper()
	for _, queue := range []string{"incoming", "active", "deferred/*"} { // as a mail moves through them
		files, err := filepath.Glob(filepath.Join(s.dir, "queue", queue, "*"))
		s.must(err)
		count += len(files)
	}
	return count
}
