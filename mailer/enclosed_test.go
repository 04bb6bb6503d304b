package mailer

import (
	"encoding/base64"
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/smallstep/pkcs7"
)

func inBase64(mediaType string, data []byte) string {
	return "Content-Type: " + mediaType + "\nContent-Transfer-Encoding: base64\n\n" + base64.StdEncoding.EncodeToString(data) + "\n"
}

func TestSignedMailIsOpened(t *testing.T) {
	signed, err := pkcs7.NewSignedData([]byte("Content-Type: text/plain\r\n\r\npass"))
	if err != nil {
		t.Fatal(err)
	}
	data, err := signed.Finish()
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(plain("pass"), mustParse(t, fromAlice+inBase64("application/pkcs7-mime", data)).Parts); diff != "" {
		t.Error(diff)
	}
	if _, err := Parse([]byte(fromAlice + inBase64("application/pkcs7-mime", data[:20]))); !errors.Is(err, ErrUnreadable) {
		t.Errorf("cut short: got %v", err)
	}
}

func TestWinmailCountsWhereThereIsNoOtherText(t *testing.T) {
	winmail := inBase64("application/ms-tnef", []byte("\x78\x9f\x3e\x22\x00\x00\x01\x0c\x80\x02\x00\x04\x00\x00\x00pass\xb7\x01"))
	for raw, want := range map[string]string{
		fromAlice + winmail:                            "pass",
		mixed + "--b\n\n \n--b\n" + winmail + "--b--":  "pass",
		mixed + "--b\n\n57\n--b\n" + winmail + "--b--": "57",
	} {
		if diff := cmp.Diff(plain(want), mustParse(t, raw).Parts); diff != "" {
			t.Error(diff)
		}
	}
}
