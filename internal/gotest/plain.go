package gotest

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/perf/benchfmt"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/lazy"
	"example.com/solvebench/internal/base/proc"
)

// Plain runs the benchmarks that match the settings in an ordinary process, as `go test -benchtime`
// would, and returns their measurements by name. It serves those that the driver does not fit.
func (b Binary) Plain(ctx context.Context, settings Settings, benchtime time.Duration) (map[string]Measurement, error) {
	listing, err := b.runPlain(ctx, settings, benchtime.String())
	measured := map[string]Measurement{}
	for _, leaf := range listing.Leaves {
		measured[leaf.Name] = leaf.First
	}
	return measured, err
}

// runPlain runs an ordinary process, which counts as hung if it starts no benchmark within the timeout.
func (b Binary) runPlain(ctx context.Context, settings Settings, benchtime string) (Listing, error) {
	hung := fmt.Errorf("gave no result in %v", settings.timeout())
	limited, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(settings.timeout(), func() { cancel(hung) })
	defer watchdog.Stop()
	output := &plainOutput{functions: b.functions, log: newDriverOutput("\x00"), seen: map[string]int{}, progressed: func() { watchdog.Reset(settings.timeout()) }}
	// Only under -v is each name printed apart from what the benchmark prints, and each skip.
	cmd := b.command(settings, cmp.Or(settings.Pattern, "."), benchtime, "-test.v", "-test.benchmem")
	cmd.Stdout, cmd.Stderr = output, output
	err := proc.Run(limited, cmd)
	output.listing.Units = output.log.units()
	if err == nil || ctx.Err() != nil {
		return output.listing, ctx.Err()
	}
	what := fmt.Sprintf("failed (%v)", err)
	if errors.Is(err, hung) {
		what = hung.Error()
	}
	return output.listing, &Failure{Hung: errors.Is(err, hung), Benchmark: cmp.Or(output.failed, output.current), detail: what + excerpt(output.log.log())}
}

// plainOutput reads what `go test -v -bench` prints.
type plainOutput struct {
	functions  []string // which tell a name from other text
	listing    Listing
	log        *driverOutput
	progressed func()

	line                 []byte
	top, current, failed string
	seen                 map[string]int
}

var (
	// A benchmark may have left the start of a line unfinished.
	plainName   = lazy.Regexp(`Benchmark\S*$`)
	plainResult = lazy.Regexp(`Benchmark\S*?(?:-(\d+))? *\t( *\d+\t.*)$`)
)

func (o *plainOutput) Write(p []byte) (int, error) {
	for piece := range bytes.Lines(p) {
		if o.line = append(o.line, piece...); piece[len(piece)-1] == '\n' {
			o.take(strings.TrimRight(string(o.line), "\r\n"))
			o.line = o.line[:0]
		}
	}
	return o.log.Write(p)
}

func (o *plainOutput) take(line string) {
	switch result := plainResult().FindStringSubmatch(line); {
	case strings.Contains(line, "--- SKIP: Benchmark"):
		o.listing.Skipped = append(o.listing.Skipped, o.current)
	case strings.Contains(line, "--- FAIL: Benchmark"):
		o.failed = cmp.Or(o.failed, o.current)
	case result != nil:
		if m, ok := readPlainResult(result[2]); ok {
			if _, sub, _ := strings.Cut(o.current, "/"); !strings.Contains(line, sub+"-"+result[1]) {
				result[1] = "1" // the number is the end of the name
			}
			m.Procs, _ = strconv.Atoi(result[1])
			o.listing.Leaves = append(o.listing.Leaves, Leaf{Name: o.current, First: m, Plain: true})
		}
	case slices.Contains(o.functions, TopLevel(plainName().FindString(line))) && !strings.HasPrefix(line, " ") && !strings.Contains(line, "--- "):
		if _, sub, isSub := strings.Cut(plainName().FindString(line), "/"); isSub {
			o.current = o.top + "/" + sub
		} else {
			o.top = numbered(plainName().FindString(line), o.seen)
			o.current = o.top
		}
		o.progressed()
	}
}

// readPlainResult reads the iterations and the figures of a result line.
func readPlainResult(figures string) (m Measurement, ok bool) {
	reader := benchfmt.NewReader(strings.NewReader("BenchmarkX "+figures+"\n"), "")
	if !reader.Scan() {
		return m, false
	}
	result, ok := reader.Result().(*benchfmt.Result)
	if !ok {
		return m, false
	}
	m = Measurement{Iterations: result.Iters, Metrics: map[string]float64{}}
	n, throughput := float64(result.Iters), 0.0
	for _, value := range result.Values {
		switch value.Unit {
		case benchfile.Time:
			m.Timed = time.Duration(value.Value * n * float64(time.Second))
		case benchfile.Bytes:
			m.Bytes = uint64(value.Value * n)
		case benchfile.Allocs:
			m.Allocs = uint64(value.Value * n)
		case benchfile.Throughput:
			throughput = value.Value
		default:
			m.Metrics[value.Unit] = value.Value
		}
	}
	m.Elapsed, m.Processed = m.Timed, int64(math.Round(throughput*m.Operation()))
	return m, true
}
