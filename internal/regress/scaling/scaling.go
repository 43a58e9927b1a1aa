package scaling

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"example.com/solvebench/internal/base/fit"
	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/gotest/work"
)

// DefaultTimeout lets an accidental quadratic at a large size end the series, and not the run.
const DefaultTimeout = 10 * time.Second

// Options are the settings of [Run].
type Options struct {
	Dir      string
	Packages []string // the default is ./...
	Bench    string   // as for go test -bench
	Args     []string // further flags of go test
	Claim    *fit.Bound
	// Timeout leaves out a size whose first operation, with its setup, takes longer.
	Timeout  time.Duration
	Progress func(done, total int, doing string)
}

// Report is what a run found.
type Report struct {
	Claim  string    `json:"claim,omitempty"`
	Series []*Series `json:"series"`
	// Unsized are the selected benchmarks whose names hold no size.
	Unsized []string `json:"unsized,omitempty"`
}

// Series is the benchmarks whose names differ only in their size.
type Series struct {
	Package string `json:"package"`
	Name    string `json:"name"` // with {n} for the size
	// Measure is what Growth and Verdict rest on. It is empty if there are too few sizes.
	Measure Measure     `json:"measure,omitempty"`
	Growth  string      `json:"growth,omitempty"`
	Verdict fit.Verdict `json:"verdict,omitempty"` // on the claim
	// BytesGrowth is empty where next to nothing is allocated.
	BytesGrowth string    `json:"bytes_growth,omitempty"`
	Fastest     *Function `json:"fastest_function,omitempty"`
	// Findings are the conclusions, as sentences.
	Findings []string  `json:"findings"`
	Samples  []*Sample `json:"samples"`
}

// Measure is a kind of evidence.
type Measure string

const (
	BySteps Measure = "steps"
	ByTime  Measure = "time"
)

// Function is the function whose steps grow fastest.
type Function struct {
	Name   string  `json:"name"`
	Growth string  `json:"growth"`
	Share  float64 `json:"share"` // of the steps at the largest size
}

// Sample is one operation at one size. A figure that was not measured is 0.
type Sample struct {
	Size      int64   `json:"size"`
	Benchmark string  `json:"benchmark"`
	Steps     float64 `json:"steps,omitempty"`
	Bytes     float64 `json:"bytes"`
	Seconds   float64 `json:"seconds,omitempty"` // the least of its timings
	TooSlow   bool    `json:"too_slow,omitempty"`

	iterations int       // of a timing
	timings    []float64 // seconds for each operation
	rates      work.Rates
	uncounted  reason
}

