package files

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/dustin/go-humanize"
	"golang.org/x/text/encoding/unicode"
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

// DecodeText converts UTF-16 to UTF-8, drops byte-order marks at the start of a line (joined files
// have several) and ends every line with LF alone. Other bytes pass unchanged, so that a stray
// Latin-1 letter in a header does no harm. The result may share memory with raw.
func DecodeText(raw []byte) ([]byte, error) {
	const byteOrderMark = "\uFEFF"
	text := raw
	if order, ok := utf16Order(raw); ok {
		if len(raw)%2 != 0 {
			return nil, errors.New("UTF-16 text that ends in the middle of a character")
		}
		var err error
		if text, err = unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder().Bytes(raw); err != nil {
			return nil, err
		}
	}
	if bytes.IndexByte(text, '\r') >= 0 {
		text = withoutCR(text)
	}
	if bytes.Contains(text, []byte(byteOrderMark)) {
		text = bytes.ReplaceAll(text, []byte("\n"+byteOrderMark), []byte("\n"))
	}
	return bytes.TrimLeft(text, byteOrderMark), nil
}

// withoutCR turns CR, CR LF and CR CR LF, which Python's csv module writes on Windows, into LF.
func withoutCR(text []byte) []byte {
	out := make([]byte, 0, len(text))
	for i, c := range text {
		if c != '\r' {
			out = append(out, c)
		} else if rest := text[i+1:]; (len(rest) < 1 || rest[0] != '\n') && !bytes.HasPrefix(rest, []byte("\r\n")) {
			out = append(out, '\n')
		}
	}
	return out
}

// utf16Order recognises UTF-16 by its mark, or by the zero bytes of leading ASCII characters.
func utf16Order(raw []byte) (unicode.Endianness, bool) {
	if len(raw) < 2 {
		return unicode.LittleEndian, false
	}
	switch {
	case raw[0] == 0xFF && raw[1] == 0xFE, raw[0] != 0 && raw[1] == 0:
		return unicode.LittleEndian, true
	case raw[0] == 0xFE && raw[1] == 0xFF, raw[0] == 0 && raw[1] != 0:
		return unicode.BigEndian, true
	}
	return unicode.LittleEndian, false
}
