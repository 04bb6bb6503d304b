package mailer

import (
	"net/mail"
	"regexp"
	"slices"
	"strings"
)

// addresses returns the distinct addresses in all fields of the given names.
func (h header) addresses(names ...string) []string {
	var list []string
	seen := map[string]bool{}
	for _, f := range h {
		if !slices.Contains(names, f.name) {
			continue
		}
		for _, a := range parseAddresses(f.value(), "") {
			if !seen[a.Address] {
				seen[a.Address] = true
				list = append(list, a.Address)
			}
		}
	}
	return list
}

var (
	bareAddress   = regexp.MustCompile(`[^\s<>()\[\],;:"'@]+@[\pL\pN](?:[\pL\pN._-]*[\pL\pN])?`)
	quotedOrAside = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\([^()]*\)`)
	addressParser = mail.AddressParser{WordDecoder: wordDecoder}
)

func parseAddresses(value, charset string) []*mail.Address {
	value = decodeRaw(value, charset)
	list, err := addressParser.ParseList(value)
	if err != nil {
		list = salvageAddresses(value)
	}
	for _, a := range list {
		// Encoded words inside quotes are against the rules, and common.
		a.Name = decodeWords(a.Name, "")
	}
	return list
}

// salvageAddresses reads lists such as `Smith, Ann <ann@example.org>`. What
// stands in quotes or in a comment is never taken for the address.
func salvageAddresses(value string) []*mail.Address {
	var list []*mail.Address
	for item := range strings.FieldsFuncSeq(quotedOrAside.ReplaceAllString(value, " "), func(r rune) bool { return r == ',' || r == ';' }) {
		if start := strings.IndexByte(item, '<'); start >= 0 {
			item = item[start:]
		}
		for _, address := range bareAddress.FindAllString(item, -1) {
			list = append(list, &mail.Address{Address: address})
		}
	}
	if name, _, found := strings.Cut(value, "<"); found && len(list) == 1 {
		list[0].Name = strings.Trim(name, "\" \t")
	}
	return list
}
