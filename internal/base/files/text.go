package files

import (
	"bytes"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// lineEnds all stand for LF. Python's csv module writes the first on Windows, and the last is where
// two files with byte-order marks were joined.
var lineEnds = []string{"\r\r\n", "\r\n", "\r", "\n\uFEFF"}

// DecodeText decodes text by its byte-order mark, and ends every line with LF alone. Without a
// mark the bytes pass unchanged, so that a Latin-1 letter in a heading does no harm.
func DecodeText(raw []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	for _, end := range lineEnds {
		if bytes.Contains(text, []byte(end)) {
			text = bytes.ReplaceAll(text, []byte(end), []byte("\n"))
		}
	}
	return text, err
}

// Web pages, word processors and old editors leave these in text, where nobody can see them. The
// marks are spaces of no width, marks of writing direction, and the end-of-file mark of DOS.
const (
	straySpaces = "\u00A0\u202F"
	strayMarks  = "\u200B\u2060\uFEFF" + "\u061C\u200E\u200F\u202A\u202B\u202C\u202D\u202E\u2066\u2067\u2068\u2069" + "\x1A"
)

// IsStray tells whether r is a character that comes with copied text and means nothing.
func IsStray(r rune) bool {
	return (r < ' ' || r > '~') && strings.ContainsRune(straySpaces+strayMarks, r)
}

// WithoutStrays turns the stray spaces in text into plain ones, and drops the other stray characters.
func WithoutStrays(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case strings.ContainsRune(straySpaces, r):
			return ' '
		case IsStray(r):
			return -1
		}
		return r
	}, text)
}
