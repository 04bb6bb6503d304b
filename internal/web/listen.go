package web

import (
	"errors"
	"net"
	"net/netip"
	"os"
	"path/filepath"

	"umpire/internal/config"
)

// A Listener is where a desk has come to be served.
type Listener struct {
	net.Listener
	// Base is the address for a browser, with no final slash.
	Base string
	// Displaced is why the address in the config could not be had, or nil.
	Displaced error
	dir       string
}

func basePath(dir string) string { return filepath.Join(dir, "desk.url") }

// Listen takes the desk's address, or else a free port on this computer: a
// port that is taken is no reason to stop the games. It leaves the address in
// the data folder for [ServedAt].
func Listen(dir string, address config.Desk) (_ *Listener, err error) {
	l := &Listener{Base: address.URL, dir: dir}
	if l.Listener, l.Displaced = net.Listen("tcp", address.Listen); l.Displaced != nil {
		if l.Listener, err = net.Listen("tcp", "127.0.0.1:0"); err != nil {
			return nil, err
		}
	}
	if l.Base == "" || l.Displaced != nil {
		at := l.Addr().(*net.TCPAddr).AddrPort()
		ip := at.Addr().Unmap()
		if ip.IsUnspecified() {
			ip = netip.AddrFrom4([4]byte{127, 0, 0, 1})
		}
		l.Base = "http://" + netip.AddrPortFrom(ip, at.Port()).String()
	}
	if err := os.WriteFile(basePath(dir), []byte(l.Base), 0o600); err != nil {
		return nil, errors.Join(err, l.Listener.Close())
	}
	return l, nil
}

// Close stops listening, and takes the address out of the data folder.
func (l *Listener) Close() error {
	_ = os.Remove(basePath(l.dir)) // a crash leaves it too, so no reader relies on this
	return l.Listener.Close()
}

// ServedAt returns the address at which a data folder's desk was last served.
func ServedAt(dir string) (base string, err error) {
	data, err := os.ReadFile(basePath(dir))
	return string(data), err
}
