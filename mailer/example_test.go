package mailer_test

import (
	"fmt"

	"umpire/mailer"
)

func ExampleParse() {
	msg, err := mailer.Parse([]byte("From: Alice <Alice+games@example.org>\r\n" +
		"To: umpire+k3y@game.test\r\n" +
		"Content-Type: text/plain; charset=iso-8859-1\r\n" +
		"\r\n" +
		"smuggle \xa550\r\n"))
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(mailer.Canonical(msg.FromAddress), "is a", msg.Robot, "with the tag", mailer.Tag(msg.Recipients[0]))
	fmt.Print(msg.Parts[0].Plain)
	// Output:
	// alice@example.org is a person with the tag k3y
	// smuggle ¥50
}
