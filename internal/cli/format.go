package cli

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"
)

// formatFlags are --format and --json, which is short for --format json.
type formatFlags struct {
	format  string
	asJSON  bool
	formats []string
}

// addTo offers JSON and the named formats, of which the first is the default.
func (f *formatFlags) addTo(cmd *cobra.Command, names ...string) {
	f.formats = append(slices.Clone(names), "json")
	cmd.Flags().StringVar(&f.format, "format", names[0], english.WordSeries(f.formats, "or"))
	cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(f.formats, cobra.ShellCompDirectiveNoFileComp))
	addJSONFlag(cmd, &f.asJSON)
}

func (f *formatFlags) checkFormat(cmd *cobra.Command) error {
	switch {
	case f.format == "json":
		f.asJSON = true
	case !slices.Contains(f.formats, f.format):
		return fmt.Errorf("unknown format %q; choose %s", f.format, english.WordSeries(f.formats, "or"))
	case f.asJSON && cmd.Flags().Changed("format"):
		return fmt.Errorf("--json and --format %s contradict each other", f.format)
	}
	return nil
}
