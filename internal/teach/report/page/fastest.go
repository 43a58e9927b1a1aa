package page

import (
	"fmt"
	"slices"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/teach/report"
)

// fastest is the solver with the least time on the largest input that was timed.
type fastest struct {
	report.Solver
	Time, Where string
	// MoreStates says why it evaluates more states than a slower solver, if it does.
	MoreStates string
}

// fastest returns nil unless there are two timed solvers to choose between.
func (s *section) fastest() *fastest {
	common, compared := commonInput(s.Solvers, 2)
	if !compared {
		return nil
	}
	var best *fastest
	for _, input := range slices.Backward(append([]report.Point{common}, onCurve(s.Inputs())...)) {
		var least float64
		for _, solver := range s.Solvers {
			if point, _ := solver.At(input.Input); len(point.Seconds) > 0 && (best == nil || point.Time() < least) {
				least = point.Time()
				best = &fastest{Solver: solver, Time: display.Seconds(least), Where: s.where(input)}
			}
		}
		if best != nil {
			best.MoreStates = s.moreStates(best.Solver, common.Input)
			break
		}
	}
	return best
}

// moreStates returns a sentence on why the fastest solver beats the one with the fewest states, or "".
func (s *section) moreStates(best report.Solver, input string) string {
	own, _ := best.At(input)
	thriftiest, fewest := best, own.States
	for _, solver := range s.Solvers {
		if point, _ := solver.At(input); point.States > 0 && point.States < fewest {
			thriftiest, fewest = solver, point.States
		}
	}
	g := s.gainOver(thriftiest, best)
	if thriftiest.Name == best.Name || g == nil {
		return ""
	}
	theirs, known := timePerState.read(g.before)
	ours, knownToo := timePerState.read(g.after)
	if !known || !knownToo || !g.faster || g.after.States <= g.before.States {
		return ""
	}
	return fmt.Sprintf("It has more states than %s, which skips more positions. But time is states × time per state, "+
		"and %s it spends %s on a state where %[1]s spends %[4]s.", thriftiest.Name, g.Where, ours.Text, theirs.Text)
}

// closeEnough is the factor in time that plainer code is worth.
const closeEnough = 3

// advice returns the game's own advice on which solver to write. Otherwise it names the plainest
// that has the fastest one's bound and comes close to its time.
func (s *section) advice(best *fastest) string {
	if s.known.Lesson.Advice != "" || best == nil || best.Bounds.Time == "" {
		return s.known.Lesson.Advice
	}
	var passedOver *gain
	for _, solver := range s.Solvers {
		if solver.Name == best.Name {
			break
		}
		g := s.gainOver(solver, best.Solver)
		if solver.Bounds.Time != best.Bounds.Time || g == nil {
			continue
		}
		if g.before.Time() <= closeEnough*g.after.Time() {
			return fmt.Sprintf("Write %s by hand: it is the plainest solver that has the time bound of the fastest, "+
				"and takes at most %d times as long (%s against %s %s).",
				solver.Name, closeEnough, display.Seconds(g.before.Time()), display.Seconds(g.after.Time()), g.Where)
		}
		passedOver = g
	}
	if passedOver == nil {
		return fmt.Sprintf("Write %s by hand: it is the fastest, and no plainer solver has its time bound.", best.Name)
	}
	return fmt.Sprintf("Write %s by hand: %s is plainer and has the same time bound, but is %s slower %s.",
		best.Name, passedOver.Before, display.RoughRatio(passedOver.before.Time()/passedOver.after.Time()), passedOver.Where)
}
