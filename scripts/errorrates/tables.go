package main

import (
	"fmt"
	"slices"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/display"
)

// summarise returns Markdown tables of the gate's alarms, of the recipe's, and of the gate's running time.
func summarise(trials []trial) string {
	alarms := display.NewTable("Module", "Change", "Machine", "Runs", "Alarms", "No verdict", "Time change", "Timed", "Undecided").
		AlignRight(3, 4, 5, 6, 7, 8)
	recipe := display.NewTable("Change", "Machine", "Runs", "gate", "benchstat", "compare").AlignRight(2, 3, 4, 5)
	for _, s := range subjects {
		for _, c := range slices.CompactFunc(slices.Clone(s.changes), func(a, b change) bool { return a.kind == b.kind }) {
			for _, condition := range conditions {
				runs := where(trials, func(t trial) bool { return t.Subject == s.name && t.Kind == c.kind && t.Condition == condition })
				if len(runs) > 0 {
					alarms.Add(append([]string{s.name, c.kind, condition}, figures(runs, c)...)...)
				}
				if runs = where(runs, func(t trial) bool { return t.Recipe != nil }); len(runs) > 0 {
					recipe.Add(c.kind, condition, fmt.Sprint(len(runs)), count(runs, func(t trial) bool { return t.Gate }),
						count(runs, func(t trial) bool { return t.Recipe.Benchstat }), count(runs, func(t trial) bool { return t.Recipe.Compare }))
				}
			}
		}
	}
	return "The gate's alarms, and its benchmarks over all runs:\n\n" + alarms.Markdown() +
		"\nAlarms on the sample, beside those of the usual recipe:\n\n" + recipe.Markdown() +
		"\nThe gate's running time, with its builds:\n\n" + durations(trials)
}

func figures(runs []trial, c change) []string {
	var timed, undecided int
	var slowdowns []float64
	for _, t := range runs {
		timed, undecided = timed+t.Timed, undecided+t.Undecided
		slowdowns = append(slowdowns, t.Slowdown)
	}
	slowdown := ""
	if c.slows != "" {
		slowdown = fmt.Sprintf("%+.1f%%", benchfile.Median(slowdowns))
	}
	return []string{
		fmt.Sprint(len(runs)), count(runs, func(t trial) bool { return t.Gate }), count(runs, func(t trial) bool { return t.NoVerdict }),
		slowdown, fmt.Sprint(timed), fmt.Sprint(undecided),
	}
}

func durations(trials []trial) string {
	grid := display.NewTable("Module", "Machine", "Runs", "Median", "Longest").AlignRight(2, 3, 4)
	for _, s := range subjects {
		for _, condition := range conditions {
			var seconds []float64
			for _, t := range where(trials, func(t trial) bool { return t.Subject == s.name && t.Condition == condition }) {
				seconds = append(seconds, t.Seconds)
			}
			if len(seconds) > 0 {
				grid.Add(s.name, condition, fmt.Sprint(len(seconds)),
					fmt.Sprintf("%.1f s", benchfile.Median(seconds)), fmt.Sprintf("%.1f s", slices.Max(seconds)))
			}
		}
	}
	return grid.Markdown()
}

func where(trials []trial, keep func(trial) bool) []trial {
	return slices.DeleteFunc(slices.Clone(trials), func(t trial) bool { return !keep(t) })
}

func count(trials []trial, keep func(trial) bool) string { return fmt.Sprint(len(where(trials, keep))) }
