package display

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"sync"
	"unicode"
	"unicode/utf8"
)

// InertWriter keeps all that passes through it mere text, whoever wrote it: a file's name, a
// solution or a benchmark. A terminal gets no control codes, and a CI runner gets no commands.
// Its escapes are also JSON's, so a JSON document keeps its meaning. It is safe for concurrent use.
type InertWriter struct {
	mu   sync.Mutex
	to   io.Writer
	line []byte // the end of the current line, without its indent
}

// NewInertWriter returns a writer that escapes what it passes on to w.
func NewInertWriter(w io.Writer) *InertWriter { return &InertWriter{to: w} }

// Unwrap returns the writer underneath, for our own control codes.
func (w *InertWriter) Unwrap() io.Writer { return w.to }

// commandPrefixes make a command of a following [ anywhere in a line, on GitHub and Azure.
var commandPrefixes = []string{"##", "##vso"}

// lookBehind is the length of the longest of commandPrefixes.
const lookBehind = 5

func (w *InertWriter) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	out := make([]byte, 0, len(p))
	for rest := p; len(rest) > 0; {
		r, size := utf8.DecodeRune(rest)
		switch {
		case r == '\r' && len(rest) > 1 && rest[1] == '\n':
		case r != '\n' && r != '\t' && isControl(r), w.completesCommand(r):
			out = fmt.Appendf(out, `\u%04x`, r)
		default:
			out = append(out, rest[:size]...)
		}
		w.remember(r, rest[0])
		rest = rest[size:]
	}
	if _, err := w.to.Write(out); err != nil {
		return 0, err
	}
	return len(p), nil
}

func (w *InertWriter) completesCommand(r rune) bool {
	switch r {
	case ':': // GitHub Actions runs a line that starts with two
		return string(w.line) == ":"
	case '[':
		return slices.ContainsFunc(commandPrefixes, func(prefix string) bool { return bytes.HasSuffix(w.line, []byte(prefix)) })
	}
	return false
}

func (w *InertWriter) remember(r rune, firstByte byte) {
	switch {
	case r == '\n':
		w.line = w.line[:0]
	case len(w.line) == lookBehind:
		w.line = append(slices.Delete(w.line, 0, 1), firstByte)
	case len(w.line) > 0 || !unicode.IsSpace(r):
		w.line = append(w.line, firstByte)
	}
}

func isControl(r rune) bool {
	return unicode.IsControl(r) || r >= utf8.RuneSelf && unicode.Is(unicode.Bidi_Control, r)
}
