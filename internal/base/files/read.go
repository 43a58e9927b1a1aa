package files

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"example.com/solvebench/internal/base/display"
)

// ErrTooLarge is wrapped by the error for a file that is past its limit.
var ErrTooLarge = errors.New("larger than the limit")

// ReadText returns the file as [DecodeText] leaves it. A file of more than limit bytes is refused.
func ReadText(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, describe(path, err)
	}
	defer file.Close()
	return ReadTextFrom(file, path, limit)
}

// ReadTextFrom is [ReadText] for a stream, which errors call name.
func ReadTextFrom(r io.Reader, name string, limit int64) ([]byte, error) {
	raw, err := readWithin(r, limit)
	if err == nil {
		raw, err = DecodeText(raw)
	}
	if err != nil {
		return nil, describe(name, err)
	}
	return raw, nil
}

// readWithin takes no more memory than limit to refuse a stream, and none to refuse a plain file.
// A buffer that grows as it reads would take several times as much.
func readWithin(r io.Reader, limit int64) ([]byte, error) {
	const firstPiece, largestPiece = 4 << 10, 4 << 20
	tooLarge := fmt.Errorf("%w of %s", ErrTooLarge, display.Bytes(float64(limit)))
	size := int64(firstPiece)
	if file, ok := r.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			if info.Size() > limit {
				return nil, tooLarge
			}
			size = info.Size() + 1 // one more, to meet the end of the file
		}
	}
	var pieces [][]byte
	for total := int64(0); ; size = min(2*size, largestPiece) {
		piece := make([]byte, size)
		n, err := io.ReadFull(r, piece)
		pieces, total = append(pieces, piece[:n]), total+int64(n)
		ended := err == io.EOF || err == io.ErrUnexpectedEOF
		switch {
		case total > limit:
			return nil, tooLarge
		case ended && len(pieces) == 1:
			return pieces[0], nil
		case ended:
			return bytes.Join(pieces, nil), nil
		case err != nil:
			return nil, err
		}
	}
}

// describe names the file once, without the system call that failed.
func describe(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", display.Printable(name), err)
}
