// Package webpage is the frame and the look that all of solvebench's pages share. A page is one
// file that needs no network, and its policy lets no script run but its own.
package webpage

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"

	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/base/lazy"
)

//go:embed base.css
var baseStyle string

var frame = lazy.Template("frame", `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{{.ScriptHash}}'">
<title>{{.Title}}</title>
<link rel="icon" href="data:,">
<style>{{.Style}}</style>
</head>
<body>
{{.Body}}<script>{{.Script}}</script>
</body>
</html>
`)

// Page is what one kind of page adds to the frame. Style and Script are the project's own text,
// never a user's.
type Page struct {
	Title  string
	Style  template.CSS // follows the shared rules
	Script template.JS
	Body   *template.Template
}

// CheckReplaceable returns an error if writing a page to path would destroy a file that is not an
// earlier page of the same kind: one in this frame, as of any release, whose title starts with title.
func CheckReplaceable(path, title string) error {
	const policy = `<meta http-equiv="Content-Security-Policy" content="default-src 'none';`
	return files.CheckReplaceable(path, "a page of "+title, policy, "<title>"+title)
}

// Render returns the whole page, with view as the data of its body.
func Render[View any](page Page, view View) ([]byte, error) {
	var body, out bytes.Buffer
	if err := page.Body.Execute(&body, view); err != nil {
		return nil, err
	}
	hash := sha256.Sum256([]byte(page.Script))
	err := frame().Execute(&out, struct {
		Title, ScriptHash string
		Style             template.CSS
		Script            template.JS
		Body              template.HTML
	}{page.Title, base64.StdEncoding.EncodeToString(hash[:]), template.CSS(baseStyle) + page.Style, page.Script, template.HTML(body.String())})
	return out.Bytes(), err
}
