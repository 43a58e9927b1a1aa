package display

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
)

// Seconds writes a time to three digits, in the unit that suits it.
func Seconds(seconds float64) string {
	const year = 365.25 * 24 * 3600
	for _, unit := range []struct {
		name        string
		size, below float64
	}{
		{"ns", 1e-9, 999.5}, {"µs", 1e-6, 999.5}, {"ms", 1e-3, 999.5}, {"s", 1, 120},
		{"min", 60, 120}, {"h", 3600, 48}, {"days", 24 * 3600, 730}, {"years", year, 999.5},
	} {
		if seconds/unit.size < unit.below {
			return threeDigits(seconds/unit.size) + " " + unit.name
		}
	}
	return "over 1,000 years"
}

// Bytes writes a size in binary units.
func Bytes(bytes float64) string {
	if bytes >= 1<<60 {
		return "over 1 EiB"
	}
	return humanize.IBytes(uint64(bytes))
}

// Count writes a whole number with thousands separators.
func Count[N int | int64](n N) string {
	return humanize.Comma(int64(n))
}

// ShortCount writes a count that may be huge or a fraction, for a narrow column: 0.25, 12,345 or 1.07e9.
func ShortCount(x float64) string {
	const wholeFrom, wholeBelow = 100, 1e7
	if x >= wholeFrom && x < wholeBelow {
		return Count(int64(x))
	}
	return strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-").Replace(fmt.Sprintf("%.3g", x))
}

// Counted writes a count and its noun, which takes an s in the plural.
func Counted[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Count(n) + " " + noun + "s"
}

// Ratio writes a factor such as 0.25× or 1,200×.
func Ratio(ratio float64) string {
	if ratio >= 999.5 {
		return humanize.Commaf(math.Round(ratio)) + "×"
	}
	return threeDigits(ratio) + "×"
}

// RoughRatio writes a factor to two digits, where noise makes a third meaningless.
func RoughRatio(ratio float64) string {
	if ratio < 9.95 {
		return fmt.Sprintf("%.1f×", ratio)
	}
	scale := math.Pow10(int(math.Log10(ratio)) - 1)
	return humanize.Commaf(math.Round(math.Round(ratio/scale)*scale)) + "×"
}

func threeDigits(x float64) string {
	switch {
	case x >= 99.95:
		return fmt.Sprintf("%.0f", x)
	case x >= 9.995:
		return fmt.Sprintf("%.1f", x)
	case x >= 0.1 || x == 0:
		return fmt.Sprintf("%.2f", x)
	}
	return strconv.FormatFloat(x, 'g', 2, 64)
}
