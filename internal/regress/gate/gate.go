package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/gotest/checkout"
	"example.com/solvebench/internal/regress/config"
)

// errTimeLimit is the cause with which a run's context ends at [Options.TimeLimit].
var errTimeLimit = errors.New("--time-limit was reached")

// Run builds both revisions and compares them. If ctx ends meanwhile, it returns what has been judged
// so far along with the error. At [Options.TimeLimit] it returns that without an error.
func Run(ctx context.Context, options Options) (*Result, error) {
	limited := ctx
	if options.TimeLimit > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeoutCause(ctx, options.TimeLimit, errTimeLimit)
		defer cancel()
	}
	comparison, err := Open(limited, options)
	if err != nil {
		return nil, cmp.Or(context.Cause(limited), err)
	}
	defer comparison.Close()
	result, err := comparison.Judge(limited)
	return result, cmp.Or(ctx.Err(), err)
}

// Comparison is two revisions that are checked out. It keeps its binaries, so judging it again costs no builds.
type Comparison struct {
	options   Options
	workspace *gotest.Workspace
	sides     [2]*gotest.Side
	suites    []*suite
	removed   []*suite // the base's packages with benchmarks that the head lacks
	changes   []change
	edits     edits
	waivers   []config.Waiver
	warnings  []string
}

// Open checks out both revisions, and finds what differs. The caller must close the comparison.
func Open(ctx context.Context, options Options) (*Comparison, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	options.skipped, _ = ParsePatterns("--skip", options.Skip) // which Check has tried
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
	c := &Comparison{options: options, workspace: w, sides: [2]*gotest.Side{w.Base, w.Head}}
	for _, step := range []func(context.Context) error{c.readWaivers, c.findSuites, c.compareSides} {
		if err := step(ctx); err != nil {
			c.Close()
			return nil, err
		}
	}
	return c, nil
}

// Close removes the checkouts and the binaries.
func (c *Comparison) Close() { c.workspace.Close() }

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

// readWaivers reads --accept, and the trailers of the commits that the head has and the base lacks.
func (c *Comparison) readWaivers(ctx context.Context) error {
	c.waivers = config.FlagWaivers(c.options.Accept)
	if c.options.ExactBase || c.options.BaseTree != "" {
		return nil
	}
	w := c.workspace
	trailers, warnings, err := config.ReadWaivers(ctx, w.Repository.Git, w.Base.Commit, cmp.Or(w.Head.Commit, "HEAD"))
	c.waivers, c.warnings = append(c.waivers, trailers...), append(c.warnings, warnings...)
	return err
}

// findSuites lists the packages with benchmarks that the user chose, and what their binaries hold.
func (c *Comparison) findSuites(ctx context.Context) error {
	chosen := func(pkg gotest.Package) []string {
		return slices.DeleteFunc(pkg.Benchmarks(), func(name string) bool { return !c.options.selects(pkg.ImportPath, name) })
	}
	byTree := map[*gotest.Tree][]string{}
	for _, pkg := range c.sides[headSide].Packages {
		s := &suite{path: pkg.ImportPath, dir: c.sides[headSide].Name(pkg.Dir), built: map[int][2]gotest.Binary{}}
		s.packages[headSide], s.functions[headSide] = pkg, chosen(pkg)
		if old, found := c.sides[baseSide].Package(s.path); found {
			s.functions[baseSide] = chosen(old)
		}
		if len(s.functions[headSide]) > 0 {
			c.suites, byTree[pkg.Tree] = append(c.suites, s), append(byTree[pkg.Tree], s.path)
		}
	}
	for _, old := range c.sides[baseSide].Packages {
		if !slices.ContainsFunc(c.suites, func(s *suite) bool { return s.path == old.ImportPath }) {
			c.removed = append(c.removed, &suite{path: old.ImportPath, functions: [2][]string{baseSide: chosen(old)}})
		}
	}
	for tree, paths := range byTree {
		linked, err := tree.Linked(ctx, paths...)
		if err != nil {
			return c.workspace.BuildFailure(c.sides[headSide], err)
		}
		for _, s := range c.suites {
			s.linked = append(s.linked, linked[s.path]...)
		}
	}
	return nil
}

// compareSides looks for a proof for each suite, and prepares those without one for measuring.
func (c *Comparison) compareSides(ctx context.Context) error {
	c.changes = findChanges(c.workspace, c.suites)
	for _, s := range c.suites {
		if s.doubt = findDoubt(c.workspace, s, c.changes, c.options.Settings); c.options.TimeAll && s.doubt.reason == "" {
			s.doubt.reason = "--time-all is set"
		}
	}
	for _, s := range c.measured() {
		c.noteOwnChanges(s)
	}
	if err := c.shareTests(ctx); err != nil {
		return err
	}
	var linked []gotest.Package
	for _, s := range c.measured() {
		s.packages[baseSide], _ = c.sides[baseSide].Package(s.path)
		linked = append(linked, s.linked...)
	}
	inBase := c.linkedInBase(ctx)
	c.edits = findEdits(c.sides, inBase, linked, c.changes)
	return cmp.Or(c.sides[baseSide].StampForeignInputs(inBase), c.sides[headSide].StampForeignInputs(linked))
}

// linkedInBase returns the packages in the base's binaries. The builds report any error.
func (c *Comparison) linkedInBase(ctx context.Context) (packages []gotest.Package) {
	byTree := map[*gotest.Tree][]string{}
	for _, s := range c.measured() {
		if s.inBase() {
			byTree[s.packages[baseSide].Tree] = append(byTree[s.packages[baseSide].Tree], s.path)
		}
	}
	for tree, paths := range byTree {
		linked, _ := tree.Linked(ctx, paths...)
		for _, inBinary := range linked {
			packages = append(packages, inBinary...)
		}
	}
	return packages
}

// measured returns the suites that have no proof.
func (c *Comparison) measured() []*suite {
	return slices.DeleteFunc(slices.Clone(c.suites), func(s *suite) bool { return s.doubt.reason == "" })
}

func (c *Comparison) describe(side int) string {
	switch revision := c.sides[side].Revision; {
	case revision.Commit == "":
		return cmp.Or(revision.Saved, "working tree")
	case side == baseSide && !c.options.ExactBase:
		return fmt.Sprintf("%.12s (merge base with %s)", revision.Commit, c.options.Base)
	default:
		return fmt.Sprintf("%.12s", revision.Commit)
	}
}
