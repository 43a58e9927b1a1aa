package source

import (
	"maps"
	"slices"

	"golang.org/x/tools/cover"
)

// Coverage counters measure what a benchmark does without a clock: how often the hottest block of each
// function runs in one operation. Unlike a count of statements, that stays the same when a line is
// split or a helper extracted.

// Counts holds how often each block ran in one process, setup included.
type Counts struct {
	Iterations int
	Functions  map[string][]int // the runs of each block, in the order of the source
	Stops      int              // calls of StopTimer, which the caller knows from the run
}

// ReadCounts reads the coverage profile of a run of so many iterations.
func (x *Index) ReadCounts(profile string, iterations int) (Counts, error) {
	files, err := cover.ParseProfiles(profile)
	counts := Counts{Iterations: iterations, Functions: map[string][]int{}}
	for _, file := range files {
		for _, block := range file.Blocks {
			if f, found := x.AtBlock(file.FileName, block.StartLine, block.StartCol); found {
				counts.Functions[f.Name] = append(counts.Functions[f.Name], block.Count)
			}
		}
	}
	maps.DeleteFunc(counts.Functions, func(_ string, runs []int) bool { return slices.Max(runs) == 0 })
	return counts, err
}

// SameRuns reports whether both processes ran the same blocks equally often.
func (c Counts) SameRuns(other Counts) bool {
	return maps.EqualFunc(c.Functions, other.Functions, slices.Equal)
}

// Rate is the work of one function in one operation.
type Rate struct {
	Runs   float64 // of its hottest block
	Stable bool    // exactly the same between every two processes
}

// Rates are the functions that run in each operation, by name.
type Rates map[string]Rate

// PerOperation subtracts the counts of three or more runs of rising length, which cancels setup.
func PerOperation(runs []Counts) Rates {
	rates := Rates{}
	for name, blocks := range runs[len(runs)-1].Functions {
		var hottest Rate
		for block := range blocks {
			if slope, stable := slopeOf(runs, name, block); slope > hottest.Runs {
				hottest.Runs, hottest.Stable = slope, stable
			}
		}
		if hottest.Runs > 0 {
			rates[name] = hottest
		}
	}
	return rates
}

// StopsTimer reports whether the operations of runs of rising length stop the timer, so that some of
// their work does not count.
func StopsTimer(runs []Counts) bool { return runs[len(runs)-1].Stops > runs[0].Stops }

func slopeOf(runs []Counts, name string, block int) (slope float64, stable bool) {
	count := func(run Counts) int {
		if blocks := run.Functions[name]; block < len(blocks) {
			return blocks[block]
		}
		return 0
	}
	stable = true
	for i, run := range runs[1:] {
		next := float64(count(run)-count(runs[0])) / float64(run.Iterations-runs[0].Iterations)
		stable = stable && (i == 0 || next == slope)
		slope = next
	}
	return slope, stable
}

// Total is the sum over all functions.
func (r Rates) Total() float64 {
	total := 0.0
	for _, name := range slices.Sorted(maps.Keys(r)) {
		total += r[name].Runs
	}
	return total
}
