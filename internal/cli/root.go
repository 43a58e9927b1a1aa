package cli

import (
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"
)

// version is set by the linker in `make dist`.
var version string

// The groups of commands, as the help shows them.
const (
	comparing = "Compare versions of a function or a solver:"
	solving   = "Solve:"
	checking  = "Check and measure solvers:"
	teaching  = "Teach:"
	guarding  = "Catch regressions in any Go module:"
)

type command struct {
	group, name string
	build       func() *cobra.Command
}

var commands = []command{
	{comparing, "ladder", newLadderCommand},
	{solving, "list", newListCommand},
	{solving, "solve", newSolveCommand},
	{solving, "table", newTableCommand},
	{checking, "verify", newVerifyCommand},
	{checking, "bench", newBenchCommand},
	{checking, "profile", newProfileCommand},
	{checking, "judge", newJudgeCommand},
	{teaching, "growth", newGrowthCommand},
	{teaching, "explain", newExplainCommand},
	{teaching, "play", newPlayCommand},
	{teaching, "report", newReportCommand},
	{guarding, "compare", newCompareCommand},
	{guarding, "gate", newGateCommand},
	{guarding, "bisect", newBisectCommand},
	{guarding, "history", newHistoryCommand},
}

// NewRootCommand returns the tree of commands.
func NewRootCommand() *cobra.Command { return newRoot("") }

// newRoot leaves out the other commands if only names one, so that a start does not set up their flags.
func newRoot(only string) *cobra.Command {
	root := &cobra.Command{
		Use:   "solvebench",
		Short: "Verify, time and explain solvers for games and puzzles",
		Long: `Verify, time and explain solvers for games and puzzles.

Exit status: 0 all is well, 1 a check failed, 2 the job could not be done, 130 interrupted.`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(explainFlagError)
	named := func(c command) bool { return c.name == only }
	alone := slices.ContainsFunc(commands, named)
	for _, c := range commands {
		if !root.ContainsGroup(c.group) {
			root.AddGroup(&cobra.Group{ID: c.group, Title: c.group})
		}
		if !alone || named(c) {
			cmd := c.build()
			cmd.GroupID = c.group
			root.AddCommand(cmd)
		}
	}
	return root
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
