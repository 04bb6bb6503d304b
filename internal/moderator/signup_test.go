package moderator

import (
	"slices"
	"strings"
	"testing"

	"umpire/internal/store"
	"umpire/internal/view"
)

func TestSignUp(t *testing.T) {
	c := newClub(t, addressOnly+"games:\n"+gameYAML("lg5", "contraband", 6, true, "signup: {seats: 8}"))
	c.must(c.Sync(t.Context()))
	c.wait(0)
	includes(t, c.lastPost(), "join lg5 as YOUR NAME", umpireAddress)
	lastTo := func(address string) (last view.Letter) {
		for _, letter := range c.letters("") {
			if letter.To == address {
				last = letter
			}
		}
		return last
	}
	join := func(address, name string, want store.Fate) string {
		t.Helper()
		c.take(c.compose(address, umpireAddress, "Hi!\nJoin lg5 as "+name+"."), store.Held)
		request := lastTo(address)
		c.take(c.compose(address, request.ReplyTo, "confirm "+codeIn(t, request.Text, "confirm")), want)
		return lastTo(address).Text
	}
	c.take(c.compose("forged@example.net", umpireAddress, "join lg5 as Mallory"), store.Held)
	c.refuses("host", "start", "exactly 8 players, and this game has 6")
	includes(t, join("gina@example.net", "alice", store.Applied), "name alice is taken")
	includes(t, join("gina@example.net", "Gina", store.Applied), "7 of 8 seats")
	c.host("add Hal hal@example.net")
	includes(t, join("ivy@example.net", "Ivy", store.Applied), "number 1 on the waiting list")
	join("jo@example.net", "Jo", store.Applied)

	c.take(c.reply("Gina", "quit"), store.Applied)
	includes(t, lastTo("ivy@example.net").Text, "A seat has come free")
	c.take(c.reply("host", "start"), store.Applied)
	includes(t, c.lastPost(), "Erin, Frank, Hal, Ivy")
	excludes(t, c.lastPost(), "Mallory", "Gina")

	c.readAll()
	c.take(c.reply("Hal", "quit"), store.Applied)
	c.hears("host", "Hal wants to leave")
	c.host("replace Hal")
	c.take(c.reply("Jo", "smuggle 50"), store.Applied)
}

func TestSeveralChangesToTheTableInOneMessage(t *testing.T) {
	c := newClub(t, addressOnly+"games:\n"+gameYAML("lg5", "contraband", 1, true, "signup: {seats: 8}"))
	c.host("add Ann by PM\nadd Ben by PM\nadd Cy cy@example.org\nadd Di by PM")
	c.refuses("host", "Add more detail next time please", "add NAME ADDRESS")
	c.host("remove Ann\nremove Ben")
	includes(t, string(c.status().Standing), "Alice, Cy, Di")
}

func TestAHostTakesSomeoneOffTheWaitingList(t *testing.T) {
	c := contraband(t, "")
	c.refuses("host", "unlist Yan", "which has nobody")
	c.host("add Yan yan@example.org\nadd Zed zed@example.org")
	c.refuses("host", "unlist Bob", "which has Yan and Zed")
	c.host("unlist yan, please")
	farewell := c.letters("")
	farewell = slices.DeleteFunc(farewell, func(l view.Letter) bool { return l.To != "yan@example.org" })
	includes(t, farewell[len(farewell)-1].Text, "off the waiting list")
	excludes(t, farewell[len(farewell)-1].Text, "your key")
	includes(t, c.host("replace Bob").Accepted[0], "with Zed")
}

func TestTheLobbyFollowsTheConfig(t *testing.T) {
	yaml := func(listed int, signup string) string {
		return addressOnly + "games:\n" + gameYAML("g", "contraband", listed, true, signup)
	}
	c := newClub(t, yaml(6, "signup: {seats: 8}"))
	c.host("add Yan yan@example.org\nadd Zed zed@example.org\nadd Heidi heidi@example.org\nadd Wu wu@example.org")
	c.hears("Yan", "entered you as Yan", "7 of 8")

	c.reconfigure(yaml(5, "signup: {seats: 8}"))
	c.wait(0)
	includes(t, c.last("Heidi").Text, "A seat has come free")

	c.reconfigure(strings.Replace(yaml(8, ""), "Grace\n        email: grace", "Wu\n        email: wu", 1))
	c.refuses("host", "start", "this game has 10")
	c.host("remove Yan\nremove Zed\nstart")
	c.refuses("host", "replace Bob", "Nobody is on the waiting list")
}

func TestTheHostsWordSettlesARequestToJoin(t *testing.T) {
	c := newClub(t, addressOnly+"games:\n"+gameYAML("g", "contraband", 7, true, "signup: {seats: 8}"))
	for _, name := range []string{"Ben", "Cy", "Di"} {
		c.take(c.compose(addressOf(name), umpireAddress, "join g as "+name), store.Held)
	}
	c.host("add Ben ben@example.org\nstart\nreplace Carol with Cy cy@example.org\naddress Dave di@example.org")
	for _, name := range []string{"Ben", "Cy", "Di"} {
		c.take(c.compose(addressOf(name), umpireAddress, "smuggle 50"), store.Held)
	}
}
