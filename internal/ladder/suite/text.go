package suite

import (
	"math"
	"slices"
	"strings"

	"example.com/solvebench/bench"
	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/bench/workload"
	"example.com/solvebench/internal/ladder"
)

// LadderText returns the table of one input, which shows what each solver gains over the one before it.
func LadderText(l bench.Ladder) string {
	title := l.Game + " " + l.Input
	if l.Benchmark != workload.Solve {
		title += " (extra benchmark: " + strings.ToLower(l.Benchmark) + ")"
	}
	var rungs []ladder.Rung
	var unconfirmed []string
	for _, rung := range l.Rungs {
		rungs = append(rungs, rowOf(rung))
		if len(rung.Samples) > 0 && !rung.Confirmed && l.Benchmark == workload.Solve {
			unconfirmed = append(unconfirmed, rung.Solver)
		}
	}
	if len(unconfirmed) == 0 {
		return ladder.RungsText(title, rungs)
	}
	return ladder.RungsText(title, rungs, "No second method reaches this input, so the result of "+
		strings.Join(slices.Compact(unconfirmed), " and ")+" may be wrong.")
}

// rowOf returns a rung as package ladder prints it, with the least memory that any sample allocated.
func rowOf(rung bench.Rung) ladder.Rung {
	row := ladder.Rung{Version: rung.Solver, Untimed: "left out: " + rung.LeftOut, States: rung.Result.States, Bytes: math.MaxUint64}
	if parsed, _ := benchfile.ParseSolverName(rung.Name); parsed.Threads > 0 {
		row.Version += ", " + display.Counted(rung.Threads, "thread")
	}
	if rung.Failure != nil {
		row.Untimed = "FAIL: not timed"
	}
	for _, sample := range rung.Samples {
		row.Seconds, row.Bytes = append(row.Seconds, sample.Nanoseconds/1e9), min(row.Bytes, sample.Bytes)
	}
	return row
}

// LaddersText returns the table of every input of a run.
func LaddersText(results bench.Results) (text string) {
	for _, l := range results.Ladders {
		text += LadderText(l) + "\n"
	}
	return text
}
