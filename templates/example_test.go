package templates_test

import (
	"fmt"

	"umpire/templates"
)

func Example() {
	body := "**" + templates.Escape("*Ann*") + "** wins."
	fmt.Println(templates.Text(body))
	fmt.Println(templates.Post(body, templates.PhpBB)[0])
	fmt.Println(templates.Post(body, templates.Discord)[0])
	// Output:
	// *Ann* wins.
	// [b]*Ann*[/b] wins.
	// **\*Ann\*** wins.
}
