package config

import (
	"net"
	"net/url"
	"strconv"
	"strings"

	"umpire/internal/settings"
	"umpire/internal/spelling"
	"umpire/internal/yamlfile"
)

// Desk is where the host's web pages are served.
type Desk struct {
	Listen string // host:port, or "" when the desk is off
	URL    string // the public address behind a proxy, with no final slash, or ""
}

func (d *Desk) table() settings.Table {
	return settings.Table{
		{Key: "listen", Into: &d.Listen, Default: "127.0.0.1:8425", Help: "An address and port, a port alone for this computer only, or `off`."},
		{Key: "url", Into: &d.URL, Help: "The public address when a proxy stands in front, such as `https://games.example.org`."},
	}
}

func readDesk(node yamlfile.Node) Desk {
	if isOff(node) {
		return Desk{}
	}
	var desk Desk
	desk.table().ReadShort(node)
	if desk.Listen = spelling.Fold(desk.Listen); isOff(node.Key("listen")) {
		desk.Listen = ""
	} else if isPort(desk.Listen) {
		desk.Listen = "127.0.0.1:" + desk.Listen
	} else if _, port, err := net.SplitHostPort(desk.Listen); err != nil || !isPort(port) {
		node.Key("listen").Problemf("listen: %q is not an address and port; write it like 127.0.0.1:8425, or off", desk.Listen)
	}
	if desk.URL = strings.TrimRight(desk.URL, "/"); desk.URL != "" {
		if u, err := url.Parse(desk.URL); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" || strings.ContainsAny(desk.URL, "?#") {
			node.Key("url").Problemf("url: %q is not the address of a site; write it like https://games.example.org", desk.URL)
		}
	}
	return desk
}

// isOff reports whether a value is off, no or false, and records no problem.
func isOff(node yamlfile.Node) bool {
	on := true
	node.Detached().Decode(&on)
	return !on
}

func isPort(text string) bool {
	_, err := strconv.ParseUint(text, 10, 16)
	return err == nil
}
