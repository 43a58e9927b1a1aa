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
	"example.com/solvebench/internal/gotest/checkout"
	"example.com/solvebench/internal/regress/compare"
)

// The files that [Result.Save] writes for benchstat.
const (
	BaseFile = "base.txt"
	HeadFile = "head.txt"
)

// Result is the verdicts, and what lies behind them.
type Result struct {
	Report     *compare.Report
	Record     *Record
	Base, Head []byte            // the samples, in the Go benchmark format
	Commits    [2]string         // of the base and the head; "" is the working tree
	Files      map[string][]byte // the profiles of the regressions, by their path in an output folder

	repository checkout.Repository
}

// Outputs returns the files that [Result.Save] writes into dir after any run, or none if dir is "".
func Outputs(dir string) []string {
	if dir == "" {
		return nil
	}
	contents, _ := (&Result{Report: compare.NewReport("", "", 0)}).contents()
	paths := []string{filepath.Join(dir, BaseFile)} // first, so that it is the one named if dir is at fault
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		if name != BaseFile {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	return paths
}

func (r *Result) contents() (map[string][]byte, error) {
	contents, err := r.Report.Files()
	contents[BaseFile], contents[HeadFile] = r.Base, r.Head
	record, recordErr := json.Marshal(r.Record)
	contents[RecordFile] = record
	maps.Copy(contents, r.Files)
	return contents, errors.Join(err, recordErr)
}

// Save writes the samples, the record, the full report and the profiles into dir, or into the
// repository's temporary folder if dir is "". It returns the folder.
func (r *Result) Save(ctx context.Context, dir string) (_ string, err error) {
	if dir == "" {
		if dir, err = r.repository.OutputFolder("gate"); err != nil {
			return "", err
		}
	}
	contents, err := r.contents()
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		err = errors.Join(err, files.Save(ctx, filepath.Join(dir, filepath.FromSlash(name)), contents[name]))
	}
	return dir, err
}

// NoVerdictMarkdown is the job summary of a run that ended in err.
func NoVerdictMarkdown(err error) string {
	return "### Benchmarks: no verdict\n\n" + display.EscapeMarkdown(oneLine(err)) + "\n"
}
