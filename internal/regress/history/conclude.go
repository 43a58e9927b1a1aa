package history

import (
	"cmp"
	"slices"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/regress/gate"
)

// conclude fills in what was found from the commit from to the commit to.
func (r *run) conclude(from, to int) {
	r.result.Commits, r.result.Benchmarks = to-from+1, len(r.timeline.benchmarks)
	for _, f := range r.timeline.findings() {
		if from <= f.commit && f.commit <= to {
			// A slowdown that is gone again fails only the run that finds it.
			f.Fails = f.Status == Open || f.Status == Undone && r.fresh[f.commit]
			r.result.Findings = append(r.result.Findings, f)
		}
	}
	slices.SortStableFunc(r.result.Findings, func(a, b *Finding) int { return cmp.Compare(b.commit, a.commit) })
	for _, commit := range r.timeline.line[from : to+1] {
		switch e := r.folder.entries[commit.Hash]; {
		case e == nil:
		case e.skipped != "":
			r.result.Skipped = append(r.result.Skipped, gate.Skipped{Commit: commit, Reason: e.skipped})
		case e.standsAlone() && len(commit.Parents) > 0:
			r.result.alone = append(r.result.alone, commit)
		}
	}
	unchecked := 0
	for _, b := range r.timeline.benchmarks {
		if b.removed {
			continue
		}
		if b.unsettled {
			r.result.Unsettled = append(r.result.Unsettled, b.id)
		}
		for _, index := range b.uncompared {
			if from <= index && index <= to {
				r.result.uncompared = append(r.result.uncompared, uncompared{b.id, r.timeline.line[index]})
			}
		}
		if b.possibleLoss >= doubling || slices.Contains(b.uncompared, to) {
			unchecked++
		} else {
			r.result.possibleLoss = max(r.result.possibleLoss, b.possibleLoss)
		}
	}
	if r.result.gap = r.findGap(from, to); r.result.gap == nil && unchecked > 0 {
		r.result.gap = &gap{summary: "a doubling was not ruled out in " + display.Counted(unchecked, "benchmark")}
	}
}

// findGap returns what keeps the run from a verdict, or nil. The last commit must have been
// compared with an earlier one. So must each that this run measured, unless the earlier ones are broken
// in their source, since otherwise the machine may be hiding a slowdown.
func (r *run) findGap(from, to int) *gap {
	line := r.timeline.line
	e, last := r.folder.entries[line[to].Hash], "the last commit, "+line[to].Short()+", "
	switch {
	case e == nil:
		return &gap{summary: last + "was not measured"}
	case e.skipped != "" && r.failures[e.commit] != nil:
		return &gap{summary: last + e.skipped, cause: r.failures[e.commit].Err}
	case e.skipped != "":
		return &gap{summary: last + e.skipped}
	}
	for index := to; index >= from; index-- {
		if e := r.folder.entries[line[index].Hash]; e == nil || !e.standsAlone() {
			continue
		}
		alone := &gap{summary: line[index].Short() + " could not be compared with an earlier commit"}
		if index > 0 {
			if failure := r.failures[line[index-1].Hash]; failure != nil && (index == to || r.fresh[index] && failure.Fault != gate.SourceFault) {
				alone.cause = failure
			}
		}
		if index == to || alone.cause != nil {
			return alone
		}
	}
	return nil
}
