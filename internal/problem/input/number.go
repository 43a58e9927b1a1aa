package input

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"example.com/solvebench/internal/base/lazy"
)

func isDigit(c byte) bool { return c-'0' <= 9 }

// plainNumber is the fast path: an optional minus, up to 18 digits and perhaps a fraction of zeros,
// ended by a separator, a quote or a bracket.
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
	ok = end > first && end-first <= 18
	if point := end; end < len(text) && text[end] == '.' {
		for end++; end < len(text) && text[end] == '0'; end++ {
		}
		zeros := end - point - 1
		ok = ok && zeros != 0 && zeros != 3 // three could be thousands
	}
	if end < len(text) {
		c := text[end]
		ok = ok && (c == '\n' || c == ',' || c == ' ' || c == ';' || c == '\t' || c == '"' || c == ']')
	}
	return value, end, ok
}

// minusSigns are what word processors and typesetting put in place of a hyphen.
var minusSigns = strings.NewReplacer("\u2010", "-", "\u2011", "-", "\u2012", "-", "\u2013", "-", "\u2212", "-")

var decimal = lazy.Regexp(`^[-+]?(\d*)(?:\.(\d+))?(?:[eE]([-+]?\d{1,2}))?$`)

// Number reads one whole number. It takes 2.0 and 1e9, but not 1.000, which some write for a
// thousand, nor 1.2E+11, which a spreadsheet has rounded.
func Number(word string) (int64, error) {
	plain := minusSigns.Replace(width.Narrow.String(word))
	if value, err := strconv.ParseInt(plain, 10, 64); err == nil {
		return value, nil
	}
	const longest = 60
	parts := decimal().FindStringSubmatch(plain)
	if parts == nil || parts[1]+parts[2] == "" {
		return 0, fmt.Errorf("%s is not a number", quote(word))
	}
	tooLarge := func() error { return fmt.Errorf("%s does not fit in 64 bits", quote(word)) }
	if len(plain) > longest {
		return 0, tooLarge()
	}
	exact, _ := new(big.Rat).SetString(plain)
	exponent, _ := strconv.Atoi(parts[3])
	switch {
	case len(parts[2]) == 3 && parts[3] == "":
		return 0, fmt.Errorf("%s could be a fraction or thousands; write a whole number in digits only", quote(word))
	case !exact.IsInt():
		return 0, fmt.Errorf("%s is not a whole number", quote(word))
	case !exact.Num().IsInt64():
		return 0, tooLarge()
	case strings.Contains(plain, "E+") && exponent > len(parts[2]):
		return 0, fmt.Errorf("%s may have been rounded by a spreadsheet; write all its digits", quote(word))
	}
	return exact.Num().Int64(), nil
}
