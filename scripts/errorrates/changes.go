package main

import (
	"fmt"
	"strings"
)

// change is an edit of sample.go.
type change struct {
	name  string
	slows string   // the benchmark that gets worse; "" for a harmless edit
	texts []string // old and new text, in turn
}

var harmlessEdits = []change{
	{"a split line", "", []string{
		"x = (x ^ x>>29 ^ i) * 0x9E3779B97F4A7C15", "x ^= x >> 29\nx ^= i\nx *= 0x9E3779B97F4A7C15",
		"sum += cells[i]", "cell := cells[i]\nsum += cell",
	}},
	{"an extracted helper", "", []string{
		"x = (x ^ x>>29 ^ i) * 0x9E3779B97F4A7C15", "x = mix(x, i)",
		"counts[word]++", "note(counts, word)",
		"const hashRounds", "func mix(x, i uint64) uint64 { return (x ^ x>>29 ^ i) * 0x9E3779B97F4A7C15 }\n\n" +
			"func note(counts map[string]int, word string) { counts[word]++ }\n\nconst hashRounds",
	}},
	{"a library call written out as a loop", "", []string{
		"return slices.Index(sorted, value)", "for i, v := range sorted {\nif v == value {\nreturn i\n}\n}\nreturn -1",
	}},
}

var slowdowns = []change{
	{"3% more iterations", "Hash", []string{"hashRounds = 1000", "hashRounds = 1030"}},
	{"one more allocation", "CountWords", []string{
		"counts := map[string]int{}", "counts := map[string]int{}\nlastSize = new(int)",
		"const hashRounds", "var lastSize *int\n\nconst hashRounds",
	}},
	memoryOrder(0), // sized for the machine when it is tried
}

const memoryOrderName = "worse memory order"

func memoryOrder(rows int) change {
	return change{memoryOrderName, "Sum", []string{"rowsReadByColumn = 0", fmt.Sprint("rowsReadByColumn = ", rows)}}
}

func (c change) apply(source string) (string, error) {
	for i := 0; i < len(c.texts); i += 2 {
		if strings.Count(source, c.texts[i]) != 1 {
			return "", fmt.Errorf("the sample must have %q exactly once", c.texts[i])
		}
		source = strings.Replace(source, c.texts[i], c.texts[i+1], 1)
	}
	return source, nil
}

// schedule spreads the slowdowns among the harmless edits, so that all meet the same spells of noise.
func schedule(harmless, each int) []change {
	var all []change
	slow := each * len(slowdowns)
	for h, s := 0, 0; h < harmless || s < slow; {
		if s == slow || h < harmless && h*slow <= s*harmless {
			all = append(all, harmlessEdits[h%len(harmlessEdits)])
			h++
		} else {
			all = append(all, slowdowns[s%len(slowdowns)])
			s++
		}
	}
	return all
}

// remaining drops from planned the trials that are done.
func remaining(planned []change, done []trial, condition string) []change {
	counts := map[string]int{}
	for _, t := range done {
		if t.Condition == condition {
			counts[t.Change]++
		}
	}
	var todo []change
	for _, c := range planned {
		if counts[c.name]--; counts[c.name] < 0 {
			todo = append(todo, c)
		}
	}
	return todo
}
