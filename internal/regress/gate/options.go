package gate

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/config"
)

// Options say what to compare, and how long for.
type Options struct {
	Dir       string   // in which Packages are named
	Packages  []string // patterns; none means ./...
	Base      string
	BaseTree  string   // in place of Base: a folder that checkout.Repository.Save wrote
	Head      string   // "" for the working tree
	ExactBase bool     // compare with Base itself, not with the merge base, and read no trailers
	Args      []string // flags of `go test`

	Bench      string           // as for `go test -bench`; "" selects all
	Skip       []config.Pattern // as for `go test -skip`, or matching a whole name
	Benchmarks []compare.ID     // if there are any, only these
	Shard      Shard

	Settings  *config.Settings
	Threshold float64         // in percent; it stands for the Settings if those are nil
	Accept    []config.Waiver // besides those of the commits

	Budget    time.Duration // for running benchmarks; 0 goes by the size of the suite
	TimeLimit time.Duration // for the whole of [Run], with its builds; 0 is none
	Benchtime time.Duration // the least length of a sample; 0 goes by the budget
	Timeout   time.Duration // 0 is gotest.DefaultTimeout
	// Precision, if above 0, keeps a time being sampled until its interval is within so many percent
	// of its estimate, even when the verdict is clear.
	Precision float64

	AllocsOnly bool // judge only allocs/op and B/op
	TimeAll    bool // also the benchmarks whose code is the same
	NoCounts   bool // of work, which need a build with counters
	NoWhy      bool // no profiles of the regressions
	NoRemoved  bool // no measuring of the benchmarks that the head has removed

	Progress func(done, total int, doing string)
	// Regressed is called as soon as a benchmark's first regression is confirmed.
	Regressed func(compare.Row)
}

// Check refuses options that no run could follow.
func (o Options) Check() error {
	switch timeout := cmp.Or(o.Timeout, gotest.DefaultTimeout); {
	case o.Budget < 0 || o.Benchtime < 0 || o.Timeout < 0:
		return errors.New("--budget, --benchtime and --timeout must be positive")
	case 2*o.Benchtime > timeout: // a sample may be twice the least length
		return fmt.Errorf("with --benchtime %v, a sound benchmark could count as hung after --timeout %v; "+
			"make --timeout at least twice --benchtime", o.Benchtime, timeout)
	}
	if _, err := regexp.Compile(o.Bench); err != nil {
		return fmt.Errorf("--bench: %w", err)
	}
	_, _, err := gotest.SplitFlags(o.Args)
	return err
}

// Selection returns the flags that choose what is measured, as they could be typed again.
func (o Options) Selection() string {
	words := []string{"--bench", o.Bench}
	for _, pattern := range o.Skip {
		words = append(words, "--skip", pattern.String())
	}
	if words = append(words, o.Packages...); len(o.Packages) == 0 {
		words = append(words, "./...")
	}
	if len(o.Args) > 0 {
		words = append(append(words, "--"), o.Args...)
	}
	for i, word := range words {
		words[i] = display.ShellWord(word)
	}
	return strings.Join(words, " ")
}

// selects reports whether the user chose a top-level benchmark, or some of its sub-benchmarks.
func (o Options) selects(pkg, top string) bool {
	return gotest.PatternWithin(cmp.Or(o.Bench, "."), top) != "" && !o.skips(top) && o.wants(pkg, top)
}

func (o Options) skips(name string) bool {
	return slices.ContainsFunc(o.Skip, func(skip config.Pattern) bool { return skip.MatchesBenchmark(name) })
}

// wants reports whether a benchmark is among Benchmarks, is the parent of one, or lies within one.
func (o Options) wants(pkg, name string) bool {
	return len(o.Benchmarks) == 0 || slices.ContainsFunc(o.Benchmarks, func(wanted compare.ID) bool {
		bare, _ := benchfile.CutProcs(wanted.Benchmark) // as under several values of -cpu
		return wanted.Package == pkg && (gotest.IsWithin(wanted.Benchmark, name) || gotest.IsWithin(name, wanted.Benchmark) || bare == name && name == gotest.TopLevel(name))
	})
}

func (o Options) testSettings() gotest.Settings {
	var skip []string
	for _, pattern := range o.Skip {
		skip = append(skip, pattern.String())
	}
	return gotest.Settings{Pattern: o.Bench, Skip: strings.Join(skip, "|"), Timeout: o.Timeout, Debug: keepFreedPages}
}

func (o Options) nameOf(side int) string {
	switch {
	case side == baseSide:
		return "the base"
	case o.Head != "":
		return "the head"
	}
	return "the working tree"
}

func (o Options) progress(done, total int, doing string) {
	if o.Progress != nil {
		o.Progress(done, total, doing)
	}
}

// Shard is one of several parts of a suite, for the jobs of a CI matrix. The zero Shard is the whole.
// It is a flag value, written I/N.
type Shard struct{ Index, Count int }

func (s *Shard) Type() string { return "I/N" }

func (s *Shard) String() string {
	if s.Count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Index, s.Count)
}

// Set reads I/N.
func (s *Shard) Set(text string) error {
	part, parts, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(strings.TrimSpace(part))
	count, countErr := strconv.Atoi(strings.TrimSpace(parts))
	if indexErr != nil || countErr != nil || index < 1 || index > count {
		return errors.New("want I/N with I from 1 to N, such as 2/4")
	}
	*s = Shard{index, count}
	return nil
}

// of returns a test for the benchmarks of this shard. They are assigned in turn, in the order of their
// names, so that every job gets the same assignment.
func (s Shard) of(all []compare.ID) func(compare.ID) bool {
	mine := map[compare.ID]bool{}
	for i, id := range slices.SortedFunc(slices.Values(all), func(a, b compare.ID) int {
		return cmp.Or(cmp.Compare(a.Package, b.Package), cmp.Compare(a.Benchmark, b.Benchmark))
	}) {
		mine[id] = s.Count == 0 || i%s.Count == s.Index-1
	}
	return func(id compare.ID) bool { return mine[id] }
}
