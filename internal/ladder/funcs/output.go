package funcs

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"strings"

	"example.com/solvebench/internal/base/lazy"
	"example.com/solvebench/internal/ladder/funcs/harness"
)

// frames reads the content of a worker's frames, and passes over whatever else it prints.
type frames struct {
	in   *bufio.Reader
	left int
}

func (f *frames) Read(p []byte) (int, error) {
	for f.left == 0 {
		head, err := f.in.Peek(len(harness.Mark) + 4)
		if err != nil {
			return 0, err
		}
		if size, found := bytes.CutPrefix(head, []byte(harness.Mark)); found {
			f.left = int(binary.BigEndian.Uint32(size))
			f.in.Discard(len(head))
		} else {
			f.in.Discard(1)
		}
	}
	n, err := f.in.Read(p[:min(len(p), f.left)])
	f.left -= n
	return n, err
}

// firstBytes keeps the start of what is written since the last fatal error began, or else of all.
type firstBytes struct{ kept []byte }

var fatalLine = lazy.Regexp(`(?m)^(fatal error|panic): .*`)

func (f *firstBytes) Write(p []byte) (int, error) {
	const most = 2000
	if at := fatalLine().FindIndex(p); at != nil && !fatalLine().Match(f.kept) {
		f.kept = bytes.Clone(p[at[0]:min(len(p), at[0]+most)])
	} else {
		f.kept = append(f.kept, p[:min(len(p), most-len(f.kept))]...)
	}
	return len(p), nil
}

func (f *firstBytes) String() string { return strings.TrimSpace(string(f.kept)) }
