package mailer

import (
	"errors"
	"fmt"
	"strings"

	"github.com/emersion/go-smtp"

	"umpire/internal/lazy"
)

// A Failure says what to do about mail that was not sent.
type Failure int

// Only a Permanent failure is a reason to give a letter up.
const (
	Temporary    Failure = iota + 1 // try this letter later, and go on with the others
	Permanent                       // this letter will never be taken
	OverQuota                       // the account has sent too much: pause all mail
	Disconnected                    // no letter can be sent: close, and dial again later
	Unexplained                     // refused for good, but the reply does not say whether for the letter's sake or the account's
)

func (f Failure) String() string {
	names := [...]string{"none", "temporary", "permanent", "over quota", "disconnected", "unexplained"}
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

// ReplyCode returns the codes of the reply behind an [Unexplained] failure, such as "550 5.7.1".
func ReplyCode(err error) string {
	if refused, ok := errors.AsType[*refusal](err); ok {
		return refused.code
	}
	return ""
}

// A refusal is a no to one mail, as against a failure of the connection.
type refusal struct {
	failure Failure
	text    string
	code    string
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
	sendingLimit = lazy.Regexp(`(?:daily|hourly|sending|sender|relay|submission|outgoing|outbound)[\w -]{0,20}(?:limit|quota)|` +
		`sent too m(?:any|uch)|too much mail from|outboundspam|storedrv.*quota|\d+ (?:rcpts|recipients|messages|e?mails) (?:per|an?) (?:\d+ )?(?:hour|day)`)
	// These limits are one mail's or one recipient's.
	ownLimit = lazy.Regexp(`\bsize\b|too (?:large|big)|receiving|incoming|inbound`)
	// Servers often put off refusing the sender until the recipient or the text.
	senderRefused = lazy.Regexp(`sender (?:address )?(?:rejected|refused|denied|is not|not )|client host rejected|helo command rejected|` +
		`sendasdenied|send as this sender|from address|not owned by|authentication (?:is )?required|not authenticated`)
	// The statuses of RFC 3463 that blame the recipient or this mail, and words for servers that give none.
	letterStatus   = lazy.Regexp(`^5\.(?:1\.(?:[1-46]|10)|2\.[1-3]|3\.4|6\.\d+)$`)
	recipientWords = lazy.Regexp(`(?:unknown|no such|invalid) (?:user|mailbox|recipient)|` +
		`(?:user|mailbox|recipient|domain)(?: is)? (?:unknown|unavailable|not found|does not exist|full)`)
	sizeWords = lazy.Regexp(`too (?:large|big)|size (?:limit|exceeds)`)
)

// statusOf returns a reply's enhanced code, such as 5.1.1, or "".
func statusOf(reply *smtp.SMTPError) string {
	if code := reply.EnhancedCode; code[0] > 0 {
		return fmt.Sprintf("%d.%d.%d", code[0], code[1], code[2])
	}
	return captured(enhancedCode(), reply.Message)
}

func classifyReply(reply *smtp.SMTPError, at stage) Failure {
	text, status := strings.ToLower(reply.Message), statusOf(reply)
	switch {
	case status == "5.4.5", sendingLimit().MatchString(text) && !ownLimit().MatchString(text):
		return OverQuota
	case at == stageSender, reply.Code == 421, reply.Code == 530, status == "5.1.7", status == "5.1.8", senderRefused().MatchString(text):
		return Disconnected
	case reply.Code < 500:
		return Temporary
	case letterStatus().MatchString(status), at == stageRecipient && recipientWords().MatchString(text), at == stageText && sizeWords().MatchString(text):
		return Permanent
	}
	return Unexplained
}

// refuse words a server's reply, and returns any other error as it is.
func (s Server) refuse(err error, at stage, from, to string) error {
	var reply *smtp.SMTPError
	if !errors.As(err, &reply) {
		return err
	}
	failure, said := classifyReply(reply, at), quote(reply, s.Password)
	var text string
	switch {
	case failure == Permanent:
		text = fmt.Sprintf("%s refused the mail to %s; check that address", s.Host, to)
	case failure == Temporary:
		text = fmt.Sprintf("%s cannot take the mail to %s just now", s.Host, to)
	case failure == OverQuota:
		text = fmt.Sprintf("%s has sent as much as %s allows for now", from, s.Host)
	case failure == Unexplained:
		text = fmt.Sprintf("%s refuses mail from %s; open the account in a browser, and see whether the provider has blocked it", s.Host, from)
	case reply.Code >= 500:
		text = fmt.Sprintf("%s will not send mail from %s; check that this is the address of the account that logs in, and that the provider has not blocked it", s.Host, from)
	default:
		text = fmt.Sprintf("%s cannot take mail just now", s.Host)
	}
	// The account's trouble is shown to every host, and who is written to can be a secret.
	if failure != Permanent && failure != Temporary {
		said = strings.ReplaceAll(said, to, "…")
	}
	return &refusal{failure: failure, text: fmt.Sprintf("%s (the server said: %s)", text, said), code: fmt.Sprint(reply.Code, " ", statusOf(reply))}
}
