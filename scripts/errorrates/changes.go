package main

import (
	"fmt"
	"strings"
)

// change is an edit of one file of a subject.
type change struct {
	kind  string   // its row in the table
	name  string   // which tells the harmless edits apart
	slows string   // the benchmark that gets worse; "" for a harmless edit
	texts []string // old and new text, in turn
	// byTime counts a slowdown as caught only by its time, though its allocations may rise too.
	byTime bool
}

const (
	harmless        = "harmless edits"
	memoryOrderName = "worse memory order"
)

var sampleChanges = []change{
	{kind: harmless, name: "a split line", texts: []string{
		"x = (x ^ x>>29 ^ i) * 0x9E3779B97F4A7C15", "x ^= x >> 29\nx ^= i\nx *= 0x9E3779B97F4A7C15",
		"sum += cells[i]", "cell := cells[i]\nsum += cell",
	}},
	{kind: harmless, name: "an extracted helper", texts: []string{
		"x = (x ^ x>>29 ^ i) * 0x9E3779B97F4A7C15", "x = mix(x, i)",
		"counts[word]++", "note(counts, word)",
		"const hashRounds", "func mix(x, i uint64) uint64 { return (x ^ x>>29 ^ i) * 0x9E3779B97F4A7C15 }\n\n" +
			"func note(counts map[string]int, word string) { counts[word]++ }\n\nconst hashRounds",
	}},
	{kind: harmless, name: "a library call written out as a loop", texts: []string{
		"return slices.Index(sorted, value)", "for i, v := range sorted {\nif v == value {\nreturn i\n}\n}\nreturn -1",
	}},
	{kind: "3% more iterations", slows: "Hash", texts: []string{"hashRounds = 1000", "hashRounds = 1030"}},
	{kind: "one more allocation", slows: "CountWords", texts: []string{
		"counts := map[string]int{}", "counts := map[string]int{}\nlastSize = new(int)",
		"const hashRounds", "var lastSize *int\n\nconst hashRounds",
	}},
	memoryOrder(0), // sized for the machine when it is tried
}

func memoryOrder(rows int) change {
	return change{kind: memoryOrderName, slows: "Sum", texts: []string{"rowsReadByColumn = 0", fmt.Sprint("rowsReadByColumn = ", rows)}}
}

// plantedIn returns the edits of a public module. All go at the start of one function that the
// benchmark spends its time in; call is how that function calls itself with the same arguments.
func plantedIn(signature, call, benchmark string) []change {
	insert := func(declarations, statement string) []string {
		// The declarations follow a doc comment, which is harmless.
		return []string{signature, declarations + "\n\n" + signature + "\n" + statement}
	}
	var changes []change
	for _, size := range []int{1, 2, 5} { // each moves the rest of the function to other addresses
		changes = append(changes, change{
			kind: harmless, name: fmt.Sprintf("a check that is never true, with %d prints", size),
			texts: insert("var Tracing bool", "if Tracing {"+strings.Repeat("\nprintln(`called`)", size)+"\n}"),
		})
	}
	for _, slowdown := range []struct {
		kind  string
		every int
	}{{"twice as slow", 1}, {"10% slower", 10}} {
		changes = append(changes, change{kind: slowdown.kind, slows: benchmark, byTime: true, texts: insert(
			"var plantedCalls int",
			// The repeated call comes here too, and is the one that makes plantedCalls 0 again.
			fmt.Sprintf("if plantedCalls++; plantedCalls == %d {\nplantedCalls = -1\n%s\n}", slowdown.every, call),
		)})
	}
	return changes
}

func (c change) apply(source string) (string, error) {
	for i := 0; i < len(c.texts); i += 2 {
		if strings.Count(source, c.texts[i]) != 1 {
			return "", fmt.Errorf("the source must have %q exactly once", c.texts[i])
		}
		source = strings.Replace(source, c.texts[i], c.texts[i+1], 1)
	}
	return source, nil
}
