package growth

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/dustin/go-humanize/english"
)

// NextSize returns the size to measure after the given one. Where the work rises steeply that is
// the next whole number. Otherwise there are two sizes to a doubling: the powers of two, and an odd
// size between each two of them.
func NextSize(size int64, steep bool) int64 {
	if steep || size < 4 {
		return size + 1
	}
	power := int64(1) << (bits.Len64(uint64(size)) - 1)
	if between := int64(float64(power)*math.Sqrt2) | 1; size < between {
		return between
	}
	return 2 * power
}

// SteepChart is the largest size on a chart of work that rises steeply.
const SteepChart = 40

// ChartSizes returns the sizes at which to time work for people to read. Unlike those of [NextSize]
// they are round, and fewer, since each takes many calls: enough small ones to show an exponential,
// and then three for each power of ten. Where all the work rises steeply, they are every small size.
func ChartSizes(largest int64, steep bool) (sizes []int64) {
	if steep {
		for size := int64(3); size <= SteepChart; size++ {
			sizes = append(sizes, size)
		}
		return sizes
	}
	sizes = []int64{2, 4, 6, 8, 10, 12, 16, 20, 24, 32, 50}
	for power := int64(100); power < largest; power *= 10 {
		sizes = append(sizes, power, 2*power, 5*power)
	}
	return append(sizes, largest)
}

// sizesToAdd returns the text of [Conclusion.Add]. It goes on from the largest size by the series' own
// factor, or down from the smallest where a larger one ran out of time.
func (e Evidence) sizesToAdd(steep bool) string {
	if len(e.Points) == 0 {
		return ""
	}
	finished := len(e.Points)
	for finished > 0 && e.Points[finished-1].TimeLimit > 0 {
		finished--
	}
	first, last, factor := e.Points[0].Size, e.Points[max(0, finished-1)].Size, int64(10)
	if last > 1 && last&(last-1) == 0 || finished > 1 && last < factor*e.Points[finished-2].Size {
		factor = narrowestSpan
	}
	var sizes []string
	for len(sizes) < max(1, fewestSizes-finished) {
		switch {
		case finished < len(e.Points) && (first < factor || finished >= fewestSizes):
			return ""
		case finished < len(e.Points):
			first /= factor
			last = first
		case steep:
			last += 2
		default:
			last *= factor
		}
		sizes = append(sizes, fmt.Sprint(last))
	}
	return e.SizeName + " = " + english.WordSeries(sizes, "and")
}
