package cli

import "github.com/spf13/cobra"

func judgeCommands() []*cobra.Command {
	return nil
}
