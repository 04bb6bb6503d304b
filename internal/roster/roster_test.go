package roster_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"umpire/engine"
	"umpire/internal/roster"
)

var noon = time.Date(2027, time.January, 9, 12, 0, 0, 0, time.UTC)

func table() (r *roster.Roster, alice, bob roster.Person) {
	r = roster.New()
	r.Follow([]string{"host@example.org"})
	r.FollowPlayers([]roster.Person{
		{Name: "Alice", Address: "alice@example.org", ForumName: "xX_al_Xx"}, {Name: "Bob", Address: "bob@example.org"}, {Name: "Zoë"},
	})
	return r, r.Player(0), r.Player(1)
}

func copyOf(t *testing.T, r *roster.Roster) (restored *roster.Roster) {
	data, err := json.Marshal(r)
	if err == nil {
		err = json.Unmarshal(data, &restored)
	}
	if err != nil {
		t.Fatal(err)
	}
	return restored
}

func wantNames(t *testing.T, people []roster.Person, want ...string) {
	t.Helper()
	if got := roster.Names(people); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAPersonKeepsTheirIDAndKeyWhenSeatsMove(t *testing.T) {
	r, alice, bob := table()
	r.Leave(alice.ID)
	if got := r.Player(0); got.ID != bob.ID || got.Key != bob.Key || got.Seat != 0 {
		t.Errorf("the first seat has %+v, want Bob", got)
	}
	if got := r.Get(alice.ID); got.Name != "Alice" || got.IsSeated() {
		t.Errorf("Alice is now %+v", got)
	}
	if again := r.Get(r.Add("Alice", alice.Address)); again.ID == alice.ID || again.Key == alice.Key {
		t.Error("someone who comes back has their retired id or key")
	}
}

func TestAReplacedPlayerHoldsSeatAndKeyUntilThen(t *testing.T) {
	r, _, bob := table()
	ben := r.Add("Ben", "ben@example.org")
	r.Replace(bob.ID, ben, noon)
	before := noon.Add(-time.Second)
	wantNames(t, r.TableAt(before), "Alice", "Bob", "Zoë")
	wantNames(t, r.TableAt(noon), "Alice", "Ben", "Zoë")
	if p, ok := r.HolderOf(bob.Key, before); !ok || p.ID != bob.ID {
		t.Errorf("before noon the key is %+v's", p)
	}
	if _, ok := r.HolderOf(bob.Key, noon); ok {
		t.Error("the key outlasts the seat")
	}
	if got := r.Holders(r.Get(ben)); !slices.Equal(got, []roster.ID{bob.ID, ben}) {
		t.Errorf("the seat's holders are %v", got)
	}
}

func TestTheSameChangesToABackupMakeTheSameKeys(t *testing.T) {
	r, alice, bob := table()
	change := func(r *roster.Roster) []string {
		r.RenewKey(alice.ID)
		r.SetAddress(bob.ID, "bob@example.net")
		return []string{r.Get(alice.ID).Key, r.Get(bob.ID).Key, r.Get(r.Add("Ben", "ben@example.org")).Key, r.Code("mail 1")}
	}
	backup := copyOf(t, r)
	backup.Add("Zed", "") // ids may differ, since what the host did at the desk is not done again
	other, _, _ := table()
	first, second, elsewhere := change(r), change(backup), change(other)
	if !slices.Equal(first, second) {
		t.Errorf("first %q, then %q", first, second)
	}
	for _, key := range append(elsewhere, alice.Key, bob.Key) {
		if slices.Contains(first, key) {
			t.Errorf("%s is a retired key, or another game's", key)
		}
	}
}

func TestSeatsAreFilledInOrderByThoseWhoHaveConfirmed(t *testing.T) {
	r, _, _ := table()
	applicant, _ := r.Apply("xan@example.org", noon)
	r.Add("Yan", "")
	r.Add("Zed", "")
	r.FillSeats(4)
	wantNames(t, r.Players(), "Alice", "Bob", "Zoë", "Yan")
	r.Admit(applicant.ID, "Xan")
	wantNames(t, r.Waiting(), "Xan", "Zed")
	r.FollowPlayers([]roster.Person{{Name: "Carol"}})
	wantNames(t, r.Players(), "Carol", "Yan")
}

func TestAHostMayTypeANameLooselyButAForumMayNot(t *testing.T) {
	r, _, _ := table()
	players := roster.Table(r.Players())
	for _, c := range []struct{ name, called, onForum string }{
		{"BOB", "Bob", "Bob"}, {"xx_AL_xx", "Alice", "Alice"}, {"Alice", "Alice", ""}, {"zoe", "Zoë", ""}, {"Ali", "", ""},
	} {
		called, _ := players.Called(c.name)
		if onForum, _ := players.OnForum(c.name); called.Name != c.called || onForum.Name != c.onForum {
			t.Errorf("%+v: got %q and %q", c, called.Name, onForum.Name)
		}
	}
}

func TestANameOrAnAddressIsOnePersons(t *testing.T) {
	r, alice, _ := table()
	for _, taken := range [][2]string{{"@alice", ""}, {"XX_al_xx", ""}, {"Eve", "ALICE@example.org"}} {
		if r.Clash(taken[0], taken[1], 0) == nil || r.Clash(taken[0], taken[1], alice.ID) != nil {
			t.Errorf("%q must be free for Alice alone", taken)
		}
	}
}

func TestForgettingLeavesNamesAndNoAddressOrKey(t *testing.T) {
	r, alice, bob := table()
	r.Replace(bob.ID, r.Add("Ben", "ben@example.org"), noon)
	dropped := r.Forget()
	data, _ := json.Marshal(r)
	if len(dropped) != 4 || strings.Contains(string(data), "@") || strings.Contains(string(data), alice.Key) {
		t.Errorf("dropped %q, and kept %s", dropped, data)
	}
	wantNames(t, r.Players(), "Alice", "Ben", "Zoë")
	if r.Hosts()[0].Seat != engine.Host {
		t.Errorf("the hosts are %+v", r.Hosts())
	}
}
