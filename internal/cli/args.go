package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/solvebench/internal/base/lazy"
)

var negativeNumber = lazy.Regexp(`^-\.?\d`)

// shieldNegativeNumbers puts a space before arguments such as -5, so that they are not flags.
func shieldNegativeNumbers(root *cobra.Command, args []string) []string {
	shielded := slices.Clone(args)
	cmd, _, err := root.Find(args)
	if err != nil {
		return shielded
	}
	for i, arg := range args {
		if arg == "--" {
			break
		}
		if negativeNumber().MatchString(arg) && (i == 0 || !awaitsValue(cmd, args[i-1])) {
			shielded[i] = " " + arg
		}
	}
	return shielded
}

func awaitsValue(cmd *cobra.Command, arg string) bool {
	flag := cmd.Flag(strings.TrimPrefix(arg, "--"))
	if len(arg) == 2 && arg[0] == '-' {
		flag = cmd.Flags().ShorthandLookup(arg[1:])
	}
	return strings.HasPrefix(arg, "-") && flag != nil && flag.NoOptDefVal == ""
}

// argsBetween checks the number of arguments, and shows the usage line when it is wrong.
// A negative most means any number.
func argsBetween(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return fmt.Errorf("too few arguments; usage: %s", cmd.UseLine())
		case most >= 0 && len(args) > most:
			return fmt.Errorf("unexpected argument %q; usage: %s", args[most], cmd.UseLine())
		}
		return nil
	}
}
