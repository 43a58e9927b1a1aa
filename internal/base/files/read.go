package files

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/dustin/go-humanize"
)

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
	tooLarge := fmt.Errorf("%s: larger than the limit of %s", name, humanize.IBytes(uint64(limit)))
	var raw bytes.Buffer
	if size := regularSize(r); size > limit {
		return nil, tooLarge
	} else if size > 0 {
		raw = *bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	}
	if _, err := raw.ReadFrom(io.LimitReader(r, limit+1)); err != nil {
		return nil, describe(name, err)
	}
	if int64(raw.Len()) > limit {
		return nil, tooLarge
	}
	text, err := DecodeText(raw.Bytes())
	if err != nil {
		return nil, describe(name, err)
	}
	return text, nil
}

func regularSize(r io.Reader) int64 {
	if file, ok := r.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size()
		}
	}
	return 0
}

// describe names the file once, without the system call that failed.
func describe(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}
