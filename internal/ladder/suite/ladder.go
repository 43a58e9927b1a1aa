package suite

import (
	"cmp"
	"slices"
	"strings"

	"example.com/solvebench/bench"
	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/bench/workload"
)

// LadderText shows what each rung buys over the timed rung before it.
func LadderText(ladder bench.Ladder) string {
	title := ladder.Game + " " + ladder.Input
	if ladder.Benchmark != workload.Solve {
		title += " (extra benchmark: " + strings.ToLower(ladder.Benchmark) + ")"
	}
	rows := display.NewTable("solver", "time", "spread", "vs previous", "states", "allocated").AlignRight(1, 2, 3, 4, 5)
	var previous float64
	var unconfirmed []string
	for _, rung := range ladder.Rungs {
		name := rung.Solver
		if parsed, _ := benchfile.ParseSolverName(rung.Name); parsed.Threads > 0 {
			name += ", " + display.Counted(rung.Threads, "thread")
		}
		if len(rung.Samples) == 0 {
			rows.Add(name, whyUntimed(rung))
			continue
		}
		seconds, spread := summariseTimes(rung.Samples)
		gain, states := "", ""
		if previous > 0 && seconds > 0 {
			gain = display.Ratio(previous / seconds)
		}
		if rung.Result.States > 0 {
			states = display.Count(rung.Result.States)
		}
		allocated := slices.MinFunc(rung.Samples, func(a, b bench.Sample) int { return cmp.Compare(a.Bytes, b.Bytes) }).Bytes
		rows.Add(name, display.Seconds(seconds), spread, gain, states, display.Bytes(float64(allocated)))
		previous = seconds
		if !rung.Confirmed && ladder.Benchmark == workload.Solve {
			unconfirmed = append(unconfirmed, rung.Solver)
		}
	}
	text := title + "\n" + rows.Text("  ")
	if len(unconfirmed) > 0 {
		text += display.Wrap("  ", "No second method reaches this input, so "+
			strings.Join(slices.Compact(unconfirmed), " and ")+" was held to the game's laws only.")
	}
	return text
}

// LaddersText is every ladder of a run.
func LaddersText(results bench.Results) string {
	var text strings.Builder
	for _, ladder := range results.Ladders {
		text.WriteString(LadderText(ladder) + "\n")
	}
	return text.String()
}

func whyUntimed(rung bench.Rung) string {
	if rung.Failure != nil {
		return "FAIL: not timed"
	}
	return "left out: " + rung.LeftOut
}

// summariseTimes returns the median and its 95% interval, as benchstat would.
func summariseTimes(samples []bench.Sample) (seconds float64, spread string) {
	times := make([]float64, len(samples))
	for i, sample := range samples {
		times[i] = sample.Nanoseconds / 1e9
	}
	return benchfile.Median(times), benchfile.Spread(times)
}

// Failures returns the text of each different failure.
func Failures(results bench.Results) []string {
	var failures []string
	for _, ladder := range results.Ladders {
		for _, rung := range ladder.Rungs {
			for _, failure := range []error{rung.Failure, rung.OtherFailure} {
				if failure != nil && !slices.Contains(failures, failure.Error()) {
					failures = append(failures, failure.Error())
				}
			}
		}
	}
	return failures
}

// AllLeftOut tells whether no solver was even tried.
func AllLeftOut(results bench.Results) bool {
	return !slices.ContainsFunc(results.Ladders, func(ladder bench.Ladder) bool {
		return slices.ContainsFunc(ladder.Rungs, func(rung bench.Rung) bool { return rung.LeftOut == "" })
	})
}
