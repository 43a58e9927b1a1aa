package contract

import (
	"os"
	"regexp"
	"testing"

	"github.com/spf13/pflag"

	"example.com/solvebench/internal/cli"
)

func TestCommandsFlagsAndTargets(t *testing.T) {
	var lines []string
	for _, cmd := range cli.NewRootCommand().Commands() {
		lines = append(lines, cmd.CommandPath())
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			line := cmd.CommandPath() + " --" + flag.Name
			if flag.Shorthand != "" {
				line += ", -" + flag.Shorthand
			}
			lines = append(lines, line)
		})
	}
	makefile, err := os.ReadFile("../../Makefile")
	if err != nil {
		t.Fatal(err)
	}
	for _, target := range regexp.MustCompile(`(?m)^([a-z-]+):.*##`).FindAllSubmatch(makefile, -1) {
		lines = append(lines, "make "+string(target[1]))
	}
	expectPinned(t, "testdata/commands/*.txt", lines)
}
