package history

import (
	"cmp"
	"fmt"
	"html/template"
	"math"
	"slices"
	"strconv"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/chart"
	"example.com/solvebench/internal/regress/compare"
)

// window is the commits that the page shows, both included.
type window struct{ first, last int }

// card is one series on the page. Its commits are counted from the first of the window.
type card struct {
	Name      string `json:"name"`
	Qualified string `json:"qualified"`
	Unit      string `json:"unit"`
	Relative  bool   `json:"relative"`
	Change    string `json:"change"` // from the first commit to the last
	Interval  string `json:"interval"`
	// Points have four numbers each: the commits since the point before, the level, and the two ends
	// of its interval. A relative level is the change since the start, in percent.
	Points  []float64  `json:"points"`
	Last    int        `json:"last"`
	Unknown []int      `json:"unknown"` // the commits between the first point and Last that have no level
	Marks   []cardMark `json:"marks"`

	ID, Tone, About string        `json:"-"`
	Picture         template.HTML `json:"-"`
	size, largest   float64       // of the whole change, and of the largest finding
}

// cardMark is a finding or a discontinuity.
type cardMark struct {
	Commit int    `json:"commit"`
	Since  int    `json:"since"`
	Label  string `json:"label"`
	Detail string `json:"detail"`
	Tone   string `json:"tone"`
}

// drawnSeries returns a benchmark's times, and those of its counts that moved.
func (t *timeline) drawnSeries(b *benchmark) []*series {
	if len(b.series) == 0 { // it was added, and its code has not changed since
		return []*series{{unit: benchfile.Time, relative: true, points: []point{{commit: b.first}}}}
	}
	drawn := slices.DeleteFunc(slices.Clone(b.series), func(s *series) bool {
		change, _ := s.change(b.first, b.last, 0)
		return !s.relative && len(s.findings) == 0 && change.Size() <= t.threshold(b.id, s.unit)
	})
	if len(drawn) == 0 {
		return b.series[:1]
	}
	return drawn
}

// about returns the benchmark's latest figures.
func (b *benchmark) about() (about string) {
	for _, s := range b.series {
		if figure := compare.Amount(s.latest, s.unit); s.unit == benchfile.Time {
			about += " · last timed at " + figure
		} else {
			about += fmt.Sprintf(" · %s: %s", s.unit, figure)
		}
	}
	if b.removed {
		about += " · removed"
	}
	return about
}

func (t *timeline) newCard(b *benchmark, s *series, name string, shown window) *card {
	change, interval := s.change(b.first, b.last, standardErrors)
	c := &card{
		Name: name, Qualified: b.id.Qualified(), Unit: s.unit, Relative: s.relative, About: b.about(),
		Change: change.String(), Interval: describeInterval(interval), size: magnitude(change),
		Last: b.last - shown.first, Unknown: []int{}, Marks: []cardMark{},
	}
	if !s.relative {
		c.Change = describeChange(change, s.figures(b.first, b.last))
	}
	previous := shown.first
	for _, p := range s.points {
		level, low, high := s.band(p)
		c.Points = append(c.Points, float64(p.commit-previous), s.printed(level), s.printed(low), s.printed(high))
		previous = p.commit
	}
	for commit := b.first; commit <= b.last; commit++ {
		if !t.wasMeasured(b, commit) {
			c.Unknown = append(c.Unknown, commit-shown.first)
		}
	}
	for _, f := range s.findings {
		tone := f.tone()
		c.Marks = append(c.Marks, cardMark{f.commit - shown.first, f.since - shown.first, f.label() + " " + f.size(), describeInterval(f.Interval), tone})
		if c.largest = max(c.largest, magnitude(f.Delta)); c.Tone != "bad" {
			c.Tone = tone
		}
	}
	for _, discontinuity := range b.discontinuities {
		c.Marks = append(c.Marks, cardMark{discontinuity.commit - shown.first, discontinuity.commit - shown.first, discontinuity.reason, "", "seam"})
	}
	slices.SortStableFunc(c.Marks, func(a, b cardMark) int { return cmp.Compare(a.Commit, b.Commit) })
	c.Picture = template.HTML(t.lines(b, s, name, shown).Draw(chart.Strip))
	return c
}

