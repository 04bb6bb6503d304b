package demo

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Archive writes the posts and everyone's mail into the folder, as files to
// look through, and returns how many mails there were.
func (d *Demo) Archive(ctx context.Context) (mails int, err error) {
	write := func(data []byte, path ...string) {
		file := filepath.Join(append([]string{d.Folder}, path...)...)
		if err == nil {
			err = os.MkdirAll(filepath.Dir(file), 0o700)
		}
		if err == nil {
			err = os.WriteFile(file, data, 0o600)
		}
	}
	posts, err := d.Moderator.View.Posts(ctx, GameID, "")
	for _, post := range posts {
		write([]byte(strings.Join(post.Parts, "\n\n")+"\n"), "posts", fmt.Sprintf("%03d.txt", post.N))
		if post.Picture != 0 && err == nil {
			var png []byte
			png, err = d.Moderator.View.PostPicture(ctx, GameID, post.N)
			write(png, "posts", fmt.Sprintf("%03d.png", post.N))
		}
	}
	addresses := []string{umpireAddress, hostAddress}
	for _, p := range d.players {
		addresses = append(addresses, p.address)
	}
	for _, address := range addresses {
		owner, _, _ := strings.Cut(address, "@")
		for i, delivery := range d.servers.Deliveries(address) {
			write(delivery.Raw, "mail", owner, fmt.Sprintf("%04d.eml", i+1))
			mails++
		}
	}
	return mails, err
}
