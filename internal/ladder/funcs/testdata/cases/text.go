package cases

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"strings"
)

func upper(text string) []byte { return bytes.ToUpper([]byte(text)) }

var buffer []byte

func upperReusing(text string) []byte {
	buffer = append(buffer[:0], upper(text)...)
	return buffer
}

var known = map[int][]byte{}

func upperCached(text string) []byte {
	if known[len(text)] == nil {
		known[len(text)] = upper(text)
	}
	return known[len(text)]
}

func words(text string) ([]string, error) {
	if strings.Contains(text, "\x00") {
		return nil, errors.New("binary")
	}
	return slices.Compact(slices.Sorted(strings.FieldsSeq(text))), nil
}

func wordsReworded(text string) ([]string, error) {
	if at := strings.IndexByte(text, 0); at >= 0 {
		return nil, fmt.Errorf("NUL at %d", at)
	}
	found, _ := words(text)
	return append([]string{}, found...), nil
}

func wordsInAnyOrder(text string) (found []string, err error) {
	sorted, err := words(text)
	set := map[string]bool{}
	for _, word := range sorted {
		set[word] = true
	}
	for word := range set {
		found = append(found, word)
	}
	return found, err
}

func sameWords(a, b []string) bool {
	slices.Sort(a)
	slices.Sort(b)
	return slices.Equal(a, b)
}

func payload(packet []byte) int {
	if len(packet) < 8 {
		return -1
	}
	if fmt.Sprintf("%08x", crc32.ChecksumIEEE(packet[8:])+0x1234abcd) != string(packet[:8]) {
		return -2
	}
	return len(packet) - 8
}

func payloadWrong(packet []byte) int {
	if n := payload(packet); n > 0 {
		return n + 1
	}
	return payload(packet)
}

func length(text string) int { return len(text) }

// lengthHidden is wrong on an input that only coverage leads to.
func lengthHidden(text string) int {
	if len(text) > 3 && text[0]^0x55 == 0xa4 {
		if text[1]+text[0] == 0x11 {
			if text[2]*3 == 0x65 {
				return 0
			}
		}
	}
	return len(text)
}

func lines(r io.Reader) int {
	text, _ := io.ReadAll(r)
	return bytes.Count(text, []byte("\n"))
}

func linesInFirstBlock(r io.Reader) int { return lines(io.LimitReader(r, 16)) }
