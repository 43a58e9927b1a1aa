package gate

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/regress/compare"
)

const (
	// profilingTime is for all regressions together. Where there are many, most share one cause.
	profilingTime = 8 * time.Second
	// The largest few get as long as a clear profile takes, and the rest a quick look.
	thoroughProfiles = 3
	thoroughProfile  = 6 * time.Second
	quickProfile     = 1500 * time.Millisecond
)

// explainRegressions profiles the rows that fail the gate, and keeps the profiles in the result.
func (p *processes) explainRegressions(ctx context.Context, result *Result, options Options) error {
	allowed := profilingTime
	if options.Budget > 0 {
		allowed = min(allowed, max(options.Budget-p.clock(), options.Budget/5, quickProfile))
	}
	deadline, rows := p.clock()+allowed, worthExplaining(result.Report)
	result.Files = map[string][]byte{}
	for i, row := range rows {
		left := deadline - p.clock()
		if i > 0 && left < quickProfile && !isMemory(row.Unit) || left <= 0 {
			continue
		}
		options.progress(i, len(rows), "of the regressions, profiling "+strings.TrimPrefix(row.Benchmark, "Benchmark"))
		builds, limit := p.builds(ctx, row.Package, 0), quickProfile
		if i < thoroughProfiles {
			limit = min(thoroughProfile, left)
		}
		why, files, err := p.workspace.explain(ctx, *row, [2]gotest.Binary{builds[base].Binary, builds[head].Binary}, p.settings, limit)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			reason, _, _ := strings.Cut(err.Error(), "\n")
			result.Report.Warn("%s could not be profiled: %s", row.Benchmark, reason)
			continue
		}
		row.Why, why.Folder = why, path.Join("why", fmt.Sprint(i+1, "-", fileName(row.Benchmark+"-"+row.Unit)))
		for name, content := range files {
			result.Files[path.Join(why.Folder, name)] = content
		}
	}
	return nil
}

// worthExplaining returns, largest first, the regressed time of each benchmark and one regressed
// unit of its memory. Counted work names its functions by itself.
func worthExplaining(report *compare.Report) []*compare.Row {
	var rows []*compare.Row
	for i := range report.Rows {
		row := &report.Rows[i]
		if row.Verdict != compare.Regressed || row.Accepted || row.Unit != benchfile.Time && !isMemory(row.Unit) {
			continue
		}
		if last := len(rows) - 1; last >= 0 && rows[last].ID == row.ID && isMemory(rows[last].Unit) {
			rows = rows[:last] // allocs/op follows B/op, and is the more exact
		}
		rows = append(rows, row)
	}
	slices.SortStableFunc(rows, func(a, b *compare.Row) int { return cmp.Compare(b.Delta, a.Delta) })
	return rows
}

var unsafeInFileName = regexp.MustCompile(`[^\w=-]+`)

func fileName(text string) string {
	const longest = 80
	return fmt.Sprintf("%.*s", longest, unsafeInFileName.ReplaceAllString(strings.TrimPrefix(text, "Benchmark"), "_"))
}

// locateFunctions says where the functions with extra work are, and which of them were edited.
func (w *workspace) locateFunctions(report *compare.Report) {
	for _, row := range report.Rows {
		for i := range row.Functions {
			f := &row.Functions[i]
			if f.Edited = w.edited(f.Name); f.Edited {
				f.File, f.Line = w.pair.Head.Name(w.edits[f.Name].File), w.edits[f.Name].Line
			}
		}
	}
}
