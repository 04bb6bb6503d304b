// Package mailaddr compares mail addresses, and handles their +tags.
package mailaddr

import "strings"

// Canonical returns address in lower case and without its +tag, the form in
// which two addresses are compared.
func Canonical(address string) string {
	return strings.ToLower(WithTag(address, ""))
}

// Same reports whether two addresses lead to one mailbox. An empty one leads nowhere.
func Same(a, b string) bool { return a != "" && (a == b || Canonical(a) == Canonical(b)) }

// Tag returns what follows the first + in the part of address before the @.
func Tag(address string) string {
	local, _ := splitAddress(address)
	_, tag := splitTag(local)
	return tag
}

// WithTag returns address with tag in place of any that it had.
func WithTag(address, tag string) string {
	local, atDomain := splitAddress(address)
	name, _ := splitTag(local)
	if tag == "" {
		return name + atDomain
	}
	return name + "+" + tag + atDomain
}

// Local returns what comes before the @, in lower case.
func Local(address string) string {
	local, _ := splitAddress(address)
	return strings.ToLower(local)
}

// Domain returns what follows the @, in lower case.
func Domain(address string) string {
	_, atDomain := splitAddress(address)
	return strings.ToLower(strings.TrimPrefix(atDomain, "@"))
}

func splitAddress(address string) (local, atDomain string) {
	address = strings.TrimSpace(address)
	if at := strings.LastIndexByte(address, '@'); at >= 0 {
		return address[:at], address[at:]
	}
	return address, ""
}

func splitTag(local string) (name, tag string) {
	// A leading + begins a phone number, as at a text-message gateway.
	if name, tag, _ = strings.Cut(local, "+"); name == "" {
		return local, ""
	}
	return name, tag
}
