package funcs

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/cpuid/v2"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/ladder"
	"example.com/solvebench/internal/ladder/funcs/harness"
)

const (
	defaultCount   = 10
	shortestSample = 2 * time.Millisecond
	longestSample  = 100 * time.Millisecond
	profileTime    = 500 * time.Millisecond
)

// A cell is one version at one size.
type cell struct {
	version int
	size    timedSize
	call    time.Duration // about how long one takes
	samples []harness.Sample
}

func (c *cell) request(op harness.Op, length time.Duration) harness.Request {
	return harness.Request{Op: op, Inputs: c.size.inputs, Limit: length}
}

// time times the versions in turns, and adds the samples and their analysis to the result.
func (s *session) time(ctx context.Context, result *Result, sizes []timedSize) error {
	s.report("building for the timing")
	building := time.Now()
	var workers []*worker
	for _, v := range s.versions {
		w := v.worker.fresh()
		w.binary, workers = s.binary(v.pkg, "plain"), append(workers, w)
	}
	defer stopAll(workers)
	for _, pkg := range s.sides() {
		if err := pkg.BuildPlain(ctx, s.binary(pkg, "plain")); err != nil {
			return err
		}
	}
	s.started = s.started.Add(time.Since(building))
	rows, err := s.findCells(ctx, workers, sizes)
	if err != nil {
		return err
	}
	if len(rows) == 0 {
		result.Notes = append(result.Notes, "Nothing was timed, since every call is too slow for the budget. Raise --budget.")
		return nil
	}
	if err := s.sampleInTurns(ctx, workers, rows); err != nil {
		return err
	}
	if s.Profiles {
		if result.Profiles, err = s.profile(ctx, workers, rows); err != nil {
			return err
		}
	}
	result.Samples, result.Timed = s.benchmarkFile(rows), s.describeTimed(sizes)
	file, err := benchfile.Parse("bench.txt", result.Samples)
	if err != nil {
		return err
	}
	run := ladder.Run{Results: file, Title: result.title, Checked: append(result.reach(), result.Timed), Notes: result.Notes}
	for _, v := range s.versions {
		place, text := v.pkg.Source(v.function)
		run.Sources = append(run.Sources, ladder.Source{Version: benchmarkName(v.name), Place: place, Text: text})
	}
	if result.Report, err = ladder.Analyse(run); err == nil {
		result.Ladders = result.Report.Ladders
	}
	return err
}

// findCells returns the versions to time at each size. A version drops out where its samples
// would take more than a twelfth of the budget, and a slow one lowers the number of inputs.
func (s *session) findCells(ctx context.Context, workers []*worker, sizes []timedSize) (rows [][]*cell, err error) {
	limit := s.Budget / 12 / defaultCount
	dropped := make([]bool, len(workers))
	for _, size := range sizes {
		s.report("choosing the sizes to time")
		var row []*cell
		var slowest time.Duration
		for i, w := range workers {
			if dropped[i] {
				continue
			}
			reply, err := w.askOne(ctx, harness.Request{Op: harness.OpTime, Inputs: size.inputs[:1]}, 2*limit+s.slowCall)
			_, panicked := errors.AsType[helperPanic](err) // on an input that no other version reached
			if _, failed := errors.AsType[*failure](err); err != nil && !failed && !panicked {
				return nil, err
			}
			if dropped[i] = err != nil || reply.Took > limit; !dropped[i] {
				row, slowest = append(row, &cell{version: i, call: reply.Took}), max(slowest, reply.Took)
			}
		}
		size.inputs = size.inputs[:min(len(size.inputs), 1+int(limit/8/max(slowest, 1)))]
		for _, c := range row {
			c.size = size
		}
		if len(row) > 0 {
			rows = append(rows, row)
		}
	}
	return rows, nil
}

// sampleInTurns takes the samples of one size in rounds, each with the versions in another order,
// so that a change in the machine's speed meets all alike.
func (s *session) sampleInTurns(ctx context.Context, workers []*worker, rows [][]*cell) error {
	count, cells := cmp.Or(s.Count, defaultCount), slices.Concat(rows...)
	left := max(time.Until(s.started.Add(s.Budget)), s.Budget/4) * 3 / 4
	length := cmp.Or(s.Benchtime, sampleLength(cells, left/time.Duration(count+1)))
	for _, row := range rows {
		s.report("timing at size " + display.Count(row[0].size.n))
		stopAll(workers) // the heap of one size must not set the collector's pace for the next
		for round := range count + 1 {
			for turn := range row {
				c := row[(round+turn)%len(row)]
				reply, err := workers[c.version].askOne(ctx, c.request(harness.OpTime, length), time.Minute+20*length)
				if err != nil {
					return fmt.Errorf("while timed at size %d, %s %w", c.size.n, s.versions[c.version].name, err)
				}
				if round > 0 { // the first warms up, and settles the number of calls
					c.samples = append(c.samples, reply.Sample)
				}
			}
		}
	}
	return nil
}

