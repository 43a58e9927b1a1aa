package funcs

import (
	"context"
	"path/filepath"
	"slices"
	"time"

	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/ladder"
	"example.com/solvebench/internal/ladder/funcs/harness"
	"example.com/solvebench/internal/ladder/funcs/subject"
)

// writeTest saves the check as a test file.
func (s *session) writeTest(ctx context.Context, result *Result, timed []timedSize) error {
	plan := subject.TestPlan{Constants: s.constants, Bits: s.bitsFor(4, len(s.versions)), FuzzSize: s.fuzzPlan().Size}
	for _, v := range s.versions {
		plan.Names, plan.Largest = append(plan.Names, benchmarkName(v.name)), append(plan.Largest, s.largestForTest(v, plan.Bits))
	}
	if example := result.Counterexample; example != nil && len(example.found) <= mostCalls {
		plan.Known = example.found
		for i, v := range s.versions {
			for _, in := range example.found {
				if slices.Contains(example.Versions[:], v.name) {
					plan.Largest[i] = max(plan.Largest[i], in.Size)
				}
			}
		}
		result.Notes = append(result.Notes, "The written test fails on this difference, and goes only as far as the check came. "+
			"Write it again once the versions agree.")
	}
	for _, size := range s.sizes() {
		atBoundary := size <= everyLengthTo && (size+1)%16 <= 2 || (size-1)%512 == 0 || slices.Contains(s.constants.Ints, int64(size-1))
		if size >= s.smallestSize && size <= slices.Max(plan.Largest) && (size <= 20 || atBoundary) {
			plan.Sizes = append(plan.Sizes, size)
		}
	}
	if timed == nil {
		for _, n := range s.timedSizes() {
			timed = append(timed, timedSize{n, s.typical(n, 0)})
		}
	}
	for _, size := range timed {
		plan.Timed = append(plan.Timed, size.inputs[0])
	}
	if s.base != nil && !s.base.Freezes() {
		result.Notes = append(result.Notes, "The written test holds the base's Go code of this package only. "+
			"Both versions in it use today's assembly and today's code of other packages, so it cannot show a change in those.")
	}
	text, err := s.head.TestFile(filepath.Base(s.TestFile), s.base, plan)
	if err != nil {
		return err
	}
	s.report("trying the written test")
	trying := time.Now()
	if err := s.head.TryTestFile(ctx, filepath.Base(s.TestFile), text, result.Verdict == ladder.Agree); err != nil {
		return err
	}
	s.started = s.started.Add(time.Since(trying)) // the budget leaves out builds
	home := s.head.Side.Original(s.head.Dir)
	if result.Saved = "wrote " + s.TestFile; !files.Same(filepath.Dir(s.TestFile), home) {
		result.Saved += "; move it to the package's folder, " + home
	}
	return files.Save(ctx, s.TestFile, text)
}

// largestForTest returns the largest size at which a version was seen to be quick enough for a test.
func (s *session) largestForTest(v *version, bits int) int {
	const slowestCall = 5 * time.Millisecond
	largest := 4
	for _, size := range s.sizes() {
		e := s.extentOf(harness.Input{Size: size, Bits: bits})
		if took := v.took[e.size]; took > 0 && took < slowestCall && v.reaches(e) {
			largest = max(largest, size)
		}
	}
	return largest
}
