package templates

import "testing"

const phaseMail = `# Round {{.Round}}: smuggling
You carry for the North, {{.Name}}. Orders are due by **{{when .Due}}**.

## Standing
| Player | Team | Role | Safe | Carried | Last order |
|---|---|---|--:|--:|---|
{{range .Players}}
| {{.}} | North | smuggler | 300,000,000 | 100,000,000 | {{order "smuggle 100"}} |
{{end}}

## What you can send
- {{order "smuggle 100"}} carries 100M yen.
- {{orders .Orders}}
{{quote "Trust me.\nI never bluff."}}
Your team is {{list .Players}}.`

func BenchmarkMail(b *testing.B) {
	data := map[string]any{"Round": 3, "Name": "xX_alice_Xx", "Due": deadline, "Orders": []string{"final", "help"},
		"Players": []string{"Alice", "Bob", "Carol", "Dave", "Erin", "Frank", "Grace", "[GFF] Heidi"}}
	set, _ := load(folder("a/b.md", phaseMail), nil)
	body := fill(b, phaseMail, data)
	for name, work := range map[string]func(){
		"Write":    func() { _, _ = set.Write("a/b", data, est) },
		"Text":     func() { Text(body) },
		"MailHTML": func() { MailHTML(body, "", "") },
		"Post":     func() { Post(body, ProBoards) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				work()
			}
		})
	}
}
