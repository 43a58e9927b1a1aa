package history

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/webpage"
	"example.com/solvebench/internal/gotest/checkout"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/config"
	"example.com/solvebench/internal/regress/gate"
)

// Options say what to measure, and where to keep it.
type Options struct {
	Dir      string
	Span     Span
	Settings *config.Settings
	// Selection describes the flags that choose the benchmarks, for the entries to record.
	Selection string
	TestFlags []string        // for the commands that the report suggests
	Precision float64         // in percent; 0 stops timing when the verdict is clear
	Accept    []config.Waiver // recorded in the entry of the last commit
	Retry     bool            // measure again the commits that were skipped, or left a change open
	Progress  func(done, total int, doing string)
}

// run is the state of one call of [Run].
type run struct {
	options  Options
	engine   gate.Engine
	folder   *folder
	timeline *timeline
	result   *Result
	fresh    map[int]bool // the commits that this run has measured
	// failures say why commits could not be measured in this run, by hash.
	failures map[string]*gate.UnusableError
	// unsaved are the commits that were skipped since the last one that was measured.
	unsaved []*entry
}

func newRun(engine gate.Engine, folder *folder, options Options) *run {
	return &run{
		options: options, engine: engine, folder: folder, timeline: newTimeline(options.Span.Line, options.Settings),
		fresh: map[int]bool{}, failures: map[string]*gate.UnusableError{},
		result: &Result{
			Page: PagePath(options.Dir), Threshold: options.Settings.Threshold, testFlags: options.TestFlags,
			Findings: []*Finding{}, Skipped: []gate.Skipped{}, Warnings: compare.Warnings{},
		},
	}
}

// Run measures the commits of the span that the folder lacks, and draws the page. Each entry is
// saved as soon as it is measured, and the page is drawn even if the run ends early.
func Run(ctx context.Context, engine gate.Engine, options Options) (*Result, error) {
	if err := webpage.CheckReplaceable(PagePath(options.Dir), pageTitle); err != nil {
		return nil, err
	}
	folder, err := openFolder(ctx, options.Dir)
	if err != nil {
		return nil, err
	}
	r := newRun(engine, folder, options)
	if options.Span.Shallow {
		r.result.Warnings.Addf("the clone is shallow, so creep that began before its first commit goes unseen; %s", unshallowAdvice)
	}
	from, to := r.bounds()
	err = r.replay(ctx, from, to)
	if len(r.timeline.measured) == 0 {
		return nil, cmp.Or[error](err, r.findGap(from, to)) // the last commit was skipped, so there is a gap
	}
	r.conclude(from, to)
	if err != nil {
		r.result.gap = &gap{summary: "the run ended early", cause: err}
		if errors.Is(err, context.Canceled) {
			r.result.gap = &gap{summary: "the run was interrupted"}
		}
	}
	if err := errors.Join(err, r.drawPage(context.WithoutCancel(ctx))); err != nil {
		return nil, err
	}
	return r.result, nil
}

// bounds returns the first and last commit that the run answers for.
func (r *run) bounds() (from, to int) {
	span := r.options.Span
	if span.Last == 0 {
		return span.From, span.To
	}
	from = max(0, span.To+1-span.Last)
	switch oldest := r.oldestEntry(); {
	case oldest >= 0 && span.Extend:
		from = min(from, oldest)
	case oldest >= 0:
		from = min(oldest, span.To)
	case from > 0:
		r.result.Notes = append(r.result.Notes, fmt.Sprintf("this history starts with the last %s; give a range or --last to go back further",
			display.Counted(span.Last, "commit")))
	}
	if span.Shallow { // the first commit only seems to have no parent
		from = max(from, 1)
	}
	return from, span.To
}

func (r *run) oldestEntry() int {
	return slices.IndexFunc(r.timeline.line, func(c checkout.Commit) bool { return r.folder.entries[c.Hash] != nil })
}

// replay walks the line, taking each commit's entry from the folder or else measuring it.
func (r *run) replay(ctx context.Context, from, to int) error {
	line, start := r.timeline.line, from
	if oldest := r.oldestEntry(); oldest >= 0 {
		start = min(start, oldest)
	}
	waivers, warnings, err := r.options.Span.Waivers(ctx, line[start:])
	if err != nil {
		return err
	}
	r.result.Warnings.Add(warnings...)
	reusable := r.folder.rebasedFrom(line, r.timeline.position)
	var pending []config.Waiver
	var stopped error // after which the entries that exist are still replayed, for the page
	for index := start; index < len(line); index++ {
		if from <= index && index <= to && stopped == nil && r.needsMeasuring(index, index == to) {
			r.progress(index, to)
			stopped = r.obtain(ctx, index, reusable)
		}
		e := r.folder.entries[line[index].Hash]
		if e != nil {
			r.timeline.add(index, e)
			r.checkSelection(e)
		}
		pending = slices.Concat(pending, waivers[line[index].Hash], storedWaivers(e))
		for _, waiver := range pending {
			r.timeline.accept(index, waiver)
		}
		if e == nil || e.skipped == "" { // a skipped commit's slowdown shows in the next
			pending = nil
		}
		if index == to && stopped == nil {
			stopped = r.acceptFlags(ctx, index)
		}
	}
	return stopped
}

