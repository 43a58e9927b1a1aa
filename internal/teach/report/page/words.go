package page

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/teach/report"
)

// layerMeanings explains the layers of verification by name, since a saved run holds only that.
var layerMeanings = map[string]string{
	"examples":     "The worked examples of the problem.",
	"exhaustive":   "Every small input.",
	"properties":   "Random inputs, whose answers must agree with another method and keep the game's laws, such as “reversing the row changes nothing”.",
	"fuzz corpus":  "Inputs that a fuzzer once found and kept, because they reach unusual code.",
	"hard inputs":  "The costliest inputs that LeetCode could set.",
	"conduct":      "How the solver behaves: it must give the same result after other calls, beside other calls and on more threads.",
	"large inputs": "Inputs far past LeetCode's limits, held against a second method.",
	"thresholds":   "Inputs on both sides of each point at which a solver changes its method.",
}

// SizeMeaning completes a sentence that starts with the name of the size.
func (s *section) SizeMeaning() string {
	switch game := s.known; {
	case len(game.Params) == 0:
		return "measures the input"
	case !game.Row && len(game.Params) == 1:
		return "is the input itself"
	case !game.Row:
		return "is the first number of the input"
	case game.SizeName == game.Params[len(game.Params)-1] && len(game.Params) > 1:
		return "is the last number of the input"
	}
	return "is the length of the row"
}

// inputMeaning says what the name of an input stands for, or returns "" if this build cannot tell.
func (s *section) inputMeaning(point report.Point) string {
	const mostBuilt = 100_000 // a longer row takes a while to build, and is not shown whole anyway
	game := s.known
	if game.Workloads.Input == nil {
		return ""
	}
	if game.Workloads.Size != nil {
		if size, _ := game.Workloads.Size(point.Input); size > mostBuilt {
			return fmt.Sprintf("%s = %s", s.SizeName, display.Count(size))
		}
	}
	in, err := game.Workloads.Input(point.Input)
	if err != nil {
		return ""
	}
	row, rest := game.Split(in)
	var arguments []string
	if game.Row {
		arguments = append(arguments, game.Params[0]+" = "+strings.ReplaceAll(gamekit.ShowRow(row), ",", ", "))
	}
	for i, number := range rest {
		name := game.Params[len(game.Params)-len(rest)+i]
		if !game.Row && i == 0 {
			name = s.SizeName
		}
		arguments = append(arguments, name+" = "+display.Count(number))
	}
	return english.WordSeries(arguments, "and")
}

// LacksRules reports whether this build has the game, but not its rules.
func (s *section) LacksRules() bool { return s.known.Name != "" && s.known.Rules.Moves == nil }

// SizeNames lists what the games on the page call their size.
func (v pageView) SizeNames() string {
	var names []string
	for _, s := range v.Sections {
		if !slices.Contains(names, s.SizeName) {
			names = append(names, s.SizeName)
		}
	}
	return english.WordSeries(names, "or")
}
