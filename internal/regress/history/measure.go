package history

import (
	"context"
	"errors"
	"maps"
	"slices"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/gate"
)

// mostBaselines is how many earlier commits are tried, if they turn out not to build.
const mostBaselines = 5

// noBenchmarks is the reason for skipping a commit that builds and runs, but has nothing to measure.
const noBenchmarks = "has none of the benchmarks"

// measure makes the entry of the commit at index. If the commit's former entry stands alone and
// there is still no earlier commit to compare with, it returns that entry.
func (r *run) measure(ctx context.Context, index int) (*entry, error) {
	commit := r.timeline.line[index]
	e := &entry{
		version: formatVersion, commit: commit.Hash, tree: commit.Tree, date: commit.Date, subject: commit.Subject,
		selection: r.options.Selection,
	}
	previous, err := r.againstPrevious(ctx, index)
	if former := r.folder.entries[commit.Hash]; previous == nil && former != nil && former.standsAlone() && err == nil {
		return former, nil
	} else if previous == nil && err == nil {
		previous, err = r.againstItself(ctx, index)
	}
	if unusable, ok := errors.AsType[*gate.UnusableError](err); ok {
		e.skipped, r.failures[commit.Hash] = unusable.Reason, unusable
		return e, nil
	} else if errors.Is(err, gate.ErrNothingToCompare) {
		e.skipped = noBenchmarks
		return e, nil
	} else if err != nil {
		return nil, err
	}
	previous.removed = append(previous.removed, r.timeline.dropped(index, previous)...)
	e.comparisons = []*comparison{previous}
	byAnchor := r.timeline.anchorsFor(index, previous)
	for _, anchor := range slices.Sorted(maps.Keys(byAnchor)) {
		c, err := r.compare(ctx, anchor, index, gate.Request{Only: byAnchor[anchor]})
		_, unusable := errors.AsType[*gate.UnusableError](err)
		switch {
		case unusable || errors.Is(err, gate.ErrNothingToCompare):
			r.result.Warnings.Addf("the anchor %s can no longer be measured, so its benchmarks go on from a later commit", r.timeline.line[anchor].Short())
		case err != nil:
			return nil, err
		default:
			c.added, c.removed = nil, nil
			e.comparisons = append(e.comparisons, c)
		}
	}
	return e, nil
}

// againstPrevious compares a commit with the nearest earlier one that can be measured. It returns
// nil if that one shares no benchmark with it, or if there is none.
func (r *run) againstPrevious(ctx context.Context, index int) (*comparison, error) {
	t := r.timeline
	tried := 0
	for previous := index - 1; previous >= 0 && tried < mostBaselines; previous-- {
		if r.folder.isSkipped(t.line[previous].Hash) {
			continue
		}
		tried++
		// The first entry has the counts of every benchmark, so that later ones can leave them out.
		c, err := r.compare(ctx, previous, index, gate.Request{TimeAll: len(t.measured) == 0})
		if errors.Is(err, gate.ErrNothingToCompare) {
			break
		}
		unusable, ok := errors.AsType[*gate.UnusableError](err)
		if !ok || unusable.Commit == t.line[index].Hash {
			return c, err
		}
		r.failures[unusable.Commit] = unusable
	}
	return nil, nil
}

// againstItself measures a commit that has no earlier one to be compared with. That gives its counts,
// and the benchmarks that it adds and removes.
func (r *run) againstItself(ctx context.Context, index int) (*comparison, error) {
	t := r.timeline
	c, err := r.compare(ctx, index, index, gate.Request{TimeAll: true})
	if err != nil {
		return nil, err
	}
	ids, present := t.readings(index, c)
	for _, b := range t.benchmarks {
		if !b.removed && present[b.id] == nil {
			c.removed = append(c.removed, b.id)
		}
	}
	c.added = slices.DeleteFunc(ids, t.isPresent)
	return c, nil
}

// dropped returns the sub-benchmarks that a rewritten benchmark no longer has. The gate cannot report
// them, since both sides ran the new version.
func (t *timeline) dropped(index int, previous *comparison) (ids []compare.ID) {
	_, readings := t.readings(index, previous)
	for _, rewritten := range previous.rewritten {
		for _, id := range t.withSubBenchmarks([]compare.ID{topLevel(rewritten)}) {
			if t.isPresent(id) && readings[id] == nil && !slices.Contains(ids, id) && !slices.Contains(previous.removed, id) {
				ids = append(ids, id)
			}
		}
	}
	return ids
}

