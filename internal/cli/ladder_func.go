package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/cli/progress"
	"example.com/solvebench/internal/ladder"
	"example.com/solvebench/internal/ladder/funcs"
	"example.com/solvebench/internal/ladder/funcs/subject"
	"example.com/solvebench/internal/regress/config"
)

// funcFlags are the flags of `ladder --func`.
type funcFlags struct {
	lists    []string
	testFile string
	options  funcs.Options
}

func (f *funcFlags) add(cmd *cobra.Command) {
	flags, o := cmd.Flags(), &f.options
	flags.StringArrayVar(&f.lists, "func", nil, "compare these Go functions of one signature, the most trusted first (`A,B,...`)")
	flags.StringVar(&o.Base, "base", "", "compare the one function with itself at this git `revision`")
	flags.StringVar(&o.Gen, "gen", "", "draw inputs with this `function`, a func(r *rand.Rand, n int) that returns the arguments")
	flags.StringVar(&o.Equal, "equal", "", "compare results with this `function`, a func(a, b T) bool")
	flags.StringVar(&f.testFile, "write-test", "", "save the check as this Go test `file`")
	flags.StringVar(&o.Replay, "replay", "", "first check this `input`, which an earlier run's fuzzer found")
	flags.BoolVar(&o.NoTiming, "no-timing", false, "only check that the functions agree")
}

func (f *funcFlags) run(cmd *cobra.Command, shared *ladderFlags, args []string) error {
	options, err := f.complete(shared, args)
	if err != nil {
		return err
	}
	bar := progress.New(cmd.ErrOrStderr(), "ladder")
	options.Progress = func(spent, budget time.Duration, doing string) { bar.Update(int(100*spent/budget), 100, doing) }
	result, err := funcs.Run(cmd.Context(), options)
	bar.Clear()
	if err != nil {
		return err
	}
	if err := f.save(cmd, result, shared.output); err != nil {
		return err
	}
	if shared.json {
		err = printJSON(cmd, result)
	} else {
		fmt.Fprint(cmd.OutOrStdout(), result.Text())
	}
	switch result.Verdict {
	case funcs.Differ:
		return cmp.Or(err, error(checkFailed("the versions differ")))
	case funcs.NoVerdict:
		return cmp.Or(err, errors.New("no verdict on whether the versions agree"))
	}
	return err
}

// complete returns the options of a run, once it is sure that the outputs can be saved.
func (f *funcFlags) complete(shared *ladderFlags, args []string) (o funcs.Options, err error) {
	o = f.options
	o.Seed, o.Budget, o.Count, o.Benchtime = shared.seed, shared.budget, shared.count, shared.benchtime
	for _, list := range f.lists {
		o.Funcs = append(o.Funcs, subject.SplitNames(list)...)
	}
	if len(args) > 1 {
		return o, fmt.Errorf("--func takes one package, and got %q; write the names with commas and no spaces", args)
	} else if len(args) == 1 {
		o.Package = args[0]
	}
	if o.Profiles = shared.output != ""; o.Profiles && o.NoTiming {
		return o, errors.New("-o keeps the timings, so it cannot go with --no-timing")
	} else if o.Profiles {
		err = ladder.CheckFolder(shared.output)
	}
	if f.testFile != "" {
		o.TestFile = filepath.Base(f.testFile)
		err = cmp.Or(err, subject.CheckTestFile(f.testFile), files.CheckOutputs(nil, f.testFile))
	}
	if err != nil {
		return o, err
	}
	settings, err := config.Find("", args)
	if err == nil {
		o.Copying = settings.Copying()
	}
	return o, err
}

func (f *funcFlags) save(cmd *cobra.Command, result *funcs.Result, dir string) error {
	ctx := cmd.Context()
	if result.TestFile != nil {
		if err := files.Save(ctx, f.testFile, result.TestFile); err != nil {
			return err
		}
		note := "wrote " + f.testFile
		if !sameFolder(filepath.Dir(f.testFile), result.Dir) {
			note += "; move it to the package's folder, " + result.Dir
		}
		printNote(cmd, note)
	}
	if dir == "" {
		return nil
	}
	return result.Save(ctx, dir)
}

func sameFolder(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}
