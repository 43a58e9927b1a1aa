package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"example.com/solvebench/bench"
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/cli/progress"
	"example.com/solvebench/internal/ladder/suite"
	"example.com/solvebench/internal/ladder/verification"
	"example.com/solvebench/results"
	"example.com/solvebench/verify"
)

const (
	// mainGames is how many games at the head of the catalog `ladder` takes if none is named.
	mainGames = 2
	// ladderSamples is the least from which benchstat gives an interval.
	ladderSamples = 6
	// Samples of this length keep the main games under a minute, and still include the collector.
	ladderBenchtime = 20 * time.Millisecond
)

// gameLadderFlags are the flags of `ladder [GAME...]`.
type gameLadderFlags struct {
	workloadFlags
	counts                 countsFlags
	samples, summary       string
	saveBaseline, baseline string
}

func (f *gameLadderFlags) add(cmd *cobra.Command) {
	f.workloadFlags.add(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.counts.path, "counts", "", "fail if a solver evaluates more states than this `file` records (default: those built in)")
	flags.StringVar(&f.samples, "samples", "", "write the samples to this `file` in place of bench.txt")
	flags.StringVar(&f.summary, "summary", "", "also append the summary to this `file`, as Markdown")
	flags.StringVar(&f.saveBaseline, "save-baseline", "", "keep the working tree and its times in this `folder`")
	flags.StringVar(&f.baseline, "baseline", "", "verify the solvers, and run the gate against the baseline in this `folder`")
	cmd.MarkFlagsMutuallyExclusive("save-baseline", "baseline")
}

// gameLadder is one run of `ladder [GAME...]`.
type gameLadder struct {
	*gameLadderFlags
	shared *ladderFlags
	cmd    *cobra.Command
	start  time.Time

	games     []impl.Game
	workloads []bench.Workload
}

func (f *gameLadderFlags) run(cmd *cobra.Command, shared *ladderFlags, names []string) (err error) {
	l := &gameLadder{gameLadderFlags: f, shared: shared, cmd: cmd, start: time.Now()}
	if l.games, err = f.chooseGames(cmd, names); err != nil {
		return err
	}
	if l.workloads, err = f.workloads(cmd, l.games); err != nil {
		return err
	}
	l.games = slices.DeleteFunc(l.games, func(game impl.Game) bool {
		return !slices.ContainsFunc(l.workloads, func(w bench.Workload) bool { return w.Game.Name == game.Name })
	})
	f.raiseLimitIfNamed(cmd)
	switch {
	case cmd.Flags().Changed("save-baseline"):
		return l.keepBaseline()
	case cmd.Flags().Changed("baseline"):
		return l.compareWithBaseline()
	}
	return l.checkAndTime()
}

// gameFindings is what a run has found, as far as it got.
type gameFindings struct {
	checks   verification.Checks
	measured bench.Results
	failures []string // of wrong solvers
	counts   *suite.CountChanges
	// noVerdict is why the solvers were neither shown to agree nor to differ.
	noVerdict error
}

// checkAndTime is the job of `make bench`.
func (l *gameLadder) checkAndTime() (err error) {
	if err := errors.Join(l.loadCounts(), l.checkOutputs()); err != nil {
		return err
	}
	var found gameFindings
	if found.checks, err = l.verify(); err != nil {
		return err
	}
	if found.failures = failureTexts(found.checks); found.failures != nil {
		return l.conclude(found)
	}
	if found.noVerdict = found.checks.RequireJudged(); found.noVerdict != nil {
		return l.conclude(found)
	}
	options := l.sampling()
	options.Verified = true
	if found.measured, err = l.measure(options); err != nil {
		return err
	}
	if found.failures = suite.Failures(found.measured); found.failures == nil && l.counts.recorded != nil {
		leftOutToo := usualLimits(l.cmd) && l.shared.budget == 0
		found.counts = new(l.counts.recorded.Compare(suite.CountsOf(found.measured, leftOutToo)))
	}
	return l.conclude(found)
}

