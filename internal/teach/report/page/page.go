// Package page draws a [report.Run] as one HTML page that needs no network, and writes it with its
// saved run and its charts (publish.go). It names no game or solver.
//
// Each game becomes a section, whose parts have a file each and are laid out by the templates in
// assets. The measurements come from the run. The illustrations come from the game's rules and solvers.
package page

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/chart"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/lazy"
	"example.com/solvebench/internal/base/webpage"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/problem/input"
	"example.com/solvebench/internal/teach/report"
)

var (
	//go:embed assets/*.html
	templates embed.FS
	//go:embed assets/page.css
	style string
	//go:embed assets/save.js
	saveScript string
	//go:embed assets/stepper.js
	stepperScript string
	//go:embed assets/winmap.js
	winMapScript string
	//go:embed assets/nav.js
	navScript string
	//go:embed assets/interactive.css
	interactiveStyle string
)

// Title is that of every report, by which a later run knows the page as its own.
const Title = "solvebench report"

// Page is a finished report.
type Page struct {
	HTML   []byte
	Charts map[string]chart.SVG // each picture in it, by a name that is safe for a file
}

type pageView struct {
	*report.Run
	Setting  string
	Sections []*section
}

// section is the part of the page for one game.
type section struct {
	report.Game
	ID      string
	First   bool // on the page, where its words are explained in full
	Teaches string
	Verdict verdict
	Gain    *gain
	Ladder  rungTable

	Time, States, Memory *figure
	Overtakers           []overtaker
	Asides               []*figure
	Contests             []contest

	Recursion *recursion
	Stepper   *stepper
	WinMap    *winMap
	Scorecard scorecard

	known  impl.Game // the game of that name in this build, if it has one
	charts map[string]chart.SVG
}

// stepper fills the interval tables of a row, cell by cell.
type stepper struct {
	answers
	Row string
}

// Render draws a run. A game that is also among games gets its illustrations, which are exact and
// quick, and so are worked out here from its rules and solvers.
func Render(ctx context.Context, run *report.Run, games []impl.Game) (Page, error) {
	view := pageView{Run: run, Setting: setting(run)}
	charts := map[string]chart.SVG{}
	for _, game := range run.Games {
		if err := ctx.Err(); err != nil {
			return Page{}, err
		}
		game.Title, game.SizeName = cmp.Or(game.Title, game.Name), cmp.Or(game.SizeName, "n")
		known, unknown := gamekit.FindGame(games, game.Name)
		s := &section{Game: game, ID: view.newID(game.Name), First: len(view.Sections) == 0, Teaches: known.Lesson.Teaches,
			known: known, charts: charts}
		s.addMeasurements()
		if unknown == nil {
			if err := s.addIllustrations(ctx, known); err != nil {
				return Page{}, fmt.Errorf("%s: %w", game.Name, err)
			}
		}
		view.Sections = append(view.Sections, s)
	}
	parsed, err := template.New("page.html").Funcs(template.FuncMap{
		"count": display.Count[int], "size": display.Count[int64], "counted": display.Counted[int],
	}).ParseFS(templates, "assets/*.html")
	if err != nil {
		return Page{}, err
	}
	html, err := webpage.Render(webpage.Page{
		Title: Title, Style: template.CSS(chart.Style + style + interactiveStyle), Body: parsed,
		Script: template.JS(chart.Script + saveScript + stepperScript + winMapScript + navScript),
	}, view)
	return Page{HTML: html, Charts: charts}, err
}

func (s *section) addMeasurements() {
	s.Verdict, s.Gain, s.Ladder = verdictOn(s.Solvers, s.Faults), s.gain(), s.rungTable()
	s.Time, s.States, s.Memory = s.curves(timeTaken), s.curves(statesCounted), s.curves(s.memory())
	s.Scorecard = newScorecard(s.Faults)
	s.Overtakers, s.Asides, s.Contests = s.overtakers(), s.asides(), s.contests()
}

func (s *section) addIllustrations(ctx context.Context, game impl.Game) (err error) {
	if game.Lesson.Stepper != nil {
		s.Stepper = &stepper{answersOf(game, game.Lesson.Stepper), input.Format(game, game.Lesson.Stepper)}
	}
	if game.Table != nil {
		if s.WinMap, err = s.winMap(ctx, game); err != nil {
			return err
		}
	}
	s.Recursion, err = s.recursion(ctx, game)
	return err
}

// Verdict returns the counts of all the games together.
func (v pageView) Verdict() verdict {
	var solvers []report.Solver
	var faults []report.Fault
	for _, game := range v.Games {
		solvers, faults = append(solvers, game.Solvers...), append(faults, game.Faults...)
	}
	return verdictOn(solvers, faults)
}

// verdict counts what verification found.
type verdict struct{ Solvers, Passed, Failed, Faults, Caught int }

func verdictOn(solvers []report.Solver, faults []report.Fault) verdict {
	v := verdict{Solvers: len(solvers), Faults: len(faults)}
	for _, solver := range solvers {
		if solver.Failed() {
			v.Failed++
		} else if solver.Verification != nil {
			v.Passed++
		}
	}
	for _, fault := range faults {
		if fault.Caught() {
			v.Caught++
		}
	}
	return v
}

func setting(run *report.Run) string {
	parts := []string{run.Machine.CPU, strings.Trim(run.Machine.OS+"/"+run.Machine.Arch, "/"), run.Machine.Go}
	if run.Tool != "" {
		parts = append(parts, "solvebench "+run.Tool)
	}
	if !run.Made.IsZero() {
		parts = append(parts, run.Made.UTC().Format("2 January 2006, 15:04 UTC"))
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

func (v pageView) newID(name string) string {
	return uniqueSlug(name, func(id string) bool {
		return slices.ContainsFunc(v.Sections, func(s *section) bool { return s.ID == id })
	})
}

var notInSlug = lazy.Regexp(`[^a-z0-9]+`)

// uniqueSlug makes any name fit for an anchor and a file name.
func uniqueSlug(name string, taken func(string) bool) string {
	const longest = 80
	slug := notInSlug().ReplaceAllString(strings.ToLower(name), "-")
	if slug = strings.Trim(slug[:min(len(slug), longest)], "-"); slug == "" {
		slug = "game"
	}
	unique := slug
	for n := 2; taken(unique); n++ {
		unique = fmt.Sprintf("%s-%d", slug, n)
	}
	return unique
}
