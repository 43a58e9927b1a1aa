package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/ladder/suite"
)

// summary is the last screen of `make bench`.
type summary struct {
	document         suite.Document
	games            []*game
	verified         string // the last line of verify
	details, results string // paths
}

func (s summary) text() string {
	text := "Summary\n" + display.Wrap("  ", s.checks())
	if steps, found := s.steps(); found {
		text += steps.Text("  ")
	}
	for _, sentence := range s.closing() {
		text += display.Wrap("  ", sentence)
	}
	return text
}

func (s summary) markdown() string {
	text := "## make bench\n\n" + display.EscapeMarkdown(s.checks()) + "\n\n"
	if steps, found := s.steps(); found {
		text += steps.Markdown() + "\n"
	}
	for _, sentence := range s.closing() {
		text += display.EscapeMarkdown(sentence) + "\n\n"
	}
	return text
}

func (s summary) checks() string {
	var timed, unconfirmed, failed int
	for _, b := range s.document.Benchmarks {
		switch {
		case b.Failure != "":
			failed++
		case len(b.Samples) > 0 && solves(b):
			if timed++; !b.Confirmed {
				unconfirmed++
			}
		}
	}
	text := "Verified: " + strings.TrimPrefix(s.verified, "ok: ") + "."
	switch {
	case failed > 0:
		return text + fmt.Sprintf(" FAILED: %s gave a wrong result when timed; see above the tables.", display.Counted(failed, "benchmark"))
	case unconfirmed > 0:
		return text + fmt.Sprintf(" Of %s, %d could be held only to the game's laws.", display.Counted(timed, "timed result"), unconfirmed)
	case timed > 0:
		return text + fmt.Sprintf(" A second method confirmed %d of %s.", timed, display.Counted(timed, "timed result"))
	}
	return text
}

// steps shows each step of each ladder on the input that is slowest for the lower solver.
func (s summary) steps() (rows *display.Table, found bool) {
	rows = display.NewTable("game", "step", "speed-up", "on", "from", "to").AlignRight(2, 4, 5)
	for _, g := range s.games {
		name := g.name
		for _, step := range g.steps() {
			input := step.inputs[len(step.inputs)-1]
			from, to := g.seconds[cell{step.from, input}], g.seconds[cell{step.to, input}]
			rows.Add(name, step.from+" → "+step.to, display.Ratio(from/to), input, display.Seconds(from), display.Seconds(to))
			name, found = "", true
		}
	}
	return rows, found
}

func (s summary) closing() []string {
	return []string{s.counts(), fmt.Sprintf("The full tables are in %s: ladders.txt, benchstat.txt and verify.txt. The raw results are in %s.",
		s.details+string(filepath.Separator), s.results)}
}

func (s summary) counts() string {
	changes := s.document.Counts
	if changes == nil {
		return "Counts: not checked, as a solver is wrong; see above the tables."
	}
	differing := fmt.Sprintf("%d lower, %d new and %d as recorded", len(changes.Lower), len(changes.New), changes.Same)
	switch {
	case len(changes.Higher) > 0:
		return fmt.Sprintf("Counts: FAILED, with %d higher, %s. The first is %s. If that is intended, run make accept-counts.",
			len(changes.Higher), differing, changes.Higher[0])
	case len(changes.Lower)+len(changes.New) > 0:
		return fmt.Sprintf("Counts: none is higher; %s. Run make accept-counts to record them.", differing)
	}
	return fmt.Sprintf("Counts: the states of %s are as recorded.", display.Counted(changes.Same, "benchmark"))
}