// wasMeasured reports whether the benchmark's level at a commit rests on a measurement.
func (t *timeline) wasMeasured(b *benchmark, commit int) bool {
	return t.hasLevel(b, commit) && !slices.Contains(b.untimed, commit)
}

// tone returns the class that colours a finding.
func (f *Finding) tone() string {
	switch {
	case f.Status == Open:
		return "bad"
	case f.Verdict == compare.Improved:
		return "good"
	}
	return "quiet"
}

// lines returns a series as a chart, in which each commit has a slot of equal width around its
// number. A ratio has a log axis, so that equal steps are equally high.
func (t *timeline) lines(b *benchmark, s *series, name string, shown window) chart.Lines {
	end := float64(shown.last - shown.first)
	from, to := day(t.line[shown.first].Date), day(t.line[shown.last].Date)
	if from == to {
		from, to = fmt.Sprintf("%.7s", t.line[shown.first].Hash), fmt.Sprintf("%.7s", t.line[shown.last].Hash)
	}
	lines := chart.Lines{Title: name + ", " + s.unit, Steps: true, X: chart.Axis{Ticks: []chart.Tick{
		{Value: -0.5}, {Value: 0, Label: from}, {Value: end, Label: to}, {Value: end + 0.5},
	}}}
	if s.relative {
		lines.Y = chart.Axis{Unit: chart.Ratio, Log: true}
	} else if s.unit == benchfile.Bytes {
		lines.Y.Unit = chart.Bytes
	}
	staircase := chart.Series{Look: chart.Blue}
	for commit := b.first; commit <= b.last+1; commit++ {
		p := chart.Point{X: float64(commit-shown.first) - 0.5, Y: math.NaN()}
		if t.wasMeasured(b, commit) {
			if s.at(commit).commit < commit && t.wasMeasured(b, commit-1) {
				continue
			}
			p.Y, p.Low, p.High = s.band(s.at(commit))
		}
		staircase.Points = append(staircase.Points, p)
	}
	lines.Series = []chart.Series{staircase}
	for _, f := range slices.Backward(s.findings) {
		level, _, _ := s.band(s.at(f.commit))
		mark := chart.Mark{
			X: float64(f.commit - shown.first), Y: level, Dot: true, Label: cmp.Or(f.figures, f.Delta.String()),
			Tone: map[string]chart.Tone{"bad": chart.Bad, "good": chart.Good}[f.tone()],
		}
		if f.commit-f.since > 1 {
			mark.Span = float64(f.commit-f.since) - 0.5
		}
		lines.Marks = append(lines.Marks, mark)
	}
	for _, discontinuity := range b.discontinuities {
		lines.Marks = append(lines.Marks, chart.Mark{X: float64(discontinuity.commit - shown.first)})
	}
	return lines
}

// band returns a point's level and its 95% interval, as ratios to the start or as counts.
func (s *series) band(p point) (level, low, high float64) {
	if !s.relative {
		return p.level, p.level, p.level
	}
	const widest = 20 // as a logarithm; it keeps a damaged entry from overflowing
	ratio := func(logarithm float64) float64 { return math.Exp(max(-widest, min(logarithm, widest))) }
	margin := standardErrors * math.Sqrt(p.variance)
	return ratio(p.level), ratio(p.level - margin), ratio(p.level + margin)
}

// printed returns a value of [series.band] as the page prints it: a ratio in percent, to two places.
func (s *series) printed(value float64) float64 {
	if !s.relative {
		return value
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(100*(value-1), 'f', 2, 64), 64)
	return rounded
}

// magnitude ranks a halving with a doubling.
func magnitude(change compare.Percent) float64 { return math.Abs(max(change, -100).Log()) }
