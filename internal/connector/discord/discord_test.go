package discord_test

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"umpire/internal/connector"
	"umpire/internal/connector/connectortest"
	"umpire/internal/connector/discord"
	"umpire/internal/connector/discord/standin"
	"umpire/internal/gametest"
	"umpire/templates"
)

type site struct {
	*standin.Server
	began time.Time
	token atomic.Value
}

func start(t *testing.T) *site {
	s := &site{Server: standin.Start(time.Now, "alice", "alice2", "bob"), began: time.Now().Add(-time.Second)}
	s.token.Store(standin.Token)
	t.Cleanup(s.Close)
	return s
}

func (s *site) account() connector.Account {
	return discord.New(connector.Login{URL: s.URL, Secret: func() (string, error) { return s.token.Load().(string), nil }})
}

func post(body templates.Markdown) connector.Letter {
	return connector.Letter{Envelope: connector.Envelope{Thread: standin.Channel}, Body: body, ID: string(body)}
}

func TestSources(t *testing.T) {
	for name, open := range map[string]func(*site) (string, func() connector.Source){
		"channel": func(s *site) (string, func() connector.Source) {
			return standin.Channel, func() connector.Source { return s.account().Thread(standin.Channel, s.began) }
		},
		"direct": func(s *site) (string, func() connector.Source) {
			members := func() []string { return []string{s.ID("alice"), s.ID("bob")} }
			return s.Direct("alice"), func() connector.Source { return s.account().Private(s.began, members) }
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			connectortest.TestSource(t, func(t *testing.T) connectortest.Origin {
				s := start(t)
				in, source := open(s)
				return connectortest.Origin{
					Open: source, Text: func(m connector.Message) string { return m.Text }, OverOneBatch: 250,
					Write: func(texts ...string) {
						for _, text := range texts {
							s.Write("alice", in, text)
						}
					},
				}
			})
		})
	}
}

func TestSink(t *testing.T) {
	t.Parallel()
	connectortest.TestSink(t, func(t *testing.T) connectortest.Destination {
		s := start(t)
		fault := func(f standin.Faults) func() func() {
			return func() func() { s.Fail(f); return func() { s.Fail(standin.Faults{}) } }
		}
		return connectortest.Destination{
			Sink: s.account(), Letter: post, Secret: standin.Token,
			Faults: map[connector.FailureKind]func() func(){connector.Later: fault(standin.Faults{Locked: true}), connector.NotThisAccount: fault(standin.Faults{Down: true})},
			Shown: func() (shown []string) {
				for _, m := range s.FromBot(standin.Channel) {
					shown = append(shown, connectortest.RenderMarkdown(strings.ReplaceAll(m.Text, "&", "&amp;")))
				}
				return shown
			},
		}
	})
}

func TestALongPostThatWasCutOffIsFinishedAndNotDoubled(t *testing.T) {
	t.Parallel()
	s := start(t)
	letter := post(templates.Markdown(strings.Repeat("Alice holds Texas against Bob.\n\n", 100) + "The end."))
	letter.Picture = []byte("png")
	s.Fail(standin.Faults{CutOff: 1, Throttle: 1})
	if _, err := s.account().Send(t.Context(), letter); err == nil {
		t.Fatal("a post that was cut off counts as sent")
	}
	letter.Tried = s.began
	for range 2 {
		if _, err := s.account().Send(t.Context(), letter); err != nil {
			t.Fatal(err)
		}
	}
	if got := s.FromBot(standin.Channel); len(got) != 2 || got[0].HasPicture || !got[1].HasPicture || !strings.HasSuffix(got[1].Text, "The end.") {
		t.Errorf("the channel has %d messages: %+v", len(got), got)
	}
}

func TestARoutesLimitIsKept(t *testing.T) {
	t.Parallel()
	s := start(t)
	s.Fail(standin.Faults{PerRoute: 3})
	account := s.account()
	for i := range 5 {
		if _, err := account.Send(t.Context(), post(templates.Markdown(fmt.Sprint("Post ", i)))); err != nil {
			t.Fatal(err)
		}
	}
	if _, tooSoon := s.Requests(); tooSoon > 0 {
		t.Errorf("%d requests came too soon", tooSoon)
	}
}

func TestAWrongTokenIsSentOnce(t *testing.T) {
	t.Parallel()
	s := start(t)
	s.token.Store("wrong")
	account := s.account()
	for range 3 {
		_, err := account.Send(t.Context(), post("Day 1"))
		gametest.Includes(t, fmt.Sprint(err), "token is wrong")
	}
	if all, _ := s.Requests(); all != 1 {
		t.Errorf("it was sent %d times", all)
	}
	s.token.Store(standin.Token)
	if _, err := account.Send(t.Context(), post("Day 1")); err != nil {
		t.Error(err)
	}
}

func TestSilenceIsNotTrustedFromABotThatCannotRead(t *testing.T) {
	t.Parallel()
	for fix, faults := range map[string]standin.Faults{"Message Content Intent": {NoIntent: true}, "Read Message History": {NoHistory: true}} {
		s := start(t)
		s.Write("alice", standin.Channel, "vote <@"+s.ID("bob")+">")
		s.Fail(faults)
		source := s.account().Thread(standin.Channel, s.began)
		_, err := source.Fetch(t.Context(), nil)
		findings, _ := s.account().Check(t.Context(), []string{standin.Channel})
		gametest.Includes(t, fmt.Sprint(err), fix)
		gametest.Includes(t, fmt.Sprint(findings), fix, "client_id="+standin.Bot+"&scope=bot&permissions=343597485056")
		s.Fail(standin.Faults{})
		if batch, err := source.Fetch(t.Context(), nil); err != nil || len(batch.Messages) != 1 || batch.Messages[0].Text != "vote @bob" {
			t.Errorf("once it is mended: %+v, %v", batch.Messages, err)
		}
	}
}

func TestOnlyAWholeUsernameIsFound(t *testing.T) {
	t.Parallel()
	s := start(t)
	if found, err := s.account().Find(t.Context(), standin.Channel, "Alice"); err != nil || found.ID != s.ID("alice") {
		t.Errorf("found %v, %v", found, err)
	}
	if found, err := s.account().Find(t.Context(), standin.Channel, "bo"); !errors.Is(err, connector.ErrNoMember) {
		t.Errorf("found %v, %v", found, err)
	}
}
