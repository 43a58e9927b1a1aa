package page

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"example.com/solvebench/internal/base/chart"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/teach/report"
)

func onCurve(points []report.Point) []report.Point {
	return slices.DeleteFunc(slices.Clone(points), func(point report.Point) bool { return point.Aside })
}

// largestLinearSize is where the size gets a log axis. Growth below it is exponential, which a linear
// size shows as a straight line.
const largestLinearSize = 64

// curves draws a quantity against size, or returns nil if there is nothing to draw.
func (s *section) curves(q quantity) *figure {
	lines := chart.Lines{Title: s.Title + ": " + q.label, X: chart.Axis{Label: "size " + s.SizeName}, Y: chart.Axis{Label: q.label, Unit: q.unit, Log: true}}
	var withZeros []string
	for i, solver := range s.Solvers {
		series, zeros := q.series(solver, chart.Look(i))
		if len(series.Points) > 0 {
			lines.Series = append(lines.Series, series)
			lines.X.Log = lines.X.Log || series.Points[len(series.Points)-1].X > largestLinearSize
		}
		if zeros {
			withZeros = append(withZeros, solver.Name)
		}
	}
	if len(lines.Series) == 0 {
		return nil
	}
	caption := []string{q.about}
	if q.wide {
		caption = append(caption, howToRead(lines))
	}
	caption = append(caption, lines.HiddenNotes()...)
	if len(withZeros) > 0 {
		caption = append(caption, fmt.Sprintf("A log axis has no place for the zeros of %s.", english.WordSeries(withZeros, "and")))
	}
	return &figure{
		Name: s.addChart(q.topic, lines.Draw(chart.Wide)), Lines: lines.HTML(), Caption: strings.Join(caption, " "), Table: s.curveTable(q),
	}
}

func (q quantity) series(solver report.Solver, look chart.Look) (series chart.Series, zeros bool) {
	series = chart.Series{Name: solver.Name, Look: look}
	for _, point := range onCurve(solver.Points) {
		if r, ok := q.read(point); ok && r.value > 0 {
			series.Points = append(series.Points, chart.Point{X: float64(point.Size), Y: r.value, Low: r.low, High: r.high, Text: r.cell.String()})
		} else if ok {
			zeros = true
		}
	}
	return series, zeros
}

func howToRead(lines chart.Lines) string {
	if lines.X.Log {
		return "On two log axes a power of the size is a straight line, steeper for a higher power, and an exponential bends upwards."
	}
	return "On these axes an exponential is a straight line, steeper for a larger base. " +
		"Lines zigzag where the input of one size happens to be easier than its neighbours."
}

func (s *section) curveTable(q quantity) dataTable {
	table := dataTable{Header: []string{s.SizeName}, Note: "Under each size is the name of its input. A dash means that the solver was not measured there."}
	ran := slices.DeleteFunc(slices.Clone(s.Solvers), func(solver report.Solver) bool { return len(onCurve(solver.Points)) == 0 })
	for _, solver := range ran {
		table.Header = append(table.Header, solver.Name)
	}
	for _, input := range onCurve(s.Inputs()) {
		row := []cell{{Text: display.Count(input.Size), Detail: input.Input}}
		for _, solver := range ran {
			row = append(row, q.cellAt(solver, input.Input))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// asides draws each input that is on no curve.
func (s *section) asides() []*figure {
	var figures []*figure
	for _, input := range s.Inputs() {
		if input.Aside {
			figures = append(figures, s.bars(input.Input, s.Title+": "+input.Input, input.Input, 0, len(s.Solvers)))
		}
	}
	for _, yardstick := range s.Yardsticks {
		figures = append(figures, (&section{Game: yardstick, ID: s.ID + "-" + yardstick.Name, charts: s.charts}).asides()...)
	}
	return figures
}

// bars draws the times of Solvers[from:to] on one input.
func (s *section) bars(topic, title, input string, from, to int) *figure {
	bars, memory := chart.Bars{Title: title}, s.memory()
	table := dataTable{Header: []string{"solver", "time", "states", memory.label}}
	for i := from; i < to; i++ {
		solver := s.Solvers[i]
		point, _ := solver.At(input)
		if r, ok := timeTaken.read(point); ok {
			bars.Bars = append(bars.Bars, chart.Bar{Name: solver.Name, Look: chart.Look(i), Seconds: r.value, Low: r.low, High: r.high})
			table.Rows = append(table.Rows, []cell{{Text: solver.Name}, r.cell, statesCounted.cellAt(solver, input), memory.cellAt(solver, input)})
		}
	}
	return s.newFigure(topic, bars.Draw(), "", "", table)
}
