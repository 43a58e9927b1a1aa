package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/growth/solvers"
	"example.com/solvebench/internal/judge"
	"example.com/solvebench/internal/judge/lang"
)

type judgeFlags struct {
	submission                       judge.Submission
	options                          judge.Options
	claim, language, starter, output string
	inputs                           []string
	formatFlags
}

func newJudgeCommand() *cobra.Command {
	flags := judgeFlags{options: judge.DefaultOptions()}
	cmd := &cobra.Command{
		Use:   "judge GAME [FILE | FOLDER]",
		Short: "Judge your own solution, and get a small input that breaks it",
		Long: `Judge your own solution, and get a small input that breaks it.

FILE is ` + lang.Names() + `, as LeetCode shows it or as its plugins
save it. A FOLDER is a class: each file in it is judged on the same cases. With --exec, a command in
any language reads one case a line, as numbers with spaces between them, and prints and flushes one
answer a line.

The judge counts the steps of a right solution, says which of our solvers it grows like, and gives
the idea of the next one. With --claim, a solution that grows faster than the bound fails.

This is not a sandbox. The code runs with your rights, so judge only code that you trust.`,
		Example: `  solvebench judge can-i-win Solution.java
  solvebench judge predict-the-winner solution.py --input '[1,5,2]'
  solvebench judge predict-the-winner solution.py --claim 'n^2'
  solvebench judge stone-game-iii --starter rust > solution.rs
  solvebench judge nim --exec 'perl nim.pl'
  solvebench judge can-i-win homework --format csv`,
		Args:              argsBetween(1, 2),
		ValidArgsFunction: completeGame,
		RunE:              flags.run,
	}
	cmd.Flags().StringVar(&flags.submission.Command, "exec", "", "judge this shell `command` in place of a file")
	cmd.Flags().StringArrayVar(&flags.inputs, "input", nil, "run only this `input`; repeat it for a sequence of calls")
	cmd.Flags().StringVar(&flags.claim, "claim", "", "fail a solution that grows faster than this `bound`, such as n^2")
	cmd.Flags().StringVar(&flags.language, "language", "", "take the file to be in this `language`, such as python2, whatever its ending")
	cmd.Flags().StringVar(&flags.starter, "starter", "", "print the statement and an empty solution in this `language`")
	cmd.Flags().BoolVar(&flags.options.Beyond, "beyond", false, "also try inputs past LeetCode's limits")
	cmd.Flags().Var((*positiveDuration)(&flags.options.Budget), "budget", "about how long to spend on a solution")
	cmd.Flags().Var((*positiveDuration)(&flags.options.Limits.Time), "time-limit", "CPU time for one case")
	cmd.Flags().Var((*byteSize)(&flags.options.Limits.Memory), "memory-limit", "memory for one case")
	cmd.Flags().Int64Var(&flags.options.Seed, "seed", 0, "seed of the random inputs")
	cmd.Flags().Var((*positiveInt)(&flags.options.Jobs), "jobs", "files of a folder to judge at once")
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "save the times to this `file` in the Go benchmark format")
	flags.formatFlags.addTo(cmd, "text", "markdown", "csv")
	for _, name := range []string{"language", "starter"} {
		cmd.RegisterFlagCompletionFunc(name, func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return lang.IDs(), cobra.ShellCompDirectiveNoFileComp
		})
	}
	return cmd
}

func (f *judgeFlags) run(cmd *cobra.Command, args []string) error {
	game, err := findGame(cmd, args[0])
	if err != nil {
		return err
	}
	if cmd.Flags().Changed("starter") {
		return f.printStarter(cmd, game, args)
	}
	if err := f.parse(cmd, game, args[1:]); err != nil {
		return err
	}
	bar := newProgress(cmd.ErrOrStderr(), "judging")
	f.options.Progress = func(done, total int, doing string) { bar.Update(done, total, display.Printable(doing)) }
	report, err := judge.Run(cmd.Context(), game, f.submission, f.options)
	bar.Clear()
	if err != nil {
		return err
	}
	var notSaved error
	if samples := report.GoFormat(); f.output != "" && samples != nil { // before printing, which a closed pipe would cut short
		notSaved = files.Save(cmd.Context(), f.output, samples)
	}
	if f.asJSON {
		err = printJSON(cmd, report.Document())
	} else {
		_, err = io.WriteString(cmd.OutOrStdout(), report.Format(f.format))
	}
	for _, note := range report.Notes() {
		printNote(cmd, note)
	}
	failure, outcome := report.Outcome()
	if failure != "" {
		outcome = checkFailed(failure)
	}
	return cmp.Or(err, notSaved, outcome)
}

func (f *judgeFlags) printStarter(cmd *cobra.Command, game impl.Game, args []string) error {
	if len(args) > 1 || cmd.Flags().NFlag() > 1 {
		return errors.New("--starter prints an empty solution, and takes no file or other flag; save it with > FILE")
	}
	language, err := lang.Named(f.starter)
	if err != nil {
		return err
	}
	starter, err := judge.Starter(game, language)
	fmt.Fprint(cmd.OutOrStdout(), starter)
	return err
}

// parse completes the submission and the options from the flags and the path, if one is given.
func (f *judgeFlags) parse(cmd *cobra.Command, game impl.Game, paths []string) error {
	given := cmd.Flags().Changed
	switch {
	case given("exec") == (len(paths) == 1), slices.Contains(paths, ""):
		return errors.New("name either a file, a folder or --exec COMMAND; see 'solvebench judge --help'")
	case given("exec") && given("language"):
		return errors.New("--language names the language of a file, and --exec runs none")
	case !given("exec"):
		f.submission.Path = paths[0]
	}
	var badLanguage, badClaim, badOutput error
	if given("language") {
		f.submission.Language, badLanguage = lang.Named(f.language)
	}
	if given("claim") {
		f.options.Claim, badClaim = solvers.ParseClaim(game, f.claim)
	}
	if f.options.Repeatable = f.output != ""; f.options.Repeatable {
		outputs := []string{f.output}
		if f.asJSON {
			outputs = append(outputs, "-")
		}
		badOutput = files.CheckOutputs(f.submission.Files(), outputs...)
	}
	for _, text := range f.inputs {
		in, err := parseInputArgument(cmd, game, text)
		if err != nil {
			return err
		}
		f.options.Inputs = append(f.options.Inputs, in)
	}
	return errors.Join(badLanguage, badClaim, badOutput, f.checkFormat(cmd))
}
