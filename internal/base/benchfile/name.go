package benchfile

import (
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/perf/benchfmt"

	"example.com/solvebench/internal/base/lazy"
)

// CutProcs splits a name such as Sort/size=10-8 before its suffix, which is -8. The suffix is GOMAXPROCS
// unless that was 1, in which case `go test` adds none and a final number belongs to the name.
func CutProcs(name string) (bare, suffix string) {
	if _, parts := benchfmt.Name(name).Parts(); len(parts) > 0 && parts[len(parts)-1][0] == '-' {
		suffix = string(parts[len(parts)-1])
	}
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

var solverName = lazy.Regexp(`^([^/]+)/game=([^/]+)/input=([^/]+)/impl=(.+?)(?:/threads=([1-9]\d*)(?:-\d+)?)?$`)

// ParseSolverName reads what [SolverName.String] wrote. A final number stays in the solver's name,
// since only the caller can tell whether it is GOMAXPROCS.
func ParseSolverName(name string) (parsed SolverName, ok bool) {
	match := solverName().FindStringSubmatch(name)
	if match == nil {
		return SolverName{}, false
	}
	threads, _ := strconv.Atoi(match[5])
	return SolverName{Benchmark: match[1], Game: match[2], Input: match[3], Solver: match[4], Threads: threads}, true
}
