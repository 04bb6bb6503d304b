package templates

import "html"

// The mail sets no colour for its text or background, and its greys are
// translucent or midway, so it follows the reader's light or dark theme.
const (
	mailHead = `<!DOCTYPE html>
<html><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
</head><body style="margin:0">
<div style="max-width:640px;padding:12px;font-family:-apple-system,'Segoe UI',Roboto,Helvetica,Arial,sans-serif;font-size:16px;line-height:1.45;overflow-wrap:break-word">
`
	mailFoot = "</div></body></html>\n"

	monospace = "font-family:Menlo,Consolas,monospace;background:rgba(128,128,128,.16);border-radius:4px;white-space:pre-wrap;"
)

var mailMarkup = htmlWriter{
	escape:     html.EscapeString,
	tableFrame: tags{`<div style="overflow-x:auto;margin:0 0 14px">`, "</div>"},
	attributes: map[string]string{
		"h1":         ` style="font-size:22px;line-height:1.25;margin:12px 0"`,
		"h2":         ` style="font-size:18px;line-height:1.25;margin:22px 0 8px"`,
		"h3":         ` style="font-size:16px;margin:18px 0 6px"`,
		"p":          ` style="margin:0 0 12px"`,
		"ul":         ` style="margin:0 0 12px;padding-left:24px"`,
		"ol":         ` style="margin:0 0 12px;padding-left:28px"`,
		"li":         ` style="margin:4px 0"`,
		"hr":         ` style="border:0;border-top:1px solid #999;margin:18px 0"`,
		"img":        ` style="max-width:100%"`,
		"blockquote": ` style="margin:0 0 12px;padding-left:12px;border-left:3px solid #999"`,
		// An order is not broken across lines if it fits on one.
		"code": ` style="` + monospace + `font-size:15px;padding:0 4px;display:inline-block;max-width:95%"`,
		// One click selects a whole block, in the clients that allow it.
		"pre":   ` style="` + monospace + `font-size:13px;padding:10px;margin:0 0 12px;-webkit-user-select:all;user-select:all"`,
		"table": ` style="border-collapse:collapse;font-size:14px"`,
		"th":    ` style="padding:5px 6px;border-bottom:2px solid #999;vertical-align:bottom"`,
		"td":    ` style="padding:5px 6px;border-bottom:1px solid rgba(128,128,128,.35);vertical-align:top"`,
	},
}.markup()

// MailHTML renders the HTML part of a mail. The opening and closing lines are
// plain text, set small and grey as its first and last words; either may be "".
func MailHTML(body Markdown, opening, closing string) string {
	return mailHead + markerLine(opening) + mailMarkup.render(read(body)) + "\n" + markerLine(closing) + mailFoot
}

func markerLine(text string) string {
	if text == "" {
		return ""
	}
	return `<p style="margin:0 0 12px;font-size:12px;color:#858585">` + html.EscapeString(text) + "</p>\n"
}
