package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/gotest/source"
)

// A change often edits a benchmark along with the code. So that only the code differs, both sides get
// the head's test files and test data, or else the base's.

// testVersion says whose test files a suite runs.
type testVersion int

const (
	headsTests testVersion = iota
	basesTests             // as the head's do not build against the base
	ownTests               // as neither side's build against the other
)

// noteOwnChanges records the edits to each benchmark function, and to what it uses from its package's
// test files. It must come before those files are shared.
func (r *run) noteOwnChanges(s *suite) {
	var indexes [2]*source.Index
	for side, copied := range r.sides {
		indexes[side] = source.NewIndex(map[string]string{s.path: filepath.Join(copied.Root, s.dir)})
	}
	s.ownEdits = map[string][]string{}
	for _, name := range s.functions[headSide] {
		s.ownEdits[name] = indexes[headSide].Benchmark(s.path, gotest.FunctionOf(name)).EditsSince(indexes[baseSide])
	}
	s.ownData = namesOf(r.changes, func(ch change) bool { return ch.owner == s.dir && !ch.isTestSource() })
}

// shareTests gives the base the head's test files and test data, and keeps both sides' own.
func (r *run) shareTests(ctx context.Context) error {
	names := r.changedTests()
	if len(names) == 0 {
		return nil
	}
	for side, copied := range r.sides {
		if err := copied.Keep(ctx, r.keptTests(side), names); err != nil {
			return err
		}
	}
	return cmp.Or(r.sides[baseSide].Take(ctx, r.keptTests(headSide), names), r.workspace.List(ctx, r.sides[baseSide]))
}

// changedTests returns the test files and test data that differ between the revisions.
func (r *run) changedTests() []string {
	return namesOf(r.changes, func(c change) bool { return c.owner != "" })
}

// keptTests returns the folder with a side's own versions of the changed tests.
func (r *run) keptTests(side int) string {
	return filepath.Join(r.workspace.Temp, fmt.Sprint("tests-", side))
}

// buildAlike builds a suite's first binaries, from the first version of its tests that both sides accept.
func (r *run) buildAlike(ctx context.Context, s *suite) error {
	files := namesOf(r.changes, func(ch change) bool { return ch.owner == s.dir })
	sources := namesOf(r.changes, func(ch change) bool { return ch.owner == s.dir && ch.isTestSource() })
	data := slices.DeleteFunc(slices.Clone(files), func(name string) bool { return slices.Contains(sources, name) })
	give := func(to, from int, names []string) error { return r.sides[to].Take(ctx, r.keptTests(from), names) }
	rejects := func(err error, head bool) bool {
		failed, ok := errors.AsType[*gotest.BuildError](err)
		return ok && !failed.Machine && failed.Head == head
	}
	_, err := r.binaries(ctx, s, 0)
	if !rejects(err, false) || len(files) == 0 {
		return err
	}
	if s.version = basesTests; len(s.functions[baseSide]) == 0 {
		s.packages[baseSide] = gotest.Package{} // all of its benchmarks are new
		return nil
	}
	if err := cmp.Or(give(baseSide, baseSide, files), give(headSide, baseSide, files)); err != nil {
		return err
	}
	if _, err = r.binaries(ctx, s, 0); !rejects(err, true) {
		return err
	}
	s.version = ownTests
	if err := cmp.Or(give(headSide, headSide, files), give(baseSide, headSide, data)); err != nil {
		return err
	}
	_, err = r.binaries(ctx, s, 0)
	return err
}

// describeTests returns a line for each version of the tests that ran, naming the files that differ.
func (r *run) describeTests() (lines []string) {
	versions := map[string]testVersion{}
	for _, s := range r.suites {
		versions[s.dir] = s.version
	}
	for v, sentence := range []string{
		headsTests: "benchmark files and data changed, so both sides ran the head's: ",
		basesTests: "the head's tests do not build against the base, so both sides ran the base's: ",
		ownTests:   "neither side's tests build against the other, so each ran its own: ",
	} {
		names := namesOf(r.changes, func(ch change) bool {
			ran, isSuite := versions[ch.owner]
			return ch.owner != "" && ran == testVersion(v) && (isSuite || !ch.isTestSource())
		})
		if len(names) > 0 {
			lines = append(lines, sentence+display.SomeOf(names))
		}
	}
	return lines
}
