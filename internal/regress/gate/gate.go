package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/perf/benchfmt"

	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/gotest/checkout"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/config"
)

// errTimeLimit is the cause with which a run's context ends at [Options.TimeLimit].
var errTimeLimit = errors.New("--time-limit was reached")

// run is the state of one comparison of two revisions.
type run struct {
	options   Options
	workspace *gotest.Workspace
	sides     [2]*gotest.Side
	waivers   []config.Waiver

	suites  []*suite
	changes []change
	edits   edits
	deleted []compare.ID // the base's benchmark functions that the head lacks

	benchmarks []*benchmark        // that both sides have, and that need measuring
	sameCode   []compare.ID        // that a proof covers
	listed     map[compare.ID]bool // all that gave a result in the head, in any shard
	hung       []compare.ID        // that gave a result in the base, and timed out in the head
	declared   benchfmt.UnitMetadataMap

	started time.Time // once the binaries were built
	budget  budget
	failing bool // a regression has been confirmed

	report   *compare.Report // without its rows, which [Record.Judge] adds
	causes   []Cause
	profiles map[string][]byte // by their path in an output folder
}

// Run builds both revisions and compares them. If ctx ends meanwhile, it returns what has been judged
// so far along with the error. At [Options.TimeLimit] it returns that without an error.
func Run(ctx context.Context, options Options) (*Result, error) {
	limited := ctx
	if options.TimeLimit > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeoutCause(ctx, options.TimeLimit, errTimeLimit)
		defer cancel()
	}
	r, err := open(limited, options)
	if err != nil {
		return nil, cmp.Or(context.Cause(limited), err)
	}
	defer r.workspace.Close()
	err = inOrder(limited, r.build, r.discover, r.measure, r.countWork, r.findCauses, r.measureRemoved)
	if limited.Err() != nil {
		r.noteUnfinished(context.Cause(limited))
	} else if err != nil {
		return nil, err
	}
	r.noteSetup()
	return r.result(), ctx.Err()
}

// inOrder runs the stages until one fails or ctx ends.
func inOrder(ctx context.Context, stages ...func(context.Context) error) error {
	for _, stage := range stages {
		if err := stage(ctx); err != nil || ctx.Err() != nil {
			return cmp.Or(ctx.Err(), err)
		}
	}
	return nil
}

// open copies both revisions, and finds what differs. The caller must close the run's workspace.
func open(ctx context.Context, options Options) (*run, error) {
	if options.Base == "" && options.BaseTree == "" {
		return nil, errors.New("--base is needed: try --base origin/main, or --base HEAD for uncommitted edits")
	}
	if err := options.Check(); err != nil {
		return nil, err
	}
	options.Settings = cmp.Or(options.Settings, &config.Settings{Threshold: options.Threshold})
	base, head, err := resolve(ctx, options)
	if err != nil {
		return nil, err
	}
	w, err := gotest.Open(ctx, gotest.Request{
		Dir: options.Dir, Packages: options.Packages, Args: options.Args, Base: &base, Head: head, Copying: options.Settings.Copying(),
	})
	if err != nil {
		return nil, err
	}
	r := newRun(options, w)
	if err := inOrder(ctx, r.readTrailers, r.findSuites, r.compareSides); err != nil {
		w.Close()
		return nil, err
	}
	return r, nil
}

func newRun(options Options, w *gotest.Workspace) *run {
	r := &run{
		options: options, workspace: w, sides: [2]*gotest.Side{w.Base, w.Head}, waivers: slices.Clone(options.Accept),
		listed: map[compare.ID]bool{}, declared: benchfmt.UnitMetadataMap{}, profiles: map[string][]byte{},
	}
	r.report = compare.NewReport(r.describe(baseSide), r.describe(headSide), options.Settings.Threshold)
	return r
}

func resolve(ctx context.Context, options Options) (base, head checkout.Revision, err error) {
	repository, err := checkout.Open(ctx, cmp.Or(options.Dir, "."))
	if err == nil && options.Head != "" {
		head.Commit, err = repository.Resolve(ctx, options.Head)
	}
	switch {
	case err != nil:
	case options.BaseTree != "":
		base.Saved = options.BaseTree
	case options.ExactBase:
		base.Commit, err = repository.Resolve(ctx, options.Base)
	default:
		base.Commit, err = repository.MergeBase(ctx, options.Base, cmp.Or(options.Head, "HEAD"))
	}
	return base, head, err
}

// readTrailers adds the waivers in the commits that the head has and the base lacks.
func (r *run) readTrailers(ctx context.Context) error {
	if r.options.ExactBase || r.options.BaseTree != "" {
		return nil
	}
	w := r.workspace
	trailers, warnings, err := config.ReadWaivers(ctx, w.Repository.Git, w.Base.Commit, cmp.Or(w.Head.Commit, "HEAD"))
	r.waivers = append(r.waivers, trailers...)
	r.report.Warnings.Add(warnings...)
	return err
}

// describe returns the report's name for a side.
func (r *run) describe(side int) string {
	switch revision := r.sides[side].Revision; {
	case revision.Commit == "":
		return cmp.Or(revision.Saved, "working tree")
	case side == baseSide && !r.options.ExactBase:
		return fmt.Sprintf("%.12s (merge base with %s)", revision.Commit, r.options.Base)
	default:
		return fmt.Sprintf("%.12s", revision.Commit)
	}
}

func (r *run) clock() time.Duration { return time.Since(r.started) }
