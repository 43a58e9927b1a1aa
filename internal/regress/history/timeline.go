package history

import (
	"maps"
	"slices"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/gotest/checkout"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/config"
)

// timeline is the entries replayed along the line. Commits are known by their index in it.
type timeline struct {
	line       []checkout.Commit
	position   map[string]int
	settings   *config.Settings
	measured   map[int]bool
	latest     int          // of the measured commits, or -1
	benchmarks []*benchmark // in order of first appearance
	byID       map[compare.ID]*benchmark
	// families are the names that sub-benchmarks have had, by their top-level benchmark.
	families map[compare.ID][]compare.ID
}

// benchmark is one benchmark under all the names that it has had.
type benchmark struct {
	id          compare.ID
	formerNames []compare.ID
	first, last int
	removed     bool
	// anchor is the commit that its next change is to be measured against.
	anchor int
	// unsettled is set while its last change is not settled. The next commit then measures it again.
	unsettled   bool
	lastSettled int // the last commit at which it was settled
	// possibleLoss is the largest loss since the anchor, in percent, that was neither confirmed nor ruled out.
	possibleLoss float64
	// untimed are the measured commits at which it was absent, or the budget did not reach it.
	untimed []int
	// origins are the commits without an entry that its levels were measured from.
	origins []int
	// uncompared are the commits at which each side ran its own version of it, unless accepted since.
	uncompared      []int
	series          []*series
	discontinuities []discontinuity
}

// discontinuity is a commit at which a benchmark itself changed, or across which it could not be compared.
type discontinuity struct {
	commit int
	reason string
}

// reading is what one comparison says of one benchmark.
type reading struct {
	against                 int
	rows                    []compare.Row
	same, rewritten, edited bool
}

func newTimeline(line []checkout.Commit, settings *config.Settings) *timeline {
	return &timeline{
		line: line, position: checkout.Positions(line), settings: settings,
		latest: -1, measured: map[int]bool{}, byID: map[compare.ID]*benchmark{}, families: map[compare.ID][]compare.ID{},
	}
}

// add replays the entry of the commit at index, which is later than any before.
func (t *timeline) add(index int, e *entry) {
	if e.skipped != "" {
		return
	}
	t.measured[index], t.latest = true, index
	previous := e.comparisons[0]
	t.addAndRemove(index, previous)
	fromAnchors := map[compare.ID]*reading{}
	for _, c := range e.comparisons[1:] {
		_, readings := t.readings(index, c)
		maps.Copy(fromAnchors, readings)
	}
	ids, readings := t.readings(index, previous)
	for _, id := range ids {
		if !t.settings.Skips(id.Package, id.Benchmark) {
			t.advance(t.benchmark(id, readings[id].against), index, readings[id], fromAnchors[id])
		}
	}
}

// readings sorts a comparison by benchmark. One against a commit that a shallow clone lacks gives
// figures but no ratio, like one of a commit against itself.
func (t *timeline) readings(index int, c *comparison) ([]compare.ID, map[compare.ID]*reading) {
	against, onLine := t.position[c.against]
	if !onLine || against > index {
		against = index
	}
	var ids []compare.ID
	readings := make(map[compare.ID]*reading, len(c.same))
	of := func(id compare.ID) *reading {
		if readings[id] == nil {
			ids, readings[id] = append(ids, id), &reading{against: against}
		}
		return readings[id]
	}
	for _, row := range c.rows {
		r := of(row.ID)
		r.rows = append(r.rows, row)
	}
	for _, id := range t.withSubBenchmarks(c.same) {
		of(id).same = true
	}
	for _, id := range c.rewritten {
		of(id).rewritten = true
	}
	for _, id := range c.edited {
		of(id).edited = true
	}
	return ids, readings
}

// benchmark returns the benchmark of a name, which starts at the commit first if it is new.
func (t *timeline) benchmark(id compare.ID, first int) *benchmark {
	b := t.byID[id]
	if b == nil {
		b = &benchmark{id: id, first: first, last: first, anchor: first, origins: []int{first}}
		t.benchmarks = append(t.benchmarks, b)
		t.register(b)
	}
	b.removed = false
	return b
}

