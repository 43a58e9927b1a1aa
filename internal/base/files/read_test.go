package files

import (
	"errors"
	"strings"
	"testing"
)

func TestDecode(t *testing.T) {
	for name, raw := range map[string]string{
		"clean":        "1\n2\n",
		"CRLF":         "1\r\n2\r\n",
		"CR":           "1\r2\r",
		"CR CR LF":     "1\r\r\n2\r\r\n",
		"mark":         "\uFEFF1\n2\n",
		"joined files": "\uFEFF1\r\n\uFEFF2\r\n",
		"UTF-16LE":     "\xFF\xFE1\x00\r\x00\n\x002\x00\n\x00",
		"UTF-16BE":     "\xFE\xFF\x001\x00\n\x002\x00\n",
	} {
		if got, err := DecodeText([]byte(raw)); err != nil || string(got) != "1\n2\n" {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestReadErrorsNameTheFileAndTheCause(t *testing.T) {
	_, large := ReadTextFrom(strings.NewReader("12345"), "stdin", 4)
	_, missing := ReadText("absent.txt", 4)
	for want, err := range map[string]error{
		"stdin: larger than the limit of 4 B": large,
		"absent.txt: ":                        missing,
	} {
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestUTF16ThatIsCutShortDoesNotPassAsWhole(t *testing.T) {
	if got, err := DecodeText([]byte("\xFF\xFE1\x002")); err != nil || string(got) != "1\uFFFD" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestWithoutStrays(t *testing.T) {
	if got := WithoutStrays("\uFEFFa\u00A0=\u202Fb\u200B\x1A"); got != "a = b" {
		t.Errorf("got %q", got)
	}
}

type endless struct{ given int }

func (e *endless) Read(p []byte) (int, error) {
	e.given += len(p)
	return len(p), nil
}

func TestAStreamIsReadWholeUpToItsLimitAndLittleFurther(t *testing.T) {
	const limit = 20 << 20
	text := strings.Repeat("123456789\n", limit/10)
	if got, err := ReadTextFrom(strings.NewReader(text), "stdin", limit); err != nil || string(got) != text {
		t.Errorf("got %d bytes, %v", len(got), err)
	}
	var stream endless
	if _, err := ReadTextFrom(&stream, "stdin", limit); !errors.Is(err, ErrTooLarge) || stream.given > limit+4<<20 {
		t.Errorf("read %d bytes, %v", stream.given, err)
	}
}
