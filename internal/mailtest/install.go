package mailtest

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	cryptorand "crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"embed"
	"encoding/pem"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"text/template"
	"time"
)

//go:embed config
var configFiles embed.FS

// reservePort picks a port below those that the kernel hands out. Holding the UDP
// port of the same number keeps other tests off it, even while the servers are down.
func (s *Servers) reservePort() int {
	for range 100 {
		port := 20000 + rand.IntN(12000)
		address := fmt.Sprint("127.0.0.1:", port)
		claim, err := net.ListenPacket("udp", address)
		if err != nil {
			continue
		}
		s.tb.Cleanup(func() { _ = claim.Close() })
		if trial, err := net.Listen("tcp", address); err == nil {
			s.must(trial.Close())
			return port
		}
	}
	s.tb.Fatal("mailtest: found no free port")
	return 0
}

func (s *Servers) install() {
	s.must(os.Chmod(s.dir, 0o755))
	s.makeDirs("root", "queue", "queue/pid")
	s.makeDirs("nobody", "mail")
	s.makeDirs("postfix", "postfix-data")
	for name := range strings.FieldsSeq("active bounce corrupt defer deferred flush hold incoming private public saved trace") {
		s.makeDirs("postfix", "queue/"+name)
	}
	s.makeCertificate()

	templates, err := template.ParseFS(configFiles, "config/*")
	s.must(err)
	values := struct {
		Dir, Domain, Password, Busy, Gone string
		Ports                             Ports
		Users                             []string
	}{s.dir, Domain, Password, Busy, Gone, s.Ports, users()}
	for _, name := range []string{"dovecot.conf", "passwords", "main.cf", "master.cf", "mailboxes"} {
		var text bytes.Buffer
		s.must(templates.ExecuteTemplate(&text, name+".tmpl", values))
		// Postfix waits for a file that is so new that it may be half written.
		s.writeFile(name, text.Bytes(), time.Now().Add(-time.Minute))
	}
}

func (s *Servers) makeDirs(owner string, names ...string) {
	account, err := user.Lookup(owner)
	s.must(err)
	uid, err := strconv.Atoi(account.Uid)
	s.must(err)
	gid, err := strconv.Atoi(account.Gid)
	s.must(err)
	for _, name := range names {
		path := filepath.Join(s.dir, name)
		s.must(os.MkdirAll(path, 0o755))
		s.must(os.Chmod(path, 0o755)) // whatever the umask
		s.must(os.Chown(path, uid, gid))
	}
}

func (s *Servers) writeFile(name string, data []byte, modified time.Time) {
	path := filepath.Join(s.dir, name)
	s.must(os.WriteFile(path, data, 0o644))
	s.must(os.Chmod(path, 0o644))
	s.must(os.Chtimes(path, modified, modified))
}

// makeCertificate makes one that is its own authority.
func (s *Servers) makeCertificate() {
	key, err := ecdsa.GenerateKey(elliptic.P256(), cryptorand.Reader)
	s.must(err)
	now := time.Now()
	request := &x509.Certificate{
		Subject:   pkix.Name{CommonName: "mail." + Domain},
		NotBefore: now.Add(-time.Hour), NotAfter: now.Add(24 * time.Hour),
		DNSNames: []string{"localhost"}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign | x509.KeyUsageDigitalSignature,
	}
	certificate, err := x509.CreateCertificate(cryptorand.Reader, request, request, key.Public(), key)
	s.must(err)
	private, err := x509.MarshalPKCS8PrivateKey(key)
	s.must(err)
	s.writeFile("certificate.pem", pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}), now)
	s.writeFile("key.pem", pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}), now)
}
