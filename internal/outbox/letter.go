package outbox

import (
	"umpire/internal/store"
	"umpire/mailer"
	"umpire/parser"
	"umpire/templates"
)

func body(l store.Letter) templates.Markdown {
	if l.Key == "" {
		return templates.Markdown(l.Body)
	}
	return templates.Markdown(l.Body + "\n\n*A reply carries your key by itself. In a new mail, add the line: key " + l.Key + "*")
}

// Text returns a mail's plain part.
func Text(l store.Letter) string {
	return parser.OpeningMark + "\n\n" + templates.MailText(body(l)) + "\n\n" + parser.ClosingMark + "\n"
}

// Compose returns a letter as mail from an address. It is the same on each try.
func Compose(l store.Letter, from string, picture []byte) mailer.Letter {
	letter := mailer.Letter{
		FromName: l.FromName, From: from, To: l.To, ReplyTo: l.ReplyTo, Subject: l.Subject,
		Text: Text(l), HTML: templates.MailHTML(body(l), parser.OpeningMark, parser.ClosingMark),
		MessageID: l.MessageID, References: l.References, Date: l.Created, IsAnswer: l.Answer,
	}
	if l.Seat >= 0 {
		letter.ToName = l.Name
	}
	if n := len(l.References); n > 0 {
		letter.InReplyTo = l.References[n-1]
	}
	if picture != nil {
		letter.Attachments = []mailer.Attachment{{Name: "map.png", MediaType: "image/png", Data: picture}}
	}
	return letter
}
