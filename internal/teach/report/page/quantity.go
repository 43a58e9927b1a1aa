package page

import (
	"slices"
	"strings"

	"example.com/solvebench/internal/base/chart"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/teach/report"
)

// quantity is something measured at a point.
type quantity struct {
	topic, label string
	unit         chart.Unit
	wide         bool
	about        string
	read         func(report.Point) (reading, bool)
}

type reading struct {
	value, low, high float64
	cell
}

func exactly(value int64, shown cell) reading {
	return reading{float64(value), float64(value), float64(value), shown}
}

var timeTaken = quantity{
	topic: "time", label: "time of one call", unit: chart.Seconds, wide: true,
	about: "Each point is a median, and its whisker runs from the fastest sample to the slowest.",
	read: func(p report.Point) (reading, bool) {
		if len(p.Seconds) == 0 {
			return reading{}, false
		}
		r := reading{p.Time(), slices.Min(p.Seconds), slices.Max(p.Seconds), cell{Text: display.Seconds(p.Time()), Detail: "one sample"}}
		if len(p.Seconds) > 1 {
			r.Detail = timeRange(r.low, r.high)
		}
		return r, true
	},
}

// timeRange writes a unit that both ends share only once.
func timeRange(low, high float64) string {
	from, to := display.Seconds(low), display.Seconds(high)
	if number, unit, _ := strings.Cut(from, " "); strings.HasSuffix(to, " "+unit) {
		from = number
	}
	return from + "–" + to
}

var statesCounted = quantity{
	topic: "states", label: "states", unit: chart.Count,
	about: "States are counted exactly, so they have no spread.",
	read: func(p report.Point) (reading, bool) {
		return exactly(p.States, cell{Text: display.Count(p.States)}), p.States > 0
	},
}

var peakMemory = quantity{
	topic: "memory", label: "peak memory", unit: chart.Bytes,
	about: "The most memory that one call holds at any moment, in heap and stack, without the input. “Calls deep” is how far it recurses.",
	read: func(p report.Point) (reading, bool) {
		if p.PeakBytes == nil {
			return reading{}, false
		}
		shown := cell{Text: display.Bytes(float64(*p.PeakBytes))}
		if p.Depth > 1 {
			shown.Detail = display.Count(p.Depth) + " calls deep"
		}
		return exactly(*p.PeakBytes, shown), true
	},
}

var allocatedMemory = quantity{
	topic: "memory", label: "memory allocated", unit: chart.Bytes,
	about: "Peak memory was not measured. This is all that one call allocates, which hides a recursion's stack.",
	read: func(p report.Point) (reading, bool) {
		if p.AllocatedBytes == nil {
			return reading{}, false
		}
		return exactly(*p.AllocatedBytes, cell{Text: display.Bytes(float64(*p.AllocatedBytes))}), true
	},
}

var timePerState = quantity{label: "time per state", read: func(p report.Point) (reading, bool) {
	return reading{cell: cell{Text: display.Seconds(p.Time() / float64(p.States))}}, p.States > 0
}}

var allocations = quantity{label: "allocations", read: func(p report.Point) (reading, bool) {
	if p.Allocations == nil {
		return reading{}, false
	}
	return reading{cell: cell{Text: display.Count(*p.Allocations)}}, true
}}

// memory returns the peak, unless the run knows only what was allocated.
func (s *section) memory() quantity {
	if !s.measured(peakMemory) && s.measured(allocatedMemory) {
		return allocatedMemory
	}
	return peakMemory
}

func (s *section) measured(q quantity) bool {
	return slices.ContainsFunc(s.Solvers, func(solver report.Solver) bool {
		return slices.ContainsFunc(solver.Points, func(point report.Point) bool { _, ok := q.read(point); return ok })
	})
}

// cellAt returns a solver's reading on an input, or a dash where it has none.
func (q quantity) cellAt(solver report.Solver, input string) cell {
	point, _ := solver.At(input)
	if r, ok := q.read(point); ok {
		return r.cell
	}
	return cell{Text: "–"}
}

// cellBeside is [quantity.cellAt] with another solver's reading in its small print, where that differs.
func (q quantity) cellBeside(solver, other report.Solver, input string) cell {
	shown := q.cellAt(solver, input)
	point, _ := other.At(input)
	if r, ok := q.read(point); ok && r.Text != shown.Text {
		shown.Other = other.Name + ": " + r.Text
	}
	return shown
}
