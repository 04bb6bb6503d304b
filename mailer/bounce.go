package mailer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"umpire/internal/lazy"
	"umpire/internal/mailaddr"
)

// A BounceReport says what a bounce is about. A field is empty where the bounce
// does not say. Anyone can forge a bounce, so match MessageID to what was sent.
type BounceReport struct {
	MessageID string
	Recipient string
	Status    string // such as 5.1.1 or 550
	Permanent bool   // false while the server is still trying
	// OverQuota is set if it says that the sender's own provider will send no more for now.
	OverQuota bool
}

var (
	// No person writes from these addresses.
	daemonName  = lazy.Regexp(`^(?:e?mail(?:er)?[-_. ]?(?:daemon|deamon)|mail[-_. ]?delivery(?:[-_. ]?(?:(?:sub)?system|service))?|mdaemon|mmdf|post_master|double-bounce|microsoftexchange[0-9a-f]{32})(?:$|[+=-])`)
	noReplyName = lazy.Regexp(`^(?:no[-_.]?reply|do[-_.]?not[-_.]?reply)(?:$|[+=_.-])`)
	// Whoever runs a small domain might write from these.
	officeName = lazy.Regexp(`^(?:postmaster|bounces?|mailer|daemon|(?:sys|mail)?admin(?:istrator)?|system)$|^"?(?:system administrator|postmaster\b)|-(?:bounces?|admin|owner|request)(?:$|\+)`)

	failureWords = lazy.Regexp(`undeliver|non-?deliver|not (?:be )?deliver|n't (?:be )?deliver|unable to deliver|` +
		`delivery (?:has |attempts? )?(?:fail|status|report|notif|error|problem|delay|incomplete|warning)|fail(?:ed|ure)[^\n]{0,20}deliver|failure notice|` +
		`returned (?:mail|to sender)|returning message|mail (?:system )?(?:error|failure)|message (?:blocked|rejected|delayed)|could not send|` +
		`user unknown|unknown user|no such (?:user|mailbox)|invalid (?:user|recipient)|mailbox (?:is )?(?:full|unavailable)|permanent (?:fatal )?error|did not reach|` +
		`unzustellbar|nicht zugestellt|non remis|non recapitabile|no se puede entregar|não é possível entregar|onbestelbaar|olevererbart|` +
		`не ?доставлен|配信でき|配信不能|送信でき|送信エラー|エラー通知|退信|无法投递|無法傳遞|\b[45]\d\d[ -]#?[45]\.\d{1,3}\.\d{1,3}\b`)
	noticeWords   = lazy.Regexp(`recipient|\bsmtp\b|quarantin|automatically generated|generated automatically`)
	bounceSubject = lazy.Regexp(`^\W*(?:undeliver|returned mail|failure notice|(?:e?mail |message )?(?:delivery (?:has )?(?:fail|status|report|notif)|not delivered)|unzustellbar|メールエラー)`)
	// A person would not write all of one of these.
	stockBounceSubject = lazy.Regexp(`^(?:mail delivery failed: returning message to sender|undelivered mail returned to sender|returned mail(?::| -) .+|delivery (?:failure|status) notification(?: \(\w+\))?)$`)
	delayWords         = lazy.Regexp(`\(delay\)|delay(?:ed)? (?:mail|deliver)|(?:delivery|message|has been|is) delayed|delivery incomplete|warning(?: message)? only|only a (?:temporary|warning)|` +
		`will (?:be retried|retry|keep trying|continue to (?:try|attempt))|still (?:being retried|trying)|not yet been delivered|(?:do not|no) need to resend`)
	delaySubject = lazy.Regexp(`^warning:|^[^:]*\bdelay`)

	failedAction    = lazy.Regexp(`(?im)^action:\s*(?:fail|expired)`)
	delayedAction   = lazy.Regexp(`(?im)^action:\s*delayed`)
	deliveredAction = lazy.Regexp(`(?im)^action:\s*(?:deliver(?:ed|able)|relayed|expanded)`)

	quotaWords   = lazy.Regexp(`(?i)reached\s+a\s+limit\s+for\s+sending|bad\s+outbound\s+sender|sending\s+(?:limit|quota)\s+exceeded`)
	remoteServer = lazy.Regexp(`(?im)^remote-mta:`)

	originalRecipient = lazy.Regexp(`(?im)^original-recipient:(.*)`)
	finalRecipient    = lazy.Regexp(`(?im)^final-recipient:(.*)`)
	quotedID          = lazy.Regexp(`(?im)^[ \t>]*(?:x-original-)?message-id:\s*<([^<>\s]+)>`)
	statusField       = lazy.Regexp(`(?im)^status:\s*([245]\.\d{1,3}\.\d{1,3})`)
	enhancedCode      = lazy.Regexp(`(?:^|[^\d.])([45]\.[0-7]\.\d{1,3})(?:$|[^\d.]|\.\s)`)
	replyCode         = lazy.Regexp(`(?:^|\s)([45][0257]\d)[\s:-]`)
)

