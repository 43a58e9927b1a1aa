package page

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/ladder"
	"example.com/solvebench/internal/teach/report"
)

// pairing is two solvers on one input.
type pairing struct{ before, after report.Point }

// rank has package ladder compare two solvers, so that a page agrees with `solvebench ladder` on the
// same samples. The pairings must be in ascending order of size. In the result, the solvers are
// called "before" and "after".
func rank(pairings ...pairing) ladder.Series {
	var file benchfile.File
	add := func(version string, point report.Point, size int64) {
		file.Benchmarks = append(file.Benchmarks, &benchfile.Benchmark{
			Name: fmt.Sprintf("Solve/impl=%s/n=%d", version, size), Samples: map[string][]float64{benchfile.Time: point.Seconds},
		})
	}
	for _, p := range pairings {
		add("before", p.before, p.before.Size)
		add("after", p.after, p.before.Size)
	}
	ranked, err := ladder.Analyse(ladder.Run{Results: &file})
	if err != nil { // there are no pairings
		return ladder.Series{}
	}
	return ranked.Ladders[0].Series[0]
}

// gain is how one solver's time compares with another's.
type gain struct {
	Before, After string
	Outcome       string // as in "3.20× faster"
	Times         string // those that the ratio follows from
	Where         string
	faster        bool // After is ahead
	pairing
}

// gainOver compares two solvers on the largest input that both ran, or returns nil.
func (s *section) gainOver(before, after report.Solver) *gain {
	input, ok := commonInput([]report.Solver{before, after}, 2)
	if !ok {
		return nil
	}
	other, _ := after.At(input.Input)
	own, _ := before.At(input.Input)
	g := &gain{Before: before.Name, After: after.Name, Where: s.where(input), pairing: pairing{own, other}}
	g.Times = display.Seconds(own.Time()) + " → " + display.Seconds(other.Time())
	standing, ratio := rank(g.pairing).Leads[0].Standing, own.Time()/other.Time()
	g.Outcome, g.faster = outcome(standing, ratio), ratio > 1 && (standing == ladder.Fastest || standing == ladder.Unconfirmed)
	return g
}

// outcome puts a speed-up into words. One that the samples do not confirm is still given, marked so.
func outcome(standing ladder.Standing, speedup float64) string {
	factor, direction := display.RoughRatio(speedup), " faster"
	if speedup < 1 {
		factor, direction = display.RoughRatio(1/speedup), " slower"
	}
	switch {
	case standing == ladder.Level:
		return "the same"
	case standing == ladder.Fastest:
		return factor + direction
	case factor == display.RoughRatio(1):
		return "no clear change"
	}
	return factor + direction + ", unconfirmed"
}

func (s *section) where(point report.Point) string {
	if point.Aside {
		return "on " + point.Input
	}
	return fmt.Sprintf("at %s\u00a0=\u00a0%s", s.SizeName, display.Count(point.Size))
}

// commonInput returns the input that the most solvers were timed on, if that is at least least.
// Of several it takes the largest, and one on the curves before any other.
func commonInput(solvers []report.Solver, least int) (common report.Point, found bool) {
	for _, input := range (report.Game{Solvers: solvers}).Inputs() {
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

// pass says that a solver was behind Loser at one size, and from a later one on never was.
type pass struct {
	Loser         string
	Behind, Ahead int64
	Confirmed     bool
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

// lastPass returns the last crossover of two solvers' curves, if it puts winner ahead. The samples
// must confirm the lead at a larger size too, since one may be a lucky input. Where they do not
// confirm that winner was behind before, the medians give an unconfirmed crossover.
func lastPass(winner, loser report.Solver) (pass, bool) {
	var pairings, medians []pairing
	for _, point := range onCurve(loser.Points) {
		if other, _ := winner.At(point.Input); len(point.Seconds) > 0 && len(other.Seconds) > 0 {
			pairings = append(pairings, pairing{point, other})
			point.Seconds, other.Seconds = []float64{point.Time()}, []float64{other.Time()}
			medians = append(medians, pairing{point, other})
		}
	}
	series := rank(pairings...)
	crossovers := series.Crossovers
	if len(crossovers) == 0 {
		crossovers = rank(medians...).Crossovers
	}
	if len(crossovers) == 0 {
		return pass{}, false
	}
	last := crossovers[len(crossovers)-1]
	lasts := slices.ContainsFunc(series.Leads, func(lead ladder.Lead) bool {
		return lead.To > last.Above && slices.Equal(lead.Versions, []string{"after"})
	})
	if last.Faster != "after" || !lasts {
		return pass{}, false
	}
	return pass{Loser: loser.Name, Behind: last.Below, Ahead: last.Above, Confirmed: last.Confirmed}, true
}
