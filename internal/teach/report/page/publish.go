package page

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/chart"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/base/webpage"
	"example.com/solvebench/internal/teach/report"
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

// Check returns an error if the report could not be written, so that a long run is not wasted.
// Others are the command's further outputs.
func (p Paths) Check(others ...string) error {
	if files.Same(p.From, p.Page) && !files.IsStream(p.Page) {
		return fmt.Errorf("the page would overwrite %s, which it is drawn from; give -o another name", p.From)
	}
	writes := append([]string{p.Page, p.savedRun()}, others...)
	if p.Charts != "" {
		writes = append(writes, filepath.Join(p.Charts, "chart.svg"))
	}
	if err := files.CheckOutputs([]string{p.From}, writes...); err != nil {
		return err
	}
	return cmp.Or(webpage.CheckReplaceable(p.Page, Title), report.CheckReplaceable(p.savedRun()))
}

// savedRun returns the path of the saved run. It is empty for a run that is saved already, and where
// the page goes to stdout, a device or a pipe, which has no place beside it.
func (p Paths) savedRun() string {
	if p.From != "" || files.IsStream(p.Page) {
		return ""
	}
	return report.PathBeside(p.Page)
}

// Publish writes a run as a page, with the illustrations of those of its games that are among
// games. It saves the run first, so that the run outlasts any trouble with the page.
func Publish(ctx context.Context, run *report.Run, games []impl.Game, paths Paths) (Published, error) {
	published := Published{Page: paths.Page, SavedRun: paths.savedRun(), Failures: run.Failures()}
	if published.SavedRun != "" {
		encoded, err := run.Encode()
		if err != nil {
			return Published{}, err
		}
		if err := files.Save(ctx, published.SavedRun, encoded); err != nil {
			return Published{}, err
		}
	}
	drawn, err := Render(ctx, run, games)
	if err != nil {
		return Published{}, err
	}
	if err := files.Save(ctx, paths.Page, drawn.HTML); err != nil || paths.Charts == "" {
		return published, err
	}
	for _, name := range slices.Sorted(maps.Keys(drawn.Charts)) {
		path := filepath.Join(paths.Charts, name+".svg")
		if err := cmp.Or(files.CheckOutputs([]string{paths.From}, paths.Page, path), chart.CheckReplaceable(path)); err != nil {
			return Published{}, err
		}
		if err := files.Save(ctx, path, []byte(drawn.Charts[name])); err != nil {
			return Published{}, err
		}
		published.Charts = append(published.Charts, path)
	}
	return published, nil
}
