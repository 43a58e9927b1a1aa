package cli

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// ladderFlags are the flags that every form of the ladder command shares, and those of each form.
// A budget, count or benchtime of zero was not given, and each form has its own default.
type ladderFlags struct {
	output            string
	budget, benchtime time.Duration
	count             int
	seed              int64
	json              bool

	funcs funcFlags
}

func newLadderCommand() *cobra.Command {
	var flags ladderFlags
	cmd := &cobra.Command{
		Use:               "ladder [GAME...]",
		Short:             "Check that several versions agree, and show which is fastest",
		ValidArgsFunction: completeGame,
	}
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "keep bench.txt, index.html and the details in this `folder`")
	cmd.Flags().Var((*positiveDuration)(&flags.budget), "budget", "about how long the run may take")
	cmd.Flags().Var((*positiveInt)(&flags.count), "count", "samples of each version on each input")
	cmd.Flags().Var((*positiveDuration)(&flags.benchtime), "benchtime", "length of a sample")
	cmd.Flags().Int64Var(&flags.seed, "seed", 0, "seed of the random inputs")
	addJSONFlag(cmd, &flags.json)
	ofFuncs := addedFlags(cmd, flags.funcs.add)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if cmd.Flags().Changed("func") {
			return flags.funcs.run(cmd, &flags, args)
		}
		if err := refuseFlags(cmd, ofFuncs, "needs --func"); err != nil {
			return err
		}
		return errors.New("name the functions with --func")
	}
	return cmd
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
