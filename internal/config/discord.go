package config

import (
	"errors"
	"strings"

	"umpire/internal/settings"
	"umpire/internal/yamlfile"
)

// Discord is a channel that a game's posts go straight to.
type Discord struct {
	WebhookEnv  string
	WebhookFile string
	ThreadID    string
}

func (d *Discord) table() settings.Table {
	return append(secretTable("webhook", "Webhook", "the webhook's address", &d.WebhookEnv, &d.WebhookFile),
		settings.Setting{Key: "thread_id", Into: &d.ThreadID, Help: "The number of a thread in the channel."})
}

// Webhook reads the webhook's address afresh. It is a secret.
func (d Discord) Webhook() (string, error) {
	address, err := readSecret("webhook", d.WebhookEnv, d.WebhookFile)
	if address = strings.TrimSpace(address); err == nil && !isPrivateURL(address) {
		return "", errors.New("the Discord webhook is not an https:// address; copy it again from the channel's settings, under Integrations")
	}
	return address, err
}

func (r *reader) checkDiscord(node yamlfile.Node, d *Discord) {
	if !r.checkSecret(node, "webhook", &d.WebhookEnv, &d.WebhookFile) {
		node.Problemf("discord has no webhook; add webhook_file or webhook_env")
	}
	if strings.Trim(d.ThreadID, "0123456789") != "" {
		node.Key("thread_id").Problemf("thread_id: %q is not all digits; use the last number in the thread's link", d.ThreadID)
	}
}
