// Benchtables prints benchstat's comparison of each solver with the rung before it.
//
// One table for a whole ladder would be over 200 columns wide, and would lose every ratio on the
// inputs that its first solver is left out of. So each pair gets a table of the inputs both ran.
//
// Usage: go run ./scripts/benchtables RESULTS
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/perf/benchfmt"

	"example.com/solvebench/internal/base/benchfile"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: benchtables RESULTS")
	}
	file, err := benchfile.Read(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	for _, step := range steps(file) {
		fmt.Printf("%s: %s → %s\n", step.game, step.from, step.to)
		benchstat := exec.Command("go", append([]string{"tool", "benchstat"}, step.arguments(os.Args[1])...)...)
		benchstat.Stdout, benchstat.Stderr = os.Stdout, os.Stderr
		if err := benchstat.Run(); err != nil {
			log.Fatal(err)
		}
		fmt.Println()
	}
}

// step is two solvers and the inputs that both ran.
type step struct {
	game, from, to string
	inputs         []string
}

func (s step) arguments(path string) []string {
	quoted := make([]string, len(s.inputs))
	for i, input := range s.inputs {
		quoted[i] = strconv.Quote(input)
	}
	return []string{
		"-filter", fmt.Sprintf(".name:Solve .unit:ns/op /game:%q /input:(%s)", s.game, strings.Join(quoted, " OR ")),
		"-table", "", "-ignore", ".config", "-row", "/input,/threads", "-col", fmt.Sprintf("/impl@(%q %q)", s.from, s.to),
		"results=" + path,
	}
}

// steps pairs each solver with the next of its game, in the order of the file.
func steps(file *benchfile.File) []step {
	type rung struct{ game, solver string }
	var ladder []rung
	inputs := map[rung][]string{}
	for _, benchmark := range file.Benchmarks {
		base, parts := benchfmt.Name(benchmark.Name).Parts()
		if string(base) != "Solve" {
			continue
		}
		keys := map[string]string{}
		for _, part := range parts {
			key, value, _ := strings.Cut(string(part), "=")
			keys[key] = value
		}
		r := rung{keys["/game"], keys["/impl"]}
		if inputs[r] == nil {
			ladder = append(ladder, r)
		}
		inputs[r] = append(inputs[r], keys["/input"])
	}
	var steps []step
	last := map[string]rung{}
	for _, to := range ladder {
		from := last[to.game]
		last[to.game] = to
		shared := slices.DeleteFunc(slices.Clone(inputs[to]), func(input string) bool { return !slices.Contains(inputs[from], input) })
		if len(shared) > 0 {
			steps = append(steps, step{to.game, from.solver, to.solver, slices.Compact(shared)})
		}
	}
	return steps
}
