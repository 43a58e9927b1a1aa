package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/solvebench/bench"
	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/ladder"
	"example.com/solvebench/internal/ladder/profile"
	"example.com/solvebench/internal/ladder/suite"
	"example.com/solvebench/internal/ladder/verification"
	"example.com/solvebench/verify"
)

// The files in the folder details of -o.
const (
	verifyDetails    = "verify.txt"
	laddersDetails   = "ladders.txt"
	benchstatDetails = "benchstat.txt"
)

// gameLadderDocument is the JSON of `ladder [GAME...]`.
type gameLadderDocument struct {
	Verdict        string                  `json:"verdict"`
	Counterexample *gameCounterexample     `json:"counterexample,omitempty"`
	Seed           int64                   `json:"seed"`
	Solvers        []verification.Document `json:"solvers"`
	Benchmarks     []suite.Benchmark       `json:"benchmarks,omitempty"`
	Counts         *suite.CountChanges     `json:"counts,omitempty"`
	*ladder.Report
}

type gameCounterexample struct {
	Game string   `json:"game"`
	Impl string   `json:"impl"`
	Args []string `json:"args"`
}

// kept returns the path of a file in the folder of -o, or "" if there is no folder.
func (l *gameLadder) kept(name ...string) string {
	if l.shared.output == "" {
		return ""
	}
	return filepath.Join(l.shared.output, filepath.Join(name...))
}

func (l *gameLadder) samplesPath() string { return cmp.Or(l.samples, l.kept(ladder.SamplesFile)) }

func (l *gameLadder) checkOutputs() error {
	reads := []string{l.file, l.counts.path, l.kept(baselineResults)}
	writes := []string{
		l.samplesPath(), l.summary, l.kept(ladder.PageFile),
		l.kept("details", verifyDetails), l.kept("details", laddersDetails), l.kept("details", benchstatDetails),
	}
	if l.shared.json {
		writes = append(writes, "-")
	}
	if err := files.CheckOutputs(reads, writes...); err != nil || l.shared.output == "" {
		return err
	}
	return ladder.CheckPage(l.kept(ladder.PageFile))
}

// conclude saves the files before it prints, so that a closed pipe loses nothing.
func (l *gameLadder) conclude(found gameFindings) error {
	report, err := l.analyse(found)
	if err != nil {
		return err
	}
	saved := l.save(found, report)
	opening, closing := found.checked(), l.closing(found)
	if l.summary != "" {
		markdown := "## solvebench ladder\n\n" + report.Markdown(opening, closing)
		for _, failure := range found.failures {
			markdown += "    " + strings.ReplaceAll(failure, "\n", "\n    ") + "\n\n"
		}
		saved = errors.Join(saved, appendSummary(l.cmd, l.summary, markdown))
	}
	if l.shared.json {
		saved = errors.Join(saved, printJSON(l.cmd, l.document(found, report)))
	} else if len(report.Ladders) > 0 {
		io.WriteString(l.cmd.OutOrStdout(), report.Tables()+"\n"+report.Summary(opening, closing))
	}
	outcome := cmp.Or(l.wrongSolvers(found.failures), found.noVerdict)
	if found.counts != nil && len(found.counts.Higher) > 0 {
		outcome = checkFailed("more states than recorded:\n  " + strings.Join(found.counts.Higher, "\n  "))
	}
	return errors.Join(outcome, saved)
}

func (l *gameLadder) analyse(found gameFindings) (*ladder.Report, error) {
	var titles []string
	for _, game := range l.games {
		titles = append(titles, game.Title)
	}
	run := ladder.Run{
		Title: strings.Join(titles, ", "), Checked: found.checked(), Failures: slices.Clone(found.failures),
		Sources: suite.Sources(l.games),
	}
	if found.noVerdict != nil {
		run.Failures = append(run.Failures, "No verdict: "+found.noVerdict.Error())
	}
	if counts := l.countsSentence(found); counts != "" && len(found.counts.Higher) > 0 {
		run.Failures = append(run.Failures, counts)
	} else if counts != "" {
		run.Checked = append(run.Checked, counts)
	}
	var err error
	if run.Results, err = benchfile.Parse(ladder.SamplesFile, found.measured.GoFormat()); err != nil {
		return nil, err
	}
	if len(run.Results.Benchmarks) == 0 {
		return ladder.Untimed(run), nil
	}
	return ladder.Analyse(run)
}

// checked says in sentences how far the checks reached.
func (f gameFindings) checked() []string {
	switch {
	case f.noVerdict != nil:
		return nil
	case len(f.failures) > 0:
		return []string{"FAILED, with " + countedFailures(f.failures) + ". A wrong solver is not timed."}
	}
	return []string{strings.TrimSpace(verifiedSentence(f.checks) + " " + suite.Confirmation(f.measured))}
}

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

