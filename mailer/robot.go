package mailer

import (
	"cmp"
	"slices"
	"strings"

	"umpire/internal/lazy"
	"umpire/internal/mailaddr"
)

// A Robot is the kind of machine that wrote a mail.
type Robot int

// The zero Robot is a person. No other kind may be answered (RFC 3834 §2).
const (
	Person    Robot = iota
	Bounce          // a report that mail was not delivered, or is delayed
	AutoReply       // a vacation reply or the like
	Receipt         // a report that mail was delivered or read
	List            // from or through a mailing list
	Reaction        // an emoji in answer to a mail
	Generated       // only marked as automatic, as a forum's notifications are
	Own             // sent by umpire
)

func (r Robot) String() string {
	names := [...]string{"person", "bounce", "auto-reply", "receipt", "list mail", "reaction", "generated mail", "umpire's own mail"}
	if r < 0 || int(r) >= len(names) {
		return "unknown robot"
	}
	return names[r]
}

// ownHeader marks every Letter.
const ownHeader = "X-Umpire"

// Subjects and texts are matched in lower case.
var (
	// Only a machine begins a subject like this.
	autoReplySubject = lazy.Regexp(`^(?:\[auto[- ]?(?:reply|response)\]|auto: .* is out of the office|(?:` +
		`auto[- _]?(?:reply|response|antwort|svar)|automat(?:ic|ed) (?:reply|response)|out of (?:the )?office auto ?reply|` +
		`automatische antwort|abwesenheitsnotiz|réponse automatique|respuesta automática|resposta automática|` +
		`risposta automatica|automatisch antwoord|automatiskt? svar|automaattinen vastaus|odpowiedź automatyczna|` +
		`automatická odpověď|automatikus válasz|otomatik yanıt|автоматический ответ|автоответ|自動応答|自動返信|自动回复|自动答复|自動回覆|자동 회신` +
		`)[\s\x{a0}]*[:：])`)
	// A person might write these, so they only tell one machine from another.
	awaySubject = lazy.Regexp(`^re:|^auto|out of (?:the )?office|vacation|\baway\b|abwesen|absen[ct]`)

	answerSubject  = lazy.Regexp(`^(?:re|aw|sv|vs|fwd?|wg|tr|rv|enc|i|doorst)\s*:`)
	receiptSubject = lazy.Regexp(`^(?:read|not read|delivered|relayed|gelesen|lu|leído|letto|gelezen)\s*:|^(?:return|read) receipt`)
	receiptText    = lazy.Regexp(`(?s)^\s*your message\s+to:.*\s(?:was read on|was deleted without being read)|^\s*this is a (?:return )?receipt for the`)
	// Hotmail's spam complaints are not marked in any other way.
	complaintSubject = lazy.Regexp(`^complaint about message from \d`)
	outlookReaction  = lazy.Regexp(`^\s*(?:\[[^\]\n]+\]|\p{So}\S*)\s+[^\n]{1,80} reacted to your message:`)
)

// signs are what is looked at to tell a machine from a person.
type signs struct {
	head     header
	from     string // the part of the address before the @
	fromName string
	subject  string
	text     string // the start of the text
	report   string
}

func recognise(msg *Message, found content) (Robot, *BounceReport) {
	from := mailaddr.Local(msg.FromAddress)
	s := signs{head: msg.header, from: from, subject: strings.ToLower(msg.Subject), report: found.report}
	s.fromName = strings.ToLower(msg.FromName)
	if from == "" {
		s.fromName = strings.Trim(strings.ToLower(s.head.get("from")), `"<> `)
	}
	for _, part := range msg.Parts {
		if len(s.text) < excerptSize {
			s.text += excerpt(cmp.Or(part.Plain, part.HTML)) + "\n"
		}
	}
	switch {
	case s.head.has(strings.ToLower(ownHeader)):
		return Own, nil
	case s.isReceipt():
		return Receipt, nil
	case s.isBounce():
		return Bounce, s.readBounce(msg)
	case found.reaction, outlookReaction().MatchString(s.opening()):
		return Reaction, nil
	case s.isAutoReply():
		return AutoReply, nil
	case s.isList():
		return List, nil
	case s.markedAutomatic(), s.head.has("list-unsubscribe"), s.reportType() != "", complaintSubject().MatchString(s.subject):
		return Generated, nil
	}
	return Person, nil
}

