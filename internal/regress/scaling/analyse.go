package scaling

import (
	"fmt"
	"maps"
	"math"
	"path"
	"regexp"
	"slices"

	"github.com/dustin/go-humanize/english"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/fit"
)

func (s *Series) finished() []*Sample {
	return slices.DeleteFunc(slices.Clone(s.Samples), func(sample *Sample) bool { return sample.TooSlow })
}

// points leaves out the sizes at which a figure is 0.
func (s *Series) points(figure func(*Sample) float64) []fit.Point {
	var points []fit.Point
	for _, sample := range s.Samples {
		if value := figure(sample); value > 0 {
			points = append(points, fit.Point{Size: sample.Size, Count: value})
		}
	}
	return points
}

func steps(s *Sample) float64     { return s.Steps }
func allocated(s *Sample) float64 { return s.Bytes }
func leastTime(s *Sample) float64 { return s.Seconds }

func typicalTime(s *Sample) float64 {
	if len(s.timings) == 0 {
		return 0
	}
	return benchfile.Median(s.timings)
}

// whyNotSteps returns "" if the steps are there to be used.
func (s *Series) whyNotSteps() reason {
	for _, sample := range slices.Backward(s.finished()) {
		if sample.uncounted != "" && sample.uncounted != slowToRun {
			return sample.uncounted
		}
	}
	if !fit.Spans(s.points(steps)) {
		return slowToRun
	}
	return ""
}

// timeOutgrowsSteps tells whether a step takes much longer at the larger sizes, and if so, whether
// waiting for memory could be all there is to it.
func (s *Series) timeOutgrowsSteps() (outgrows, mayBeCaches bool) {
	// Below this size the data is in the nearer caches, and no miss costs a step more than this.
	const cachedSize, missSeconds = 1 << 14, 200e-9
	perStep := func(time func(*Sample) float64) []fit.Point {
		return s.points(func(sample *Sample) float64 {
			if sample.Steps == 0 {
				return 0
			}
			return time(sample) / sample.Steps
		})
	}
	least := perStep(leastTime)
	verdict, last := fit.JudgeRough(least, perStep(typicalTime), fit.Bound{}), least[len(least)-1]
	return verdict == fit.Broken || verdict == fit.Undecided && fit.Spans(least), last.Size > cachedSize && last.Count < missSeconds
}

// needsTime tells whether the verdict may come to rest on the time.
func (s *Series) needsTime() bool {
	if s.whyNotSteps() != "" {
		return true
	}
	outgrows, _ := s.timeOutgrowsSteps()
	return outgrows
}

func (s *Series) find(format string, args ...any) {
	s.Findings = append(s.Findings, fmt.Sprintf(format, args...))
}

// analyse draws the conclusions from the samples.
func (s *Series) analyse(claim *fit.Bound) {
	if claim != nil {
		s.Verdict = fit.Undecided
	}
	if !fit.Spans(s.points(steps)) && !fit.Spans(s.points(leastTime)) {
		s.find("Too few sizes: growth needs %d, with the largest at least %d times the smallest. %s", fit.FewestSizes, fit.WidestNeeded, s.sizesToAdd())
		return
	}
	s.chooseMeasure(claim)
	what, points := "the work", s.points(steps)
	if s.Measure == ByTime {
		what, points = "the time", s.points(leastTime)
	}
	growth := fit.Roughly(points)
	if s.Measure == BySteps {
		growth = fit.Nearest(points)
	}
	step := fit.Upper(points)
	step.ByOne, s.Growth = growth.Explosive(), growth.String()
	s.find("%s: %s.", growsLike(map[Measure]string{BySteps: "The work", ByTime: "The time"}[s.Measure], growth, s.Measure == ByTime), step.Effect(what))
	if s.Measure == BySteps {
		s.findFastest()
	}
	bytes := s.findBytes()
	if claim == nil {
		return
	}
	if s.Verdict = fit.JudgeFew(points, *claim); s.Measure == ByTime {
		s.Verdict = fit.JudgeRough(points, s.points(typicalTime), *claim)
	}
	// Every byte that is allocated is also cleared or written, so bytes are a floor under the work.
	if fit.JudgeRough(bytes, bytes, *claim) == fit.Broken && (s.Verdict != fit.Broken || s.Measure == ByTime) {
		s.Verdict, what, step = fit.Broken, "the allocated bytes", fit.Upper(bytes)
	}
	if len(s.finished()) < len(s.Samples) && s.Verdict != fit.Broken {
		s.Verdict = fit.Undecided
		s.find("The claim O(%s) is undecided, as a size did not finish; raise --time-limit or leave that size out.", claim.Pretty())
		return
	}
	step.ByOne = step.ByOne || claim.Explosive() && step.To.Size < 100
	s.find("The claim O(%s) %s: %s.", claim.Pretty(), s.Verdict.Plain(), step.Against(what, *claim, s.Verdict))
	if s.Verdict == fit.Undecided {
		s.find("%s", s.sizesToAdd())
	}
}

