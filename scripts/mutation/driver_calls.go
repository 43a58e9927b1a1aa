//go:build mutation && unix

package main

import (
	"context"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/input"
	"example.com/solvebench/internal/problem/oracle"
)

// call is one of the further calls, with the result of the unchanged code. Its input is made again
// from the seed.
type call struct {
	Seed             uint64
	Largest          int64 // the size of the input is about this or less
	Variant, Threads int
	Want             impl.Result
}

const (
	callSteps      = 20e3 // what drawing and calling add to each estimate
	stepsPerNumber = 25
	longestRow     = 1 << 21
)

func record(solvers map[string]tuned, seedText, timeText string) {
	seed, err := strconv.ParseUint(seedText, 10, 64)
	must(err)
	limit, err := time.ParseDuration(timeText)
	must(err)
	counts := map[string]int{}
	for name, t := range solvers {
		calls := t.drawCalls(rand.New(rand.NewPCG(seed, 0)), float64(limit))
		file, err := os.Create(name + ".calls")
		must(err)
		must(gob.NewEncoder(file).Encode(calls))
		must(file.Close())
		counts[name] = len(calls)
	}
	must(json.NewEncoder(os.Stdout).Encode(counts))
}

// drawCalls gives each tenfold of cost an equal share of the steps, so that there are many cheap
// calls and a few costly ones.
func (t tuned) drawCalls(r *rand.Rand, steps float64) (calls []call) {
	const mostMisses = 300 // in a row: every input of this cost has then been drawn
	limits := []time.Duration{50 * time.Microsecond, 500 * time.Microsecond, 5 * time.Millisecond, 50 * time.Millisecond}
	seen := map[string]bool{}
	for _, limit := range limits {
		largest := t.largestSizes(limit)
		for left, misses := steps/float64(len(limits)), 0; left > 0 && misses < mostMisses; misses++ {
			c := call{Seed: r.Uint64(), Variant: r.IntN(len(largest)), Threads: 1 + r.IntN(6)}
			c.Largest = largest[c.Variant]
			solver, in := t.unpack(c)
			cost, err := estimate(solver)(in)
			key := fmt.Sprint(c.Variant, min(c.Threads, 2), len(in), in[:min(len(in), 12)])
			if err != nil || cost.Steps > float64(limit) || seen[key] || t.game.Validate(in) != nil {
				continue
			}
			c.Want, err = solver.Solve(context.Background(), in, impl.Options{Threads: c.Threads})
			must(err)
			calls, left, misses, seen[key] = append(calls, c), left-cost.Steps, 0, true
		}
	}
	r.Shuffle(len(calls), func(i, j int) { calls[i], calls[j] = calls[j], calls[i] })
	return calls
}

func estimate(solver impl.Solver) budget.Estimate {
	return func(in impl.Input) (impl.Cost, error) {
		cost, err := solver.Cost(in)
		cost.Steps += callSteps + stepsPerNumber*float64(len(in))
		return cost, err
	}
}

// largestSizes has one for the solver, and then one for each variant.
func (t tuned) largestSizes(limit time.Duration) (sizes []int64) {
	for _, solver := range append([]impl.Solver{t.solver}, t.solver.Variants...) {
		size := int64(1)
		for hard := range budget.Of(limit).Climb(t.game, estimate(solver), budget.Sizes(t.game.LeetCode.Limits.MaxSize*3, longestRow)) {
			size = hard.Size
		}
		sizes = append(sizes, size)
	}
	return sizes
}

func (t tuned) unpack(c call) (impl.Solver, impl.Input) {
	solver := t.solver
	if c.Variant > 0 {
		solver = solver.Variants[c.Variant-1]
	}
	r, limits := rand.New(rand.NewPCG(c.Seed, 1)), t.game.Checks.Random
	if !t.game.Row && r.IntN(2) == 0 { // a larger input may be easy
		return solver, t.game.Checks.Generate(r, limits)
	}
	size := max(1, c.Largest-r.Int64N(c.Largest)*r.Int64N(c.Largest)/c.Largest)
	if !t.game.Row || r.IntN(2) == 0 {
		limits.MinSize, limits.MaxSize = 1+r.Int64N(size), size
		return solver, t.game.Checks.Generate(r, limits)
	}
	if r.IntN(2) == 0 { // of a height at which 32-bit lanes are nearly full
		return solver, gamekit.RowBuilder{Rand: r, High: math.MaxInt64}.Step(int(size), int64(math.Exp2(18+10*r.Float64())))
	}
	most := int64(math.Exp2(62 * r.Float64()))
	return solver, gamekit.RowBuilder{Rand: r, Low: -most * r.Int64N(2), High: most}.Shaped(r.IntN(gamekit.RowShapes), int(1+r.Int64N(size)))
}

// replay makes the first 1/divisor of the calls.
func (t tuned) replay(divisor int) {
	file, err := os.Open(t.solver.Name + ".calls")
	must(err)
	var calls []call
	must(gob.NewDecoder(file).Decode(&calls))
	status := exitPassed
	for _, c := range calls[:len(calls)/divisor] {
		solver, in := t.unpack(c)
		got, err := oracle.Call(context.Background(), solver, in, impl.Options{Threads: c.Threads})
		if err != nil || !oracle.Agree(t.game, in, got, c.Want) {
			exit(exitWrong, fmt.Sprintf("%s as %q with Threads = %d gives %s, not %s (error: %v)", input.Brief(t.game, in),
				solver.Name, c.Threads, input.Outcome(t.game, in, got), input.Outcome(t.game, in, c.Want), err))
		}
		if got != c.Want {
			status = exitOtherStates
		}
	}
	os.Exit(status)
}