// sampleLength returns the longest sample with which a round of all cells fits into the given time.
// A slow cell takes longer than that length, since it calls each of its inputs at least once.
func sampleLength(cells []*cell, round time.Duration) time.Duration {
	for length := longestSample; length > shortestSample; length = length * 7 / 8 {
		var total time.Duration
		for _, c := range cells {
			total += max(length, c.call*time.Duration(len(c.size.inputs)))
		}
		if total <= round {
			return length
		}
	}
	return shortestSample
}

// profile returns two profiles of each version at its largest size, by file name.
func (s *session) profile(ctx context.Context, workers []*worker, rows [][]*cell) (map[string][]byte, error) {
	s.report("profiling")
	stopAll(workers) // a profile of allocations covers the whole process
	profiles, done := map[string][]byte{}, map[int]bool{}
	for _, c := range slices.Backward(slices.Concat(rows...)) {
		if done[c.version] {
			continue
		}
		done[c.version] = true
		request := c.request(harness.OpProfile, min(profileTime, s.Budget/30))
		request.Path = filepath.Join(s.workspace.Temp, "profile-")
		if _, err := workers[c.version].askOne(ctx, request, time.Minute); err != nil {
			return nil, err
		}
		for _, kind := range []string{"cpu.pprof", "mem.pprof"} {
			data, err := os.ReadFile(request.Path + kind)
			if err != nil {
				return nil, err
			}
			// The number tells apart names that differ only in case, as file systems may not.
			profiles[fmt.Sprintf("%d-%s.%s", c.version+1, unsafeInFile.ReplaceAllString(s.versions[c.version].name, "_"), kind)] = data
		}
	}
	return profiles, nil
}

var unsafeInFile = regexp.MustCompile(`[^\pL\d.]+`)

// benchmarkName returns a version's name as one part of a benchmark's name.
func benchmarkName(name string) string {
	return strings.NewReplacer("/", "_", " ", "", "=", "_").Replace(name)
}

func (s *session) benchmarkFile(rows [][]*cell) []byte {
	var text bytes.Buffer
	w := benchfile.NewWriter(&text)
	w.Config("goos", runtime.GOOS)
	w.Config("goarch", runtime.GOARCH)
	w.Config("pkg", s.head.ImportPath)
	w.Config("cpu", cmp.Or(cpuid.CPU.BrandName, "unknown"))
	for _, c := range slices.Concat(rows...) {
		name := "BenchmarkLadder/impl=" + benchmarkName(s.versions[c.version].name)
		if c.size.n > 0 {
			name += fmt.Sprint("/n=", c.size.n)
		}
		for _, sample := range c.samples {
			perCall := func(total uint64) uint64 { return uint64(math.Round(float64(total) / float64(sample.Calls))) }
			w.Result(name, sample.Calls, benchfile.Nanoseconds(float64(timeOf(sample))/float64(sample.Calls)),
				benchfile.Count(perCall(sample.Bytes), benchfile.Bytes), benchfile.Count(perCall(sample.Allocs), benchfile.Allocs))
		}
	}
	return text.Bytes()
}

// timeOf returns the time of a sample as the gate takes it: less the wait for a processor.
func timeOf(sample harness.Sample) time.Duration {
	return max(1, sample.Elapsed-gotest.Waited(slices.Collect(maps.Values(sample.Threads)), sample.Elapsed))
}

// describeTimed says what n means in the timings.
func (s *session) describeTimed(sizes []timedSize) string {
	switch {
	case sizes[0].n == 0:
		return "They were timed on a few of the inputs that they accept. To time them at rising sizes, give --gen."
	case s.generated:
		return fmt.Sprintf("They were timed on the inputs that %s draws for each n.", s.Gen)
	case s.traits.Depth == 0:
		return "They were timed with n for each integer argument."
	}
	return "They were timed on random inputs in which each list and text has length n."
}
