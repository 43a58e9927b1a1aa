package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/solvebench/internal/ladder"
)

// ladderFlags are the flags that every form of the ladder command shares, and those of each form.
// A budget, count or benchtime of zero was not given, and each form has its own default.
type ladderFlags struct {
	output            string
	budget, benchtime time.Duration
	count             int
	seed              int64
	json              bool

	from  string
	funcs funcFlags
	games gameLadderFlags
}

func newLadderCommand() *cobra.Command {
	var flags ladderFlags
	cmd := &cobra.Command{
		Use:   "ladder [GAME...]",
		Short: "Check that several versions agree, and show which is fastest",
		Long: `Check that several versions of one job agree, time them in turns, compare them as benchstat
does, and say which is fastest on which inputs.

The versions are the solvers of the games, or Go functions with --func. With no GAME, the two main
games are taken. --from measures nothing, and summarises a saved Go benchmark file.

Exit status: 0 the versions agree, 1 they differ or a recorded count has risen, 2 no verdict.`,
		Example: `  solvebench ladder
  solvebench ladder nim -o out                     # keeps out/bench.txt and out/index.html
  solvebench ladder --func scan,seen,sorted ./dedup
  solvebench ladder --func Words --base HEAD       # is my rewrite right, and is it faster?
  solvebench ladder --from bench.txt`,
		ValidArgsFunction: completeGame,
	}
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "keep bench.txt, index.html and the details in this `folder`")
	cmd.Flags().Var((*positiveDuration)(&flags.budget), "budget", "about how long the run may take (default 30s with --func, and else no limit)")
	cmd.Flags().Var((*positiveInt)(&flags.count), "count", "samples of each version on each input (default 6, or 10 with --func)")
	cmd.Flags().Var((*positiveDuration)(&flags.benchtime), "benchtime", "length of a sample (default 20ms, or what the budget allows)")
	cmd.Flags().Int64Var(&flags.seed, "seed", 0, "seed of the random inputs")
	addJSONFlag(cmd, &flags.json)
	cmd.Flags().StringVar(&flags.from, "from", "", "summarise this saved Go benchmark `file` (- for stdin)")
	cmd.Flags().StringSliceVar(&flags.games.Solvers, "impl", nil, "take only these solvers, or these versions of --from")
	ofFuncs, ofGames := addedFlags(cmd, flags.funcs.add), addedFlags(cmd, flags.games.add)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if cmd.Flags().Changed("func") {
			if err := refuseFlags(cmd, append(ofGames, "from", "impl"), "does not go with --func"); err != nil {
				return err
			}
			return flags.funcs.run(cmd, &flags, args)
		}
		if err := refuseFlags(cmd, ofFuncs, "needs --func"); err != nil {
			return err
		}
		if !cmd.Flags().Changed("from") {
			return flags.games.run(cmd, &flags, args)
		}
		measuring := append(ofGames, "budget", "count", "benchtime", "seed")
		if err := refuseFlags(cmd, measuring, "does not go with --from, which measures nothing"); err != nil {
			return err
		}
		if len(args) > 0 {
			return fmt.Errorf("unexpected argument %q; --from takes one file", args[0])
		}
		return flags.summariseFile(cmd)
	}
	return cmd
}

// summariseFile is `ladder --from`. It writes only the page, since the samples are saved already.
func (f *ladderFlags) summariseFile(cmd *cobra.Command) error {
	if err := ladder.CheckOutputs(f.output, []string{f.from}); err != nil {
		return err
	}
	results, err := readResults(cmd, f.from)
	if err != nil {
		return err
	}
	printWarnings(cmd, results.Warnings)
	var failure error
	if results.Failure != nil {
		failure = fmt.Errorf("the run in the file is not whole: %w", results.Failure)
	}
	report, err := ladder.AnalyseSaved(results, f.games.Solvers)
	if err != nil {
		return errors.Join(err, failure)
	}
	var closing []string
	if f.output != "" {
		if err = report.SavePage(cmd.Context(), f.output); err == nil {
			closing = []string{"The page is " + filepath.Join(f.output, ladder.PageFile) + "."}
		}
	}
	if f.json {
		return errors.Join(failure, err, printJSON(cmd, report))
	}
	fmt.Fprint(cmd.OutOrStdout(), report.Text(nil, closing))
	return errors.Join(failure, err)
}

// addedFlags calls add, and returns the names of the flags that it gave cmd.
func addedFlags(cmd *cobra.Command, add func(*cobra.Command)) (names []string) {
	before := map[string]bool{}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { before[flag.Name] = true })
	add(cmd)
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if !before[flag.Name] {
			names = append(names, flag.Name)
		}
	})
	return names
}

// refuseFlags returns an error, which ends with reason, if one of the named flags was given.
func refuseFlags(cmd *cobra.Command, names []string, reason string) error {
	for _, name := range names {
		if cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s %s", name, reason)
		}
	}
	return nil
}
