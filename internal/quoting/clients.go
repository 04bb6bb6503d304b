package quoting

import "strings"

func gmailAttribution(o Original) string {
	return "On " + o.Date.Format("Mon, Jan 2, 2006 at 3:04\u202fPM ") + o.sender() + " wrote:"
}

func gmailPlain(text string, o Original) string {
	return wrapped(text+"\n\n"+gmailAttribution(o), 76) + "\n\n" + quoted(wrapped(o.Text, 74))
}

func gmailGerman(text string, o Original) string {
	attribution := o.sender() + " schrieb am " + o.Date.Format("02.01.2006 um 15:04") + " Uhr:"
	return text + "\n\n" + wrapped(attribution, 60) + "\n\n" + quoted(wrapped(o.Text, 74))
}

func gmailHTML(text string, o Original) string {
	return `<div dir="ltr">` + toHTML(text) + `</div><br><div class="gmail_quote"><div dir="ltr" class="gmail_attr">` +
		toHTML(gmailAttribution(o)) + `<br></div><blockquote class="gmail_quote" style="margin:0 0 0 .8ex;border-left:1px solid #ccc">` +
		o.body() + `</blockquote></div>`
}

func outlookHeader(o Original) string {
	return "From: " + o.sender() + "\nSent: " + o.Date.Format("Monday, January 2, 2006 3:04 PM") + "\nTo: Player\nSubject: " + o.Subject
}

const outlookRule = "________________________________\n"

func outlookPlain(text string, o Original) string {
	return text + "\n\nGet Outlook for Android\n" + outlookRule + outlookHeader(o) + "\n\n" + o.Text
}

func outlookBelow(text string, o Original) string {
	return "\n-----Original Message-----\n" + outlookHeader(o) + "\n\n" + wrapped(o.Text, 76) + "\n\n" + text + "\n"
}

func outlookFrench(text string, o Original) string {
	return text + "\n\nDe\u00a0: " + o.sender() + "\nEnvoyé\u00a0: " + o.Date.Format("02/01/2006 15:04") +
		"\nÀ\u00a0: Joueur\nObjet\u00a0: " + o.Subject + "\n\n" + o.Text
}

func outlookHTML(text string, o Original) string {
	var out strings.Builder
	out.WriteString(`<html><head><style>p{margin:0}</style></head><body>`)
	for line := range strings.SplitSeq(text, "\n") {
		out.WriteString(`<p class="MsoNormal">` + toHTML(line) + `<o:p>&nbsp;</o:p></p>`)
	}
	out.WriteString(`<hr><div id="divRplyFwdMsg">`)
	for line := range strings.SplitSeq(outlookHeader(o), "\n") {
		label, value, _ := strings.Cut(line, " ")
		out.WriteString("<b>" + label + "</b> " + toHTML(value) + "<br>")
	}
	return out.String() + `<div>&nbsp;</div></div><div>` + o.body() + `</div></body></html>`
}

func appleAttribution(o Original) string {
	return "On " + o.Date.Format("2 Jan 2006, at 15:04, ") + o.sender() + " wrote:"
}

func applePlain(text string, o Original) string {
	return text + "\n\n" + quoted(appleAttribution(o)+"\n\n\ufeff"+o.Text)
}

func iPhonePlain(text string, o Original) string {
	return applePlain(text+"\n\nSent from my iPhone", o)
}

func appleHTML(text string, o Original) string {
	return `<html><body dir="auto">` + toHTML(text) + `<br><div dir="ltr">Sent from my iPhone</div><div dir="ltr"><br><blockquote type="cite">` +
		toHTML(appleAttribution(o)) + `<br><br></blockquote></div><blockquote type="cite"><div dir="ltr">` + o.body() + `</div></blockquote></body></html>`
}

func thunderbirdAttribution(o Original) string {
	return "On " + o.Date.Format("1/2/06 15:04, ") + o.From + " wrote:"
}

func thunderbirdPlain(text string, o Original) string {
	return thunderbirdAttribution(o) + "\n" + quoted(o.Text) + "\n" + text + "\n\n-- \nA player\nhttps://example.org/\n"
}

func thunderbirdBetween(text string, o Original) string {
	lines := strings.Split(o.Text, "\n")
	half := len(lines) / 2
	return thunderbirdAttribution(o) + "\n" + quoted(strings.Join(lines[:half], "\n")) + "\n" + text + "\n\n" + quoted(strings.Join(lines[half:], "\n"))
}

func thunderbirdHTML(text string, o Original) string {
	return `<div class="moz-cite-prefix">` + toHTML(thunderbirdAttribution(o)) + `<br></div><blockquote type="cite">` + o.body() +
		`</blockquote><p>` + toHTML(text) + `</p><pre class="moz-signature">-- ` + "\nA player</pre>"
}

func yahooAttribution(o Original) string {
	return "On " + o.Date.Format("Monday, January 2, 2006 at 03:04:05 PM MST, ") + o.sender() + " wrote:"
}

// Yahoo's plain text marks nothing as quoted, and runs lines together.
func yahooPlain(text string, o Original) string {
	return " " + text + "\n    " + yahooAttribution(o) + "  " + strings.ReplaceAll(o.Text, "\n\n", "\n")
}

func yahooHTML(text string, o Original) string {
	return `<div dir="ltr">` + toHTML(text) + `</div><div class="yahoo_quoted"><div>` + toHTML(yahooAttribution(o)) +
		`</div><div><br></div><div>` + o.body() + `</div></div>`
}

func protonAttribution(o Original) string {
	return "------- Original Message -------\nOn " + o.Date.Format("Monday, January 2, 2006 at 3:04 PM, ") + o.sender() + " wrote:"
}

func protonPlain(text string, o Original) string {
	return text + "\n\nSent with Proton Mail secure email.\n\n" + protonAttribution(o) + "\n\n" + quoted(o.Text)
}

func protonHTML(text string, o Original) string {
	return `<div>` + toHTML(text) + `</div><div class="protonmail_signature_block">Sent with <a href="https://example.org/">Proton Mail</a> secure email.</div>` +
		`<div class="protonmail_quote">` + toHTML(protonAttribution(o)) + `<br><blockquote class="protonmail_quote" type="cite">` + o.body() + `</blockquote></div>`
}

func samsungHeader(o Original) []string {
	return []string{
		"-------- Original message --------", "From: " + o.sender() + " ", "Date: " + o.Date.Format("02/01/2006 15:04 (GMT-07:00) "),
		"To: Player ", "Subject: " + o.Subject + " ",
	}
}

// Samsung's plain text loses the line breaks of its HTML.
func samsungPlain(text string, o Original) string {
	return text + "Sent from my Galaxy\n" + strings.Join(samsungHeader(o), "") + o.Text
}

func samsungHTML(text string, o Original) string {
	return `<div dir="auto">` + toHTML(text) + `</div><div id="composer_signature">Sent from my Galaxy</div><div><br></div><div>` +
		toHTML(strings.Join(samsungHeader(o), "\n")) + `</div><div><br></div>` + o.body()
}
