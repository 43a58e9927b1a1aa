package report

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/teach/report/page"
	"example.com/solvebench/internal/teach/report/runfile"
)

// Paths says where a report comes from and where it goes.
type Paths struct {
	From   string // a saved run or Go benchmark results; empty if the run is measured afresh
	Page   string
	Charts string // the folder for the charts, or empty
}

// Published lists what was written, and the checks that failed.
type Published struct {
	Page     string   `json:"page"`
	SavedRun string   `json:"saved_run,omitempty"`
	Charts   []string `json:"charts,omitempty"`
	Failures []string `json:"failures"`
}

// Check finds out before a long run, rather than after it, whether the report can be written.
func (p Paths) Check() error {
	source, _ := os.Stat(p.From)
	if target, _ := os.Stat(p.Page); os.SameFile(source, target) {
		return fmt.Errorf("the page would overwrite %s, which it is drawn from; give -o another name", p.From)
	}
	if p.Charts != "" {
		if err := files.CheckWritable(filepath.Join(p.Charts, "chart.svg")); err != nil {
			return err
		}
	}
	if err := files.CheckWritable(p.Page); err != nil || p.savedRun() == "" {
		return err
	}
	return files.CheckWritable(p.savedRun())
}

// savedRun is empty for a run that is saved already, and where the page goes to a device or a
// pipe, which has no place beside it.
func (p Paths) savedRun() string {
	if info, err := os.Stat(p.Page); p.From != "" || err == nil && !info.Mode().IsRegular() {
		return ""
	}
	return runfile.PathBeside(p.Page)
}

// Publish writes a run as a page, with the illustrations of those of its games that are among
// games. It saves the run first, so that the run outlasts any trouble with the page.
func Publish(ctx context.Context, run *runfile.Run, games []impl.Game, paths Paths) (Published, error) {
	published := Published{Page: paths.Page, SavedRun: paths.savedRun(), Failures: run.Failures()}
	if published.SavedRun != "" {
		encoded, err := run.Encode()
		if err != nil {
			return Published{}, err
		}
		if err := files.Write(published.SavedRun, encoded); err != nil {
			return Published{}, err
		}
	}
	drawn, err := page.Render(ctx, run, games)
	if err != nil {
		return Published{}, err
	}
	if err := files.Write(paths.Page, drawn.HTML); err != nil || paths.Charts == "" {
		return published, err
	}
	for _, name := range slices.Sorted(maps.Keys(drawn.Charts)) {
		path := filepath.Join(paths.Charts, name+".svg")
		if err := files.Write(path, []byte(drawn.Charts[name])); err != nil {
			return Published{}, err
		}
		published.Charts = append(published.Charts, path)
	}
	return published, nil
}
