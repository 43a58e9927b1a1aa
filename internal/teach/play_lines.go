package teach

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/unicode/norm"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/files"
)

type line struct {
	text string
	err  error
}

// readLines returns the lines of in. It reads on its own goroutine, since a read cannot watch a context.
func readLines(ctx context.Context, in io.Reader) <-chan line {
	lines := make(chan line)
	send := func(l line) bool {
		select {
		case lines <- l:
			return true
		case <-ctx.Done():
			return false
		}
	}
	go func() {
		defer close(lines)
		scanner := bufio.NewScanner(in)
		scanner.Split(splitLines)
		for scanner.Scan() && send(line{text: scanner.Text()}) {
		}
		if err := scanner.Err(); err != nil {
			send(line{err: fmt.Errorf("reading moves: %w", err)})
		}
	}()
	return lines
}

// encodingBytes are the byte-order mark and the zeros of UTF-16. Moves are ASCII, so dropping these
// decodes a saved file without reading ahead, which would stall a typed line.
var encodingBytes = strings.NewReplacer("\xFF", "", "\xFE", "", "\x00", "")

// splitLines ends a line at LF, CR or CRLF.
func splitLines(data []byte, atEOF bool) (advance int, token []byte, err error) {
	if i := bytes.IndexAny(data, "\r\n"); i >= 0 && data[i] == '\r' && !bytes.HasPrefix(data[i:], []byte("\r\n")) {
		return i + 1, data[:i], nil
	}
	return bufio.ScanLines(data, atEOF)
}

// prompt returns what the person typed, in lower case and without padding.
func (m *match) prompt(ctx context.Context, question string) (string, error) {
	fmt.Fprint(m.out, question)
	for {
		select {
		case <-ctx.Done():
			fmt.Fprintln(m.out)
			return "", ctx.Err()
		case l, more := <-m.lines:
			typed := strings.ToLower(strings.TrimSpace(norm.NFKC.String(files.WithoutStrays(encodingBytes.Replace(l.text)))))
			switch {
			case !more:
				fmt.Fprintln(m.out)
				return "", errLeft
			case l.err == nil && m.settings.Echo && typed == "": // a blank line in a file is no answer
				continue
			case m.settings.Echo:
				fmt.Fprintf(m.out, "%.40s\n", display.Printable(typed))
			}
			return typed, l.err
		}
	}
}
