package cli

import (
	"runtime/debug"

	"github.com/spf13/cobra"
)

// version is set by the linker in `make dist`.
var version string

// NewRootCommand returns the tree of commands.
func NewRootCommand() *cobra.Command {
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
	addGroup(root, "Compare versions of a function or a solver:", []*cobra.Command{newLadderCommand()})
	addGroup(root, "Solve:", []*cobra.Command{newListCommand(), newSolveCommand(), newTableCommand()})
	addGroup(root, "Check and measure solvers:", append([]*cobra.Command{newVerifyCommand(), newBenchCommand(), newProfileCommand()}, judgeCommands()...))
	addGroup(root, "Teach:", []*cobra.Command{newGrowthCommand(), newExplainCommand(), newPlayCommand(), newReportCommand()})
	addGroup(root, "Catch regressions in any Go module:", regressionCommands())
	return root
}

func addGroup(root *cobra.Command, title string, commands []*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, cmd := range commands {
		cmd.GroupID = title
		root.AddCommand(cmd)
	}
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