// chooseGames returns the named games. With none it returns the main ones, unless the solvers or
// inputs that were asked for belong to others.
func (f *gameLadderFlags) chooseGames(cmd *cobra.Command, names []string) ([]impl.Game, error) {
	games, err := findGames(cmd, names)
	if err != nil || len(names) > 0 || hasOwnGames(cmd) {
		return slices.Clone(games), err
	}
	selection := suite.Selection{Games: games[:mainGames], Inputs: f.inputs, Solvers: f.impls}
	if _, unused, err := selection.Workloads(); err == nil && len(unused) == 0 {
		return selection.Games, nil
	}
	return games, nil
}

func hasOwnGames(cmd *cobra.Command) bool {
	own, _ := cmd.Context().Value(gamesKey{}).([]impl.Game)
	return len(own) > 0
}

// loadCounts reads the file of --counts, or else takes the built-in counts of the built-in games.
func (l *gameLadder) loadCounts() (err error) {
	if l.counts.path == "" && !hasOwnGames(l.cmd) {
		l.counts.recorded, err = suite.ParseCounts(results.Counts)
		return err
	}
	return l.counts.load(l.cmd)
}

// verify checks the solvers that will be timed. If that would take half of the budget, it makes only the quick checks.
func (l *gameLadder) verify() (verification.Checks, error) {
	var checks verification.Checks
	for _, game := range l.games {
		solvers := game.Solvers
		if len(l.impls) > 0 {
			solvers = slices.DeleteFunc(slices.Concat(game.Solvers, game.Faults),
				func(solver impl.Solver) bool { return !slices.Contains(l.impls, solver.Name) })
		}
		checks = append(checks, verification.Of(game, solvers, verify.Options{Seed: l.shared.seed})...)
	}
	// The standard checks of a solver take up to a few seconds.
	const standardCheck = 2 * time.Second
	if share := l.shared.budget / 2; share > 0 && l.baseline == "" && share < time.Duration(len(checks))*standardCheck {
		for i := range checks {
			checks[i].Options.Effort = verify.Quick
		}
	}
	return checks, runChecks(l.cmd, checks)
}

// measure confirms each result, and times the solvers unless options say otherwise.
func (l *gameLadder) measure(options bench.Options) (bench.Results, error) {
	bar := progress.New(l.cmd.ErrOrStderr(), "bench")
	defer bar.Clear()
	options.MaxCost, options.Progress = l.limits.Cost(), bar.Update
	measured, err := bench.Run(l.cmd.Context(), l.workloads, options)
	if err == nil && suite.AllLeftOut(measured) {
		err = errAllLeftOut
		if l.shared.budget > 0 && l.baseline == "" {
			err = fmt.Errorf("%w, or --budget", err)
		}
	}
	return measured, err
}

// sampling shares what is left of the budget among the samples. It also lowers the limit of a call,
// since a sample is at least one call.
func (l *gameLadder) sampling() bench.Options {
	options := bench.Options{Count: cmp.Or(l.shared.count, ladderSamples), Time: cmp.Or(l.shared.benchtime, ladderBenchtime)}
	if l.shared.budget == 0 {
		return options
	}
	const (
		shortest, longest = time.Millisecond, time.Second
		// Checking, calibrating and warming up take about as long as this many samples.
		overhead = 3
		// Estimates are cautious and most calls are far below the limit, so it can be this many samples long.
		limitFactor = 10
	)
	left := l.shared.budget - time.Since(l.start)
	each := min(max(left/time.Duration(suite.Rungs(l.workloads)*(options.Count+overhead)), shortest), longest)
	options.Time = cmp.Or(l.shared.benchtime, each)
	if !l.cmd.Flags().Changed("time-limit") {
		l.limits.Time = min(l.limits.Time, limitFactor*each)
	}
	return options
}
