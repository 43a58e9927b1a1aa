//go:build long

package funcs

import (
	"testing"
	"time"

	"example.com/solvebench/internal/ladder"
)

// These need a real budget, to reach large inputs or to show that a long search finds no false difference.
func TestLongVerdicts(t *testing.T) {
	runCases(t, 20*time.Second, []testCase{
		{funcs: "primeByDivision,primeByLibrary", want: ladder.Agree, says: `grew too slow`},
		{funcs: "sum,sumUnrolled", want: ladder.Agree, says: `the rounding of floats`},
		{funcs: "sum,sumInFloat32", want: ladder.Differ},
		{funcs: "largest,largestIgnoringNaN", want: ladder.Differ, says: `\(\[\]float64\{math.NaN\(\)\}\)`},
		{funcs: "Total[int],totalInBlocks", want: ladder.Differ},
		{funcs: "words,wordsReworded", want: ladder.Agree, says: `nil against empty.* wording of an error`},
		{funcs: "transpose,transposeTwiceMore", want: ladder.Agree},
		{funcs: "invert,invertSorted", want: ladder.Agree},
		{funcs: "first,binary", gen: "sortedRow", want: ladder.Agree},
	})
}

// The fuzzer takes no seed, and needs some 100,000 runs, so its share of the budget is ample.
func TestLongTheFuzzerFindsWhatNoDrawDoes(t *testing.T) {
	runCases(t, 10*time.Minute, []testCase{{funcs: "length,lengthHidden", want: ladder.Differ, says: `--replay 256:64:f12077`}})
}