func countedFailures(failures []string) string { return display.Counted(len(failures), "failure") }

func (l *gameLadder) countsSentence(found gameFindings) string {
	switch {
	case found.counts == nil:
		return ""
	case l.counts.path == "":
		return found.counts.Sentence("")
	}
	return found.counts.Sentence("run 'make accept-counts', or bench with --accept-counts")
}

func (l *gameLadder) closing(found gameFindings) (sentences []string) {
	if counts := l.countsSentence(found); counts != "" {
		sentences = append(sentences, counts)
	}
	if l.shared.output != "" && len(found.measured.Ladders) > 0 {
		sentences = append(sentences, fmt.Sprintf("The page is %s, and the samples are in %s. The full tables and the profiles are in %s.",
			l.kept(ladder.PageFile), l.samplesPath(), l.kept("details")))
	}
	return sentences
}

func (l *gameLadder) document(found gameFindings, report *ladder.Report) gameLadderDocument {
	document := gameLadderDocument{
		Verdict: "agree", Seed: l.shared.seed, Solvers: newVerifyDocument(l.shared.seed, found.checks, nil).Solvers,
		Benchmarks: suite.NewDocument(found.measured).Benchmarks, Counts: found.counts, Report: report,
	}
	switch {
	case len(found.failures) > 0:
		document.Verdict = "differ"
	case found.noVerdict != nil:
		document.Verdict = "no_verdict"
	}
	for _, check := range found.checks {
		if failure := cmp.Or(check.Failure, check.PeerFailure); failure != nil && document.Counterexample == nil {
			document.Counterexample = &gameCounterexample{check.Game.Name, failure.Solver, suite.GoArguments(check.Game, failure.Input)}
		}
	}
	return document
}

// save writes the files of -o and --samples. A run that stops before its timing leaves the samples alone.
func (l *gameLadder) save(found gameFindings, report *ladder.Report) error {
	var verified bytes.Buffer
	printCoverage(&verified, found.checks)
	for _, failure := range failureTexts(found.checks) {
		fmt.Fprintf(&verified, "FAIL %s\n\n", failure)
	}
	contents := map[string][]byte{l.kept("details", verifyDetails): verified.Bytes()}
	if len(found.measured.Ladders) > 0 {
		contents[l.kept("details", laddersDetails)] = []byte(suite.LaddersText(found.measured))
		contents[l.kept("details", benchstatDetails)] = []byte(report.Benchstat())
		contents[l.samplesPath()] = found.measured.GoFormat()
	}
	var err error
	for path, content := range contents {
		if path != "" {
			err = errors.Join(err, files.Save(l.cmd.Context(), path, content))
		}
	}
	if l.shared.output == "" {
		return err
	}
	if len(found.failures) == 0 {
		err = errors.Join(err, l.saveProfiles(found.measured))
	}
	return errors.Join(err, report.SavePage(l.cmd.Context(), l.shared.output))
}

// saveProfiles keeps a CPU profile of the highest solver of each game, on its slowest input.
func (l *gameLadder) saveProfiles(measured bench.Results) error {
	// At 100 samples a second, 25 samples of 20 ms show where most of the time goes.
	const samples, longest = 25, 2 * time.Second
	for _, game := range l.games {
		solver, input, found := suite.TopRung(measured, game)
		if !found {
			continue
		}
		options := profile.Options{
			Game: game, Solver: solver, InputName: input, Verified: true, Mode: profile.CPU, Threads: 1, Limits: l.limits,
			Time: min(samples*cmp.Or(l.shared.benchtime, ladderBenchtime), longest), Dir: l.kept("details"),
		}
		for _, w := range l.workloads {
			if w.Game.Name == game.Name && w.ID == input {
				options.Input = w.Input
			}
		}
		if _, err := profile.Run(l.cmd.Context(), options); err != nil {
			return err
		}
	}
	return nil
}

// failureTexts words each failure of the checks as verify does.
func failureTexts(checks verification.Checks) (texts []string) {
	for _, failure := range checks.Failures() {
		texts = append(texts, failure.Error())
	}
	return texts
}

// wrongSolvers prints the failures, if there are any, and returns the command's outcome.
func (l *gameLadder) wrongSolvers(failures []string) error {
	if len(failures) == 0 {
		return nil
	}
	var err error
	if !l.shared.json {
		_, err = fmt.Fprintf(l.cmd.OutOrStdout(), "FAIL %s\n\n", strings.Join(failures, "\n\nFAIL "))
	}
	return errors.Join(checkFailed(countedFailures(failures)+"; a wrong solver is not timed"), err)
}
