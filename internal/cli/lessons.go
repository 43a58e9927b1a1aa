package cli

import "github.com/spf13/cobra"

func lessonCommands() []*cobra.Command {
	return []*cobra.Command{newGrowthCommand(), newExplainCommand(), newPlayCommand()}
}
