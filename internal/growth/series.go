package growth

import (
	"math"
	"slices"

	"example.com/solvebench/internal/base/bigo"
)

const (
	// fewestSizes is the least that shows whether a rise goes on.
	fewestSizes = 3
	// narrowestSpan is the factor between the first and the last size that tells n from n².
	narrowestSpan = 4
	// manySizes is enough to pass over the easy ones, and to measure how the others scatter.
	manySizes = 8
	// pastBaseCases is the size from which code seldom takes a special path.
	pastBaseCases = 4
)

// sample is one figure above zero at one size.
type sample struct {
	size  int64
	value float64
}

// series is samples in ascending order of size.
type series []sample

func (e Evidence) seriesOf(figure func(Point) float64) (s series) {
	for _, p := range e.Points {
		if value := figure(p); value > 0 {
			s = append(s, sample{p.Size, value})
		}
	}
	return s
}

// series returns the figures of one measure. Of several timings it takes the least.
func (e Evidence) series(measure Measure) series {
	switch measure {
	case BySteps:
		fixed := e.fixedSteps()
		return e.seriesOf(func(p Point) float64 { return p.Steps - fixed }).worstCases()
	case ByBytes:
		return e.seriesOf(func(p Point) float64 { return p.Bytes })
	}
	return e.seriesOf(func(p Point) float64 {
		if len(p.Seconds) == 0 {
			return 0
		}
		return slices.Min(p.Seconds)
	})
}

// fixedSteps returns the steps that every call takes whatever its size, as for clearing a table, if
// the smallest sizes show them and they are enough to hide the growth of the others.
func (e Evidence) fixedSteps() float64 {
	const fewSteps, negligible = 25, 0.01
	s := e.seriesOf(func(p Point) float64 { return p.Steps })
	upTo := func(size int64) (most float64) {
		for _, at := range s {
			if at.size <= size {
				most = max(most, at.value)
			}
		}
		return most
	}
	if len(s) < manySizes {
		return 0
	}
	small, last := upTo(pastBaseCases), upTo(s.last().size)
	gain := max(1, pastBaseCases*(upTo(pastBaseCases+2)-small)/2) // as if the work were linear
	if fixed := small - gain; fixed > negligible*last && last-small > 4*max(gain, fewSteps) {
		return fixed
	}
	return 0
}

// seriesWithTimeout ends the times with the limit that a further size passed.
func (e Evidence) seriesWithTimeout(measure Measure) series {
	s := e.series(measure)
	if p, ok := e.timeout(); ok && measure == ByTime && len(s) > 0 && p.Size > s.last().size {
		s = append(s, sample{p.Size, p.TimeLimit})
	}
	return s
}

// worstCases drops from a long series the sizes that took no more steps than a slightly smaller one,
// as those with a shortcut do. Where the steps stay low for longer, it carries the highest count on.
func (s series) worstCases() series {
	if len(s) < manySizes {
		return s
	}
	worst := series{s[0]}
	for _, next := range s[1:] {
		if last := worst.last(); next.value > last.value || next.size >= 2*last.size {
			worst = append(worst, sample{next.size, max(next.value, last.value)})
		}
	}
	return worst
}

func (s series) last() sample { return s[len(s)-1] }

// spans reports whether the series is long and wide enough to show growth. Many sizes may lie a little
// closer together, and those of exponential values much closer.
func (s series) spans() bool {
	if len(s) < fewestSizes {
		return false
	}
	span := s.last().size / s[0].size
	return span >= narrowestSpan || span >= narrowestSpan-1 && len(s) >= manySizes ||
		s.last().value >= narrowestSpan*narrowestSpan*s[0].value
}

// stretch is the first, the middle and the last sample of a part of a series.
type stretch [3]sample

// stretch returns the first, the middle and the last sample. Among consecutive sizes it keeps to the
// parity of the last, because who moves last can change the work in a game by a constant factor.
func (s series) stretch() stretch {
	last := s.last()
	alike := func(i int) int {
		if i+2 < len(s) && s[i+1].size == s[i].size+1 && (last.size-s[i].size)%2 == 1 {
			return i + 1
		}
		return i
	}
	first := 0
	if len(s) > fewestSizes+1 {
		first = alike(0)
	}
	offCentre := func(i int) float64 { return math.Abs(logSpan(s[first], s[i]) - logSpan(s[i], last)) }
	middle := first + 1
	for middle+2 < len(s) && offCentre(middle+1) < offCentre(middle) {
		middle++
	}
	return stretch{s[first], s[alike(middle)], last}
}

// upper returns the largest sizes of a series that spans: as few as span a factor of 8 and double
// the value, or else raise the value a thousandfold. It keeps clear of base cases if it can.
func (s series) upper() series {
	const wide, steep = 8, 1000
	first := len(s) - fewestSizes
	for ; first > 0; first-- {
		rise := s.last().value / s[first].value
		enough := s.last().size >= wide*s[first].size && rise >= 2 || rise >= steep && len(s)-first > fewestSizes+1
		if s[first:].spans() && (enough || s[first-1].size < pastBaseCases) {
			break
		}
	}
	return s[first:]
}

// logSpan returns the logarithm of the factor between the sizes of two samples.
func logSpan(from, to sample) float64 { return math.Log(float64(to.size) / float64(from.size)) }

// excess returns the logarithm of the factor by which value ÷ bound changes between two samples.
func excess(from, to sample, bound bigo.Bound) float64 {
	return math.Log(to.value/from.value) - (bound.Log(to.size) - bound.Log(from.size))
}

// excessPower returns the k for which value ÷ bound changes as n^k does.
func excessPower(from, to sample, bound bigo.Bound) float64 {
	return excess(from, to, bound) / logSpan(from, to)
}

// farOutgrows reports whether value ÷ bound rises like a power of n through some stretch that ends
// at the largest size, and fivefold in all. Neither caches nor an allocator's rounding do that.
func (s series) farOutgrows(bound bigo.Bound) bool {
	const power, eachHalf, factor = 0.6, 0.4, 5
	for first := range len(s) - fewestSizes + 1 {
		t := s[first:].stretch()
		throughout := min(excessPower(t[0], t[1], bound), excessPower(t[1], t[2], bound)) > eachHalf
		if throughout && excessPower(t[0], t[2], bound) > power && excess(t[0], t[2], bound) > math.Log(factor) {
			return true
		}
	}
	return false
}
