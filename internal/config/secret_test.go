package config

import (
	"strings"
	"testing"
)

func TestSecretsAreReadWhenAskedFor(t *testing.T) {
	dir := t.TempDir()
	c, err := Load(writeFile(t, dir, "games.yaml", mailHead+"imap: {host: h, password_file: .\\pass.txt}\n  smtp: {host: h, password_env: TEST_PASS}"), nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("TEST_PASS", "")
	for server, want := range map[*Server]string{c.Mail.IMAP: "pass.txt: file does not exist", c.Mail.SMTP: "TEST_PASS (password_env) is not set"} {
		if _, err := server.Password(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	t.Setenv("TEST_PASS", " two words \n")
	writeFile(t, dir, "pass.txt", "\ufeff two words \r\n")
	for _, server := range []*Server{c.Mail.IMAP, c.Mail.SMTP} {
		if got, err := server.Password(); got != " two words " || err != nil {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

func TestWebhookMustBePrivate(t *testing.T) {
	for address, ok := range map[string]bool{"https://example.org/hook": true, "http://127.0.0.1:1/hook": true, "http://example.org/hook": false} {
		t.Setenv("TEST_HOOK", address)
		got, err := Discord{WebhookEnv: "TEST_HOOK"}.Webhook()
		if (err == nil) != ok || (got == address) != ok {
			t.Errorf("%s: got %q, %v", address, got, err)
		}
	}
}

func TestAPasswordInPlaceOfItsVariableIsNotRepeated(t *testing.T) {
	_, err := Server{PasswordEnv: "abcdefghijklmnop"}.Password()
	if err == nil || strings.Contains(err.Error(), "abcd") || !strings.Contains(err.Error(), "not the secret itself") {
		t.Errorf("got %v", err)
	}
}