// carryOver marks a discontinuity, across which the levels stay as they are, and moves the anchor to it.
func (b *benchmark) carryOver(commit int, reason string) {
	b.discontinuities = append(b.discontinuities, discontinuity{commit, reason})
	b.last, b.anchor, b.unsettled, b.possibleLoss = commit, commit, false, 0
}

// hasLevel reports whether a ratio against the commit can be turned into a level.
func (t *timeline) hasLevel(b *benchmark, commit int) bool {
	return b.first <= commit && commit <= b.last && (t.measured[commit] || slices.Contains(b.origins, commit))
}

// advance updates a benchmark's levels, findings and anchor for the commit at index. previous is its
// reading against the previous commit, and anchored that against its anchor, if there is one.
func (t *timeline) advance(b *benchmark, index int, previous, anchored *reading) {
	needless := previous.same && !b.unsettled && t.hasLevel(b, previous.against)
	if anchored != nil && (needless || previous.rewritten || anchored.against == index || anchored.edited || !t.hasLevel(b, anchored.against)) {
		anchored = nil
	}
	if anchored == nil && !t.hasLevel(b, previous.against) {
		b.carryOver(previous.against, "not compared with the commits before")
		b.origins = append(b.origins, previous.against)
	}
	if !b.unsettled {
		b.lastSettled = b.last
	}
	b.last = index
	if previous.same && anchored == nil {
		if b.anchor == previous.against {
			b.anchor = index // the same code, and it saves the next change a comparison
		}
		return
	}
	source := previous
	if anchored != nil {
		source = anchored
	}
	b.anchor = max(b.anchor, source.against)
	wasUnsettled := b.unsettled
	b.unsettled, b.possibleLoss = false, 0
	b.setLevels(index, source)
	if previous.edited {
		b.anchor, b.uncompared = index, append(b.uncompared, index)
	} else if previous.rewritten {
		b.discontinuities = append(b.discontinuities, discontinuity{index, "the benchmark itself was edited"})
	}
	if previous.against < index {
		t.detect(b, index, previous, source, wasUnsettled)
	}
	if source.against < index && !previous.edited {
		t.noteUnsettled(b, index, source)
	}
	if !b.unsettled && (previous.rewritten || slices.ContainsFunc(b.series, func(s *series) bool { return s.creepStart > b.anchor })) {
		b.anchor = index
	}
}

// noteUnsettled records what a reading leaves open, in the units that have no finding at index.
func (t *timeline) noteUnsettled(b *benchmark, index int, source *reading) {
	for _, row := range source.rows {
		if slices.ContainsFunc(b.series, func(s *series) bool { return s.unit == row.Unit && s.creepStart == index }) {
			continue
		}
		b.unsettled, b.possibleLoss = b.unsettled || t.isUnsettled(row), max(b.possibleLoss, t.possibleLoss(row))
		if lacksSamples(row) && row.Unit == benchfile.Time {
			b.untimed = append(b.untimed, index)
		}
	}
}

// setLevels sets the level of each unit at the commit at index.
func (b *benchmark) setLevels(index int, source *reading) {
	if source.same { // an edit was undone
		for _, s := range b.series {
			s.set(index, s.at(source.against))
		}
	}
	carried := false
	for _, row := range source.rows {
		if lacksSamples(row) {
			continue
		}
		s := b.seriesOf(row)
		s.latest = row.New
		switch {
		case s.relative && source.against == index:
		case source.edited && row.Verdict == compare.Inconclusive:
			// The change is the benchmark's own, so it says nothing about the code.
			carried = true
			if !s.relative {
				s.set(index, point{level: row.New})
				s.creepStart = index
			}
		default:
			s.set(index, s.after(source.against, row))
		}
	}
	if carried {
		b.carryOver(index, "the benchmark itself was edited, and could not be compared")
	}
}

// seriesOf returns the series of a row's unit, and starts one if there is none.
func (b *benchmark) seriesOf(row compare.Row) *series {
	if i := slices.IndexFunc(b.series, func(s *series) bool { return s.unit == row.Unit }); i >= 0 {
		return b.series[i]
	}
	s := &series{unit: row.Unit, relative: compare.DependsOnMachine(row.Unit), creepStart: b.first, points: []point{{commit: b.first}}}
	if !s.relative {
		s.points[0].level = row.Old
	}
	b.series = append(b.series, s)
	return s
}
