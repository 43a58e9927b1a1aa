package benchmarks

import (
	"fmt"
	"path"
	"strings"
	"time"

	"example.com/solvebench/internal/base/bigo"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/lazy"
	"example.com/solvebench/internal/growth"
)

// Series is the benchmarks whose names differ only in their size.
type Series struct {
	Package string `json:"package"`
	Name    string `json:"name"` // with {n} for the size
	// Measure is what Growth rests on. It is empty if there are too few sizes.
	Measure growth.Measure `json:"measure,omitempty"`
	Growth  string         `json:"growth,omitempty"`
	Verdict growth.Verdict `json:"verdict,omitempty"` // on the claim
	// BytesGrowth is empty where too few sizes allocate.
	BytesGrowth string    `json:"bytes_growth,omitempty"`
	Fastest     *Function `json:"fastest_function,omitempty"`
	// Line leads to the work that grows fastest. It is looked for unless the claim holds.
	Line *Line `json:"line,omitempty"`
	// Findings are the conclusions, as sentences.
	Findings []string `json:"findings"`
	Samples  []Sample `json:"samples"`

	sizes   []string // those of the claim that grow here
	claim   *bigo.Formula
	timeout time.Duration
}

// Function is the function whose steps grow fastest.
type Function struct {
	Name   string  `json:"name"`
	Growth string  `json:"growth"`
	Share  float64 `json:"share"` // of the steps at the largest size
}

// Sample is one operation at one size.
type Sample struct {
	Size int64 `json:"size"`
	*operation
}

func (s *Series) sizeName() string {
	if len(s.sizes) == 0 {
		return "n"
	}
	return s.sizes[0]
}

func (s *Series) analyse() growth.Conclusion {
	evidence := growth.Evidence{SizeName: s.sizeName(), Profiled: true}
	for _, sample := range s.Samples {
		point := growth.Point{
			Size: sample.Size, Steps: sample.Steps, Parts: sample.parts, Bytes: sample.Bytes, Seconds: sample.timings, Profile: sample.profile,
		}
		if sample.TooSlow {
			point.TimeLimit = s.timeout.Seconds()
		}
		evidence.Points, evidence.Untimed = append(evidence.Points, point), evidence.Untimed || sample.stopsTimer
	}
	if s.claim == nil {
		return growth.Analyse(evidence, nil)
	}
	return growth.Analyse(evidence, new(s.claim.Along(s.sizes...)))
}

// settledBySteps reports whether further timings could change nothing.
func (s *Series) settledBySteps() bool {
	c := s.analyse()
	return c.Measure == growth.BySteps && !c.Outpaced && (c.Verdict != growth.Undecided || c.ToProfile != nil)
}

// majorVersion ends an import path, but does not name its package.
var majorVersion = lazy.Regexp(`[/.]v\d+\.`)

// lineFinder is [packageRun.findLine].
type lineFinder func(op *operation, function string) *Line

func (s *Series) say(format string, args ...any) {
	s.Findings = append(s.Findings, fmt.Sprintf(format, args...))
}

// conclude fills in the conclusions from the samples.
func (s *Series) conclude(findLine lineFinder) {
	c, n := s.analyse(), s.sizeName()
	var largest *operation
	var lastReason string
	bytes := growth.Evidence{SizeName: n}
	for _, sample := range s.Samples {
		if sample.Seconds > 0 {
			largest, bytes.Points = sample.operation, append(bytes.Points, growth.Point{Size: sample.Size, Bytes: sample.Bytes})
		}
		if sample.uncounted != "" && sample.uncounted != lastReason {
			lastReason = sample.uncounted
			s.say("Steps are missing at %s = %s, because %s.", n, display.Count(sample.Size), sample.uncounted)
		}
	}
	if c.Outpaced {
		s.say("The steps miss some of the work: the time or the allocated memory grows faster than they do.")
	}
	s.say("%s", c.Growth)
	if s.Measure, s.Verdict = c.Measure, c.Verdict; c.Measure != "" {
		s.Growth = c.Class.Bound.String()
	}
	if part := c.Fastest; part != nil {
		s.Fastest = &Function{part.Name, part.Class.Bound.String(), part.Share}
		s.say("The function that grows fastest is %s, like %s. It takes %.0f%% of the steps.",
			path.Base(majorVersion().ReplaceAllString(part.Name, ".")), part.Class.Name(n), 100*part.Share)
	}
	if grows := c.Class.Bound != (bigo.Bound{}) || c.Verdict != ""; largest != nil && grows && !c.Verdict.Holds() {
		s.blame(c, largest, findLine)
	}
	if ofBytes := growth.Analyse(bytes, nil); ofBytes.Measure != "" {
		if s.BytesGrowth = ofBytes.Class.Bound.String(); c.Measure != growth.ByBytes {
			sentence, _, _ := strings.Cut(ofBytes.Growth, ":")
			s.say("%s.", sentence)
		}
	}
	s.explainVerdict(c)
}

// blame finds the line that leads to the work that grows fastest, or else the one that takes most time.
func (s *Series) blame(c growth.Conclusion, largest *operation, findLine lineFinder) {
	function, lead := "", "Most of the time is spent"
	if c.Uncounted != "" {
		function, lead = c.Uncounted, "Your code reaches "+c.Uncounted+", which has no steps,"
	} else if c.Fastest != nil && !c.Outpaced {
		function, lead = c.Fastest.Name, "Your code reaches that work"
	}
	if s.Line = findLine(largest, function); s.Line != nil {
		s.say("%s at %s:%d: %s", lead, s.Line.File, s.Line.Line, display.Printable(s.Line.Text))
	}
}

// explainVerdict gives the reason for the verdict, and what to do where more sizes would tell more.
func (s *Series) explainVerdict(c growth.Conclusion) {
	switch {
	case len(s.sizes) > 1:
		s.say("With %s growing in proportion, t%s", strings.Join(s.sizes, " and "), c.Reason[1:])
	case s.claim != nil && len(s.claim.Sizes) > 1:
		s.say("With only %s growing, t%s", s.sizeName(), c.Reason[1:])
	case s.claim != nil:
		s.say("%s", c.Reason)
	}
	switch timedOut := s.Samples[len(s.Samples)-1].TooSlow; {
	case timedOut && c.Add != "":
		s.say("Add %s, or raise --time-limit.", c.Add)
	case timedOut && c.Verdict == growth.Undecided:
		s.say("Raise --time-limit, or leave that size out.")
	case c.Add != "":
		s.say("Add %s.", c.Add)
	}
}
