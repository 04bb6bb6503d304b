package parser_test

import (
	"fmt"

	"umpire/parser"
)

func ExampleReadMail() {
	reply := "smuggle 100\n\nSent from my phone\n\nOn 9 Jan 2027, Liar Game wrote:\n> You can send:\n> smuggle 50\n"
	reading, _ := parser.ReadMail(parser.Mail{Subject: "Re: Round 1", Parts: []parser.Part{{Plain: reply}}}, parser.Options{})
	fmt.Println(reading.Text)
	// Output: smuggle 100
}

func ExampleReadPaste() {
	reading, _ := parser.ReadPaste("extend 12h\n[quote=Ann][s]pass[/s] inspect 30[/quote]\nas Ben: smuggle 50", parser.Options{})
	fmt.Println("host:", reading.Text)
	for _, piece := range reading.Enclosed {
		fmt.Println(piece.Name+":", piece.Text)
	}
	// Output:
	// host: extend 12h
	// Ann: inspect 30
	// Ben: smuggle 50
}
