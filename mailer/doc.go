// Package mailer fetches, reads and sends mail, and gathers the signs of who
// sent a message and whether a machine did. It knows nothing of games or storage.
//
// What always holds:
//
//   - An [Inbox] never changes, flags or deletes mail.
//   - Every exchange with a server has a time-out, and no error holds a password.
//   - [Parse] takes whatever text can be recovered, and says so when some cannot.
//   - A mail is a [Robot] by its header and structure, never by wording that a
//     person might use.
//   - A [Letter] has one recipient, and none of its fields can add a header.
package mailer
