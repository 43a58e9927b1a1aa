package verify

import (
	"fmt"
	"slices"
	"sync"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/problem/budget"
)

// refusalLog keeps the smallest input that a solver's Cost has refused. Every layer passes over
// such an input, so a solver could otherwise avoid the inputs that it gets wrong.
type refusalLog struct {
	mu       sync.Mutex
	smallest impl.Input
	reach    func() int64 // the largest size whose hard input the solver takes
}

// logRefusals makes the solver's Cost write to the log.
func (c checker) logRefusals() {
	solver, log := c.solver, &c.refusals
	if solver.Cost == nil || solver.Partial {
		return
	}
	log.reach = sync.OnceValue(func() int64 { return budget.Default().Reach(c.game, solver, budget.LargestReach) })
	c.solver.Cost = func(in impl.Input) (impl.Cost, error) {
		cost, err := solver.Cost(in)
		if err != nil && c.inScope(in) {
			log.mu.Lock()
			defer log.mu.Unlock()
			if log.smallest == nil || c.game.Size(in) < c.game.Size(log.smallest) {
				log.smallest = slices.Clone(in)
			}
		}
		return cost, err
	}
}

// wrongRefusal empties the log, and returns a failure if its input lies within the solver's reach.
func (c checker) wrongRefusal() *Failure {
	in := c.refusals.smallest
	defer func() { c.refusals.smallest = nil }()
	if in == nil || c.game.Size(in) > c.refusals.reach() {
		return nil
	}
	for tries, moved := 0, true; moved; {
		moved = false
		for simpler := range c.game.Checks.Shrink(in) {
			if tries++; tries > shrinkTries || c.ctx.Err() != nil {
				break
			}
			if c.inScope(simpler) && c.game.Size(simpler) <= c.game.Size(in) && c.refuses(simpler) {
				in, moved = simpler, true
				break
			}
		}
	}
	return c.refusal(in, fmt.Sprintf("its reach is %s = %s", c.game.SizeName, display.Count(c.refusals.reach())))
}

// refusal describes the refusal of an input that the solver has promised to take.
func (c checker) refusal(in impl.Input, promise string) *Failure {
	_, cause := c.solver.Cost(in)
	err := fmt.Errorf("its Cost says %q, but %s; set Partial if its method applies to only some inputs", cause, promise)
	return c.explain(&Failure{Kind: Refusal, Solver: c.solver.Name, Input: in, Err: err})
}
