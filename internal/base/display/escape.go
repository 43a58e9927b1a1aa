package display

import (
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"

	"example.com/solvebench/internal/base/lazy"
)

// markdownSyntax also covers what GitHub turns into mentions, references, emoji and links.
var markdownSyntax = lazy.Regexp("[\\\\`*_\\[\\]<>|&~$]|[@#:][\\w/]|www\\.")

// EscapeMarkdown makes text show literally within a line of Markdown.
func EscapeMarkdown(text string) string {
	return markdownSyntax().ReplaceAllStringFunc(Printable(text), func(syntax string) string {
		if len(syntax) == 1 {
			return `\` + syntax
		}
		// These are recognised after escapes are resolved, so only a comment breaks them up.
		return syntax[:1] + "<!-- -->" + EscapeMarkdown(syntax[1:])
	})
}

// Printable replaces line breaks, other control characters and invalid bytes with visible text.
func Printable(text string) string {
	var out strings.Builder
	for _, r := range strings.ToValidUTF8(text, "\uFFFD") {
		if isControl(r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// ShellWord keeps a user's text one inert word in a command that is printed for pasting.
func ShellWord(text string) string {
	word := shellquote.Join(Printable(text))
	if strings.HasPrefix(word, "#") { // the library leaves this, which would start a comment
		return `\` + word
	}
	return word
}
