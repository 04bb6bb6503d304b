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
	fmt.Println(msg.FromName, "is a", msg.Robot, "who wrote to", msg.Recipients[0])
	fmt.Print(msg.Parts[0].Plain)
	// Output:
	// Alice is a person who wrote to umpire+k3y@game.test
	// smuggle ¥50
}
