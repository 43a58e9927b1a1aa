// Package funcs checks that versions of a Go function agree, and times them. The names of the
// functions go in. A verdict comes out, with a counterexample or with samples for package ladder.
//
// Each version runs in a process of its own, which is a test binary of a private copy of the user's
// module with package harness built in. This package sends every process the same recipes for
// inputs and compares what the calls did: first on the smallest inputs, then on ever larger
// integers and lengths, and last on what Go's fuzzer finds (schedule.go, agreement.go). Gopter shrinks
// a difference (explain.go), and a call without an answer is shown to be slow or hung (failure.go).
// Only versions that agree are timed.
package funcs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/gotest/checkout"
	"example.com/solvebench/internal/ladder"
	"example.com/solvebench/internal/ladder/funcs/harness"
	"example.com/solvebench/internal/ladder/funcs/subject"
)

// DefaultBudget is about how long a run takes, builds apart.
const DefaultBudget = 30 * time.Second

// Options say what to check. Only Funcs must be set.
type Options struct {
	subject.Names
	Dir     string // in which Package is named; "" is the current folder
	Package string
	Base    string // a revision whose version of the one function is the trusted one
	Copying checkout.Options

	Seed      int64
	Replay    string // an input that the fuzzer found, to check before all others
	Budget    time.Duration
	Count     int           // samples of each version at each size
	Benchtime time.Duration // of one sample
	NoTiming  bool
	Output    string // the folder for the samples, the profiles and the page, or ""
	TestFile  string // the path at which to save the check as a test, or ""

	// Progress, if not nil, is told how much of the budget is spent, and what is being done.
	Progress func(done, total int, doing string)
}

// A session is one run, from the copying of the module to the result.
type session struct {
	Options
	*checker
	workspace  *gotest.Workspace
	base, head *subject.Package // base may be nil
	started    time.Time        // when the checking binaries were built
}

// Run checks the versions, and times them if they agree. An error means that it could not start
// or was interrupted. A check that could not decide gives a result.
func Run(ctx context.Context, o Options) (*Result, error) {
	o.Budget, o.Package = cmp.Or(o.Budget, DefaultBudget), cmp.Or(o.Package, ".")
	if err := o.validate(); err != nil {
		return nil, err
	}
	s := &session{Options: o}
	s.report("building")
	if err := s.copyModule(ctx); err != nil {
		return nil, err
	}
	defer s.workspace.Close()
	if err := s.load(ctx); err != nil {
		return nil, err
	}
	if err := s.build(ctx); err != nil {
		return nil, err
	}
	s.started = time.Now()
	timed, err := s.compareAll(ctx)
	s.stopWorkers()
	result, err := s.conclude(cmp.Or(ctx.Err(), err))
	if err != nil {
		return nil, err
	}
	if o.TestFile != "" && result.Verdict != ladder.NoVerdict {
		if err := s.writeTest(ctx, result, timed); err != nil {
			return nil, err
		}
	}
	if result.Verdict == ladder.Agree && !o.NoTiming {
		if err := s.time(ctx, result, timed); err != nil {
			return nil, err
		}
	}
	return result, s.analyse(ctx, result)
}

// validate returns an error if the options do not fit together, or an output could not be saved.
func (o Options) validate() (err error) {
	switch {
	case o.Base != "" && len(o.Funcs) != 1:
		return errors.New("--base compares one function with its older self; name one with --func")
	case o.Base == "" && len(o.Funcs) < 2:
		return errors.New("--func needs two or more names, as in --func plain,tuned, or one name and --base")
	case len(o.Funcs) > 16:
		return errors.New("--func takes at most 16 names")
	case len(slices.Compact(slices.Sorted(slices.Values(o.Funcs)))) < len(o.Funcs):
		return errors.New("--func names a function twice")
	case o.Output != "" && o.NoTiming:
		return errors.New("-o keeps the timings, so it cannot go with --no-timing")
	}
	writes := []string{o.TestFile}
	if o.Output != "" {
		writes = append(writes, filepath.Join(o.Output, ladder.SamplesFile))
	}
	if o.TestFile != "" {
		err = subject.CheckTestFile(o.TestFile)
	}
	if o.Replay != "" && err == nil {
		_, err = parseReplay(o.Replay)
	}
	return cmp.Or(err, ladder.CheckOutputs(o.Output, nil, writes...))
}

// report tells the user what is being done.
func (s *session) report(doing string) {
	var spent time.Duration
	if !s.started.IsZero() {
		spent = min(time.Since(s.started), s.Budget)
	}
	if s.Progress != nil {
		s.Progress(int(100*spent/s.Budget), 100, doing)
	}
}

// copyModule makes the private copy of the working tree, and that of the base if there is one.
func (s *session) copyModule(ctx context.Context) (err error) {
	request := gotest.Request{Dir: s.Dir, Packages: []string{s.Package}, Copying: s.Copying}
	if s.Base != "" {
		repository, err := checkout.Open(ctx, cmp.Or(s.Dir, "."))
		if err != nil {
			return fmt.Errorf("--base: %w", err)
		}
		request.Base = &checkout.Revision{}
		if request.Base.Commit, err = repository.Resolve(ctx, s.Base); err != nil {
			return err
		}
	}
	s.workspace, err = gotest.Open(ctx, request)
	return err
}

