package history

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/config"
	"example.com/solvebench/internal/regress/revisions"
)

// Options say what to measure, and where to keep it.
type Options struct {
	Dir      string
	Span     Span
	Settings *config.Settings
	// Selection describes the flags that choose the benchmarks, for the entries to record.
	Selection string
	Precision float64          // in percent; 0 stops timing when the verdict is clear
	Accept    []*regexp.Regexp // recorded in the entry of the last commit
	Retry     bool             // measure again the commits that were skipped, or left a change open
	// Waivers returns the trailers that the commits brought, as [revisions.Repository.Waivers] does.
	Waivers  func(context.Context, []revisions.Commit) (map[string][]config.Waiver, []string, error)
	Progress func(done, total int, doing string)
}

type run struct {
	options  Options
	engine   revisions.Engine
	folder   *folder
	timeline *timeline
	result   *Result
	wanted   []int        // the commits to measure, in order
	fresh    map[int]bool // those that this run has measured
	unusable error        // why the last commit that was skipped was
}

// Run measures the commits of the span that the folder lacks, and draws the page. Each entry is
// saved as soon as it is measured, and the page is drawn even if the run ends early.
func Run(ctx context.Context, engine revisions.Engine, options Options) (*Result, error) {
	page := PagePath(options.Dir)
	if err := checkReplaceable(page); err != nil {
		return nil, err
	}
	folder, err := openFolder(ctx, options.Dir)
	if err != nil {
		return nil, err
	}
	r := &run{options: options, engine: engine, folder: folder, fresh: map[int]bool{}}
	r.timeline = newTimeline(options.Span.Line, options.Settings)
	r.result = &Result{Page: page, Threshold: options.Settings.Threshold, Findings: []*Finding{}, Skipped: []revisions.Skipped{}, Warnings: []string{}}
	if options.Span.Shallow {
		r.result.warn("the clone is shallow, so creep that began before its first commit goes unseen; %s", unshallowAdvice)
	}
	from, to := r.bounds()
	err = r.replay(ctx, from, to)
	if len(r.timeline.measured) > 0 {
		r.conclude(from, to)
		err = errors.Join(err, r.drawPage(context.WithoutCancel(ctx)))
	}
	if err != nil {
		return nil, err
	}
	if len(r.timeline.measured) == 0 {
		return nil, r.cannotMeasure(to)
	}
	if r.folder.isSkipped(r.timeline.line[to].Hash) {
		r.result.Incomplete = r.cannotMeasure(to)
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
	return slices.IndexFunc(r.timeline.line, func(c revisions.Commit) bool { return r.folder.entries[c.Hash] != nil })
}

// replay walks the line, taking each commit's entry from the folder or else measuring it.
func (r *run) replay(ctx context.Context, from, to int) error {
	line, start := r.timeline.line, from
	if oldest := r.oldestEntry(); oldest >= 0 {
		start = min(start, oldest)
	}
	waivers, warnings, err := r.options.Waivers(ctx, line[start:])
	if err != nil {
		return err
	}
	r.result.Warnings = append(r.result.Warnings, warnings...)
	for index := from; index <= to; index++ {
		if e := r.folder.entries[line[index].Hash]; e == nil || r.options.Retry && r.needsRetry(e) {
			r.wanted = append(r.wanted, index)
		}
	}
	twins := r.folder.twinsOf(line, r.timeline.position)
	var pending []config.Waiver
	var stopped error // after which the entries that exist are still replayed, for the page
	for index := start; index < len(line); index++ {
		if _, wanted := slices.BinarySearch(r.wanted, index); wanted && stopped == nil {
			stopped = r.obtain(ctx, index, twins)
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
		if !r.folder.isSkipped(line[index].Hash) { // a skipped commit's slowdown shows in the next
			pending = nil
		}
		if index == to && stopped == nil {
			stopped = r.acceptFlags(ctx, index, e)
		}
	}
	return stopped
}

// obtain saves an entry for the commit at index.
func (r *run) obtain(ctx context.Context, index int, twins twins) (err error) {
	if done, _ := slices.BinarySearch(r.wanted, index); r.options.Progress != nil {
		r.options.Progress(done, len(r.wanted), r.timeline.line[index].String())
	}
	former, e := r.folder.entries[r.timeline.line[index].Hash], twins.entryFor(index)
	if e != nil && former == nil {
		r.result.Reused++
	} else if e, err = r.measure(ctx, index); err != nil || ctx.Err() != nil && e.skipped != "" {
		return cmp.Or(ctx.Err(), err) // an interrupt can look like a failed build
	} else {
		r.fresh[index] = true
		r.result.Measured++
		r.result.Inconclusive += e.inconclusiveRows()
	}
	if former != nil {
		e.accepted = former.accepted
	}
	return r.folder.save(ctx, e)
}

// needsRetry tells whether measuring a commit again could tell more.
func (r *run) needsRetry(e *entry) bool {
	return e.skipped != "" || slices.ContainsFunc(e.comparisons, func(c *comparison) bool {
		return slices.ContainsFunc(c.rows, func(row compare.Row) bool { return r.timeline.isDoubtful(row) && !slices.Contains(c.edited, row.ID) })
	})
}

func (r *run) checkSelection(e *entry) {
	if e.selection != r.options.Selection {
		r.result.warn("some entries were measured with %q, and are kept as they are; use a new folder to measure them with %q",
			e.selection, r.options.Selection)
	}
}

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
func (r *run) acceptFlags(ctx context.Context, index int, e *entry) error {
	for _, waiver := range config.FlagWaivers(r.options.Accept) {
		if slices.Contains(e.accepted, waiver.Pattern.String()) {
			continue
		}
		if !r.timeline.accept(index, waiver) {
			r.result.warn("%s waived nothing", waiver)
			continue
		}
		e.accepted = append(e.accepted, waiver.Pattern.String())
		if err := r.folder.save(ctx, e); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) cannotMeasure(index int) error {
	commit := r.timeline.line[index]
	problem := fmt.Errorf("the last commit, %s, %s; --retry measures skipped commits again", commit.Short(), r.folder.entries[commit.Hash].skipped)
	if unusable, ok := errors.AsType[*revisions.UnusableError](r.unusable); ok && unusable.Commit == commit.Hash {
		return fmt.Errorf("%w\n%w", problem, unusable.Err)
	}
	return problem
}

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
	for _, b := range r.timeline.benchmarks {
		if b.doubtful && !b.removed {
			r.result.Unsettled = append(r.result.Unsettled, b.id)
		}
	}
	slices.SortStableFunc(r.result.Findings, func(a, b *Finding) int { return cmp.Compare(b.commit, a.commit) })
	for _, commit := range r.timeline.line[from : to+1] {
		if r.folder.isSkipped(commit.Hash) {
			r.result.Skipped = append(r.result.Skipped, revisions.Skipped{Commit: commit, Reason: r.folder.entries[commit.Hash].skipped})
		}
	}
}
