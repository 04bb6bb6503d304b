package web

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// guard turns away requests that another site has caused, and takes off the
// path under which a proxy shows the desk.
func (d *Desk) guard(next http.Handler) (http.Handler, error) {
	origins := http.NewCrossOriginProtection()
	if d.public.Host != "" {
		if err := origins.AddTrustedOrigin(d.public.Scheme + "://" + d.public.Host); err != nil {
			return nil, err
		}
	}
	next = origins.Handler(next)
	stripped := http.StripPrefix(d.public.Path, next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		r.Body = http.MaxBytesReader(w, r.Body, maxRequestBytes)
		switch {
		case !d.answersTo(r.Host):
			http.Error(w, "The desk does not answer to this name. If it is yours, set url under desk in games.yaml.", http.StatusMisdirectedRequest)
		case strings.HasPrefix(r.URL.Path, d.public.Path+"/"):
			stripped.ServeHTTP(w, r)
		default:
			next.ServeHTTP(w, r)
		}
	}), nil
}

// answersTo reports whether a Host header is the desk's own. Any other name
// may be one that a hostile site has pointed at this computer.
func (d *Desk) answersTo(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	listens, _, _ := net.SplitHostPort(d.options.Address.Listen)
	if _, err := netip.ParseAddr(name); err == nil && !isLoopback(listens) {
		return true // a number cannot be pointed anywhere else
	}
	return name != "" && (isLoopback(name) || strings.EqualFold(name, listens) || strings.EqualFold(name, d.public.Hostname()))
}

func isLoopback(name string) bool {
	address, err := netip.ParseAddr(name)
	return err == nil && address.IsLoopback() || strings.EqualFold(name, "localhost")
}
