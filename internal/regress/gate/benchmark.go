package gate

import (
	"errors"
	"sync"
	"time"

	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/verdict"
)

// benchmark is one that both sides have: its evidence, and what is known about how to run it.
type benchmark struct {
	verdict.Evidence
	group *group
	name  string // without the suffix of its group
	first gotest.Measurement
	setup time.Duration // what a process takes to get to it

	short, long gotest.Calibration // zero until made
	takesDuets  bool
	noDuets     bool   // a duet has failed, as when both sides write one file
	failure     string // why it cannot be measured

	rows  []compare.Row // of the evidence so far
	needs []verdict.Need
	// editsRun are the edited functions that it runs, or nil if that is not known.
	editsRun []string
}

// group is the benchmarks that one process offers: those of a suite, under one value of -cpu.
type group struct {
	*suite
	settings gotest.Settings
	suffix   string // that tells its names from those of the suite's other groups
	members  map[string]*benchmark
	tops     map[string]*topLevel
}

// topLevel is a benchmark function, with all of its sub-benchmarks.
type topLevel struct {
	mode mode
	cost time.Duration // of its setup and of one iteration of each
}

// mode is how a top-level benchmark is run. One that fails moves on to the next.
type mode int

const (
	// driven runs it after its siblings and after the earlier benchmarks that are quick.
	driven mode = iota
	// drivenAfterAll runs it after every earlier benchmark.
	drivenAfterAll
	// plain runs it in ordinary processes, one at a time.
	plain
)

// quickBenchmark is the cost up to which an earlier benchmark runs even if nothing is known to need it.
const quickBenchmark = 50 * time.Millisecond

func (g *group) id(name string) compare.ID {
	return compare.ID{Package: g.path, Benchmark: name + g.suffix}
}

// add makes a benchmark a member of the group.
func (g *group) add(b *benchmark, needsPlain bool) {
	name := gotest.TopLevel(b.name)
	if g.tops[name] == nil {
		g.tops[name] = &topLevel{cost: b.setup}
	}
	if g.members[b.name], g.tops[name].cost = b, g.tops[name].cost+b.first.Elapsed; needsPlain {
		g.tops[name].mode = plain
	}
}

func (b *benchmark) top() *topLevel { return b.group.tops[gotest.TopLevel(b.name)] }

// drivenSettings returns the settings of a process that runs the benchmarks before a wanted one as go
// test would, since it may need what they leave behind.
func (g *group) drivenSettings(options Options) gotest.Settings {
	settings := g.settings
	settings.Passing = func(name, wanted string) int {
		top, wantedTop := g.tops[gotest.TopLevel(name)], g.tops[gotest.TopLevel(wanted)]
		needed := top != nil && (top == wantedTop || top.mode != plain && (top.cost < quickBenchmark || wantedTop.mode == drivenAfterAll))
		switch b := g.members[name]; {
		case !needed || options.skips(name) || options.Settings.Skips(g.path, name):
			return 0
		case b != nil && top == wantedTop && b.short.Iterations > 0 && b.short.Cost() < quickBenchmark:
			return b.short.Iterations // what a sibling leaves may grow with b.N
		}
		return 1
	}
	// What a benchmark reports after its loop is seen only if the function returns.
	settings.StayInLoop = func(name string) bool {
		b := g.members[name]
		return b != nil && len(b.first.Metrics) == 0
	}
	return settings
}

// onBothSides calls do for both sides concurrently, for work that is not timed. They may conflict, as
// over a fixed port, so a side that fails tries again alone, unless it hung.
func onBothSides(do func(side int) error) (errs [2]error) {
	var other sync.WaitGroup
	other.Go(func() { errs[baseSide] = do(baseSide) })
	errs[headSide] = do(headSide)
	other.Wait()
	for side, err := range errs {
		if failure, failed := errors.AsType[*gotest.Failure](err); failed && !failure.Hung {
			errs[side] = do(side)
		}
	}
	return errs
}
