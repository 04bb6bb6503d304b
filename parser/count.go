package parser

import (
	"slices"
	"strconv"
	"strings"

	"umpire/parser/internal/clients"
)

// In plain text, two forwards look exactly like one whose author typed the
// second. The host's own count tells them apart: it stands above the first, where
// no player can write, and a forward that a player adds makes one too many.

// readCount reads a line such as "3 forwards".
func readCount(text string) (int, bool) {
	number, noun, _ := strings.Cut(strings.TrimRight(text, ".:"), " ")
	if !slices.Contains([]string{"forwards", "messages", "mails", "emails", "pms"}, strings.ToLower(noun)) {
		return 0, false
	}
	n, err := strconv.Atoi(number)
	if err != nil {
		n = 2 + slices.Index(strings.Fields("two three four five six seven eight nine ten"), strings.ToLower(number))
	}
	return n, n > 1
}

// counted returns the forwards that m stands for: itself alone, unless it ends
// the text and those inside it make up the host's count.
func (p *paste) counted(m clients.Message, endsText bool) []clients.Message {
	whole := []clients.Message{m}
	if p.count == 0 || !endsText || p.unsure {
		return whole
	}
	several := m.Several()
	if found := len(p.reading.Enclosed) + len(several) + p.attachedMails; found != p.count {
		p.warn("You counted %d messages, and umpire finds %d. Forward each by itself, or all as attachments.", p.count, found)
		return whole
	}
	return several
}
