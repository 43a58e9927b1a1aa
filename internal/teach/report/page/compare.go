package page

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/teach/report/runfile"
)

// pairing is two solvers on one input.
type pairing struct{ before, after runfile.Point }

// pairings returns the inputs on the curves that both solvers were timed on, in ascending order of size.
func pairings(before, after runfile.Solver) []pairing {
	var all []pairing
	for _, point := range onCurve(before.Points) {
		if other, _ := after.At(point.Input); len(point.Seconds) > 0 && len(other.Seconds) > 0 {
			all = append(all, pairing{point, other})
		}
	}
	return all
}

// winner is 1 if after is clearly faster, -1 if it is clearly slower, and otherwise 0.
func (d pairing) winner() int {
	switch {
	case beats(d.after, d.before):
		return 1
	case beats(d.before, d.after):
		return -1
	}
	return 0
}

// beats wants a clearly better median, and a win in five of six pairings of samples, which
// forgives one slow sample in six.
func beats(a, b runfile.Point) bool {
	const margin = 1.1
	others, lost := slices.Sorted(slices.Values(b.Seconds)), 0
	for _, seconds := range a.Seconds {
		faster, _ := slices.BinarySearch(others, seconds)
		lost += faster
	}
	return 6*lost <= len(a.Seconds)*len(others) && a.Time()*margin < b.Time()
}

// gain is how one solver's time compares with another's.
type gain struct {
	Before, After string
	Outcome       string // as in "3.20× faster"
	Times         string // those that the ratio follows from
	Where         string
	pairing
}

// gainOver compares two solvers on the largest input that both ran, or returns nil.
func (s *section) gainOver(before, after runfile.Solver) *gain {
	input, ok := commonInput([]runfile.Solver{before, after}, 2)
	if !ok {
		return nil
	}
	other, _ := after.At(input.Input)
	own, _ := before.At(input.Input)
	g := &gain{Before: before.Name, After: after.Name, Outcome: "no clear change", Where: s.where(input), pairing: pairing{own, other}}
	g.Times = display.Seconds(own.Time()) + " → " + display.Seconds(other.Time())
	switch ratio := own.Time() / other.Time(); g.winner() {
	case 1:
		g.Outcome = display.RoughRatio(ratio) + " faster"
	case -1:
		g.Outcome = display.RoughRatio(1/ratio) + " slower"
	}
	return g
}

func (s *section) where(point runfile.Point) string {
	if point.Aside {
		return "on " + point.Input
	}
	return fmt.Sprintf("at %s\u00a0=\u00a0%s", s.SizeName, display.Count(point.Size))
}

// commonInput returns the input that the most solvers were timed on, if that is at least least.
// Of several it takes the largest, and one on the curves before any other.
func commonInput(solvers []runfile.Solver, least int) (common runfile.Point, found bool) {
	for _, input := range (runfile.Game{Solvers: solvers}).Inputs() {
		timed := 0
		for _, solver := range solvers {
			if point, _ := solver.At(input.Input); len(point.Seconds) > 0 {
				timed++
			}
		}
		if timed > least || timed == least && (!found || common.Aside || !input.Aside) {
			common, found, least = input, true, timed
		}
	}
	return common, found
}

// gain compares the last solver with the first, or with the earliest that shares an input.
func (s *section) gain() *gain {
	for low, before := range s.Solvers {
		for _, after := range slices.Backward(s.Solvers[low+1:]) {
			if g := s.gainOver(before, after); g != nil {
				return g
			}
		}
	}
	return nil
}

// overtaker is a solver and those that it overtakes.
type overtaker struct {
	Name   string
	Passes []pass
}

// pass says that a solver was clearly behind Loser at one size, and from a later one on never was.
type pass struct {
	Loser         string
	Behind, Ahead int64
}

func (s *section) overtakers() []overtaker {
	var all []overtaker
	for _, winner := range s.Solvers {
		o := overtaker{Name: winner.Name}
		for _, loser := range s.Solvers {
			if p, ok := lastPass(winner, loser); ok {
				o.Passes = append(o.Passes, p)
			}
		}
		if len(o.Passes) > 0 {
			slices.SortStableFunc(o.Passes, func(a, b pass) int { return cmp.Compare(a.Ahead, b.Ahead) })
			all = append(all, o)
		}
	}
	return all
}

// lastPass wants the lead to hold at two sizes, since one may be a lucky input.
func lastPass(winner, loser runfile.Solver) (pass, bool) {
	var ahead []int64
	for _, d := range slices.Backward(pairings(loser, winner)) {
		switch outcome := d.winner(); {
		case outcome > 0:
			ahead = append(ahead, d.after.Size)
		case outcome < 0 && len(ahead) < 2:
			return pass{}, false
		case outcome < 0:
			return pass{Loser: loser.Name, Behind: d.after.Size, Ahead: ahead[len(ahead)-1]}, true
		}
	}
	return pass{}, false
}