// load finds the functions on each side.
func (s *session) load(ctx context.Context) (err error) {
	head := s.workspace.Head
	if len(head.Packages) != 1 {
		return fmt.Errorf("%s matches %d packages; name the one that holds the functions", s.Package, len(head.Packages))
	}
	pkg := head.Packages[0]
	if pkg.Module == nil || !pkg.Module.Main {
		return fmt.Errorf("%s is no package of this module; name its functions as %[1]s.Name instead", pkg.ImportPath)
	}
	if s.head, err = subject.Load(ctx, subject.Folder{Package: pkg, Side: head.Side}, s.Names); err != nil {
		return err
	}
	if err := s.head.CheckDrawable(); err != nil || s.Base == "" {
		return err
	}
	old, found := s.workspace.Base.Package(pkg.ImportPath)
	if !found {
		return fmt.Errorf("%s has no package %s", s.Base, pkg.ImportPath)
	}
	folder, names := subject.Folder{Package: old, Side: s.workspace.Base.Side}, subject.Names{Funcs: s.Funcs}
	if names.Gen, err = s.head.LendGenerator(&folder); err != nil {
		return err
	}
	if s.base, err = subject.Load(ctx, folder, names); err != nil {
		return fmt.Errorf("at %s: %w", s.Base, err)
	}
	if s.base.Shape() != s.head.Shape() {
		return fmt.Errorf("%s was a %s at %s, and is now a %s", s.Funcs[0], s.base.Shape(), s.Base, s.head.Shape())
	}
	return s.base.CheckDrawable()
}

// sides returns the package of each revision, the base first.
func (s *session) sides() []*subject.Package {
	if s.base == nil {
		return []*subject.Package{s.head}
	}
	return []*subject.Package{s.base, s.head}
}

// binary returns the path of one side's test binary for a purpose.
func (s *session) binary(pkg *subject.Package, purpose string) string {
	return filepath.Join(s.workspace.Temp, fmt.Sprintf("%s%d.exe", purpose, slices.Index(s.sides(), pkg)))
}

// build makes the checking binaries, and a checker of all versions.
func (s *session) build(ctx context.Context) error {
	s.checker = &checker{
		generated: s.Gen != "", hasEqual: s.Equal != "", seed: s.Seed,
		slowCall: min(max(s.Budget/800, 25*time.Millisecond), 625*time.Millisecond),
		inputs:   map[uint64]bool{}, results: map[uint64]bool{}, notes: map[string]bool{},
	}
	for _, pkg := range s.sides() {
		pkg.AddConstants(&s.constants)
	}
	builds, ctx := errgroup.WithContext(ctx)
	for side, pkg := range s.sides() {
		labels := subject.Labels(s.Funcs)
		for i, f := range pkg.Versions {
			v := &version{name: labels[i], pkg: pkg, function: f, slowest: map[extent]timedInput{}, took: map[int]time.Duration{}}
			if s.base != nil {
				v.name = []string{"base", "head"}[side]
			}
			covered := filepath.Join(s.workspace.Temp, fmt.Sprint("covered", len(s.versions)))
			v.worker = &worker{binary: s.binary(pkg, "checking"), folder: pkg.Folder, version: i, covered: covered}
			v.worker.env = []string{"GOGC=400"} // recording makes much garbage
			v.spare = v.worker.fresh()
			s.versions = append(s.versions, v)
			builds.Go(func() error { return os.Mkdir(covered, 0o777) })
		}
		builds.Go(func() error {
			if err := pkg.Generate(s.constants); err != nil {
				return err
			}
			return pkg.BuildChecking(ctx, s.binary(pkg, "checking"))
		})
	}
	s.helper = s.versions[len(s.versions)-len(s.head.Versions)].spare
	return builds.Wait()
}

// compareAll goes through the stages of the check, and returns the inputs to time.
func (s *session) compareAll(ctx context.Context) ([]timedSize, error) {
	if err := s.helper.start(ctx); err != nil {
		return nil, err
	}
	s.traits = s.helper.traits
	if s.Replay != "" {
		in, _ := parseReplay(s.Replay) // which validate has tried
		if _, err := s.check(ctx, []harness.Input{in}); err != nil {
			return nil, err
		}
	}
	s.report("comparing on the smallest inputs")
	if err := s.checkSmallest(ctx); err != nil {
		return nil, err
	}
	share := s.Budget / 8
	if s.NoTiming {
		share = s.Budget / 4
	}
	if err := s.checkRounds(ctx, s.started.Add(2*share), s.started.Add(5*share), s.report); err != nil {
		return nil, err
	}
	s.report("fuzzing")
	if err := s.fuzz(ctx, s.workspace.Temp, share); err != nil {
		return nil, err
	}
	return s.checkTypical(ctx)
}

func (s *session) stopWorkers() {
	for _, v := range s.versions {
		v.worker.stop()
		v.spare.stop()
	}
}
