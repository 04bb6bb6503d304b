package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"net/mail"
	"os"
	"strconv"
	"strings"

	"golang.org/x/term"

	"umpire/internal/config"
	"umpire/internal/mailaddr"
	"umpire/internal/plaintext"
	"umpire/internal/setup"
	"umpire/templates"
)

// An interview asks for what a plan lacks. Once the input has ended it asks no more.
type interview struct {
	*app
	answers *bufio.Reader
	ended   bool
}

func (a *app) interview(plan *setup.Plan, adding bool) error {
	q := interview{app: a, answers: bufio.NewReader(a.stdin)}
	if adding {
		cfg, err := a.loadConfig()
		if err != nil {
			return err
		}
		q.askGame(&plan.Game, cfg.Mail)
	} else if plan.Mailbox = q.askMailbox(*cmp.Or(plan.Mailbox, &setup.Mailbox{})); plan.Mailbox != nil {
		q.askGame(&plan.Game, &config.Mail{Address: plan.Mailbox.Address})
	} else {
		q.askGame(&plan.Game, nil)
	}
	if q.ended {
		return errors.New("the answers ended early, so nothing was written; to be asked nothing, give --rules and --players")
	}
	return nil
}

func (q *interview) line() string {
	text, err := q.answers.ReadString('\n')
	q.ended = q.ended || err != nil && text == ""
	return strings.TrimSpace(plaintext.Decode([]byte(text)))
}

// ask repeats a question until accept, if there is one, takes the answer.
func (q *interview) ask(question, usual string, accept func(string) error) string {
	if usual != "" {
		question += " [" + usual + "]"
	}
	for !q.ended {
		fmt.Fprintf(q.stderr, "%s: ", question)
		answer := cmp.Or(q.line(), usual)
		if q.ended || accept == nil {
			return answer
		}
		err := accept(answer)
		if err == nil {
			return answer
		}
		q.hint("%v", err)
	}
	return ""
}

// fill asks only for a value that no flag gave.
func (q *interview) fill(value *string, question, usual string, accept func(string) error) {
	if *value == "" {
		*value = q.ask(question, usual, accept)
	}
}

// askSecret does not show what is typed at a terminal.
func (q *interview) askSecret(question string) string {
	terminal, ok := q.stdin.(*os.File)
	if !ok || !isTerminal(terminal) {
		return q.ask(question, "", nil)
	}
	fmt.Fprintf(q.stderr, "%s (it is not shown): ", question)
	secret, err := term.ReadPassword(int(terminal.Fd()))
	q.ended = q.ended || err != nil
	q.hint("")
	return string(secret)
}

func required(answer string) error {
	if answer == "" {
		return errors.New("this one needs an answer")
	}
	return nil
}

// accepting makes a parser the check of an answer.
func accepting[T any](parse func(string) (T, error)) func(string) error {
	return func(answer string) error {
		_, err := parse(answer)
		return err
	}
}

func addressOrNone(answer string) error {
	if _, err := mail.ParseAddress(answer); err != nil && answer != "" {
		return fmt.Errorf("%q is not a mail address; write it like name@example.org", answer)
	}
	return nil
}

func (q *interview) askMailbox(m setup.Mailbox) *setup.Mailbox {
	q.hint("umpire needs a mailbox of its own: not yours, and not a player's.")
	if q.fill(&m.Address, "Its address (or nothing, to play by PM alone)", "", addressOrNone); m.Address == "" {
		return nil
	}
	provider, known := m.Provider()
	if known {
		q.hint("%s", provider.Advice)
	} else {
		q.askServer(&m.IMAP, "Its IMAP server, such as imap.example.org or imap.example.org:993")
		q.askServer(&m.SMTP, "Its SMTP server, such as smtp.example.org or smtp.example.org:587")
	}
	if provider.OAuthOnly {
		q.fill(&m.ClientID, "The client ID of the app that you registered with "+provider.Name, "", required)
	}
	for m.ClientID+m.Password+m.PasswordEnv == "" && !q.ended {
		m.Password = q.askSecret("Its password")
	}
	return &m
}

