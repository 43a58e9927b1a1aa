package paired

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/compare/shift"
)

// Series holds the values of one unit in some pairs.
type Series struct {
	Base, Head []float64
	Trim       shift.Trim // the part left out at each end; 0 is the usual fifth
	rounds     []int      // of each pair
}

func (s Series) trim() shift.Trim { return cmp.Or(s.Trim, shift.Robust) }

// Add appends a pair that was taken in the given round.
func (s *Series) Add(round int, base, head float64) {
	s.Base, s.Head, s.rounds = append(s.Base, base), append(s.Head, head), append(s.rounds, round)
}

// Len is the number of pairs.
func (s Series) Len() int { return len(s.Base) }

// Rounds splits the series by round.
func (s Series) Rounds() []Series {
	var rounds []Series
	for i, round := range s.rounds {
		if i == 0 || round != s.rounds[i-1] {
			rounds = append(rounds, Series{})
		}
		rounds[len(rounds)-1].Add(round, s.Base[i], s.Head[i])
	}
	return rounds
}

// With returns the pairs of both series, round by round.
func (s Series) With(other Series) (both Series) {
	rounds := slices.Concat(s.Rounds(), other.Rounds())
	slices.SortStableFunc(rounds, func(a, b Series) int { return a.Round() - b.Round() })
	for _, round := range rounds {
		both.Base, both.Head = append(both.Base, round.Base...), append(both.Head, round.Head...)
		both.rounds = append(both.rounds, round.rounds...)
	}
	return both
}

// Spread is a robust standard deviation of the changes, for comparing two series. It needs two pairs.
func (s Series) Spread() float64 {
	return math.Sqrt(s.trim().Of(s.changes()).Variance * float64(s.Len()))
}

// Round is that of the first pair.
func (s Series) Round() int { return s.rounds[0] }

// Constant tells whether each side gave one value, more than once.
func (s Series) Constant() bool {
	return s.Len() > 1 && slices.Min(s.Base) == slices.Max(s.Base) && slices.Min(s.Head) == slices.Max(s.Head)
}

// Estimate is the typical change within a pair: a trimmed mean, so a few disturbed samples do not move it.
func (s Series) Estimate() compare.Percent { return percent(s.trim().Of(s.changes()).Value) }

// Median is the middle change. Among a few pairs, where the estimate trims none, it is the steadier.
func (s Series) Median() compare.Percent { return percent(benchfile.Median(s.changes())) }

// Interval returns bounds of the estimate that miss the true change with probability alpha. It needs two pairs.
func (s Series) Interval(alpha float64) compare.Interval {
	changes := s.changes()
	centre := s.trim().Of(changes)
	centre.Variance = max(centre.Variance, s.varianceBetweenRounds(changes))
	low, high := centre.Value, centre.Value
	if centre.Variance > 0 {
		low, high = centre.Interval(alpha)
	}
	return compare.Interval{Low: percent(low), High: percent(high)}
}

// SignTest returns the chance that so many pairs would lean the same way if the sides were alike.
func (s Series) SignTest() float64 {
	var rises, falls float64
	for _, change := range s.changes() {
		if change > 0 {
			rises++
		} else if change < 0 {
			falls++
		}
	}
	return min(1, 2*distuv.Binomial{N: rises + falls, P: 0.5}.CDF(min(rises, falls)))
}

// changes are relative to the mean of each pair, so the two sides are alike and zero is no trouble.
func (s Series) changes() []float64 {
	changes := make([]float64, s.Len())
	for i, before := range s.Base {
		if after := s.Head[i]; after != before {
			changes[i] = (after - before) / (math.Abs(after) + math.Abs(before))
		}
	}
	return changes
}

func percent(change float64) compare.Percent {
	change = min(max(change, -1), 1)
	return compare.Change(1-change, 1+change)
}

// varianceBetweenRounds is the cluster-robust variance of the trimmed mean. The pairs of a round
// share the luck of its processes, so many pairs from a few rounds know less than their number suggests.
func (s Series) varianceBetweenRounds(changes []float64) float64 {
	sorted := slices.Sorted(slices.Values(changes))
	cut := int(float64(len(sorted)) * float64(s.trim()))
	winsorised := make([]float64, len(changes))
	for i, change := range changes {
		winsorised[i] = min(max(change, sorted[cut]), sorted[len(sorted)-1-cut])
	}
	mean := stat.Mean(winsorised, nil)
	var sums []float64
	for i, round := range s.rounds {
		if i == 0 || round != s.rounds[i-1] {
			sums = append(sums, 0)
		}
		sums[len(sums)-1] += winsorised[i] - mean
	}
	rounds, kept := float64(len(sums)), float64(len(changes)-2*cut)
	if rounds < 2 {
		return 0
	}
	return floats.Dot(sums, sums) * rounds / (rounds - 1) / (kept * kept)
}
