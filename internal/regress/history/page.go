package history

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"math"
	"os"
	"slices"
	"strconv"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/base/webpage"
	"example.com/solvebench/internal/regress/compare"
)

var (
	//go:embed assets/page.html
	pageBody string
	//go:embed assets/page.css
	pageStyle string
	//go:embed assets/page.js
	pageScript string
)

const pageTitle = "solvebench history"

// checkReplaceable protects an index.html that is not ours, as in the folder of a web site.
func checkReplaceable(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return nil // any other trouble shows when it is written
	}
	defer file.Close()
	const headLength = 4 << 10
	head, _ := io.ReadAll(io.LimitReader(file, headLength))
	if len(head) > 0 && !bytes.Contains(head, []byte("<title>"+pageTitle+"</title>")) {
		return fmt.Errorf("%s is not a page of solvebench history, and would be replaced; give -o a folder of its own", path)
	}
	return nil
}

type pageView struct {
	Setting string
	Open    int
	Charts  []*chartView
	Data    pageData
}

// pageData is what the script draws from. Commits are counted from the first that is shown.
type pageData struct {
	Commits [][3]string  `json:"commits"` // hash, subject and day
	Charts  []*chartView `json:"charts"`
}

// chartView is one series. Only its points are sent, so a level stretch costs nothing.
type chartView struct {
	Name     string `json:"name"`
	Unit     string `json:"unit"`
	Relative bool   `json:"relative"`
	// Points have four numbers each: the commit, the level, and the two ends of its interval.
	// A relative level is the change since the start, in percent.
	Points []float64  `json:"points"`
	Last   int        `json:"last"`
	Marks  []markView `json:"marks"`

	Change, Tone, About string  `json:"-"`
	size, largest       float64 // of the whole change, and of the largest finding
}

type markView struct {
	Commit int    `json:"commit"`
	Since  int    `json:"since"`
	Label  string `json:"label"`
	Tone   string `json:"tone"`
}

func (r *run) drawPage(ctx context.Context) error {
	html, err := r.timeline.page()
	if err != nil {
		return err
	}
	return files.Save(ctx, r.result.Page, html)
}

func (t *timeline) page() ([]byte, error) {
	first, last := len(t.line)-1, 0
	var ids []compare.ID
	for _, b := range t.benchmarks {
		first, last, ids = min(first, b.first), max(last, b.last), append(ids, b.id)
	}
	first = min(first, last)
	var view pageView
	for _, commit := range t.line[first : last+1] {
		view.Data.Commits = append(view.Data.Commits, [3]string{commit.Short(), commit.Subject, fmt.Sprintf("%.10s", commit.Date)})
	}
	name := compare.Namer(ids)
	for _, b := range t.benchmarks {
		view.Charts = append(view.Charts, t.charts(b, name(b.id), first)...)
	}
	slices.SortStableFunc(view.Charts, func(a, b *chartView) int {
		return cmp.Or(cmp.Compare(b.size, a.size), cmp.Compare(b.largest, a.largest))
	})
	view.Data.Charts = append([]*chartView{}, view.Charts...)
	view.Open = countSlowdowns(t.findings(), func(f *Finding) bool { return f.Status == Open })
	view.Setting = fmt.Sprintf("%s · %s, %.10s to %.10s · threshold %g%%", display.Counted(len(t.benchmarks), "benchmark"),
		display.Counted(last-first+1, "commit"), t.line[first].Date, t.line[last].Date, t.settings.Threshold)
	body, err := template.New("body").Funcs(template.FuncMap{"counted": display.Counted[int]}).Parse(pageBody)
	if err != nil {
		return nil, err
	}
	return webpage.Render(webpage.Page{Title: pageTitle, Style: template.CSS(pageStyle), Script: template.JS(pageScript), Body: body}, view)
}

// charts draws a benchmark's times, and those of its counts that moved. The others are only named.
func (t *timeline) charts(b *benchmark, name string, first int) []*chartView {
	var drawn []*series
	about := ""
	for _, s := range b.series {
		change, _ := s.change(b.first, b.last, 0)
		if s.relative || len(s.findings) > 0 || change.Size() > t.threshold(b.id, s.unit) {
			drawn = append(drawn, s)
		}
		if figure := compare.Amount(s.latest, s.unit); s.unit == benchfile.Time {
			about += " · last timed at " + figure
		} else {
			about += fmt.Sprintf(" · %s: %s", s.unit, figure)
		}
	}
	if len(b.series) == 0 { // it was added, and its code has not changed since
		drawn = []*series{{unit: benchfile.Time, relative: true, points: []point{{commit: b.first}}}}
	} else if len(drawn) == 0 {
		drawn = b.series[:1]
	}
	if b.removed {
		about += " · removed"
	}
	var charts []*chartView
	for _, s := range drawn {
		chart := t.chart(b, s, first)
		chart.Name, chart.About = name, s.unit+about
		charts = append(charts, chart)
	}
	return charts
}

func (t *timeline) chart(b *benchmark, s *series, first int) *chartView {
	change, _ := s.change(b.first, b.last, 0)
	chart := &chartView{Unit: s.unit, Relative: s.relative, Last: b.last - first, Marks: []markView{}, Change: change.String()}
	chart.size = magnitude(change)
	if change.Size() > t.threshold(b.id, s.unit) {
		verdict, _ := compare.DescribeUnit(s.unit, nil).Under(t.settings).Judge(change)
		chart.Tone = map[compare.Verdict]string{compare.Regressed: "bad", compare.Improved: "good"}[verdict]
	}
	for _, p := range s.points {
		levels := []float64{p.level, p.level, p.level}
		if margin := standardErrors * math.Sqrt(p.variance); s.relative {
			levels = []float64{shown(p.level), shown(p.level - margin), shown(p.level + margin)}
		}
		chart.Points = append(append(chart.Points, float64(p.commit-first)), levels...)
	}
	for _, f := range s.findings {
		tone := "quiet"
		if f.Status == Open {
			tone = "bad"
		} else if f.Verdict == compare.Improved {
			tone = "good"
		}
		chart.Marks = append(chart.Marks, markView{f.commit - first, f.since - first, f.label() + " " + f.Delta.String(), tone})
		chart.largest = max(chart.largest, magnitude(f.Delta))
	}
	for _, seam := range b.breaks {
		chart.Marks = append(chart.Marks, markView{seam.commit - first, seam.commit - first, seam.reason, "seam"})
	}
	slices.SortStableFunc(chart.Marks, func(a, b markView) int { return cmp.Compare(a.Commit, b.Commit) })
	return chart
}

// magnitude ranks a halving with a doubling.
func magnitude(change compare.Percent) float64 { return math.Abs(logarithm(max(change, -100))) }

// shown turns a level into percent, with no more digits than the page uses.
func shown(level float64) float64 {
	const widest = 20 // as a logarithm; it keeps a damaged entry from overflowing
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(float64(percent(min(level, widest))), 'f', 2, 64), 64)
	return rounded
}
