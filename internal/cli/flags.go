package cli

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"example.com/solvebench/internal/base/lazy"
	"example.com/solvebench/internal/problem/budget"
)

// This file has one parser for each kind of flag value, so that all commands read a value alike.

// addBudgetFlags lets the user change limits, whose present values are the defaults.
func addBudgetFlags(cmd *cobra.Command, limits *budget.Budget) {
	limits.Settings = budget.Settings{Time: "--time-limit", Memory: "--memory-limit", Solver: "--impl"}
	cmd.Flags().Var((*positiveDuration)(&limits.Time), "time-limit", "refuse a call estimated to take longer")
	cmd.Flags().Var(memoryLimit{(*byteSize)(&limits.Bytes), limits}, "memory-limit", "refuse a call estimated to need more memory")
}

// memoryLimit lets the readers of input find the budget that the flag belongs to.
type memoryLimit struct {
	*byteSize
	of *budget.Budget
}

func addThreadsFlag(cmd *cobra.Command, threads *int) {
	*threads = runtime.GOMAXPROCS(0)
	cmd.Flags().Var((*positiveInt)(threads), "threads", "threads that a solver may use")
}

// longestDuration leaves room to multiply a limit, as a time.Duration overflows at 292 years.
const longestDuration = 10 * 365 * 24 * time.Hour

// parseDuration takes a bare number as seconds.
func parseDuration(text string) (time.Duration, error) {
	text = strings.ReplaceAll(text, " ", "")
	if _, notNumber := strconv.ParseFloat(text, 64); notNumber == nil {
		text += "s"
	}
	value, err := time.ParseDuration(text)
	if err != nil || value < 0 || value > longestDuration {
		return 0, errDuration
	}
	return value, nil
}

var errDuration = errors.New("want a time above zero and up to ten years, such as 200ms, 30s or 2h")

type positiveDuration time.Duration

func (d *positiveDuration) Type() string { return "duration" }

func (d *positiveDuration) String() string {
	if *d == 0 {
		return "0" // which the help does not print as a default
	}
	return time.Duration(*d).String()
}

func (d *positiveDuration) Set(text string) error {
	value, err := parseDuration(text)
	if err != nil || value == 0 {
		return errDuration
	}
	*d = positiveDuration(value)
	return nil
}

// optionalDuration also takes zero, which leaves the choice to the command.
type optionalDuration time.Duration

func (d *optionalDuration) String() string { return (*positiveDuration)(d).String() }
func (d *optionalDuration) Type() string   { return "duration" }

func (d *optionalDuration) Set(text string) error {
	value, err := parseDuration(text)
	*d = optionalDuration(value)
	return err
}

type byteSize uint64

func (b *byteSize) String() string { return humanize.IBytes(uint64(*b)) }
func (b *byteSize) Type() string   { return "size" }

// looseComma finds a comma that cannot be a thousands separator, or that is as likely a decimal mark.
var looseComma = lazy.Regexp(`,\d{0,2}(\D|$)|,\d{4}|^\d+,\d+\s*[gGtT]`)

func (b *byteSize) Set(text string) error {
	const (
		most = 1 << 46 // Go's runtime cannot allocate more in one piece, and fails fatally if asked to
		// A smaller number without a unit was meant as kilobytes or megabytes, as other judges take it.
		leastWithoutUnit = 4 << 20
	)
	value, err := humanize.ParseBytes(text)
	switch {
	case looseComma().MatchString(text):
		return errors.New("the comma could be a decimal mark or separate thousands; write 1.5GiB or 1500MiB")
	case err != nil || value == 0 || value > most:
		return errors.New("want a size above zero and up to 64TiB, such as 512MiB or 8GiB")
	case value < leastWithoutUnit && strings.Trim(text, "0123456789., ") == "":
		return fmt.Errorf("the size needs a unit, as in %sMiB", strings.TrimSpace(text))
	}
	*b = byteSize(value)
	return nil
}

// maxCount bounds threads and samples.
const maxCount = 10_000

type positiveInt int

func (n *positiveInt) String() string { return strconv.Itoa(int(*n)) }
func (n *positiveInt) Type() string   { return "int" }

func (n *positiveInt) Set(text string) error {
	value, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || value < 1 || value > maxCount {
		return fmt.Errorf("want a whole number from 1 to %d", maxCount)
	}
	*n = positiveInt(value)
	return nil
}

// positiveInts is a list, given with commas or by repeating the flag. The first use replaces the default.
type positiveInts struct {
	list  *[]int
	given bool
}

func (p *positiveInts) String() string { return strings.ReplaceAll(fmt.Sprint(*p.list), " ", ",") }
func (p *positiveInts) Type() string   { return "intSlice" }

func (p *positiveInts) Set(text string) error {
	if !p.given {
		*p.list, p.given = nil, true
	}
	for word := range strings.SplitSeq(text, ",") {
		var n positiveInt
		if n.Set(word) != nil {
			return fmt.Errorf("want whole numbers from 1 to %d, with commas between them", maxCount)
		}
		*p.list = append(*p.list, int(n))
	}
	return nil
}

// explainFlagError replaces the words of package strconv, which pflag passes on for plain numbers.
func explainFlagError(cmd *cobra.Command, err error) error {
	text := err.Error()
	if number, ok := errors.AsType[*strconv.NumError](err); ok {
		want := map[string]string{"ParseBool": "true or false", "ParseFloat": "a number"}[number.Func]
		text = strings.Replace(text, number.Error(), "want "+cmp.Or(want, "a whole number that fits in 64 bits"), 1)
	}
	return fmt.Errorf("%s; see '%s --help'", text, cmd.CommandPath())
}
