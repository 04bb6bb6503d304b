package moderator

import (
	"cmp"
	"slices"
	"strings"

	"umpire/engine"
	"umpire/internal/referee"
	"umpire/internal/store"
	"umpire/mailer"
	"umpire/parser"
)

func (in *incoming) mentionsJoin() bool {
	mentions := func(text string) bool { return strings.Contains(strings.ToLower(text), referee.VerbJoin) }
	return mentions(in.Subject) || slices.ContainsFunc(in.Parts, func(part parser.Part) bool { return mentions(part.Plain) || mentions(part.HTML) })
}

// takeJoin takes a request to join a game. own is whose key and address the mail has.
func (s *session) takeJoin(in *incoming, own sender) (v verdict, taken bool, err error) {
	if in.Robot != mailer.Person || in.FromAddress == "" || !in.mentionsJoin() {
		return v, false, nil
	}
	reading, _ := parser.ReadMail(in.Mail, parser.Options{})
	statements, _ := referee.NewGrammar(engine.Language{}, nil).Read(cmp.Or(reading.Text, reading.Subject))
	for _, st := range statements {
		id, _ := splitJoin(st.Order.Name("game"))
		if cfg := s.games[strings.ToLower(id)]; st.Order.Verb != referee.VerbJoin || cfg == nil || cfg.Signup == nil {
			continue
		}
		g, err := s.game(id)
		if err != nil || g.over() {
			return v, false, err
		}
		applicant := sender{game: g}
		if known := peopleAt(slices.Concat(g.Players, g.Waiting), in.FromAddress); len(known) > 0 {
			applicant.who = known[0]
		} else if applicant.who = g.applicant(in.FromAddress); applicant.who == nil {
			return verdict{g, store.Ignored, "too many people are waiting to join"}, true, nil
		}
		// Another game's key proves an address, but gives no say over a place in this one.
		proven := own.who == applicant.who || own.who != nil && applicant.who.Name == ""
		v, err = applicant.takeMail(in, proven && !in.proof.DMARCFailed)
		return v, true, err
	}
	return v, false, nil
}
