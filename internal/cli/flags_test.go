package cli

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func TestFlagValues(t *testing.T) {
	duration := func() pflag.Value { return new(positiveDuration) }
	optional := func() pflag.Value { return new(optionalDuration) }
	size := func() pflag.Value { return new(byteSize) }
	counts := func() pflag.Value { return &positiveInts{list: &[]int{1}} }
	for _, c := range []struct {
		value      func() pflag.Value
		text, want string // the value as it prints, or a part of the error
	}{
		{duration, "30", "30s"},
		{duration, "1.5", "1.5s"},
		{duration, "200 ms", "200ms"},
		{duration, "0", "above zero"},
		{duration, "-1s", "above zero"},
		{duration, "NaN", "above zero"},
		{duration, "1,5s", "such as 200ms"},
		{duration, "2562047h", "up to ten years"},
		{optional, "0", "0"},
		{optional, "30", "30s"},
		{optional, "-3", "above zero"},
		{size, "1.5GiB", "1.5 GiB"},
		{size, "1,024 MiB", "1.0 GiB"},
		{size, "1073741824", "1.0 GiB"},
		{size, "512B", "512 B"},
		{size, "1,5GiB", "decimal mark"},
		{size, "1,500GiB", "decimal mark"},
		{size, "0,25 GB", "decimal mark"},
		{size, "512", "needs a unit, as in 512MiB"},
		{size, "262144", "needs a unit"},
		{size, "1EiB", "up to 64TiB"},
		{counts, "2, 4", "[2,4]"},
		{counts, "NaN", "whole numbers from 1 to 10000"},
		{counts, "1,0", "whole numbers from 1 to 10000"},
	} {
		value := c.value()
		if err := value.Set(c.text); err == nil && value.String() != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %q: got %s, %v; want %s", value.Type(), c.text, value, err, c.want)
		}
	}
}

func TestFlagErrorsSayWhatIsWanted(t *testing.T) {
	cmd := &cobra.Command{Use: "try"}
	cmd.Flags().Int64("seed", 0, "")
	cmd.Flags().Bool("json", false, "")
	for argument, want := range map[string]string{"--seed=x": "want a whole number", "--json=maybe": "want true or false"} {
		got := explainFlagError(cmd, cmd.ParseFlags([]string{argument})).Error()
		if !strings.Contains(got, want) || strings.Contains(got, "strconv") {
			t.Errorf("%s: %s", argument, got)
		}
	}
}

func TestTheHelpGivesNoFalseDefault(t *testing.T) {
	for _, cmd := range NewRootCommand().Commands() {
		for line := range strings.Lines(cmd.Flags().FlagUsages()) {
			if strings.Count(line, "(default") > 1 || strings.Contains(line, "(default 0") {
				t.Errorf("%s: %s", cmd.Name(), line)
			}
		}
	}
}
