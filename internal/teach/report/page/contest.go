package page

import (
	"fmt"

	"example.com/solvebench/internal/teach/report"
)

// contest is neighbouring solvers that declare the same time bound.
type contest struct {
	Bound []boundPart
	Bars  *figure
	Steps []step
}

// step is what one rung of a contest changes.
type step struct {
	*gain
	Topic   string
	Changes []change
}

type change struct{ What, Before, After string }

func (s *section) contests() []contest {
	var all []contest
	for from, to := 0, 0; from < len(s.Solvers); from = to {
		bound := s.Solvers[from].Bounds.Time
		for to < len(s.Solvers) && s.Solvers[to].Bounds.Time == bound {
			to++
		}
		input, ok := commonInput(s.Solvers[from:to], 2)
		if !ok || bound == "" {
			continue
		}
		title := fmt.Sprintf("%s: time %s", s.Title, s.where(input))
		all = append(all, contest{
			Bound: s.bound(bound),
			Bars:  s.bars("from-"+s.Solvers[from].Name, title, input.Input, from, to),
			Steps: s.steps(s.Solvers[from:to], input.Input),
		})
	}
	return all
}

// steps compares each solver with the one before it, on the contest's input.
func (s *section) steps(solvers []report.Solver, input string) []step {
	var steps []step
	var before report.Solver
	for _, solver := range solvers {
		point, _ := solver.At(input)
		if len(point.Seconds) == 0 {
			continue
		}
		solver.Points = []report.Point{point}
		if g := s.gainOver(before, solver); g != nil {
			steps = append(steps, step{g, s.stepTopic(before.Name, solver.Name), s.changes(g.pairing)})
		}
		before = solver
	}
	return steps
}

// stepTopic names what changes between two solvers, if they are neighbours on the ladder.
func (s *section) stepTopic(from, to string) string {
	for i, solver := range s.known.Solvers {
		if i > 0 && solver.Name == to && s.known.Solvers[i-1].Name == from {
			return solver.Step
		}
	}
	return ""
}

func (s *section) changes(d pairing) []change {
	var changes []change
	for _, q := range []quantity{timeTaken, statesCounted, timePerState, s.memory(), allocations} {
		before, knownBefore := q.read(d.before)
		after, knownAfter := q.read(d.after)
		if knownBefore && knownAfter {
			changes = append(changes, change{q.label, before.Text, after.Text})
		}
	}
	return changes
}
