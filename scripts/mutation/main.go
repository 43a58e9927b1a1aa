//go:build !mutation

// Mutation scores `solvebench verify` on small faults planted in the tuned solvers and their engines.
//
// Each source file is built once, with every one of its mutants woven in and chosen at run time.
// A mutant is killed if the default verify fails on a solver that runs the mutated function. One
// that passes is compared with the unchanged code on further inputs, to tell whether it changes a
// result at all. The score is the killed share of those that do. Run it from the module's root.
//
// With the build tag "mutation", this package is the driver instead: the program that holds the
// mutants, and that the script starts for each of them.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"time"
)

// requiredScore is the least share of the result-changing mutants that verify must kill.
const requiredScore = 0.95

// defaultSample takes under ten minutes of processor time, most of it on mutants that change nothing.
const defaultSample = 300

// sources are the files to mutate. Estimates (cost.go) are left out, and so is any function that no
// call of a solver runs.
var sources = []string{
	"impl/caniwin/ladder.go",
	"impl/predictwinner/fusion*.go",
	"impl/caniwin/internal/layers/*.go",
	"impl/internal/simd/*.go",
	"impl/internal/simd/*_amd64.s",
	"impl/predictwinner/internal/strips/*.go",
	"impl/caniwin/internal/sweep/*.go",
}

type settings struct {
	only     *regexp.Regexp
	sample   int
	seed     uint64
	evidence time.Duration
	verbose  bool
}

func main() {
	s := settings{only: regexp.MustCompile("")}
	flag.TextVar(s.only, "only", regexp.MustCompile(""), "try only the mutants whose description matches this `regexp`")
	flag.IntVar(&s.sample, "sample", defaultSample, "try this many mutants, chosen at random; 0 tries them all")
	flag.Uint64Var(&s.seed, "seed", 1, "seed of the sample and of the further inputs")
	flag.DurationVar(&s.evidence, "evidence", 2*time.Second, "estimated `time` of the further inputs for each mutant that passes")
	flag.BoolVar(&s.verbose, "v", false, "also list the mutants that change no result")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	found, err := run(ctx, s)
	interrupted := ctx.Err() != nil
	stop()
	switch {
	case interrupted:
		os.Exit(130)
	case err != nil:
		fmt.Fprintln(os.Stderr, "mutation:", err)
		os.Exit(2)
	}
	found.print(os.Stdout, s.verbose)
	if found.score() < requiredScore {
		os.Exit(1)
	}
}

func run(ctx context.Context, s settings) (results, error) {
	files, err := loadSources(sources)
	if err != nil {
		return results{}, err
	}
	possible := choose(files, s)
	files = slices.DeleteFunc(files, func(f *source) bool { return len(f.mutants()) == 0 })
	if len(files) == 0 {
		return results{}, errors.New("no mutant matches; run this from the module's root, and check -only")
	}
	dir, err := os.MkdirTemp("", "mutation")
	if err != nil {
		return results{}, err
	}
	defer os.RemoveAll(dir)
	l := &lab{dir: dir}
	if err := l.prepare(ctx, s); err != nil {
		return results{}, err
	}
	for i, file := range files {
		if err := l.try(ctx, file); err != nil {
			return results{}, fmt.Errorf("%s: %w", file.path, err)
		}
		fmt.Fprintf(os.Stderr, "mutation: file %d of %d, %s: %d of %d survived\n", i+1, len(files), file.path, count(file)[survived], len(file.mutants()))
	}
	if !slices.ContainsFunc(files, (*source).anyTried) {
		return results{}, errors.New("no solver runs any of the chosen mutants, or none of them compiles")
	}
	return results{files, possible, l.calls}, nil
}

// choose drops the mutants that the settings leave out, and returns how many there were to choose from.
func choose(files []*source, s settings) (possible int) {
	var chosen []*mutant
	for _, file := range files {
		chosen = append(chosen, slices.DeleteFunc(file.mutants(), func(m *mutant) bool { return !s.only.MatchString(m.String()) })...)
	}
	possible = len(chosen)
	if s.sample > 0 && s.sample < len(chosen) {
		rand.New(rand.NewPCG(s.seed, 0)).Shuffle(len(chosen), func(i, j int) { chosen[i], chosen[j] = chosen[j], chosen[i] })
		chosen = chosen[:s.sample]
	}
	for _, file := range files {
		file.drop(func(m *mutant) bool { return !slices.Contains(chosen, m) })
	}
	return possible
}
