package benchfile

import (
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/perf/benchfmt"
)

// SplitName takes a name such as Sort/size=10/random-8 apart, into Sort, its sub-benchmarks
// size=10 and random, and the suffix -8. The suffix is GOMAXPROCS unless that was 1, in which case
// `go test` adds none and a final number belongs to the name.
func SplitName(name string) (base string, parts []string, suffix string) {
	first, rest := benchfmt.Name(name).Parts()
	for _, part := range rest {
		if part[0] == '/' {
			parts = append(parts, string(part[1:]))
		} else {
			suffix = string(part)
		}
	}
	return string(first), parts, suffix
}

// CutProcs returns name without the suffix that [SplitName] finds, and that suffix.
func CutProcs(name string) (bare, suffix string) {
	_, _, suffix = SplitName(name)
	return strings.TrimSuffix(name, suffix), suffix
}

// SolverName is the name under which solvebench times a solver, such as
// Solve/game=nim/input=n10/impl=mod-four.
type SolverName struct {
	Benchmark string // Solve, or another kind of work
	Game      string
	Input     string
	Solver    string
	Threads   int // 0 if the name does not say
}

func (n SolverName) String() string {
	name := fmt.Sprintf("%s/game=%s/input=%s/impl=%s", n.Benchmark, n.Game, n.Input, n.Solver)
	if n.Threads > 0 {
		name += fmt.Sprintf("/threads=%d", n.Threads)
	}
	return name
}

// ParseSolverName reads what [SolverName.String] wrote. A final number stays in the solver's name,
// since only the caller can tell whether it is GOMAXPROCS.
func ParseSolverName(name string) (parsed SolverName, ok bool) {
	base, parts, suffix := SplitName(name)
	parsed.Benchmark = base
	if last := len(parts) - 1; last >= 0 {
		digits, named := strings.CutPrefix(parts[last], "threads=")
		if threads, err := strconv.Atoi(digits); named && err == nil && threads > 0 {
			parsed.Threads, parts = threads, parts[:last]
		} else {
			parts[last] += suffix
		}
	}
	if base == "" || len(parts) < 3 {
		return SolverName{}, false
	}
	parsed.Game, parsed.Input = valueOf(parts[0], "game"), valueOf(parts[1], "input")
	parsed.Solver = valueOf(strings.Join(parts[2:], "/"), "impl")
	if parsed.Game == "" || parsed.Input == "" || parsed.Solver == "" {
		return SolverName{}, false
	}
	return parsed, true
}

// valueOf returns what follows key= in part, or "" if part has another key.
func valueOf(part, key string) string {
	if value, found := strings.CutPrefix(part, key+"="); found {
		return value
	}
	return ""
}
