package suite

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/ladder"
	"example.com/solvebench/internal/ladder/verification"
	"example.com/solvebench/verify"
)

// Result is what a job found, as far as it got. It is also its JSON form.
type Result struct {
	Verdict        ladder.Verdict          `json:"verdict"`
	Counterexample *Counterexample         `json:"counterexample,omitempty"`
	Seed           int64                   `json:"seed"`
	Solvers        []verification.Document `json:"solvers"`
	Measurement
	Ladders []ladder.Ladder `json:"ladders"`
	Caveats []string        `json:"caveats,omitempty"`

	// Unjudged is why the solvers were neither shown to agree nor to differ.
	Unjudged error `json:"-"`

	job              *Job
	checks           verification.Checks
	report           *ladder.Report
	opening, closing []string // of the summary
}

// Counterexample is an input on which a solver is wrong.
type Counterexample struct {
	Game string   `json:"game"`
	Impl string   `json:"impl"`
	Args []string `json:"args"` // each a Go literal
}

// conclude sets the verdict, and has package ladder analyse the samples.
func (r *Result) conclude() (err error) {
	r.Seed = r.job.Seed
	for _, check := range r.checks {
		r.Solvers = append(r.Solvers, check.Document())
		if failure := cmp.Or(check.Failure, check.PeerFailure); failure != nil && r.Counterexample == nil {
			r.Counterexample = &Counterexample{check.Game.Name, failure.Solver, goArguments(check.Game, failure.Input)}
		}
	}
	run := describeGames(r.job.Games)
	switch {
	case r.Unjudged != nil:
		r.Verdict, run.Failures = ladder.NoVerdict, []string{"No verdict: " + r.Unjudged.Error()}
	case r.Failures != nil:
		r.Verdict, run.Failures = ladder.Differ, r.Failures
		r.opening = []string{"FAILED, with " + display.Counted(len(r.Failures), "failure") + ". A wrong solver is not timed."}
	default:
		r.Verdict, r.opening = ladder.Agree, []string{strings.TrimSpace(verifiedSentence(r.checks) + " " + r.confirmation())}
	}
	if run.Checked = r.opening; r.Counts != nil {
		cure := ""
		if r.job.CountsFile != "" {
			cure = "run 'make accept-counts', or bench with --accept-counts"
		}
		if r.closing = []string{r.Counts.sentence(cure)}; len(r.Counts.Higher) > 0 {
			run.Failures = r.closing
		} else {
			run.Checked = slices.Concat(r.opening, r.closing)
		}
	}
	if j := r.job; j.Dir != "" && len(r.Benchmarks) > 0 {
		r.closing = append(r.closing, fmt.Sprintf("The page is %s, and the samples are in %s. The full tables and the profiles are in %s.",
			j.kept(ladder.PageFile), j.samplesPath(), j.kept(detailsFolder)))
	}
	if r.report, err = ladder.AnalyseSamples(run, r.GoFormat()); err == nil {
		r.Ladders, r.Caveats = r.report.Ladders, r.report.Caveats
	}
	return err
}

// Text returns the tables and the summary, or "" if nothing was timed.
func (r *Result) Text() string {
	if len(r.Ladders) == 0 {
		return ""
	}
	return r.report.Text(r.opening, r.closing)
}

// Markdown returns the summary and the failures, for the page of a CI job.
func (r *Result) Markdown() string {
	text := "## solvebench ladder\n\n" + r.report.Markdown(r.opening, r.closing)
	for _, failure := range r.Failures {
		text += "    " + strings.ReplaceAll(failure, "\n", "\n    ") + "\n\n"
	}
	return text
}

// describeGames returns the title of the page, and the code of the solvers.
func describeGames(games []impl.Game) (run ladder.Run) {
	var titles []string
	for _, game := range games {
		titles = append(titles, game.Title)
		for _, solver := range game.Solvers {
			if solver.Source != "" || solver.Idea != "" {
				run.Sources = append(run.Sources, ladder.Source{
					Ladder: game.Name, Version: solver.Name, Place: solver.File, Idea: solver.Idea, Text: solver.Source,
				})
			}
		}
	}
	run.Title = strings.Join(titles, ", ")
	return run
}

// verifiedSentence says how many checks the solvers passed. It is empty if no solver of a game was selected.
func verifiedSentence(checks verification.Checks) string {
	if len(checks) == 0 {
		return ""
	}
	noun := "check"
	if checks[0].Options.Effort == verify.Quick {
		noun = "quick check"
	}
	return fmt.Sprintf("Verified: %s passed %s.", display.Counted(len(checks), "solver"), display.Counted(checks.Cases(), noun))
}

// confirmation says how many timed results a second method confirmed. It is empty if no solver of a
// game was timed.
func (m Measurement) confirmation() string {
	timed := m.timed()
	if len(timed) == 0 {
		return ""
	}
	confirmed := slices.DeleteFunc(slices.Clone(timed), func(b Benchmark) bool { return !b.Confirmed })
	sentence := fmt.Sprintf("A second method confirmed %d of %s.", len(confirmed), display.Counted(len(timed), "timed result"))
	if len(confirmed) < len(timed) {
		sentence += " None reaches the rest, which may be wrong."
	}
	return sentence
}

// goArguments returns an input as one Go literal for each of the game's parameters.
func goArguments(game impl.Game, in impl.Input) (args []string) {
	row, rest := game.Split(in)
	if game.Row {
		args = append(args, fmt.Sprintf("%#v", append([]int64{}, row...)))
	}
	for _, number := range rest {
		args = append(args, fmt.Sprint(number))
	}
	return args
}
