package loopmail

import (
	"bytes"
	"fmt"
	"net"
	"sync"
)

// A door is a listener that can cut its connections and keep its port.
type door struct {
	net.Listener
	hideIdle bool

	mutex sync.Mutex
	shut  bool
	open  map[net.Conn]bool
}

func openDoor(hideIdle bool) (*door, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("starting a mail server on this computer: %w", err)
	}
	return &door{Listener: listener, hideIdle: hideIdle, open: map[net.Conn]bool{}}, nil
}

func (d *door) Accept() (net.Conn, error) {
	for {
		conn, err := d.Listener.Accept()
		if err != nil {
			return nil, err
		}
		if d.admit(conn) {
			return visitor{conn, d}, nil
		}
		_ = conn.Close()
	}
}

func (d *door) admit(conn net.Conn) bool {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if !d.shut {
		d.open[conn] = true
	}
	return !d.shut
}

func (d *door) setShut(shut bool) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.shut = shut; shut {
		for conn := range d.open {
			_ = conn.Close()
		}
	}
}

type visitor struct {
	net.Conn
	door *door
}

func (v visitor) Close() error {
	v.door.mutex.Lock()
	defer v.door.mutex.Unlock()
	delete(v.door.open, v.Conn)
	return v.Conn.Close()
}

// Write edits IDLE out of the capabilities, since the IMAP library always offers it.
func (v visitor) Write(p []byte) (int, error) {
	if v.door.hideIdle && bytes.Contains(p, []byte("CAPABILITY IMAP4rev1")) {
		p = bytes.Replace(p, []byte(" IDLE"), []byte(" XOFF"), 1)
	}
	return v.Conn.Write(p)
}
