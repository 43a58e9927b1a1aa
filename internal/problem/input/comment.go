package input

import (
	"bytes"
	"unicode"

	"example.com/solvebench/internal/base/lazy"
)

var (
	// errorCell matches a spreadsheet's error in any language. Most end in ! or ?, as #DIV/0! and
	// #¿NOMBRE? do. The others stand for a missing value, and many of those have a slash.
	errorCell = lazy.Regexp(`^#(?:[¡¿]?[\p{Lu}\p{Lo}][^\p{Ll}]*[!?]|\pL{1,2}[/.]\pL\.?|` +
		`NV|NA|ND|YOK|BRAK|SAKNAS|PUUTTUU|HIÁNYZIK|NEDOSTUPNÝ|NENÍ_K_DISPOZICI|GETTING_DATA)$`)
	// cellAmongNumbers matches a word that a separator and then only numbers follow, as in "#X;7;9".
	cellAmongNumbers = lazy.Regexp(`^#+(?:\pL\pL*)?[;,\t][^\pL]*\d[^\pL]*$`)
)

// isCommentAt reports whether a comment starts at a place. Any # starts one, unless it looks like a
// spreadsheet's error, since to pass over a cell would change the input.
func (s *scanner) isCommentAt(pos int) bool {
	if s.text[pos] != '#' {
		return false
	}
	rest := []byte(s.lineAt(pos))
	word := rest[:wordLength(rest)]
	switch {
	case missingValue().Match(word) || errorCell().Match(word) || cellAmongNumbers().Match(rest):
		return false
	case len(word) < 3 || !isHashes(word):
		return true
	}
	// A cell that is too narrow for its number shows as "###". A heading has words after that, and
	// a banner is wider than a cell or borders on a comment.
	const widestCell = 20
	_, after, _ := bytes.Cut(s.text[pos:], []byte("\n"))
	lineStart := bytes.LastIndexByte(s.text[:pos], '\n')
	before := s.text[bytes.LastIndexByte(s.text[:max(0, lineStart)], '\n')+1 : lineStart+1]
	standsAlone := pos == lineStart+1 && len(bytes.TrimSpace(rest)) == len(word)
	return bytes.ContainsFunc(rest, unicode.IsLetter) && !bytes.ContainsAny(rest, ";\t") ||
		standsAlone && (len(word) > widestCell || wordedComment().Match(before) || wordedComment().Match(after))
}

var wordedComment = lazy.Regexp(`^#+ .*\pL`)

func isHashes(word []byte) bool { return len(bytes.Trim(word, "#")) == 0 }
