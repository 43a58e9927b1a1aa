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

	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/config"
)

// DefaultTimeout is how long one run of a benchmark may take before it counts as hung.
const DefaultTimeout = time.Minute

// Options say what to compare, and how long for.
type Options struct {
	Dir       string   // in which Packages are named
	Packages  []string // patterns; none means ./...
	Base      string
	BaseTree  string   // in place of Base: a folder that checkout.Repository.Save wrote
	Head      string   // "" for the working tree
	ExactBase bool     // compare with Base itself, not with the merge base, and read no trailers
	Args      []string // flags of `go test`

	Bench      string       // as for `go test -bench`; "" selects all
	Skip       []string     // as for `go test -skip`, or matching a whole name
	Benchmarks []compare.ID // if there are any, only these
	Shard      Shard

	Threshold float64          // percent
	Settings  *config.Settings // may be nil
	Accept    []*regexp.Regexp // benchmarks whose slowdown is known

	Budget    time.Duration // for running benchmarks; 0 suits it to the suite
	Benchtime time.Duration // the least length of a sample; 0 suits it to the budget
	Timeout   time.Duration // 0 is DefaultTimeout
	// Precision, if above 0, keeps a time being sampled until its interval is within so many percent
	// of its estimate, even when the verdict is clear.
	Precision float64

	TimeAll  bool // also the benchmarks whose code is the same
	NoCounts bool // of work, which need a build with counters
	NoWhy    bool // no profiles of the regressions

	Progress func(done, total int, doing string)
}

// Check refuses options that no run could follow.
func (o Options) Check() error {
	switch timeout := cmp.Or(o.Timeout, DefaultTimeout); {
	case o.Base == "" && o.BaseTree == "":
		return errors.New("--base is needed: try --base origin/main, or --base HEAD for uncommitted edits")
	case o.Budget < 0 || o.Benchtime < 0 || o.Timeout < 0:
		return errors.New("--budget, --benchtime and --timeout must be positive")
	case 2*o.Benchtime > timeout: // a sample may be twice the least length
		return fmt.Errorf("with --benchtime %v, a sound benchmark could count as hung after --timeout %v; "+
			"make --timeout at least twice --benchtime", o.Benchtime, timeout)
	}
	if _, err := regexp.Compile(o.Bench); err != nil {
		return fmt.Errorf("--bench: %w", err)
	}
	if _, err := ParsePatterns("--skip", o.Skip); err != nil {
		return err
	}
	_, testFlags, err := gotest.SplitFlags(o.Args)
	if slices.ContainsFunc(testFlags, func(flag string) bool { return strings.HasPrefix(flag, "-test.cpu=") && strings.Contains(flag, ",") }) {
		return errors.New("-cpu takes one number here; run the gate once for each")
	}
	return err
}

// ParsePatterns compiles the values of a flag. It drops an empty one, since an unset variable in a
// workflow must not skip or waive everything.
func ParsePatterns(flag string, texts []string) ([]*regexp.Regexp, error) {
	var patterns []*regexp.Regexp
	for _, text := range texts {
		pattern, err := regexp.Compile(text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", flag, err)
		}
		if text != "" {
			patterns = append(patterns, pattern)
		}
	}
	return patterns, nil
}

// wants tells whether a benchmark is among Benchmarks, or may be the parent of one.
func (o Options) wants(id compare.ID) bool {
	return len(o.Benchmarks) == 0 || slices.ContainsFunc(o.Benchmarks, func(wanted compare.ID) bool {
		return wanted.Package == id.Package && isWithin(wanted.Benchmark, id.Benchmark)
	})
}

// isWithin tells whether name is parent itself, or one of its sub-benchmarks.
func isWithin(name, parent string) bool { return name == parent || strings.HasPrefix(name, parent+"/") }

func (o Options) nameOf(s side) string {
	switch {
	case s == base:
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

// of deals the benchmarks out in the order of their names, which every job finds alike, and
// returns a test for those of this shard.
func (s Shard) of(all []compare.ID) func(compare.ID) bool {
	mine := map[compare.ID]bool{}
	for i, id := range slices.SortedFunc(slices.Values(all), func(a, b compare.ID) int {
		return cmp.Or(cmp.Compare(a.Package, b.Package), cmp.Compare(a.Benchmark, b.Benchmark))
	}) {
		mine[id] = s.Count == 0 || i%s.Count == s.Index-1
	}
	return func(id compare.ID) bool { return mine[id] }
}
