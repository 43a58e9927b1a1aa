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
	"example.com/solvebench/internal/problem/input"
	"example.com/solvebench/internal/problem/oracle"
	"example.com/solvebench/internal/problem/rows"
	"example.com/solvebench/scripts/mutation/protocol"
)

// call is one of the further calls, with the result of the unchanged code. Its input is made again
// from the seed.
type call struct {
	Seed             uint64
	Variant, Threads int
	Want             impl.Result
}

const (
	callSteps      = 10e3 // what drawing and calling add to each estimate
	stepsPerNumber = 10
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
	const tenfolds, mostMisses = 4, 2000
	var spent [tenfolds]float64
	seen := map[string]bool{}
	for misses := 0; misses < mostMisses; misses++ {
		c := call{Seed: r.Uint64(), Variant: r.IntN(len(t.solver.Variants) + 1), Threads: 1 + r.IntN(6)}
		solver, in := t.unpack(c)
		cost, err := solver.Cost(in)
		cost.Steps += callSteps + stepsPerNumber*float64(len(in))
		tenfold, key := int(math.Log10(cost.Steps/callSteps)), fmt.Sprint(c.Variant, min(c.Threads, 2), len(in), in[:min(len(in), 12)])
		if err != nil || tenfold >= tenfolds || spent[tenfold]+cost.Steps > steps/tenfolds || seen[key] || t.game.Validate(in) != nil {
			continue
		}
		c.Want, err = solver.Solve(context.Background(), in, impl.Options{Threads: c.Threads})
		must(err)
		calls, misses, seen[key] = append(calls, c), 0, true
		spent[tenfold] += cost.Steps
	}
	r.Shuffle(len(calls), func(i, j int) { calls[i], calls[j] = calls[j], calls[i] })
	return calls
}

func (t tuned) unpack(c call) (impl.Solver, impl.Input) {
	solver := t.solver
	if c.Variant > 0 {
		solver = solver.Variants[c.Variant-1]
	}
	r, limits := rand.New(rand.NewPCG(c.Seed, 1)), t.game.Checks.Random
	if !t.game.Row {
		return solver, t.game.Checks.Generate(r, limits)
	}
	// Long rows are rare, since most would be drawn only to be refused.
	length := int64(math.Pow(longestRow, math.Pow(r.Float64(), 1.5)*r.Float64())) + r.Int64N(64)
	if r.IntN(2) == 0 {
		limits.MinSize, limits.MaxSize = length, length
		return solver, t.game.Checks.Generate(r, limits)
	}
	most := int64(math.Exp2(62 * r.Float64()))
	return solver, rows.Builder{Rand: r, Low: -most * r.Int64N(2), High: most}.Shaped(r.IntN(rows.Shapes), int(length))
}

// replay makes the first 1/divisor of the calls.
func (t tuned) replay(divisor int) {
	file, err := os.Open(t.solver.Name + ".calls")
	must(err)
	var calls []call
	must(gob.NewDecoder(file).Decode(&calls))
	status := protocol.Passed
	for _, c := range calls[:len(calls)/divisor] {
		solver, in := t.unpack(c)
		got, err := oracle.Call(context.Background(), solver, in, impl.Options{Threads: c.Threads})
		if err != nil || !oracle.Agree(t.game, in, got, c.Want) {
			exit(protocol.Wrong, fmt.Sprintf("%s as %q with Threads = %d gives %s, not %s (error: %v)", input.Brief(t.game, in),
				solver.Name, c.Threads, input.Outcome(t.game, in, got), input.Outcome(t.game, in, c.Want), err))
		}
		if got != c.Want {
			status = protocol.OtherStates
		}
	}
	os.Exit(status)
}