func (q *interview) askServer(server *setup.Server, question string) {
	if server.Host == "" {
		q.ask(question, "", func(answer string) (err error) {
			*server, err = setup.ParseServer(answer)
			return cmp.Or(required(answer), err)
		})
	}
}

func (q *interview) askGame(g *setup.Game, mailbox *config.Mail) {
	q.fill(&g.Rules, "The game: "+rulesChoices(), "", accepting(findRules))
	rules, _ := findRules(g.Rules)
	q.fill(&g.Title, "Its title", rules.Title, nil)
	if mailbox != nil && len(g.Hosts) == 0 {
		g.Hosts = []string{q.ask("Your own address, as its host", "", func(answer string) error {
			if mailaddr.Canonical(answer) == mailaddr.Canonical(mailbox.Address) {
				return errors.New("that is umpire's mailbox; give the address at which you read your own mail")
			}
			return cmp.Or(required(answer), addressOrNone(answer))
		})}
	}
	if g.Venue == nil {
		q.askForum(g)
	}
	q.fill(&g.Timezone, "The time zone, such as America/New_York", "UTC", accepting(config.ParseZone))
	for len(g.Players) == 0 && g.Seats == 0 && !q.ended {
		q.askPlayers(g)
	}
	if g.Seats == 0 && g.Start == "" {
		q.ask("Open the game as soon as umpire runs? (y/n)", "n", func(answer string) error {
			switch strings.ToLower(answer) {
			case "y", "yes":
				g.Start = "now"
			case "n", "no":
			default:
				return errors.New("answer y or n")
			}
			return nil
		})
	}
}

// askForum takes the forum's software, or the link of a thread in which umpire is to read and post for itself.
func (q *interview) askForum(g *setup.Game) {
	var venue setup.Venue
	if g.Forum == "" {
		q.hint("If umpire is to have an account on phpBB, MyBB or Discord, answer the next with the link of the game's thread or channel.")
	}
	q.fill(&g.Forum, "Your forum's software, such as proboards, phpbb, xenforo or discord", "text", func(answer string) (err error) {
		if !strings.Contains(answer, "://") {
			_, err = templates.ParseForum(answer)
		} else {
			_, _, err = setup.Venue{Link: answer}.Kind()
		}
		return err
	})
	venue.Link = g.Forum
	kind, _, err := venue.Kind()
	switch {
	case err != nil:
		return
	case kind == templates.Discord:
		q.hint("In Discord's Developer Portal, make an application. On its Bot page, switch on Message Content Intent, and press Reset Token.")
		venue.Secret = q.askSecret("The bot's token")
	default:
		q.hint("Ask the board's admins first, and register an account for umpire alone.")
		venue.Username = q.ask("That account's name", "", required)
		venue.Secret = q.askSecret("Its password")
	}
	venue.Hosts = []string{q.ask("The name of your own account there", "", required)}
	q.hint("To give the players' accounts, begin their list with the line \"name, forum name\".")
	g.Forum, g.Venue = "", &venue
}

// askPlayers leaves the game as it was if the rules cannot be played with the answer.
func (q *interview) askPlayers(g *setup.Game) {
	q.hint("Paste the players, one to a line, like \"Alice <alice@example.org>\". A name alone plays by PM.")
	q.hint("Or give the number of seats, to let players sign up. End with an empty line.")
	var list string
	for line := q.line(); line != ""; line = q.line() {
		list += line + "\n"
	}
	table := setup.Game{Rules: g.Rules, Options: g.Options}
	var err error
	if table.Seats, err = strconv.Atoi(strings.TrimSpace(list)); err != nil {
		table.Players, err = setup.ParsePlayers(list)
	}
	if err == nil {
		err = setup.Check(q.configPath, setup.Plan{Game: table})
	}
	if err == nil {
		g.Players, g.Seats = table.Players, table.Seats
	} else if !q.ended {
		q.hint("%v", err)
	}
}
