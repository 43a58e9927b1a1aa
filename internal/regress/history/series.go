package history

import (
	"cmp"
	"math"
	"slices"

	"example.com/solvebench/internal/regress/compare"
)

// standardErrors is how far a 95% interval reaches to each side.
const standardErrors = 1.96

// series is one unit of one benchmark along the line.
type series struct {
	unit string
	// relative is set for a time or a rate, which is kept as a ratio to its first level.
	relative bool
	points   []point // at the commits where it was measured; it is level between them
	latest   float64 // the last figure measured, on whatever machine that was
	// creepStart is the commit since which creep is counted.
	creepStart int
	findings   []*Finding
}

// point is the level at one commit.
type point struct {
	commit int
	// level is the logarithm of the ratio in a relative series, and otherwise the figure itself.
	level    float64
	variance float64
}

// at returns the level that holds at a commit.
func (s *series) at(commit int) point {
	i, found := slices.BinarySearchFunc(s.points, commit, func(p point, commit int) int { return cmp.Compare(p.commit, commit) })
	if !found {
		i = max(0, i-1)
	}
	return s.points[i]
}

// set records the level at a commit, which is not earlier than any other.
func (s *series) set(commit int, p point) {
	last := &s.points[len(s.points)-1]
	switch p.commit = commit; {
	case last.commit == commit:
		*last = p
	case last.level != p.level || last.variance != p.variance:
		s.points = append(s.points, p)
	}
}

// after returns the level that a row gives, which was measured against the commit reference.
func (s *series) after(reference int, row compare.Row) point {
	if !s.relative {
		return point{level: row.New}
	}
	p := s.at(reference)
	if shift := row.Delta.Log(); isFinite(shift) {
		p.level += shift
	}
	if i := row.Interval; i != nil {
		if deviation := (i.High.Log() - i.Low.Log()) / (2 * standardErrors); isFinite(deviation) {
			p.variance += deviation * deviation
		}
	}
	return p
}

// change returns the change between two commits, with an interval of reach standard errors. It assumes
// that the later level was measured against the earlier one, so their common error cancels.
func (s *series) change(from, to int, reach float64) (compare.Percent, *compare.Interval) {
	a, b := s.at(from), s.at(to)
	if !s.relative {
		return compare.Change(a.level, b.level), nil
	}
	shift, margin := b.level-a.level, reach*math.Sqrt(math.Abs(b.variance-a.variance))
	return compare.FromLog(shift), &compare.Interval{Low: compare.FromLog(shift - margin), High: compare.FromLog(shift + margin)}
}

// figures formats the values of a count at two commits.
func (s *series) figures(from, to int) string {
	return describeFigures(s.at(from).level, s.at(to).level, s.unit)
}

func describeFigures(before, after float64, unit string) string {
	return compare.Amount(before, unit) + " → " + compare.Amount(after, unit)
}

func isFinite(x float64) bool { return !math.IsInf(x, 0) && !math.IsNaN(x) }
