// Package verification runs many solvers side by side. It gives each to package verify, on as many
// processors as there are, and draws the conclusions that need all their reports: who is wrong,
// which cases nobody checked, and which planted faults survived. It also holds the JSON form of
// those reports, and compares the solvers of a game on a single input.
package verification

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/input"
	"example.com/solvebench/internal/problem/oracle"
	"example.com/solvebench/verify"
)

// SideBySide starts a job for each of the items, in order, on as many processors as there are. The jobs
// share what the oracle finds out. The first error ends them all.
func SideBySide[Item any](ctx context.Context, items []Item, job func(context.Context, Item) error) error {
	// mostAtOnce bounds memory, since each job may hold a large input and its tables.
	const mostAtOnce = 8
	// This ballast is never touched. Without it the heap is so small that the collector runs after every few calls.
	defer runtime.KeepAlive(make([]byte, 96<<20))
	group, ctx := errgroup.WithContext(oracle.WithMemory(ctx))
	group.SetLimit(min(runtime.GOMAXPROCS(0), mostAtOnce))
	for _, item := range items {
		group.Go(func() error { return job(ctx, item) })
	}
	return group.Wait()
}

// Check is the verification of one solver. [Checks.Run] fills in the report.
type Check struct {
	Game    impl.Game
	Solver  impl.Solver
	Options verify.Options
	verify.Report
}

// Checks keeps those of one game together.
type Checks []Check

// Of returns a check for each of the solvers.
func Of(game impl.Game, solvers []impl.Solver, options verify.Options) Checks {
	checks := make(Checks, len(solvers))
	for i, solver := range solvers {
		checks[i] = Check{Game: game, Solver: solver, Options: options}
	}
	return checks
}

// OfFaults returns a check for each of the game's planted faults, in which every layer runs.
func OfFaults(game impl.Game, options verify.Options) Checks {
	options.EveryLayer = true
	return Of(game, game.Faults, options)
}

// Run makes the checks. A wrong solver is no error, and progress names the first one as soon as it
// is known.
func (c Checks) Run(ctx context.Context, progress func(done, total int, doing string)) error {
	var (
		done   atomic.Int64
		failed atomic.Pointer[Check]
	)
	return SideBySide(ctx, c.slowestFirst(), func(ctx context.Context, i int) (err error) {
		defer done.Add(1)
		check, options := &c[i], c[i].Options
		options.Progress = func(layer string) {
			doing := check.Name() + ", " + layer
			if wrong := failed.Load(); wrong != nil {
				doing = "FAIL " + wrong.Name() + "; now " + doing
			}
			progress(int(done.Load()), len(c), doing)
		}
		check.Report, err = verify.Run(ctx, check.Game, check.Solver, options)
		if check.Failure != nil && !options.EveryLayer { // a planted fault is meant to fail
			failed.CompareAndSwap(nil, check)
		}
		return err
	})
}

// slowestFirst orders the checks so that no long one starts last and leaves other processors idle.
// The first solver of each game is the slowest. The rest follow from the top of each ladder down,
// since the best solvers get the largest inputs. The games take turns, so that two checks seldom
// ask the oracle the same question at the same time.
func (c Checks) slowestFirst() []int {
	var order, turns []int
	for _, ofGame := range c.ByGame() {
		for rung := range ofGame {
			order, turns = append(order, len(order)), append(turns, (len(ofGame)-rung)%len(ofGame))
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return turns[a] - turns[b] })
	return order
}

// ByGame splits the checks into those of each game.
func (c Checks) ByGame() []Checks {
	var groups []Checks
	for i, check := range c {
		if i == 0 || check.Game.Name != c[i-1].Game.Name {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], check)
	}
	return groups
}

// Cases is the number of cases in all the checks.
func (c Checks) Cases() int {
	cases := 0
	for _, check := range c {
		cases += check.Cases()
	}
	return cases
}

// Failures returns one failure for each wrong solver or wrong case, whichever check found it.
// A solver's own check comes before one in which it only gave a second opinion.
func (c Checks) Failures() []*verify.Failure {
	var failures []*verify.Failure
	seen := map[string]bool{}
	add := func(game impl.Game, failure *verify.Failure) {
		if failure == nil {
			return
		}
		culprit := game.Name + " " + failure.Solver
		if failure.Kind == verify.WrongCase {
			culprit = failure.Witness
		}
		if !seen[culprit] {
			seen[culprit], failures = true, append(failures, failure)
		}
	}
	for _, check := range c {
		add(check.Game, check.Failure)
	}
	for _, check := range c {
		add(check.Game, check.PeerFailure)
	}
	return failures
}

// RequireJudged returns an error if a solver passed only because nothing was held against it.
// With given cases, [Checks.UncheckedCases] tells that.
func (c Checks) RequireJudged() error {
	for _, check := range c {
		switch {
		case len(check.Options.Cases) > 0 || check.Failure != nil:
		case check.Cases() == 0:
			return fmt.Errorf("nothing was checked of %s: it refused every input", check.Name())
		case check.Judged == 0:
			return fmt.Errorf("no result of %s could be judged: give the game Rules, Checks.Examples or another solver", check.Name())
		}
	}
	return nil
}

// Notes returns what the checks skipped, each thing once.
func (c Checks) Notes() []string {
	var notes []string
	for _, check := range c {
		for _, note := range check.Notes {
			if !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
	}
	return notes
}

// Passed names the solvers whose own check found nothing. For planted faults, these are the survivors.
func (c Checks) Passed() []string {
	var names []string
	for _, check := range c {
		if check.Failure == nil {
			names = append(names, check.Name())
		}
	}
	return names
}

// UncheckedCases returns those of the given cases that every solver passed over.
func (c Checks) UncheckedCases() []impl.Case {
	var unchecked []impl.Case
	for _, i := range c[0].Unchecked {
		checked := func(check Check) bool {
			_, skipped := slices.BinarySearch(check.Unchecked, i)
			return !skipped
		}
		if !slices.ContainsFunc(c, checked) {
			unchecked = append(unchecked, c[0].Options.Cases[i])
		}
	}
	return unchecked
}

// Name is the game's name and the solver's.
func (c Check) Name() string { return c.Game.Name + " " + c.Solver.Name }

// ShortestFailure returns, of the failures that the layers found, the one with the shortest
// inputs, or nil.
func (c Check) ShortestFailure() *verify.Failure {
	var shortest *verify.Failure
	length := func(failure *verify.Failure) int { return len(Counterexample(c.Game, failure).Calls()) }
	for _, layer := range c.Layers {
		if layer.Failure != nil && (shortest == nil || length(layer.Failure) < length(shortest)) {
			shortest = layer.Failure
		}
	}
	return shortest
}

// Counterexample readies a failure for printing.
func Counterexample(game impl.Game, f *verify.Failure) input.Counterexample {
	return input.Counterexample{
		Game: game, Before: f.Before, Input: f.Input, Got: f.Got, Want: f.Want, Witness: f.Witness, Cause: f.Err, BestPlay: f.Line,
	}
}
