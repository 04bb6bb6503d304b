//go:build linux

package e2e

import (
	"crypto/tls"
	"crypto/x509"
	"net"
	"os"
	"testing"

	"umpire/mailer"
)

// A meddler passes a piece of a conversation on, or does something worse. It
// returns false to cut the connection.
type meddler func(piece []byte, from, to net.Conn) bool

// startProxy stands in front of a server that speaks TLS, and returns the settings
// for going through it. Its own side is not encrypted, so that it can see the
// commands that it breaks.
func startProxy(t *testing.T, server mailer.Server, meddle meddler) mailer.Server {
	certificate, err := os.ReadFile(server.CAFile)
	must(t, err)
	trust := &tls.Config{RootCAs: x509.NewCertPool(), ClientSessionCache: tls.NewLRUClientSessionCache(1)}
	trust.RootCAs.AppendCertsFromPEM(certificate)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { _ = listener.Close() })

	serve := func(client net.Conn) {
		defer client.Close()
		if upstream, err := tls.Dial("tcp", server.String(), trust); err == nil {
			go relay(upstream, client, meddle)
			relay(client, upstream, meddle)
		}
	}
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go serve(client)
		}
	}()
	return mailer.Server{Host: "127.0.0.1", Port: listener.Addr().(*net.TCPAddr).Port, Security: mailer.None}
}

func relay(from, to net.Conn, meddle meddler) {
	defer from.Close()
	defer to.Close()
	buffer := make([]byte, 64<<10)
	for {
		n, err := from.Read(buffer)
		if err != nil || !meddle(buffer[:n], from, to) {
			return
		}
	}
}

func write(to net.Conn, piece []byte) bool {
	_, err := to.Write(piece)
	return err == nil
}
