package history

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"html/template"
	"slices"

	"example.com/solvebench/internal/base/chart"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/base/lazy"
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

	pageTemplate = lazy.Template("body", pageBody)
)

const pageTitle = "solvebench history"

// pageView is the command's report, and then a card for each series.
type pageView struct {
	Setting        string
	Headline, Tone string
	Gap, Cause     string // what could not be answered, if the headline does not say, and the tool's output
	outline
	Warnings []string
	Cards    []*card
	CardOf   map[*Finding]*card
	Data     pageData
}

// pageData is what the script reads. Commits are counted from the first that is shown.
type pageData struct {
	Commits [][4]string `json:"commits"` // hash, subject, day, and why it was skipped or ""
	Cards   []*card     `json:"cards"`
}

func (r *run) drawPage(ctx context.Context) error {
	html, err := r.page()
	if err != nil {
		return err
	}
	return files.Save(ctx, r.result.Page, html)
}

func (r *run) page() ([]byte, error) {
	t, result := r.timeline, r.result
	view := pageView{Headline: result.Headline(), outline: result.outline(), Warnings: result.Warnings, CardOf: map[*Finding]*card{}}
	switch {
	case result.Failures() > 0:
		view.Tone = "bad"
	case result.gap == nil && result.possibleLoss == 0 && len(result.Unsettled) == 0:
		view.Tone = "good"
	}
	if result.gap != nil && result.Failures() > 0 {
		view.Gap = result.gap.summary
	}
	if result.gap != nil && result.gap.cause != nil {
		view.Cause = result.gap.cause.Error()
	}

	shown := window{first: t.latest, last: max(t.latest, r.options.Span.To)}
	var ids []compare.ID
	for _, b := range t.benchmarks {
		shown.first, ids = min(shown.first, b.first), append(ids, b.id)
	}
	commits := t.line[shown.first : shown.last+1]
	for _, commit := range commits {
		skipped := ""
		if e := r.folder.entries[commit.Hash]; e != nil {
			skipped = e.skipped
		}
		view.Data.Commits = append(view.Data.Commits, [4]string{commit.Hash, commit.Subject, day(commit.Date), skipped})
	}
	view.Setting = fmt.Sprintf("%s · %s, %s to %s · the verdict is on %s", display.Counted(len(t.benchmarks), "benchmark"),
		display.Counted(len(commits), "commit"), day(commits[0].Date), day(commits[len(commits)-1].Date), t.line[r.options.Span.To])

	name := compare.Namer(ids)
	view.Cards = []*card{}
	for _, b := range t.benchmarks {
		for _, s := range t.drawnSeries(b) {
			c := t.newCard(b, s, name(b.id), shown)
			c.ID, view.Cards = fmt.Sprint("chart-", len(view.Cards)), append(view.Cards, c)
			for _, f := range s.findings {
				view.CardOf[f] = c
			}
		}
	}
	slices.SortStableFunc(view.Cards, func(a, b *card) int {
		return cmp.Or(cmp.Compare(b.size, a.size), cmp.Compare(b.largest, a.largest))
	})
	view.Data.Cards = view.Cards
	return webpage.Render(webpage.Page{
		Title: pageTitle, Style: template.CSS(chart.Style + pageStyle), Script: template.JS(chart.Script + pageScript), Body: pageTemplate(),
	}, view)
}

// day returns the day of a date in RFC 3339 form.
func day(date string) string { return fmt.Sprintf("%.10s", date) }
