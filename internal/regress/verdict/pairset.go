package verdict

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/regress/compare"
)

// pairSet holds the values of one unit in some pairs, and the change within each pair.
type pairSet struct {
	base, head []float64
	changes    []float64
	rounds     []int // of each pair, in rising order
	trim       compare.Trim
	// logarithmic says that a change is the logarithm of the ratio. Otherwise it is
	// (head - base) / (|head| + |base|), which a zero does not harm. Both treat the sides alike.
	logarithmic bool
}

// newPairSet returns an empty set. positive says that all its values will be above zero.
func newPairSet(positive bool) pairSet { return pairSet{trim: compare.Trimmed, logarithmic: positive} }

// pairsOf reads one figure from the pairs of some rounds.
func pairsOf(rounds []Round, figure func(Sample) float64) pairSet {
	s := newPairSet(!slices.ContainsFunc(rounds, func(round Round) bool {
		return slices.ContainsFunc(round.Pairs, func(pair Pair) bool { return figure(pair[Base]) <= 0 || figure(pair[Head]) <= 0 })
	}))
	for i, round := range rounds {
		for _, pair := range round.Pairs {
			s.add(i, figure(pair[Base]), figure(pair[Head]))
		}
	}
	return s
}

func valueOf(unit string) func(Sample) float64 {
	return func(s Sample) float64 { return s.Values[unit] }
}

func (s *pairSet) add(round int, base, head float64) {
	change := 0.0
	if s.logarithmic {
		change = math.Log(head / base)
	} else if base != head {
		change = (head - base) / (math.Abs(head) + math.Abs(base))
	}
	s.base, s.head = append(s.base, base), append(s.head, head)
	s.changes, s.rounds = append(s.changes, change), append(s.rounds, round)
}

func (s pairSet) percent(change float64) compare.Percent {
	if s.logarithmic {
		return compare.FromLog(change)
	}
	change = min(max(change, -1), 1)
	return compare.Change(1-change, 1+change)
}

func (s pairSet) len() int { return len(s.changes) }

// constant reports whether each side gave one value, more than once.
func (s pairSet) constant() bool {
	return s.len() > 1 && slices.Min(s.base) == slices.Max(s.base) && slices.Min(s.head) == slices.Max(s.head)
}

// estimate returns the typical change. It is a trimmed mean, so a few disturbed samples do not move it.
func (s pairSet) estimate() compare.Percent {
	return s.percent(s.trim.Mean(s.changes).Value)
}

// interval returns bounds that miss the true change with probability alpha. It needs two rounds.
func (s pairSet) interval(alpha float64) compare.Interval {
	centre := s.trim.Mean(s.changes)
	centre.Variance = max(centre.Variance, s.varianceBetweenRounds())
	low, high := centre.Value, centre.Value
	if centre.Variance > 0 {
		low, high = centre.Interval(alpha)
	}
	return compare.Interval{Low: s.percent(low), High: s.percent(high)}
}

// varianceBetweenRounds returns the cluster-robust variance of the trimmed mean. The pairs of a round
// come from the same two processes, so they are not independent.
func (s pairSet) varianceBetweenRounds() float64 {
	sorted := slices.Sorted(slices.Values(s.changes))
	cut := int(float64(s.len()) * float64(s.trim))
	winsorised := s
	winsorised.changes = make([]float64, s.len())
	for i, change := range s.changes {
		winsorised.changes[i] = min(max(change, sorted[cut]), sorted[s.len()-1-cut])
	}
	mean := stat.Mean(winsorised.changes, nil)
	var sums []float64
	for _, round := range winsorised.byRound() {
		sums = append(sums, floats.Sum(round)-mean*float64(len(round)))
	}
	rounds, kept := float64(len(sums)), float64(s.len()-2*cut)
	return floats.Dot(sums, sums) * rounds / (rounds - 1) / (kept * kept)
}

// byRound returns the changes of each round.
func (s pairSet) byRound() (rounds [][]float64) {
	for i, change := range s.changes {
		if i == 0 || s.rounds[i] != s.rounds[i-1] {
			rounds = append(rounds, nil)
		}
		rounds[len(rounds)-1] = append(rounds[len(rounds)-1], change)
	}
	return rounds
}

// ofRounds returns a pairSet with one change for each round, its median. Where each round has another
// layout, its interval covers what layouts do, however precisely each was measured.
func (s pairSet) ofRounds() pairSet {
	medians := pairSet{base: s.base, head: s.head, trim: compare.Untrimmed, logarithmic: s.logarithmic}
	for i, round := range s.byRound() {
		medians.changes, medians.rounds = append(medians.changes, benchfile.Median(round)), append(medians.rounds, i)
	}
	return medians
}
