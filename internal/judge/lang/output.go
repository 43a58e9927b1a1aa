package lang

import (
	"bytes"
	"io"
	"sync"
	"sync/atomic"
)

// tailBytes holds the longest stack trace that a sanitizer prints.
const tailBytes = 256 << 10

// tail keeps the end of what is written to it.
type tail struct {
	mu   sync.Mutex
	data []byte
}

func (t *tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.data = append(t.data, p...); len(t.data) > 2*tailBytes {
		t.data = append(t.data[:0], t.data[len(t.data)-tailBytes:]...)
	}
	return len(p), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return string(bytes.ReplaceAll(t.data, []byte("\r\n"), []byte("\n")))
}

// byteCounter counts what is written to it.
type byteCounter struct{ atomic.Int64 }

func (c *byteCounter) Write(p []byte) (int, error) {
	c.Add(int64(len(p)))
	return len(p), nil
}

// maxLine is as much of a line as is kept, so that a flood without line breaks takes no memory.
const maxLine = 4 << 10

// splitter divides stdout into replies and the solution's own prints, without the empty lines.
type splitter struct {
	tag     []byte
	isReply replyFilter
	onReply func(string)
	prints  io.Writer
	line    []byte
}

func (s *splitter) Write(p []byte) (int, error) {
	for piece := range bytes.Lines(p) {
		text := bytes.TrimRight(piece, "\r\n")
		s.line = append(s.line, text[:min(len(text), maxLine-len(s.line))]...)
		if piece[len(piece)-1] == '\n' {
			s.flush()
		}
	}
	return len(p), nil
}

// flush ends the current line.
func (s *splitter) flush() {
	if reply, ok := s.isReply(s.tag, s.line); ok {
		s.onReply(string(reply))
	} else if len(s.line) > 0 {
		s.prints.Write(append(s.line, '\n'))
	}
	s.line = s.line[:0]
}