// Run measures every series among the selected benchmarks.
func Run(ctx context.Context, options Options) (*Report, error) {
	buildFlags, testFlags, err := gotest.SplitFlags(options.Args)
	if err != nil {
		return nil, err
	}
	temp, err := os.MkdirTemp("", "solvebench-growth-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(temp)
	tree := &gotest.Tree{Dir: options.Dir, Flags: buildFlags}
	if err := tree.Inspect(ctx); err != nil {
		return nil, err
	}
	packages, err := list(ctx, tree, options.Packages)
	if err != nil {
		return nil, err
	}
	report := &Report{Series: []*Series{}}
	if options.Claim != nil {
		report.Claim = options.Claim.String()
	}
	settings := gotest.Settings{Pattern: options.Bench, Flags: append(tree.TestFlags(), testFlags...), Timeout: options.Timeout}
	for i, pkg := range packages {
		p := &packageRun{tree: tree, pkg: pkg, dir: filepath.Join(temp, fmt.Sprint(i)), settings: settings, claim: options.Claim}
		p.progress = func(done, total int, doing string) {
			if options.Progress != nil {
				options.Progress(i*total+done, len(packages)*total, doing)
			}
		}
		if err := p.run(ctx, report); err != nil {
			return nil, errors.Join(ctx.Err(), fmt.Errorf("%s: %w", pkg.ImportPath, err))
		}
	}
	switch {
	case len(report.Series) > 0:
		return report, nil
	case len(report.Unsized) == 0:
		return nil, fmt.Errorf("no benchmark matches %q; check the packages and --bench", options.Bench)
	}
	return nil, fmt.Errorf("no benchmark names a size (found %s); run each at three or more sizes, "+
		`such as n=100, n=1000 and n=10000, with b.Run(fmt.Sprint("n=", n), ...)`, someOf(report.Unsized))
}

func list(ctx context.Context, tree *gotest.Tree, patterns []string) ([]gotest.Package, error) {
	if len(patterns) == 0 {
		patterns = []string{"./..."}
	}
	packages, err := tree.List(ctx, patterns...)
	for _, pkg := range packages {
		if pkg.Error != nil {
			return nil, errors.New(pkg.Error.Err)
		}
	}
	return slices.DeleteFunc(packages, func(pkg gotest.Package) bool { return !pkg.MayHaveBenchmarks() }), err
}

// packageRun measures the series of one package.
type packageRun struct {
	tree     *gotest.Tree
	pkg      gotest.Package
	dir      string // for its binaries and profiles
	settings gotest.Settings
	claim    *fit.Bound
	progress func(done, total int, doing string)
}

func (p *packageRun) run(ctx context.Context, report *Report) error {
	p.progress(0, 1, "building "+p.pkg.ImportPath)
	plain, err := p.tree.Build(ctx, p.pkg, gotest.Variant{}, filepath.Join(p.dir, "plain.exe"))
	if err != nil {
		return err
	}
	names, tooSlow, err := discover(ctx, plain, p.settings)
	if err != nil {
		return err
	}
	found, unsized := findSeries(names)
	report.Series, report.Unsized = append(report.Series, found...), append(report.Unsized, unsized...)
	var samples []*Sample
	for _, s := range found {
		s.Package = p.pkg.ImportPath
		for _, sample := range s.Samples {
			sample.TooSlow = tooSlow[sample.Benchmark]
		}
		if finished := s.finished(); len(finished) >= fit.FewestSizes {
			samples = append(samples, finished...)
		}
	}
	// In the binary's own order, one process serves a whole round.
	slices.SortFunc(samples, func(a, b *Sample) int { return slices.Index(names, a.Benchmark) - slices.Index(names, b.Benchmark) })
	if err := p.measure(ctx, plain, found, samples); err != nil {
		return err
	}
	for _, s := range found {
		s.analyse(p.claim)
	}
	return nil
}

// measure times everything once, counts it, and then times again what the counts do not settle.
func (p *packageRun) measure(ctx context.Context, plain gotest.Binary, found []*Series, samples []*Sample) error {
	if len(samples) == 0 {
		return nil
	}
	const stages, furtherRounds = 3, 4
	stage := func(number int, verb string) func(int, *Sample) {
		return func(i int, s *Sample) { p.progress(number*len(samples)+i, stages*len(samples), verb+" "+s.Benchmark) }
	}
	// A run here is several operations long, and counters slow it further.
	const patience = 30
	p.settings.Timeout *= patience
	if err := timeRound(ctx, plain, p.settings, samples, stage(0, "timing")); err != nil {
		return err
	}
	counter, err := p.newCounter(ctx)
	for i, sample := range samples {
		stage(1, "counting")(i, sample)
		if sample.uncounted = noCounters; err == nil {
			counter.count(ctx, sample)
		}
	}
	doubtful := slices.DeleteFunc(slices.Clone(samples), func(sample *Sample) bool {
		return !slices.ContainsFunc(found, func(s *Series) bool { return slices.Contains(s.Samples, sample) && s.needsTime() })
	})
	for range furtherRounds {
		if err := timeRound(ctx, plain, p.settings, doubtful, stage(2, "timing")); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (p *packageRun) newCounter(ctx context.Context) (counter, error) {
	dirs, err := p.tree.LocalDependencies(ctx, p.pkg)
	if err != nil {
		return counter{}, err
	}
	covered := gotest.Variant{Cover: slices.Sorted(maps.Keys(dirs))}
	binary, err := p.tree.Build(ctx, p.pkg, covered, filepath.Join(p.dir, "counting.exe"))
	return counter{binary, work.NewSource(dirs), p.settings, filepath.Join(p.dir, "counts.out")}, err
}
