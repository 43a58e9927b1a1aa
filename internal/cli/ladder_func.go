package cli

import (
	"errors"

	"github.com/spf13/cobra"
)

// funcFlags are the flags of `ladder --func`.
type funcFlags struct {
	names []string
}

func (f *funcFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringSliceVar(&f.names, "func", nil, "compare these Go functions of one signature, the most trusted first")
}

func (f *funcFlags) run(*cobra.Command, *ladderFlags, []string) error {
	return errors.New("--func is not available yet")
}
