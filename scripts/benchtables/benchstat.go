package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/ladder/suite"
)

// inputsShown for each step keeps the output of `make bench` to about 150 lines.
const inputsShown = 3

// benchstat compares two solvers at a time. One table for a whole ladder would be over 200 columns
// wide, and would lose every ratio on the inputs that its first solver is left out of.
type benchstat struct {
	program string
	times   []byte
}

func newBenchstat(document suite.Document) (benchstat, error) {
	var times bytes.Buffer
	w := benchfile.NewWriter(&times)
	for _, b := range document.Benchmarks {
		for _, sample := range b.Samples {
			w.Result(b.Name, sample.N, benchfile.Nanoseconds(sample.Nanoseconds))
		}
	}
	// The go command takes far longer to find the tool than the tool takes to run, so ask it once.
	find := exec.Command("go", "tool", "-n", "benchstat")
	find.Stderr = os.Stderr
	program, err := find.Output()
	return benchstat{strings.TrimSpace(string(program)), times.Bytes()}, err
}

func (b benchstat) compare(game string, s step, inputs []string) (string, error) {
	quoted := make([]string, len(inputs))
	for i, input := range inputs {
		quoted[i] = strconv.Quote(input)
	}
	cmd := exec.Command(b.program, "-filter", fmt.Sprintf(".name:Solve /game:%q", game), "-table", "",
		"-row", fmt.Sprintf("/input@(%s)", strings.Join(quoted, " ")), "-col", fmt.Sprintf("/impl@(%q %q)", s.from, s.to), "-")
	cmd.Stdin, cmd.Stderr = bytes.NewReader(b.times), os.Stderr
	out, err := cmd.Output()
	return string(out), err
}

// A mean of only the inputs shown says little, and the footnotes would repeat under every table.
var notes = regexp.MustCompile(`(?m)^(geomean|[¹²³]).*\n`)

func withoutNotes(table string) string { return notes.ReplaceAllString(table, "") }
