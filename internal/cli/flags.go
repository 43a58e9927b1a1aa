package cli

import (
	"errors"
	"fmt"
	"runtime"
	"strconv"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"example.com/solvebench/internal/problem/budget"
)

// addBudgetFlags lets the user change limits, whose present values are the defaults.
func addBudgetFlags(cmd *cobra.Command, limits *budget.Budget) {
	limits.Settings = budget.Settings{Time: "--time-limit", Memory: "--memory-limit", Solver: "--impl"}
	cmd.Flags().Var((*positiveDuration)(&limits.Time), "time-limit", "refuse a call estimated to take longer")
	cmd.Flags().Var((*byteSize)(&limits.Bytes), "memory-limit", "refuse a call estimated to need more memory")
}

func addThreadsFlag(cmd *cobra.Command, threads *int) {
	*threads = runtime.GOMAXPROCS(0)
	cmd.Flags().Var((*positiveInt)(threads), "threads", "threads that a solver may use")
}

// positiveDuration is a flag that takes a bare number as seconds.
type positiveDuration time.Duration

func (d *positiveDuration) String() string { return time.Duration(*d).String() }
func (d *positiveDuration) Type() string   { return "duration" }

func (d *positiveDuration) Set(text string) error {
	value, err := time.ParseDuration(text)
	if _, notNumber := strconv.ParseFloat(text, 64); notNumber == nil {
		value, err = time.ParseDuration(text + "s")
	}
	if err != nil || value <= 0 {
		return errors.New("want a time above zero, such as 200ms, 30s or 2h")
	}
	*d = positiveDuration(value)
	return nil
}

type byteSize uint64

func (b *byteSize) String() string { return humanize.IBytes(uint64(*b)) }
func (b *byteSize) Type() string   { return "size" }

func (b *byteSize) Set(text string) error {
	// Go's runtime cannot allocate more in one piece, and fails fatally if asked to.
	const most = 1 << 46
	value, err := humanize.ParseBytes(text)
	if err != nil || value == 0 || value > most {
		return errors.New("want a size above zero and up to 64TiB, such as 512MiB or 8GiB")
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
	value, err := strconv.Atoi(text)
	if err != nil || value < 1 || value > maxCount {
		return fmt.Errorf("want a whole number from 1 to %d", maxCount)
	}
	*n = positiveInt(value)
	return nil
}
