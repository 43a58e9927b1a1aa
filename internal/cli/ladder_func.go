package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/solvebench/internal/ladder"
	"example.com/solvebench/internal/ladder/funcs"
	"example.com/solvebench/internal/ladder/funcs/subject"
	"example.com/solvebench/internal/regress/config"
)

// funcFlags are the flags of `ladder --func`.
type funcFlags struct {
	lists   []string
	options funcs.Options
}

func (f *funcFlags) add(cmd *cobra.Command) {
	flags, o := cmd.Flags(), &f.options
	flags.StringArrayVar(&f.lists, "func", nil, "compare these Go functions of one signature, the most trusted first (`A,B,...`)")
	flags.StringVar(&o.Base, "base", "", "compare the one function with itself at this git `revision`")
	flags.StringVar(&o.Gen, "gen", "", "draw inputs with this `function`, a func(r *rand.Rand, n int) that returns the arguments")
	flags.StringVar(&o.Equal, "equal", "", "compare results with this `function`, a func(a, b T) bool")
	flags.StringVar(&o.TestFile, "write-test", "", "save the check as this Go test `file`")
	flags.StringVar(&o.Replay, "replay", "", "first check this `input`, which an earlier run's fuzzer found")
	flags.BoolVar(&o.NoTiming, "no-timing", false, "only check that the functions agree")
}

func (f *funcFlags) run(cmd *cobra.Command, shared *ladderFlags, args []string) error {
	o := f.options
	o.Seed, o.Budget, o.Count, o.Benchtime, o.Output = shared.seed, shared.budget, shared.count, shared.benchtime, shared.output
	for _, list := range f.lists {
		o.Funcs = append(o.Funcs, subject.SplitNames(list)...)
	}
	if len(args) > 1 {
		return fmt.Errorf("--func takes one package, and got %q; write the names with commas and no spaces", args)
	} else if len(args) == 1 {
		o.Package = args[0]
	}
	settings, err := config.Find("", args)
	if err != nil {
		return err
	}
	bar := newProgress(cmd.ErrOrStderr(), "ladder")
	o.Copying, o.Progress = settings.Copying(), bar.Update
	result, err := funcs.Run(cmd.Context(), o)
	if bar.Clear(); err != nil {
		return err
	}
	if result.Saved != "" {
		printNote(cmd, result.Saved)
	}
	if shared.json {
		err = printJSON(cmd, result)
	} else {
		fmt.Fprint(cmd.OutOrStdout(), result.Text())
	}
	switch result.Verdict {
	case ladder.Differ:
		return cmp.Or(err, error(checkFailed("the versions differ")))
	case ladder.NoVerdict:
		return cmp.Or(err, errors.New("no verdict on whether the versions agree"))
	}
	return err
}
