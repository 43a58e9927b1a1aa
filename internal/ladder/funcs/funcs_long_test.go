//go:build long

package funcs

import (
	"testing"
	"time"
)

func TestLongVerdicts(t *testing.T) {
	runCases(t, 20*time.Second, []testCase{
		{funcs: "primeByDivision,primeByLibrary", want: Agree, says: `grew too slow`},
		{funcs: "sum,sumUnrolled", want: Agree, says: `the rounding of floats`},
		{funcs: "sum,sumInFloat32", want: Differ},
		{funcs: "largest,largestIgnoringNaN", want: Differ, says: `\(\[\]float64\{math.NaN\(\)\}\)`},
		{funcs: "digits,digitsOverflowing", want: Differ, says: `\(4096\) .* overflows its stack`},
		{funcs: "Total[int],totalInBlocks", want: Differ},
		{funcs: "upper,upperReusing", want: Differ, says: `changes what it returned before`},
		{funcs: "words,wordsReworded", want: Agree, says: `nil against empty.* wording of an error`},
		{funcs: "words,wordsInAnyOrder", equal: "sameWords", want: Agree},
		{funcs: "lines,linesInFirstBlock", gen: "someLines", want: Differ, says: `strings.NewReader\("a{16}\\n"\)`},
		{funcs: "Tree.Height,Tree.LeftHeight", want: Differ, says: `&Tree\{left: &Tree\{\}, right: &Tree\{\w+: &Tree\{\}\}\}`},
		{funcs: "Tree.Height,heightByLevels", want: Agree, says: `but not cases_test.go:23\.`},
		{funcs: "transpose,transposeTwiceMore", want: Agree},
		{funcs: "invert,invertSorted", want: Agree},
		{funcs: "first,binary", gen: "sortedRow", want: Agree},
	})
}

// The fuzzer takes no seed, and needs some 100,000 runs, so its share of the budget is ample.
func TestLongTheFuzzerFindsWhatNoDrawDoes(t *testing.T) {
	runCases(t, 10*time.Minute, []testCase{{funcs: "length,lengthHidden", want: Differ, says: `--replay 256:64:f12077`}})
}