func (s *Series) chooseMeasure(claim *fit.Bound) {
	const caution = "The time is used in their place. It is noisy, so only a large excess over a claim can refute it."
	s.Measure = ByTime
	if why := s.whyNotSteps(); why != "" {
		s.find("Steps are not used, because %s. %s", why, caution)
		return
	}
	outgrows, mayBeCaches := s.timeOutgrowsSteps()
	// Work that is not seen could only add to steps that already break the claim.
	broken := claim != nil && fit.JudgeFew(s.points(steps), *claim) == fit.Broken
	if outgrows && !mayBeCaches && !broken && fit.Spans(s.points(leastTime)) {
		s.find("Steps are not used, because the time grows much faster than they do: the counters do not see work in a _test.go file, "+
			"the standard library, another module or assembly. %s", caution)
		return
	}
	if s.Measure = BySteps; outgrows {
		s.find("The time grows faster than the steps. The data may be outgrowing the processor's caches, or there is work that the counters do not see.")
	}
}

func growsLike(subject string, growth fit.Bound, roughly bool) string {
	switch {
	case growth == fit.Bound{}:
		return subject + " does not grow with n"
	case roughly:
		return subject + " grows roughly like " + growth.Pretty()
	}
	return subject + " grows like " + growth.Pretty()
}

// findBytes returns no points where the allocations are too small to show growth.
func (s *Series) findBytes() []fit.Point {
	const noticeable = 1 << 10
	bytes := s.points(allocated)
	switch {
	case len(bytes) == 0:
		s.find("It allocates nothing.")
	case !fit.Spans(bytes):
		s.find("It allocates at too few sizes to show how that grows.")
	default:
		growth := fit.Roughly(bytes)
		s.BytesGrowth = growth.String()
		s.find("%s.", growsLike("The number of bytes allocated", growth, true))
		if bytes[len(bytes)-1].Count >= noticeable {
			return bytes
		}
	}
	return nil
}

// majorVersion ends an import path, but does not name its package.
var majorVersion = regexp.MustCompile(`/v\d+\.`)

// findFastest prefers the busier of two functions that grow about alike.
func (s *Series) findFastest() {
	const alike, negligible = 0.05, 0.001
	counted := slices.DeleteFunc(s.finished(), func(sample *Sample) bool { return sample.Steps == 0 })
	largest, bestPower := counted[len(counted)-1], math.Inf(-1)
	var growth fit.Bound
	for _, name := range slices.Sorted(maps.Keys(largest.rates)) {
		points := s.points(func(sample *Sample) float64 { return sample.rates[name].Runs })
		share := largest.rates[name].Runs / largest.Steps
		if !fit.Spans(points) || share < negligible {
			continue
		}
		if power := fit.Upper(points).Power(); power > bestPower+alike || power > bestPower-alike && share > s.Fastest.Share {
			growth = fit.Nearest(points)
			bestPower, s.Fastest = power, &Function{Name: name, Growth: growth.String(), Share: share}
		}
	}
	if s.Fastest == nil || growth == (fit.Bound{}) {
		s.Fastest = nil
		return
	}
	s.find("The function that grows fastest is %s, like %s. It takes %.0f%% of the steps at n = %s.",
		path.Base(majorVersion.ReplaceAllString(s.Fastest.Name, ".")), growth.Pretty(), 100*s.Fastest.Share, display.Count(largest.Size))
}

// sizesToAdd goes on from the largest size by the series' own factor, or down from the smallest
// where larger ones were too slow.
func (s *Series) sizesToAdd() string {
	finished := s.finished()
	down := len(finished) < len(s.Samples)
	if len(finished) == 0 {
		finished = s.Samples[:1]
	}
	first, last, factor := finished[0].Size, finished[len(finished)-1].Size, int64(10)
	if first&(first-1) == 0 && last&(last-1) == 0 && last > 1 || len(finished) > 1 && last < 10*first {
		factor = fit.WidestNeeded
	}
	var sizes []string
	for len(sizes) < max(1, fit.FewestSizes-len(s.finished())) {
		first, last = first/factor, last*factor
		if size := map[bool]int64{true: first, false: last}[down]; size > 0 {
			sizes = append(sizes, fmt.Sprint(size))
		} else {
			return "Raise --time-limit."
		}
	}
	advice := "Add n = " + english.WordSeries(sizes, "and")
	if down {
		advice += ", or raise --time-limit"
	}
	return advice + "."
}
