package input

import (
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

func isDigit(c byte) bool { return c-'0' <= 9 }

// plainNumber is the fast path: an optional minus and up to 18 digits, ended by a separator.
func plainNumber(text []byte, start int) (value int64, end int, ok bool) {
	first := start
	if text[start] == '-' {
		first++
	}
	for end = first; end < len(text) && isDigit(text[end]); end++ {
		value = value*10 + int64(text[end]-'0')
	}
	if first > start {
		value = -value
	}
	if end < len(text) {
		if c := text[end]; c != '\n' && c != ',' && c != ' ' && c != ';' && c != '\t' {
			return 0, 0, false
		}
	}
	return value, end, end > first && end-first <= 18
}

var decimal = regexp.MustCompile(`^[-+]?(\d*)(?:\.(\d+))?(?:[eE]([-+]?\d{1,2}))?$`)

// Number reads one whole number. It takes 2.0 and 1e9, but not 1.000, which some write for a
// thousand, nor 1.2E+11, which a spreadsheet has rounded.
func Number(word string) (int64, error) {
	plain := strings.NewReplacer("−", "-", "–", "-").Replace(width.Narrow.String(word))
	if value, err := strconv.ParseInt(plain, 10, 64); err == nil {
		return value, nil
	}
	const longest = 60
	parts := decimal.FindStringSubmatch(plain)
	if parts == nil || parts[1]+parts[2] == "" {
		return 0, fmt.Errorf("%s is not a number", quote(word))
	}
	tooLarge := fmt.Errorf("%s does not fit in 64 bits", quote(word))
	if len(plain) > longest {
		return 0, tooLarge
	}
	exact, _ := new(big.Rat).SetString(plain)
	exponent, _ := strconv.Atoi(parts[3])
	switch {
	case len(parts[2]) == 3 && parts[3] == "":
		return 0, fmt.Errorf("%s could be a fraction or thousands; write a whole number in digits only", quote(word))
	case !exact.IsInt():
		return 0, fmt.Errorf("%s is not a whole number", quote(word))
	case !exact.Num().IsInt64():
		return 0, tooLarge
	case strings.Contains(plain, "E+") && exponent > len(parts[2]):
		return 0, fmt.Errorf("%s may have been rounded by a spreadsheet; write all its digits", quote(word))
	}
	return exact.Num().Int64(), nil
}
