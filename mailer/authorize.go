package mailer

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"time"

	"golang.org/x/oauth2"
)

const signInTimeout = 15 * time.Minute

// Authorize has the host sign in to the provider, and saves the token. It gives
// show an address to open in a browser on this computer, and waits for the
// browser to be sent back (RFC 8252 §7.3, with the PKCE of RFC 7636).
func (o OAuth) Authorize(ctx context.Context, show func(url string)) error {
	config, err := o.config()
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return fmt.Errorf("opening a port for the browser to come back to: %w", err)
	}
	config.RedirectURL = fmt.Sprintf("http://%s:%d", cmp.Or(o.RedirectHost, "127.0.0.1"), listener.Addr().(*net.TCPAddr).Port)
	back := &redirect{state: rand.Text(), answers: make(chan url.Values, 1)}
	server := &http.Server{Handler: back, ReadHeaderTimeout: tokenTimeout}
	go func() { _ = server.Serve(listener) }() // until it is closed
	defer server.Close()

	verifier := oauth2.GenerateVerifier()
	// Google gives a refresh token only when it asks for consent.
	show(config.AuthCodeURL(back.state, oauth2.S256ChallengeOption(verifier), oauth2.AccessTypeOffline, oauth2.ApprovalForce))
	code, err := back.await(ctx)
	if err != nil {
		return err
	}
	_, err = o.renew(ctx, func(ctx context.Context) (*oauth2.Token, error) {
		token, err := config.Exchange(ctx, code, oauth2.VerifierOption(verifier))
		if err == nil && token.RefreshToken == "" {
			err = fmt.Errorf("%w for more than a short while; add the scope offline_access and run \"umpire signin\" again", ErrNotAuthorized)
		}
		return token, err
	})
	return err
}

// A redirect is the page to which the provider sends the browser back.
type redirect struct {
	state   string
	answers chan url.Values
}

func (r *redirect) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	answer := request.URL.Query()
	if subtle.ConstantTimeCompare([]byte(answer.Get("state")), []byte(r.state)) != 1 {
		http.Error(w, "This is not the sign-in that umpire is waiting for. Open the latest link that it gave you.", http.StatusBadRequest)
		return
	}
	// The whole page must be out before the answer is, as that closes the server.
	const page = "You can close this page and go back to umpire.\n"
	w.Header().Set("Content-Length", fmt.Sprint(len(page)))
	fmt.Fprint(w, page)
	_ = http.NewResponseController(w).Flush() // the answer counts even if the browser has gone
	select {
	case r.answers <- answer:
	default:
	}
}

func (r *redirect) await(ctx context.Context) (code string, err error) {
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case <-time.After(signInTimeout):
		return "", fmt.Errorf("%w: nobody signed in within 15 minutes; start again", ErrNotAuthorized)
	case answer := <-r.answers:
		if answer.Get("code") == "" {
			return "", fmt.Errorf("%w: the sign-in ended with %q; start again, and allow access to the mailbox", ErrNotAuthorized, answer.Get("error"))
		}
		return answer.Get("code"), nil
	}
}
