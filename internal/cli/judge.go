package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/cli/progress"
	"example.com/solvebench/internal/growth/solvers"
	"example.com/solvebench/internal/judge"
	"example.com/solvebench/internal/judge/lang"
)

type judgeFlags struct {
	options                  judge.Options
	exec, output             string
	claim, language, starter string
	inputs                   []string
	jobs                     int
	formatFlags
}

func judgeCommands() []*cobra.Command {
	const mostJobs = 4 // each may take the whole memory limit
	flags := judgeFlags{options: judge.DefaultOptions(), jobs: min(runtime.GOMAXPROCS(0), mostJobs)}
	cmd := &cobra.Command{
		Use:   "judge GAME [FILE | FOLDER]",
		Short: "Judge your own solution, and get a small input that breaks it",
		Long: `Judge your own solution, and get a small input that breaks it.

FILE is Go, Python, Java, C++, JavaScript, TypeScript or Rust, as LeetCode shows it or as its plugins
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
		RunE:              func(cmd *cobra.Command, args []string) error { return flags.run(cmd, args) },
	}
	cmd.Flags().StringVar(&flags.exec, "exec", "", "judge this shell `command` in place of a file")
	cmd.Flags().StringArrayVar(&flags.inputs, "input", nil, "run only this `input`; repeat it for a sequence of calls")
	cmd.Flags().StringVar(&flags.claim, "claim", "", "fail a solution that grows faster than this `bound`, such as n^2")
	cmd.Flags().StringVar(&flags.language, "language", "", "take the file to be in this `language`, such as python2, whatever its ending")
	cmd.Flags().StringVar(&flags.starter, "starter", "", "print the statement and an empty solution in this `language`")
	cmd.Flags().BoolVar(&flags.options.Beyond, "beyond", false, "also try inputs past LeetCode's limits")
	cmd.Flags().Var((*positiveDuration)(&flags.options.Budget), "budget", "about how long to spend on a solution")
	cmd.Flags().Var((*positiveDuration)(&flags.options.Limits.Time), "time-limit", "CPU time for one case")
	cmd.Flags().Var((*byteSize)(&flags.options.Limits.Memory), "memory-limit", "memory for one case")
	cmd.Flags().Int64Var(&flags.options.Seed, "seed", 0, "seed of the random inputs")
	cmd.Flags().Var((*positiveInt)(&flags.jobs), "jobs", "files of a folder to judge at once")
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "save the times to this `file` in the Go benchmark format")
	flags.formatFlags.addTo(cmd, "text", "markdown", "csv")
	for _, name := range []string{"language", "starter"} {
		cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(lang.IDs(), cobra.ShellCompDirectiveNoFileComp))
	}
	return []*cobra.Command{cmd}
}

func (f *judgeFlags) run(cmd *cobra.Command, args []string) error {
	game, err := findGame(cmd, args[0])
	if err != nil {
		return err
	}
	if cmd.Flags().Changed("starter") {
		return f.printStarter(cmd, game, args)
	}
	if cmd.Flags().Changed("exec") == (len(args) == 2) {
		return errors.New("name either a file, a folder or --exec COMMAND; see 'solvebench judge --help'")
	}
	language, err := f.parseLanguage(cmd)
	if err := errors.Join(err, f.checkFormat(cmd), f.parseInputs(cmd, game), f.parseClaim(cmd, game)); err != nil {
		return err
	}
	if len(args) == 1 {
		return f.runOne(cmd, game, judge.Submission{Name: f.exec, Command: f.exec})
	}
	info, err := os.Stat(args[1])
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", display.Printable(args[1]), errors.Unwrap(err))
	case info.IsDir():
		return f.runClass(cmd, game, args[1], language)
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a plain file", display.Printable(args[1]))
	}
	if output, err := os.Stat(f.output); err == nil && os.SameFile(info, output) {
		return errors.New("-o names the solution itself")
	}
	return f.runOne(cmd, game, judge.Submission{Name: args[1], Path: args[1], Language: language})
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

func (f *judgeFlags) parseLanguage(cmd *cobra.Command) (*lang.Language, error) {
	switch {
	case !cmd.Flags().Changed("language"):
		return nil, nil
	case cmd.Flags().Changed("exec"):
		return nil, errors.New("--language names the language of a file, and --exec runs none")
	}
	return lang.Named(f.language)
}

func (f *judgeFlags) parseClaim(cmd *cobra.Command, game impl.Game) (err error) {
	if cmd.Flags().Changed("claim") {
		f.options.Claim, err = solvers.ParseClaim(game, f.claim)
	}
	return err
}

func (f *judgeFlags) parseInputs(cmd *cobra.Command, game impl.Game) error {
	for _, text := range f.inputs {
		in, err := parseInputArgument(cmd, game, text)
		if err != nil {
			return err
		}
		if err := f.options.CheckInput(game, in); err != nil {
			return err
		}
		f.options.Inputs = append(f.options.Inputs, in)
	}
	return nil
}

// showProgress returns the function that clears it away.
func (f *judgeFlags) showProgress(cmd *cobra.Command) func() {
	bar := progress.New(cmd.ErrOrStderr(), "judging")
	f.options.Progress = func(done, total int, doing string) { bar.Update(done, total, display.Printable(doing)) }
	return bar.Clear
}

func (f *judgeFlags) runOne(cmd *cobra.Command, game impl.Game, submission judge.Submission) error {
	if f.options.Repeatable = f.output != ""; f.options.Repeatable {
		if f.inputs != nil {
			return errors.New("-o saves the times of the workloads, which --input does not run")
		}
		outputs := []string{f.output}
		if f.asJSON {
			outputs = append(outputs, "-")
		}
		if err := files.CheckOutputs(submission.Files(), outputs...); err != nil {
			return err
		}
	}
	clearProgress := f.showProgress(cmd)
	result, err := judge.Run(cmd.Context(), game, submission, f.options)
	clearProgress()
	if err != nil {
		return err
	}
	var notSaved error
	if f.output != "" && result.Placement != nil { // before printing, which a closed pipe would cut short
		notSaved = files.Save(cmd.Context(), f.output, result.Placement.GoFormat())
	}
	switch {
	case f.asJSON:
		err = printJSON(cmd, judge.NewDocument(result))
	case f.format != "text":
		_, err = io.WriteString(cmd.OutOrStdout(), judge.Table([]judge.Result{result}, judge.Format(f.format)))
	case result.Verdict != judge.NotJudged:
		judge.Print(cmd.OutOrStdout(), result)
	}
	return cmp.Or(err, notSaved, f.conclude(cmd, result))
}

func (f *judgeFlags) conclude(cmd *cobra.Command, result judge.Result) error {
	for _, note := range result.Notes {
		printNote(cmd, judge.PrintableLines("", note))
	}
	switch {
	case result.Verdict == judge.NotJudged:
		return fmt.Errorf("%s: %s", display.Printable(result.Name), judge.PrintableLines("", result.Err.Error()))
	case result.Verdict != judge.Accepted:
		return checkFailed("not accepted: " + result.Verdict.Words())
	case result.ClaimUndecided():
		return errors.New("the claim is undecided")
	case f.output != "" && result.Placement == nil:
		return fmt.Errorf("there are no times to save in %s", f.output)
	}
	return nil
}

func (f *judgeFlags) runClass(cmd *cobra.Command, game impl.Game, folder string, language *lang.Language) error {
	if f.output != "" {
		return errors.New("-o saves the times of one solution; to save a folder's table, redirect stdout")
	}
	submissions, others, err := judge.Class(folder, language)
	if err != nil {
		return err
	}
	for _, name := range others {
		printNote(cmd, fmt.Sprintf("left out %s, which is no readable %s file", display.Printable(name), lang.Extensions))
	}
	clearProgress := f.showProgress(cmd)
	results, err := judge.RunClass(cmd.Context(), game, submissions, f.options, f.jobs)
	clearProgress()
	if err != nil {
		return err
	}
	if f.asJSON {
		err = printJSON(cmd, judge.NewClassDocument(game, results, others))
	} else {
		_, err = io.WriteString(cmd.OutOrStdout(), judge.Table(results, judge.Format(f.format)))
	}
	return cmp.Or(err, concludeClass(cmd, results))
}

func concludeClass(cmd *cobra.Command, results []judge.Result) error {
	for _, result := range results {
		for _, note := range result.Notes {
			printNote(cmd, display.Printable(result.Name)+": "+judge.PrintableLines("", note))
		}
	}
	switch summary, failed, notJudged := judge.Summary(results); {
	case failed:
		return checkFailed(summary)
	case notJudged:
		return errors.New(summary)
	case slices.ContainsFunc(results, judge.Result.ClaimUndecided):
		return errors.New("the claim is undecided for some solutions; judge one alone to see why")
	}
	return nil
}
