// Package e2e holds the tests that build umpire and run it against real Postfix
// and Dovecot. docs/reliability.md says what they show, and how to run more of them.
package e2e
