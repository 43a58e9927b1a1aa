package gate

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/regress/compare"
)

// The files of samples for benchstat in an output folder.
const (
	BaseFile = "base.txt"
	HeadFile = "head.txt"
)

// Result is the verdicts, and what lies behind them.
type Result struct {
	Report     *compare.Report
	Base, Head []byte // the samples, in the Go benchmark format

	record   *Record
	profiles map[string][]byte // of the regressions, by their path in an output folder
}

func (r *run) result() *Result {
	record := &Record{Version: recordVersion, Report: (*unjudged)(r.report), SameCode: r.sameCode, Causes: r.causes, Waivers: r.waivers}
	for _, b := range r.benchmarks {
		if b.failure != "" {
			r.notJudged(b.failure, b.ID)
		} else {
			record.Benchmarks = append(record.Benchmarks, &b.Evidence)
		}
	}
	return &Result{Report: record.Judge(), Base: r.rawFile(baseSide), Head: r.rawFile(headSide), record: record, profiles: r.profiles}
}

// Outputs returns the files that [Result.Save] writes into dir after any run, or none if dir is "".
func Outputs(dir string) (paths []string) {
	if dir == "" {
		return nil
	}
	reports, _ := compare.NewReport("", "", 0).Files()
	for _, name := range append([]string{BaseFile, HeadFile, recordFile}, slices.Sorted(maps.Keys(reports))...) {
		paths = append(paths, filepath.Join(dir, name))
	}
	return paths
}

// Save writes the samples, the profiles, the record and the report in each format into dir.
func (r *Result) Save(ctx context.Context, dir string) error {
	contents, reportErr := r.Report.Files()
	record, recordErr := json.Marshal(r.record)
	contents[recordFile] = record
	return errors.Join(reportErr, recordErr, r.SaveSamples(ctx, dir), saveAll(ctx, dir, contents))
}

// SaveSamples writes only the samples and the profiles into dir.
func (r *Result) SaveSamples(ctx context.Context, dir string) error {
	return errors.Join(saveAll(ctx, dir, map[string][]byte{BaseFile: r.Base, HeadFile: r.Head}), saveAll(ctx, dir, r.profiles))
}

func saveAll(ctx context.Context, dir string, contents map[string][]byte) (err error) {
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		err = errors.Join(err, files.Save(ctx, filepath.Join(dir, filepath.FromSlash(name)), contents[name]))
	}
	return err
}

// NoVerdictMarkdown returns the job summary of a run that ended in err.
func NoVerdictMarkdown(err error) string {
	return "### Benchmarks: no verdict\n\n" + display.EscapeMarkdown(oneLine(err)) + "\n"
}
