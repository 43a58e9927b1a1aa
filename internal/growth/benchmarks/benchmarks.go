// Package benchmarks gathers evidence of growth from the benchmarks of any Go module.
//
// Benchmarks whose names differ only in a size form a series. A plain binary times each size and weighs
// what it allocates (measure.go), and one with coverage counters in every package counts its steps
// (count.go). Package growth gives the verdict. Profiles (profile.go) weigh the work that has no steps,
// and where the verdict is no pass, find the line of the user's own code that is to blame.
package benchmarks

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/bigo"
	"example.com/solvebench/internal/gotest"
)

// DefaultTimeout lets an accidental quadratic at a large size end the series, and not the run.
const DefaultTimeout = 10 * time.Second

// Options are the settings of [Run].
type Options struct {
	gotest.Request
	Bench string // as for go test -bench
	Claim *bigo.Formula
	// Timeout ends a series at a size whose first operation, with its setup, takes longer.
	Timeout  time.Duration
	Progress func(done, total int, doing string)
}

// Report is what a run found.
type Report struct {
	Claim  string    `json:"claim,omitempty"`
	Series []*Series `json:"series"`
	// Unsized are the selected benchmarks whose names hold no size, or not those of the claim.
	Unsized []string `json:"unsized,omitempty"`
	// Warning names what the copy of the working tree left out.
	Warning string `json:"warning,omitempty"`
}

// Run measures every series among the selected benchmarks.
func Run(ctx context.Context, options Options) (*Report, error) {
	w, err := gotest.Open(ctx, options.Request)
	if err != nil {
		return nil, err
	}
	defer w.Close()
	report := &Report{Series: []*Series{}, Warning: w.LeftOut()}
	if options.Claim != nil {
		report.Claim = options.Claim.String()
	}
	for i, pkg := range w.Head.Packages {
		if pkg.Error != nil {
			return nil, errors.New(pkg.Error.Err)
		} else if !pkg.MayHaveBenchmarks() {
			continue
		}
		p := &packageRun{side: w.Head, pkg: pkg, dir: filepath.Join(w.Temp, fmt.Sprint("growth-", i)), claim: options.Claim,
			settings: gotest.Settings{Pattern: options.Bench, Timeout: options.Timeout},
			progress: func(doing string) { options.Progress(i, len(w.Head.Packages), doing) }}
		if err := p.run(ctx, report); err != nil {
			return nil, errors.Join(ctx.Err(), fmt.Errorf("%s: %w", pkg.ImportPath, err))
		}
	}
	switch {
	case len(report.Series) > 0:
		return report, nil
	case len(report.Unsized) == 0:
		return nil, fmt.Errorf("no benchmark matches %q; check the packages and --bench", options.Bench)
	case options.Claim != nil && !slices.Equal(options.Claim.Sizes, []string{"n"}) && len(options.Claim.Sizes) > 0:
		return nil, fmt.Errorf("no benchmark names the sizes of the claim (found %s); name each as in b.Run(\"%s=100\", ...)",
			someOf(report.Unsized), strings.Join(options.Claim.Sizes, "=100/"))
	}
	return nil, fmt.Errorf("no benchmark names a size (found %s); run each at three or more sizes, "+
		`such as n=100, n=1000 and n=10000, with b.Run(fmt.Sprint("n=", n), ...)`, someOf(report.Unsized))
}

// packageRun measures the series of one package.
type packageRun struct {
	side     *gotest.Side
	pkg      gotest.Package
	dir      string // for its binaries and profiles
	settings gotest.Settings
	claim    *bigo.Formula
	progress func(doing string)

	plain gotest.Binary
}

func (p *packageRun) run(ctx context.Context, report *Report) (err error) {
	p.progress("building " + p.pkg.ImportPath)
	if p.plain, err = p.pkg.Tree.Build(ctx, p.pkg, gotest.Variant{}, filepath.Join(p.dir, "plain.exe")); err != nil {
		return err
	}
	operations, names, err := p.discover(ctx)
	if err != nil {
		return err
	}
	var sizes []string
	if p.claim != nil {
		sizes = p.claim.Sizes
	}
	found, unsized := benchfile.FindSeries(names, sizes...)
	var all []*Series
	for _, f := range found {
		if len(f.Sizes) > 1 && p.claim.Separable() && len(f.Points) < 3 {
			continue // each size in turn is enough
		}
		s := &Series{Package: p.pkg.ImportPath, Name: f.Name, sizes: f.Sizes, claim: p.claim, timeout: p.settings.Timeout}
		for _, point := range f.Points {
			s.Samples = append(s.Samples, Sample{point.Size, operations[point.Benchmark]})
		}
		all = append(all, s)
	}
	report.Series, report.Unsized = append(report.Series, all...), append(report.Unsized, unsized...)
	return p.measure(ctx, all)
}

// operationsOf returns the operations that finish, each once, of the series that have enough sizes.
func operationsOf(all []*Series) (operations []*operation) {
	for _, s := range all {
		for _, sample := range s.Samples {
			if len(s.Samples) >= 3 && !sample.TooSlow && !slices.Contains(operations, sample.operation) {
				operations = append(operations, sample.operation)
			}
		}
	}
	return operations
}

// measure times and counts everything, and then times further what the steps do not settle.
func (p *packageRun) measure(ctx context.Context, all []*Series) error {
	// A run here is several operations long, and counters slow it further.
	const patience, rounds, furtherRounds = 30, 3, 4
	p.settings.Timeout *= patience
	open := slices.Clone(all)
	for round := range rounds + furtherRounds {
		if round == 1 {
			p.count(ctx, operationsOf(all))
		}
		if round >= rounds {
			open = slices.DeleteFunc(open, func(s *Series) bool { return s.settledBySteps() })
		}
		if err := p.timeRound(ctx, operationsOf(open)); err != nil {
			return err
		}
	}
	for _, s := range all {
		p.profileUncounted(ctx, s)
		s.conclude(func(op *operation, function string) *Line { return p.findLine(ctx, op, function) })
	}
	return ctx.Err()
}