// isBounce trusts a report's structure (RFC 3464) or a daemon's address. Words of
// failure count only in mail that is from a machine by some other sign.
func (s signs) isBounce() bool {
	switch kind := s.reportType(); {
	case strings.HasSuffix(kind, "delivery-status"), s.head.has("x-failed-recipients"), s.head.has("x-ms-exchange-message-is-ndr"):
		return true
	case kind != "", autoReplySubject().MatchString(s.subject):
		return false
	case daemonName().MatchString(s.from), daemonName().MatchString(s.fromName):
		return true
	case s.nullSender(), s.from == "" && strings.Contains(s.head.get("from"), "<>"):
		return s.report != "" || failureWords().MatchString(s.subject) || failureWords().MatchString(s.opening())
	case answerSubject().MatchString(s.subject):
		return false
	case s.from == "postmaster":
		return s.report != "" || failureWords().MatchString(s.subject) || failureWords().MatchString(s.opening()) || noticeWords().MatchString(s.opening())
	}
	return s.isInformalBounce()
}

// isInformalBounce wants several signs, since a forum's notification is also
// automatic, and quotes whatever a person wrote.
func (s signs) isInformalBounce() bool {
	fromMachine := officeName().MatchString(s.from) || s.markedAutomatic()
	if fromMachine && (failedAction().MatchString(s.report) || strings.HasPrefix(s.subject, "aws notification") && strings.Contains(s.text, `"bouncedRecipients"`)) {
		return true
	}
	if !bounceSubject().MatchString(s.subject) {
		return false
	}
	return (fromMachine || stockBounceSubject().MatchString(s.subject) && failureWords().MatchString(s.opening())) && bareAddress.MatchString(s.text) || failedAction().MatchString(s.report)
}

func (s signs) readBounce(msg *Message) *BounceReport {
	all := s.report + "\n" + s.text
	report := &BounceReport{
		MessageID: cmp.Or(captured(quotedID(), all), msg.InReplyTo),
		Recipient: cmp.Or(
			bareAddress.FindString(captured(originalRecipient(), all)),
			bareAddress.FindString(captured(finalRecipient(), all)),
			bareAddress.FindString(s.head.get("x-failed-recipients")),
			firstStranger(s.text, msg),
		),
		Status: cmp.Or(captured(statusField(), all), captured(enhancedCode(), s.text), captured(replyCode(), s.text)),
	}
	if len(msg.Attached) > 0 {
		report.MessageID = cmp.Or(msg.Attached[0].MessageID, report.MessageID)
	}
	if report.MessageID == "" && len(msg.References) > 0 {
		report.MessageID = msg.References[len(msg.References)-1]
	}
	// A server that gives up after days of 4xx replies has failed for good.
	delayed := delayedAction().MatchString(all) || delaySubject().MatchString(s.subject) || delayWords().MatchString(s.opening())
	report.Permanent = failedAction().MatchString(all) || !delayed
	// The returned mail may hold anyone's words, and so may the reply of the recipient's server.
	own := s.report + "\n" + quotedID().Split(s.opening(), 2)[0]
	report.OverQuota = report.Permanent && (report.Status == "5.4.5" || quotaWords().MatchString(own)) && !remoteServer().MatchString(all)
	return report
}

// firstStranger finds the first address that is of neither party to the bounce.
func firstStranger(text string, msg *Message) string {
	for _, address := range bareAddress.FindAllString(quotedID().ReplaceAllString(text, ""), 20) {
		same := func(other string) bool { return mailaddr.Same(other, address) }
		name := mailaddr.Local(address)
		if !same(msg.FromAddress) && !slices.ContainsFunc(msg.Recipients, same) && !daemonName().MatchString(name) {
			return address
		}
	}
	return ""
}

func captured(pattern *regexp.Regexp, text string) string {
	if match := pattern.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}
