package moderator

import (
	"testing"

	"umpire/internal/store"
	"umpire/mailer"
)

func TestABatchKeepsEachGamesOrder(t *testing.T) {
	for _, second := range []string{"treason", "new key"} {
		c := newClub(t, addressOnly+"games:\n"+gameYAML("one", "contraband", 8, true, "")+gameYAML("two", "contraband", 8, true, ""))
		for _, c.game = range []string{"two", "one"} {
			c.host("start")
		}
		var batch []mailer.Arrival
		for _, text := range []string{"smuggle 50", second, "smuggle 100"} {
			for _, c.game = range []string{"one", "two"} {
				last := c.last("Alice")
				batch = append(batch, mailer.Arrival{Raw: c.compose(alice, last.ReplyTo, text, "Subject: Re: "+last.Subject), Arrived: c.now})
			}
		}
		taken, err := c.takeMail(append(batch, batch[0]))
		c.must(err)
		want, fate := []string{"treason", "smuggle 100"}, store.Applied
		if second == "new key" {
			want, fate = []string{"smuggle 50"}, store.Held
		}
		for _, c.game = range []string{"one", "two"} {
			c.stands("Alice", want...)
		}
		if taken[4].Game != "one" || taken[5].Game != "two" || taken[5].Fate != fate || taken[6].Fate != store.Ignored {
			t.Errorf("after %q the fates are %+v", second, taken[4:])
		}
		again, err := c.takeMail(batch[:2])
		if c.must(err); again[0].Fate != store.Ignored || again[1].Fate != store.Ignored {
			t.Errorf("after %q, mail of an earlier batch is %+v", second, again)
		}
	}
}
