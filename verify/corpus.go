package verify

import (
	"encoding/binary"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"example.com/solvebench/fuzz"
	"example.com/solvebench/impl"
)

// fuzzCorpus checks the inputs that fuzzing has kept. One corpus serves all games of a shape, so a
// new game gets it with no further work.
func (c checker) fuzzCorpus() {
	pattern := "testdata/fuzz/FuzzNumberSolvers/*"
	if c.game.Row {
		pattern = "testdata/fuzz/FuzzRowSolvers/*"
	}
	paths, _ := fs.Glob(fuzz.Corpus(), pattern) // the pattern is well formed
	for _, path := range paths {
		data, err := readEntry(path)
		if err != nil {
			c.err = fmt.Errorf("fuzz/%s: %w", path, err)
			return
		}
		c.check(decode(c.game, data), c.plan.corpus())
	}
}

// readEntry returns the bytes of one file in the format of Go's fuzzer.
func readEntry(path string) ([]byte, error) {
	text, err := fs.ReadFile(fuzz.Corpus(), path)
	if err != nil {
		return nil, err
	}
	_, literal, _ := strings.Cut(strings.TrimSpace(string(text)), "[]byte(")
	data, err := strconv.Unquote(strings.TrimSuffix(literal, ")"))
	return []byte(data), err
}

// decode maps any bytes to an input, which may be invalid. Changing it changes what every entry
// of the corpus means.
func decode(game impl.Game, data []byte) impl.Input {
	limits := game.Checks.Random
	var numbers impl.Input
	for i, param := range game.Params {
		low, high := limits.MinValue, limits.MaxValue
		switch {
		case game.Row && i == 0:
			continue
		case i == 0 || game.Row && param == game.SizeName:
			low, high = limits.MinSize, limits.MaxSize
		}
		number, length := binary.Uvarint(data)
		if span := uint64(high-low) + 1; span > 0 { // or else it is all of 64 bits
			number %= span
		}
		numbers, data = append(numbers, low+int64(number)), data[max(length, 0):]
	}
	if game.Row {
		row := decodeRow(data, limits)
		if !slices.Contains(game.Params, game.SizeName) {
			row = row[:min(int64(len(row)), limits.MaxSize)]
		}
		return append(row, numbers...)
	}
	return numbers
}

// decodeRow lets the first byte choose how wide the numbers are, so that both ties and the limits
// of each lane are a small mutation away.
func decodeRow(data []byte, limits impl.Limits) impl.Input {
	if len(data) == 0 {
		return nil
	}
	width := 1 << (data[0] % 4)
	var row impl.Input
	for data = data[1:]; len(data) >= width; data = data[width:] {
		var word [8]byte
		copy(word[:], data[:width])
		x := int64(binary.BigEndian.Uint64(word[:])) >> (64 - 8*width)
		if x < limits.MinValue {
			x = ^x
		}
		row = append(row, x)
	}
	return row
}
