package ladder

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"html/template"
	"path/filepath"
	"slices"
	"strings"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/chart"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/base/lazy"
	"example.com/solvebench/internal/base/webpage"
)

// The files in the folder of -o.
const (
	SamplesFile = "bench.txt"
	PageFile    = "index.html"
)

const pageTitle = "solvebench ladder"

// mostCharts keeps the page of a file with thousands of benchmarks quick to write and to open.
const mostCharts = 60

var (
	//go:embed page.css
	pageStyle string
	//go:embed page.html
	pageText string
	pageBody = lazy.Template("ladder", pageText)
)

// CheckOutputs is called before the work. It fails if one of the files in writes, or the page in dir,
// cannot be written or is among reads, or if that page is not a ladder's. dir may be empty.
func CheckOutputs(dir string, reads []string, writes ...string) error {
	if dir == "" {
		return files.CheckOutputs(reads, writes...)
	}
	page := filepath.Join(dir, PageFile)
	return cmp.Or(files.CheckOutputs(reads, append(writes, page)...), webpage.CheckReplaceable(page, pageTitle))
}

// SavePage writes the page into dir.
func (r *Report) SavePage(ctx context.Context, dir string) error {
	page, err := r.Page()
	if err != nil {
		return err
	}
	return files.Save(ctx, filepath.Join(dir, PageFile), page)
}

type pageView struct {
	Title, Machine string
	Checked, Notes []string
	Failures       []string
	Ladders        []ladderView
	Threshold      int
}

type ladderView struct {
	ID, Name             string
	Leads, Steps, Growth *display.Table
	Crossovers           []string
	Plots, Bars          []figure
	Times, Memory, Tests *display.Table
	Sources              []Source
}

type figure struct {
	Picture template.HTML
	Caption string
}

// Page returns one HTML file that needs no network.
func (r *Report) Page() ([]byte, error) {
	view := pageView{
		Title: r.run.Title, Machine: r.machine(), Threshold: threshold,
		Checked: r.run.Checked, Failures: r.run.Failures, Notes: slices.Concat(r.run.Notes, r.Caveats),
	}
	charts := 0
	for i, l := range r.Ladders {
		section := l.view(fmt.Sprint("ladder-", i+1), r.run.Sources)
		if charts < mostCharts {
			section.Plots, section.Bars = l.figures(mostCharts - charts)
			if charts += len(section.Plots) + len(section.Bars); charts >= mostCharts {
				view.Notes = append(view.Notes, fmt.Sprintf("The page draws at most %d charts. The tables are complete.", mostCharts))
			}
		}
		view.Ladders = append(view.Ladders, section)
	}
	return webpage.Render(webpage.Page{
		Title: pageTitle + ": " + view.Title, Body: pageBody(),
		Style: template.CSS(chart.Style + pageStyle), Script: template.JS(chart.Script),
	}, view)
}

// machine describes where the first benchmark ran.
func (r *Report) machine() string {
	if len(r.Ladders) == 0 {
		return ""
	}
	config := r.Ladders[0].Series[0].Inputs[0].Timings[0].benchmark.Config
	parts := []string{config["cpu"], strings.Trim(config["goos"]+"/"+config["goarch"], "/")}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

func (l Ladder) view(id string, sources []Source) ladderView {
	view := ladderView{ID: id, Name: l.Name, Crossovers: l.crossoverSentences()}
	unlessEmpty := func(t *display.Table) *display.Table {
		if len(t.Rows) == 0 {
			return nil
		}
		return t
	}
	inputs := l.inputs()
	view.Growth, view.Tests = unlessEmpty(l.growthTable()), unlessEmpty(l.benchstatOfSteps(benchfile.Time, len(inputs)))
	view.Times = gridOf(inputs, l.Versions, func(t Timing) string {
		return strings.TrimSpace(t.time() + " " + benchfile.Spread(t.times()))
	})
	if inputs[0].Timings[0].Bytes != nil {
		view.Memory = gridOf(inputs, l.Versions, Timing.memory)
	}
	if len(l.Versions) > 1 {
		view.Leads = l.leadsTable()
	}
	if len(l.Versions) > mostColumns {
		view.Steps = unlessEmpty(l.stepsTable())
	}
	for _, source := range sources {
		if slices.Contains(l.Versions, source.Version) && (source.Ladder == "" || source.Ladder == l.Name) {
			view.Sources = append(view.Sources, source)
		}
	}
	return view
}

// figures returns up to most charts: lines for each series of sizes, and bars for each other input.
func (l Ladder) figures(most int) (plots, bars []figure) {
	for _, s := range l.Series {
		if s.sized() && len(plots) < most {
			plots = append(plots, l.plot(s))
		}
		for _, in := range s.Inputs {
			if !s.sized() && len(in.Timings) > 1 && len(plots)+len(bars) < most {
				bars = append(bars, l.bars(in))
			}
		}
	}
	return plots, bars
}

func (l Ladder) plot(s Series) figure {
	lines := chart.Lines{
		Title: strings.TrimSuffix(l.Name+", "+s.prefix(), ", "),
		X:     chart.Axis{Label: "size n", Log: true},
		Y:     chart.Axis{Label: "time of one call", Unit: chart.Seconds, Log: true},
	}
	for _, version := range l.Versions {
		line := chart.Series{Name: version, Look: l.look(version)}
		for _, in := range s.Inputs {
			if t, ran := in.timing(version); ran {
				point := chart.Point{X: float64(in.Size), Y: t.seconds(), Low: slices.Min(t.times()), High: slices.Max(t.times())}
				line.Points = append(line.Points, point)
			}
		}
		if len(line.Points) > 0 {
			lines.Series = append(lines.Series, line)
		}
	}
	caption := "Each point is a median, and its bar spans the samples. Both axes are logarithmic."
	for _, c := range s.Crossovers {
		lines.Marks = append(lines.Marks, chart.Mark{X: float64(c.roughEstimate()), Label: "n ≈ " + display.Count(c.roughEstimate())})
	}
	if len(lines.Marks) > 0 {
		caption += " A dashed upright line marks a crossover."
	}
	return figure{lines.HTML(), strings.Join(append([]string{caption}, lines.HiddenNotes()...), " ")}
}

// look spreads a few versions over the palette, in which neighbours have similar colours.
func (l Ladder) look(version string) chart.Look {
	place := chart.Look(slices.Index(l.Versions, version))
	if len(l.Versions) <= mostColumns {
		return place * chart.Blue / chart.Look(max(1, len(l.Versions)-1))
	}
	return place
}

func (l Ladder) bars(in Input) figure {
	bars := chart.Bars{Title: cmp.Or(in.Name, l.Name)}
	for _, t := range in.Timings {
		bars.Bars = append(bars.Bars, chart.Bar{
			Name: t.Version, Look: l.look(t.Version), Seconds: t.seconds(), Low: slices.Min(t.times()), High: slices.Max(t.times()),
		})
	}
	return figure{Picture: template.HTML(bars.Draw())}
}
