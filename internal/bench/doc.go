// Package bench measures umpire's speed targets, each beside a baseline from the
// same run, and prints them as the table in docs/speed.md:
//
//	go test ./internal/bench -bench . -benchtime 1x
//
// It needs Linux, root, Postfix, Dovecot and mbsync. Each benchmark checks that
// the work was done, but a missed target is reported, not failed.
package bench
