package mailer

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/emersion/go-smtp"
)

func TestClassify(t *testing.T) {
	for _, c := range []struct {
		at   stage
		code int
		text string
		want Failure
	}{
		{stageRecipient, 550, "5.1.1 no such user", Permanent},
		{stageRecipient, 552, "5.2.2 the mailbox is over quota", Permanent},
		{stageRecipient, 452, "4.2.2 quota exceeded", Temporary},
		{stageText, 552, "5.3.4 message size limit exceeded", Permanent},
		{stageText, 552, "5.3.4 message exceeds the outgoing size limit", Permanent},
		{stageRecipient, 450, "4.2.1 the user has reached the hourly receiving limit", Temporary},
		{stageText, 451, "4.3.0 try later", Temporary},
		{stageText, 550, "5.4.5 come back tomorrow", OverQuota},
		{stageSender, 550, "Daily user sending limit exceeded", OverQuota},
		{stageText, 554, "5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException", OverQuota},
		{stageSender, 550, "no", Disconnected},
		{stageRecipient, 553, "5.7.1 Sender address rejected: not owned by user", Disconnected},
		{stageText, 554, "5.2.252 SendAsDenied", Disconnected},
		{stageRecipient, 550, "5.1.8 Access denied", Disconnected},
		{stageText, 550, "5.4.6 Unusual sending activity detected", Unexplained},
		{stageRecipient, 554, "5.7.1 Recipient address rejected: policy", Unexplained},
		{stageText, 550, "mailbox unavailable", Unexplained},
		{stageRecipient, 550, "mailbox unavailable", Permanent},
		{stageText, 552, "message too large", Permanent},
		{stageRecipient, 550, "5.7.1 you have hit the limit of 400 rcpts per 24 hours", OverQuota},
		{stageRecipient, 554, "5.7.1 you may send only 10 messages per day", OverQuota},
		{stageRecipient, 421, "shutting down", Disconnected},
	} {
		err := Server{}.refuse(&smtp.SMTPError{Code: c.code, Message: c.text}, c.at, "umpire@game.test", "al@example.org")
		if got := Classify(fmt.Errorf("wrapped: %w", err)); got != c.want {
			t.Errorf("%d %s: got %v, want %v", c.code, c.text, got, c.want)
		}
	}
}

func TestEchoedCredentialsAreHidden(t *testing.T) {
	server := Server{Host: "mail.game.test", Username: "umpire", Password: "hunter2"}
	err := server.loginRefused(errors.New("bad command: hunter2 AHVtcGlyZQBodW50ZXIy"), server.Password)
	if text := fmt.Sprintf("%v %+v", err, server); strings.Contains(text, "hunter2") || strings.Contains(text, "AHVt") {
		t.Error(text)
	}
}
