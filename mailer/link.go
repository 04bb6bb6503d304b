package mailer

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"sync/atomic"
	"time"
)

const (
	// cancelGrace lets a command under way finish when its context is cancelled,
	// which keeps the connection usable and a letter from being sent twice.
	cancelGrace = 3 * time.Second
	// slowestCommand, in time-outs, ends a command whose server only trickles.
	slowestCommand = 20
	// greetingDelay is the silence after which a port is suspected of wanting TLS.
	greetingDelay = 2 * time.Second
	partingTime   = time.Second
)

// A link is a connection that is closed when its server falls silent, since
// closing is the only way to free a command in the IMAP library.
type link struct {
	net.Conn
	server  Server
	config  *tls.Config
	reader  *bufio.Reader
	traffic atomic.Uint64
}

func (l *link) Read(p []byte) (int, error) {
	defer l.traffic.Add(1)
	return l.reader.Read(p)
}

func (l *link) Write(p []byte) (int, error) {
	defer l.traffic.Add(1)
	return l.Conn.Write(p)
}

// dial connects and runs greet, which is given a connection that is already
// encrypted if the server's security is TLS.
func dial(ctx context.Context, server Server, greet func(*link, net.Conn) error) error {
	if err := server.validate(); err != nil {
		return err
	}
	config, err := server.tlsConfig()
	if err != nil {
		return err
	}
	dialer := net.Dialer{Timeout: server.timeout() / 2, KeepAlive: 30 * time.Second}
	conn, err := dialer.DialContext(ctx, "tcp", server.String())
	if err != nil {
		return cmp.Or(ctx.Err(), server.explain(err))
	}
	l := &link{Conn: conn, server: server, config: config, reader: bufio.NewReaderSize(conn, 32<<10)}
	stop := context.AfterFunc(ctx, l.drop)
	defer stop()
	if err = l.run(ctx, server.timeout(), func() error { return l.open(ctx, greet) }); err != nil {
		l.drop()
	}
	return err
}

func (l *link) open(ctx context.Context, greet func(*link, net.Conn) error) error {
	if l.server.Security == StartTLS || l.server.Security == None {
		if l.awaitsTLS(ctx) {
			return fmt.Errorf("%w: %s expects TLS from the start; set security to tls", ErrSecurity, l.server)
		}
		return greet(l, l)
	}
	encrypted := tls.Client(l, l.config)
	if err := encrypted.HandshakeContext(ctx); err != nil {
		return err
	}
	return greet(l, encrypted)
}

// awaitsTLS tells a TLS port from a server that is slow to greet, by trying a
// handshake on a second connection.
func (l *link) awaitsTLS(ctx context.Context) bool {
	_ = l.SetReadDeadline(time.Now().Add(min(greetingDelay, l.server.timeout()/4)))
	_, err := l.reader.Peek(1)
	_ = l.SetReadDeadline(time.Time{})
	if err == nil {
		return false
	}
	dialer := tls.Dialer{NetDialer: &net.Dialer{Timeout: l.server.timeout() / 4}, Config: l.config}
	probe, err := dialer.DialContext(ctx, "tcp", l.server.String())
	if err != nil {
		return errors.As(err, new(*tls.CertificateVerificationError))
	}
	_ = probe.Close()
	return true
}

func (l *link) drop() { _ = l.Close() }

// run runs a command, and words its failure unless the command has done so.
func (l *link) run(ctx context.Context, silence time.Duration, command func() error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	done, verdict := make(chan struct{}), make(chan error, 1)
	go func() { verdict <- l.watch(ctx, silence, done) }()
	err := command()
	close(done)
	timedOut := <-verdict
	switch {
	case err == nil:
		return nil
	case errors.As(err, new(*refusal)), errors.Is(err, ErrLogin), errors.Is(err, ErrSecurity), errors.Is(err, ErrBusy):
		return err
	}
	return cmp.Or(ctx.Err(), timedOut, l.server.explain(err))
}

// watch closes the link if it gives up before done is closed.
func (l *link) watch(ctx context.Context, silence time.Duration, done <-chan struct{}) error {
	const checks = 4 // in one spell of silence
	tick := time.NewTicker(max(silence/checks, time.Millisecond))
	defer tick.Stop()
	seen := l.traffic.Load()
	for quiet, total := 0, 0; quiet < checks && total < checks*slowestCommand; total++ {
		select {
		case <-done:
			return nil
		case <-ctx.Done():
			select {
			case <-done:
			case <-time.After(cancelGrace):
				l.drop()
			}
			return ctx.Err()
		case <-tick.C:
		}
		if quiet++; l.traffic.Load() != seen {
			quiet, seen = 0, l.traffic.Load()
		}
	}
	l.drop()
	return fmt.Errorf("%w: %s gave no answer for %v; if this goes on, check the network and the port", ErrUnreachable, l.server, silence)
}

// part says goodbye if the server is quick to answer, and closes the link.
func (l *link) part(goodbye func() error) {
	timer := time.AfterFunc(partingTime, l.drop)
	defer timer.Stop()
	_ = goodbye() // all that mattered has been acknowledged
	l.drop()
}
