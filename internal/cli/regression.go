package cli

import "github.com/spf13/cobra"

func regressionCommands() []*cobra.Command {
	return nil
}
