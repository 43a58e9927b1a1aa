package gate

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/regress/compare"
)

// The files that [Result.Save] writes for benchstat.
const (
	BaseFile = "base.txt"
	HeadFile = "head.txt"
)

// Result is the verdicts, and the samples behind them in the Go benchmark format.
type Result struct {
	Report     *compare.Report
	Base, Head []byte
}

// Save writes the samples into dir, or into a new temporary folder if dir is "".
func (r *Result) Save(dir string) (basePath, headPath string, err error) {
	if dir == "" {
		if dir, err = os.MkdirTemp("", "solvebench-samples-"); err != nil {
			return "", "", err
		}
	}
	basePath, headPath = filepath.Join(dir, BaseFile), filepath.Join(dir, HeadFile)
	return basePath, headPath, errors.Join(files.Write(basePath, r.Base), files.Write(headPath, r.Head))
}

// NoVerdictMarkdown is the job summary of a run that ended in err.
func NoVerdictMarkdown(err error) string {
	reason := strings.Join(strings.Fields(err.Error()), " ")
	return "### Benchmarks: no verdict\n\n" + display.EscapeMarkdown(reason) + "\n"
}