// A machine says what it has to say at the start.
const excerptSize = 16 << 10

func excerpt(text string) string { return text[:min(len(text), excerptSize)] }

func (s signs) opening() string { return strings.ToLower(s.text[:min(len(s.text), 1500)]) }

// reportType is that of RFC 6522. Some clients keep it when a person forwards a report.
func (s signs) reportType() string {
	if s.head.keyword("content-type") != "multipart/report" {
		return ""
	}
	kind := strings.ToLower(cmp.Or(s.head.params("content-type")["report-type"], "delivery-status"))
	forwarded := answerSubject().MatchString(s.subject) && !s.markedAutomatic() && s.from != "postmaster"
	if forwarded && kind != "feedback-report" { // whose subject begins with FW: (RFC 5965 §2)
		return ""
	}
	return kind
}

// nullSender reports the empty envelope sender that says "do not answer" (RFC 5321 §4.5.5).
func (s signs) nullSender() bool {
	path := mailaddr.Local(strings.Trim(s.head.get("return-path"), "<> "))
	return s.head.has("return-path") && (path == "" || path == "null" || daemonName().MatchString(path))
}

func (s signs) markedAutomatic() bool {
	submitted := s.head.keyword("auto-submitted")
	return submitted != "" && submitted != "no" || s.nullSender() ||
		slices.Contains([]string{"bulk", "junk", "list"}, s.head.keyword("precedence")) ||
		s.head.has("x-ms-exchange-generated-message-source") || s.head.has("x-autogenerated") || noReplyName().MatchString(s.from)
}

func (s signs) isReceipt() bool {
	switch kind := s.reportType(); {
	case strings.HasSuffix(kind, "disposition-notification"):
		return true
	case kind != "" && deliveredAction().MatchString(s.report):
		return !failedAction().MatchString(s.report) && !delayedAction().MatchString(s.report)
	}
	return receiptSubject().MatchString(s.subject) && (s.markedAutomatic() || receiptText().MatchString(s.opening()))
}

func (s signs) isAutoReply() bool {
	return s.head.keyword("auto-submitted") == "auto-replied" ||
		s.head.keyword("precedence") == "auto_reply" || s.head.keyword("x-precedence") == "auto_reply" ||
		s.head.keyword("x-apple-action") == "vacation" || s.head.keyword("x-autogenerated") == "reply" ||
		slices.ContainsFunc([]string{"x-autoreply", "x-autorespond", "x-autoresponder", "x-autoreply-from", "x-mail-autoreply", "x-vacation", "x-qq-auto-reply"}, s.says) ||
		autoReplySubject().MatchString(s.subject) ||
		s.nullSender() && awaySubject().MatchString(s.subject) ||
		s.markedAutomatic() && strings.HasPrefix(s.subject, "out of office")
}

func (s signs) says(name string) bool {
	return s.head.has(name) && s.head.keyword(name) != "no" && s.head.keyword(name) != "false"
}

// isList leaves out forums, which give their notifications a List-Id too.
func (s signs) isList() bool {
	if s.head.has("x-discourse-post-id") || s.head.keyword("auto-submitted") == "auto-generated" {
		return false
	}
	return s.head.keyword("precedence") == "list" || slices.ContainsFunc([]string{
		"list-id", "list-post", "list-subscribe", "list-help", "mailing-list", "x-mailing-list",
		"x-mailman-version", "x-mlserver", "x-ml-name", "x-listserver", "x-list-administrivia",
	}, s.head.has)
}