// needsMeasuring reports whether the commit at index has no entry, or one that measuring again could improve.
func (r *run) needsMeasuring(index int, isLast bool) bool {
	t := r.timeline
	e := r.folder.entries[t.line[index].Hash]
	switch {
	case e == nil:
		return true
	case e.skipped != "":
		return r.options.Retry || !r.folder.isSkipped(e.commit)
	case e.standsAlone():
		return index > 0
	}
	// It was compared across a commit that was skipped then, and has been measured since.
	if against, onLine := t.position[e.comparisons[0].against]; onLine && against < t.latest {
		return true
	}
	return slices.ContainsFunc(e.comparisons, func(c *comparison) bool {
		return slices.ContainsFunc(c.rows, func(row compare.Row) bool {
			return !slices.Contains(c.edited, row.ID) && t.isUnsettled(row) && (r.options.Retry || isLast && t.possibleLoss(row) >= doubling)
		})
	})
}

// progress reports that the commit at index is next. The total counts the later ones without an entry.
func (r *run) progress(index, to int) {
	if r.options.Progress == nil {
		return
	}
	done, left := r.result.Measured+r.result.Reused, 1
	for _, commit := range r.timeline.line[index+1 : to+1] {
		if r.folder.entries[commit.Hash] == nil {
			left++
		}
	}
	r.options.Progress(done, done+left, r.timeline.line[index].String())
}

// obtain gives the commit at index an entry, by reusing one from before a rebase or by measuring it.
func (r *run) obtain(ctx context.Context, index int, reusable rebased) error {
	former := r.folder.entries[r.timeline.line[index].Hash]
	if reused := reusable.entryFor(index); reused != nil && former == nil {
		r.result.Reused++
		return r.folder.save(ctx, reused)
	}
	e, err := r.measure(ctx, index)
	if err != nil || ctx.Err() != nil && e.skipped != "" {
		return cmp.Or(ctx.Err(), err) // an interrupt can look like a failed build
	}
	if former != nil {
		if e == former || e.skipped != "" && former.skipped == "" {
			return nil // a failure never replaces a measurement
		}
		e.accepted = former.accepted
	}
	if e.skipped != "" {
		r.folder.entries[e.commit], r.unsaved = e, append(r.unsaved, e)
		return nil
	}
	r.fresh[index] = true
	r.result.Inconclusive += e.inconclusiveRows()
	r.folder.entries[e.commit] = e
	lasting := slices.DeleteFunc(r.unsaved, func(skipped *entry) bool { return !r.isLasting(skipped) })
	r.unsaved = nil
	for _, known := range append(lasting, e) {
		if err := r.folder.save(ctx, known); err != nil {
			return err
		}
		r.result.Measured++
	}
	return nil
}

// isLasting reports whether the skip of a commit may be stored, now that this machine has measured a
// later one. A benchmark may fail or hang by the machine's fault, but to try it on every run can cost a
// timeout each. So that skip is stored if the next commit was compared with an earlier one, which leaves
// no slowdown hidden.
func (r *run) isLasting(skipped *entry) bool {
	if skipped.skipped == noBenchmarks {
		return true
	}
	fault, index := r.failures[skipped.commit].Fault, r.timeline.position[skipped.commit]
	for _, commit := range r.timeline.line[index+1:] {
		if next := r.folder.entries[commit.Hash]; fault == gate.BenchmarkFault && next != nil && next.skipped == "" {
			return r.timeline.position[next.comparisons[0].against] < index
		}
	}
	return fault == gate.SourceFault
}

// checkSelection warns of an entry that was measured with other flags.
func (r *run) checkSelection(e *entry) {
	if e.selection != r.options.Selection {
		r.result.Warnings.Addf("some entries were measured with %q, and are kept as they are; use a new folder to measure them with %q",
			e.selection, r.options.Selection)
	}
}

// storedWaivers returns the waivers that --accept has recorded in an entry.
func storedWaivers(e *entry) []config.Waiver {
	if e == nil {
		return nil
	}
	var waivers []config.Waiver
	for _, text := range e.accepted {
		var pattern config.Pattern
		if pattern.UnmarshalText([]byte(text)) == nil {
			waivers = append(waivers, config.Waiver{Pattern: pattern})
		}
	}
	return waivers
}

// acceptFlags records the patterns of --accept that accept something, so that later runs need none.
// They go into the entry of the latest commit that was measured.
func (r *run) acceptFlags(ctx context.Context, index int) error {
	if r.timeline.latest < 0 {
		return nil
	}
	e := r.folder.entries[r.timeline.line[r.timeline.latest].Hash]
	for _, waiver := range r.options.Accept {
		if slices.Contains(e.accepted, waiver.Pattern.String()) {
			continue
		}
		if !r.timeline.accept(index, waiver) {
			r.result.Warnings.Addf("%s waived nothing", waiver)
			continue
		}
		e.accepted = append(e.accepted, waiver.Pattern.String())
		if err := r.folder.save(ctx, e); err != nil {
			return err
		}
	}
	return nil
}