// anchorsFor lists the benchmarks whose level the comparison with the previous commit does not give.
func (t *timeline) anchorsFor(index int, previous *comparison) map[int][]compare.ID {
	byAnchor := map[int][]compare.ID{}
	ids, readings := t.readings(index, previous)
	for _, id := range ids {
		b, previous := t.byID[id], readings[id]
		if b != nil && b.anchor < previous.against && !previous.edited && !previous.rewritten && (!previous.same || b.unsettled || !t.hasLevel(b, previous.against)) {
			byAnchor[b.anchor] = append(byAnchor[b.anchor], id)
		}
	}
	return byAnchor
}

// compare runs one comparison, and repeats it for the times that seem past the threshold or that
// the budget did not reach. A history makes thousands of tests, so a change that stood out once
// is likely to be overestimated, and its size is taken from the new samples.
func (r *run) compare(ctx context.Context, base, head int, request gate.Request) (*comparison, error) {
	t := r.timeline
	request.Base, request.Head, request.Precision = t.line[base].Hash, t.line[head].Hash, r.options.Precision
	first, err := r.engine(ctx, request)
	if err != nil {
		return nil, err
	}
	c := &comparison{against: request.Base, tree: t.line[base].Tree, oldSamples: first.Base, newSamples: first.Head}
	c.take(first.Report)
	r.result.Warnings.Add(first.Report.Warnings...)
	for _, benchmark := range first.Report.NotJudged {
		r.result.Warnings.Addf("%s was not judged: %s", benchmark.Qualified(), benchmark.Reason)
	}
	suspect := func(row compare.Row) bool {
		judged := !slices.ContainsFunc(first.Report.NotJudged, func(n compare.NotJudged) bool { return n.ID == row.ID })
		return judged && !slices.Contains(c.edited, row.ID) && (t.isChange(row) && row.Interval != nil || t.isUnsettled(row))
	}
	request.Only = nil
	for _, row := range c.rows {
		if suspect(row) && !slices.Contains(request.Only, row.ID) {
			request.Only = append(request.Only, row.ID)
		}
	}
	if base == head || request.Only == nil {
		return c, nil
	}
	second, err := r.engine(ctx, request)
	if err != nil {
		return nil, err
	}
	c.oldSamples, c.newSamples = append(c.oldSamples, second.Base...), append(c.newSamples, second.Head...)
	var repeated comparison
	repeated.take(second.Report)
	for _, again := range repeated.rows {
		i := slices.IndexFunc(c.rows, func(row compare.Row) bool { return row.ID == again.ID && row.Unit == again.Unit })
		if i < 0 {
			c.rows = append(c.rows, again) // a unit that the first run did not get to
			continue
		}
		if !suspect(c.rows[i]) || lacksSamples(again) {
			continue
		}
		if again.Verdict == compare.Inconclusive && suspect(again) && (again.Delta > 0) == (c.rows[i].Delta > 0) {
			again.Verdict = c.rows[i].Verdict // noisier, but it agrees
		}
		c.rows[i] = again
	}
	return c, nil
}

// take copies the rows and the lists of names from a report.
func (c *comparison) take(report *compare.Report) {
	c.added, c.removed = report.Added, report.Removed
	timed := map[compare.ID]bool{}
	for _, row := range report.Rows {
		timed[row.ID] = timed[row.ID] || row.Unit == benchfile.Time
	}
	once := func(ids []compare.ID, id compare.ID) []compare.ID {
		if slices.Contains(ids, id) {
			return ids
		}
		return append(ids, id)
	}
	for _, row := range report.Rows {
		switch {
		case row.SameCode:
			c.same = once(c.same, row.ID)
		case row.Unit == benchfile.Throughput && timed[row.ID]: // it mirrors the time
		default:
			c.rows = append(c.rows, row)
			if row.Unlike {
				c.edited = once(c.edited, row.ID)
			} else if len(row.OwnChanges) > 0 {
				c.rewritten = once(c.rewritten, row.ID)
			}
		}
	}
	for _, benchmark := range report.NotJudged { // it is stored like a benchmark that was not timed
		c.rows = append(c.rows, compare.Row{ID: benchmark.ID, Unit: benchfile.Time, Verdict: compare.Inconclusive})
	}
}
