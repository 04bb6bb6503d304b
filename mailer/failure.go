package mailer

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/emersion/go-smtp"
)

// A Failure says what to do about mail that was not sent.
type Failure int

// Only a Permanent failure is a reason to give a letter up.
const (
	Temporary    Failure = iota + 1 // try this letter later, and go on with the others
	Permanent                       // this letter will never be taken
	OverQuota                       // the account has sent too much: pause all mail
	Disconnected                    // no letter can be sent: close, and dial again later
)

func (f Failure) String() string {
	names := [...]string{"none", "temporary", "permanent", "over quota", "disconnected"}
	if f < 0 || int(f) >= len(names) {
		return "unknown failure"
	}
	return names[f]
}

// Classify sorts an error from [DialSender] or a [Sender]. It returns 0 for nil.
func Classify(err error) Failure {
	var refused *refusal
	switch {
	case err == nil:
		return 0
	case errors.As(err, &refused):
		return refused.failure
	}
	return Disconnected
}

// A refusal is a no to one mail, as against a failure of the connection.
type refusal struct {
	failure Failure
	text    string
}

func (r *refusal) Error() string { return r.text }

// A stage is the SMTP command that a reply answers.
type stage int

const (
	stageSender stage = iota
	stageRecipient
	stageText
)

var (
	// A recipient's full mailbox is "over quota" too, so that alone does not match.
	sendingLimit = regexp.MustCompile(`(?:daily|hourly|sending|sender|relay|submission|outgoing|outbound)[\w -]{0,20}(?:limit|quota)|` +
		`sent too m(?:any|uch)|too much mail from|outboundspam|storedrv.*quota`)
	// These limits are one mail's or one recipient's.
	ownLimit = regexp.MustCompile(`\bsize\b|too (?:large|big)|receiving|incoming|inbound`)
	// Servers often put off refusing the sender until the recipient or the text.
	senderRefused = regexp.MustCompile(`sender (?:address )?(?:rejected|refused|denied|is not|not )|client host rejected|helo command rejected|` +
		`sendasdenied|send as this sender|from address|not owned by|authentication (?:is )?required|not authenticated`)
)

func classifyReply(reply *smtp.SMTPError, at stage) Failure {
	text := strings.ToLower(reply.Message)
	switch {
	case reply.EnhancedCode == smtp.EnhancedCode{5, 4, 5}, strings.HasPrefix(text, "5.4.5"), sendingLimit.MatchString(text) && !ownLimit.MatchString(text):
		return OverQuota
	case at == stageSender, reply.Code == 421, reply.Code == 530, senderRefused.MatchString(text):
		return Disconnected
	case reply.Code >= 500:
		return Permanent
	}
	return Temporary
}

// refuse words a server's reply, and returns any other error as it is.
func (s Server) refuse(err error, at stage, from, to string) error {
	var reply *smtp.SMTPError
	if !errors.As(err, &reply) {
		return err
	}
	failure := classifyReply(reply, at)
	var text string
	switch {
	case failure == OverQuota:
		text = fmt.Sprintf("%s has sent as much as %s allows for now", from, s.Host)
	case failure == Disconnected && reply.Code >= 500:
		text = fmt.Sprintf("%s will not send mail from %s; check that this is the address of the account that logs in", s.Host, from)
	case failure == Permanent:
		text = fmt.Sprintf("%s refused the mail to %s; check that address", s.Host, to)
	default:
		text = fmt.Sprintf("%s cannot take the mail to %s just now", s.Host, to)
	}
	return &refusal{failure, fmt.Sprintf("%s (the server said: %s)", text, quote(reply, s.Password))}
}
