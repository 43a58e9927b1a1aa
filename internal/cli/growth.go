package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/solvebench/internal/base/fit"
	"example.com/solvebench/internal/cli/progress"
	"example.com/solvebench/internal/measure/growth"
)

type growthFlags struct {
	impls   []string
	options growth.Options
	json    bool
}

func newGrowthCommand() *cobra.Command {
	flags := growthFlags{options: growth.Options{Limits: growth.DefaultLimits()}}
	cmd := &cobra.Command{
		Use:   "growth [GAME]",
		Short: "Measure how states and memory grow, and hold them against the bounds",
		Long: `Measure how each solver's states and memory grow, and hold them against its declared bounds.

A bound is tight if count ÷ bound levels off, loose (it holds) if that keeps falling, and broken
if it keeps rising. A state is one position evaluated, which may take many steps of time.
Name a game to have the largest size within a second timed, and a solver to see every size.`,
		Example: `  solvebench growth predict-the-winner
  solvebench growth can-i-win --impl bitmask --claim 'n*2^n'`,
		Args:              argsBetween(0, 1),
		ValidArgsFunction: completeGame,
		RunE:              func(cmd *cobra.Command, args []string) error { return flags.run(cmd, args) },
	}
	cmd.Flags().StringSliceVar(&flags.impls, "impl", nil, "only these solvers, with a row for every size")
	cmd.Flags().StringVar(&flags.options.Claim, "claim", "", "test this upper bound on states, such as n, n^2, 2^n, n*2^n or n!")
	addBudgetFlags(cmd, &flags.options.Limits)
	cmd.Flag("time-limit").Usage = "stop at the size where one call is estimated to take longer"
	cmd.Flag("memory-limit").Usage = "stop at the size where one call is estimated to need more"
	addJSONFlag(cmd, &flags.json)
	return cmd
}

type growthDocument struct {
	Claim string       `json:"claim,omitempty"`
	Games []gameGrowth `json:"games"`
}

type gameGrowth struct {
	Game    string          `json:"game"`
	Solvers []growth.Survey `json:"solvers"`
}

func (f *growthFlags) run(cmd *cobra.Command, args []string) error {
	if _, err := fit.ParseBound(f.options.Claim); err != nil && cmd.Flag("claim").Changed {
		return fmt.Errorf("--claim: %w", err)
	}
	games, err := gamesNamed(args)
	if err != nil {
		return err
	}
	selections, err := selectSolvers(games, f.impls)
	if err != nil {
		return err
	}
	f.options.TimeReach = len(args) > 0
	document := growthDocument{Claim: f.options.Claim}
	bar := progress.New(cmd.ErrOrStderr(), "growth")
	for i, selected := range selections {
		surveys, err := f.survey(cmd, selected, func(share float64, doing string) {
			const scale = 1000
			bar.Update(int(scale*(float64(i)+share)), scale*len(selections), doing)
		})
		bar.Clear()
		if err != nil {
			return err
		}
		document.Games = append(document.Games, gameGrowth{selected.game.Name, surveys})
		if !f.json {
			fmt.Fprintln(cmd.OutOrStdout(), growth.Text(selected.game, surveys, len(f.impls) > 0))
		}
	}
	summary, failure := document.conclude()
	if f.json {
		return errors.Join(printJSON(cmd, document), failure)
	}
	fmt.Fprintln(cmd.OutOrStdout(), summary)
	return failure
}

func (f *growthFlags) survey(cmd *cobra.Command, selected selection, report func(share float64, doing string)) ([]growth.Survey, error) {
	var surveys []growth.Survey
	for i, solver := range selected.solvers {
		options := f.options
		options.Progress = func(done, total int, size int64) {
			share := (float64(i) + float64(done)/float64(total)) / float64(len(selected.solvers))
			report(share, fmt.Sprintf("%s %s, size %d", selected.game.Name, solver.Name, size))
		}
		s, err := growth.Run(cmd.Context(), selected.game, solver, options)
		if err != nil {
			return nil, err
		}
		surveys = append(surveys, s)
	}
	return surveys, nil
}

// conclude counts the verdicts. A run passes only if it has shown something: a claim for every
// solver that it was made of, or else at least one bound.
func (d growthDocument) conclude() (summary string, failure error) {
	found := map[fit.Verdict][]string{}
	for _, game := range d.Games {
		for _, s := range game.Solvers {
			note := func(what string, c growth.Check) {
				found[c.Verdict] = append(found[c.Verdict], fmt.Sprintf("%s %s (%s %s)", game.Game, s.Impl, what, c.Bound))
			}
			note("states", s.States)
			if s.Memory != nil {
				note("memory", *s.Memory)
			}
		}
	}
	tight, loose, broken, undecided := found[fit.Tight], found[fit.Loose], found[fit.Broken], found[fit.Undecided]
	summary = fmt.Sprintf("bounds: %d hold (%d tight, %d loose), %d broken", len(tight)+len(loose), len(tight), len(loose), len(broken))
	if len(undecided) > 0 {
		summary += fmt.Sprintf(", %d undecided", len(undecided))
	}
	switch {
	case len(broken) > 0:
		failure = checkFailed("broken: " + strings.Join(broken, ", "))
	case len(undecided) > 0 && (d.Claim != "" || len(tight)+len(loose) == 0):
		failure = fmt.Errorf("these sizes cannot decide: %s; a higher --time-limit may add more", strings.Join(undecided, ", "))
	}
	return summary, failure
}
