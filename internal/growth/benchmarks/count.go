package benchmarks

import (
	"context"
	"maps"
	"math"
	"path/filepath"
	"slices"

	"example.com/solvebench/internal/base/lazy"
	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/gotest/source"
)

// These complete the sentence "Steps are missing at n = 10, because".
const (
	noCounters = "the benchmark does not build or run with coverage counters"
	slowToRun  = "an operation of over half a second could overflow a counter"
	unseen     = "the counters see none of the work: it is in a _test.go file, the runtime or assembly"
	varies     = "the count differs from one run to the next"
)

// machinery matches the standard packages that are not counted: those that the counters themselves
// need, and those whose work depends on the scheduler.
var machinery = lazy.Regexp(`^(runtime|internal|sync|syscall|reflect|unsafe|testing|vendor|crypto/internal)(/|$)`)

// count gives each operation its steps, or the reason why it has none.
func (p *packageRun) count(ctx context.Context, operations []*operation) {
	if len(operations) == 0 {
		return
	}
	p.progress("building " + p.pkg.ImportPath + " with counters")
	var binary gotest.Binary
	linked, err := p.pkg.Tree.Linked(ctx, p.pkg.ImportPath)
	dirs := map[string]string{}
	for _, pkg := range linked[p.pkg.ImportPath] {
		if !pkg.Standard || !machinery().MatchString(pkg.ImportPath) {
			dirs[pkg.ImportPath] = pkg.Dir
		}
	}
	if err == nil {
		binary, err = p.pkg.Tree.Build(ctx, p.pkg, gotest.Variant{Cover: slices.Sorted(maps.Keys(dirs))}, filepath.Join(p.dir, "counting.exe"))
	}
	index := source.NewIndex(dirs)
	for _, op := range operations {
		p.progress("counting " + op.Benchmark)
		if op.uncounted = noCounters; err == nil {
			p.countOne(ctx, binary, index, op)
		}
	}
}

// countOne runs two or three numbers of iterations, whose differences cancel the setup. A quick operation is
// repeated often, to average over the inputs that its benchmark goes through.
func (p *packageRun) countOne(ctx context.Context, binary gotest.Binary, index *source.Index, op *operation) {
	const slowest, slow, stretch, mostIterations = 0.5, 0.05, 0.005, 2000 // in seconds; a counter has 32 bits
	if op.Seconds > slowest {
		op.uncounted = slowToRun
		return
	}
	settings, profile := p.settings, filepath.Join(p.dir, "counts.out")
	settings.Flags = append(slices.Clone(settings.Flags), "-test.coverprofile="+profile)
	settings.Debug = "randautoseed=0" // random inputs must be the same in each run, or their setup would not cancel
	added := int(max(1, min(stretch/op.Seconds, mostIterations, float64(op.iterations))))
	lengths := []int{1, 1 + added, 1 + 2*added}
	if op.Seconds > slow { // counters make it up to twenty times slower still
		lengths = lengths[:2]
	}
	var runs []source.Counts
	for _, iterations := range lengths {
		m, err := binary.Once(ctx, op.Benchmark, iterations, settings)
		if err != nil {
			return
		}
		counts, err := index.ReadCounts(profile, iterations)
		if err != nil {
			return
		}
		counts.Stops = m.Stops
		runs = append(runs, counts)
	}
	op.setSteps(runs)
}

// setSteps keeps the functions whose work is about the same in each difference between the runs, if
// they do nearly all of it.
func (op *operation) setSteps(runs []source.Counts) {
	const alike, most = 0.25, 0.9
	// The testing package calls counted code too, and not equally often in each run. So fewer calls
	// than this are believed only if they repeat exactly.
	const stray = 2000
	last := len(runs) - 1
	early, late := source.PerOperation(runs[:2]), source.PerOperation(runs[last-1:])
	all, steady, parts := source.PerOperation(runs), source.Rates{}, map[string]float64{}
	for name, rate := range all {
		repeats := rate.Stable && len(runs) > 2 && rate.Runs >= 0.5
		if !repeats && rate.Runs*float64(runs[last].Iterations-runs[0].Iterations) < stray {
			delete(all, name)
		} else if math.Abs(late[name].Runs-early[name].Runs) <= alike*rate.Runs {
			steady[name], parts[name] = rate, rate.Runs
		}
	}
	switch {
	case len(all) == 0:
		op.uncounted = unseen
	case steady.Total() < most*all.Total():
		op.uncounted = varies
	default:
		op.uncounted, op.parts, op.Steps, op.stopsTimer = "", parts, steady.Total(), source.StopsTimer(runs)
	}
}
