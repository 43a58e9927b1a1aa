package funcs

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/base/lazy"
	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/ladder/funcs/harness"
)

const (
	defaultCount   = 10
	shortestSample = 2 * time.Millisecond
	longestSample  = 100 * time.Millisecond
	profileTime    = 500 * time.Millisecond
)

// A cell is one version at one size. Its iterations are rounds, each of one call with every input.
type cell struct {
	version int
	size    timedSize
	call    time.Duration // about how long one takes, with new arguments if it needs them
	gotest.Calibration
	samples []gotest.Measurement
}

// timeRounds has a worker time some rounds, and takes off the wait for a processor as the gate does.
func (w *worker) timeRounds(ctx context.Context, request harness.Request, patience time.Duration) (gotest.Measurement, error) {
	request.Op = harness.OpTime
	reply, err := w.askOne(ctx, request, patience)
	sample := reply.Sample
	timed := max(1, sample.Elapsed-gotest.Waited(slices.Collect(maps.Values(sample.Threads)), sample.Elapsed))
	return gotest.Measurement{
		Iterations: request.Rounds, Timed: timed, Elapsed: timed + sample.Building, Allocs: sample.Allocs, Bytes: sample.Bytes,
	}, err
}

// sample takes one sample of about length. A warm-up keeps none, and finds how many rounds take so long.
func (c *cell) sample(ctx context.Context, w *worker, length time.Duration, warmUp bool) (err error) {
	run := func(rounds int) (gotest.Measurement, error) {
		return w.timeRounds(ctx, harness.Request{Inputs: c.size.inputs, Rounds: rounds}, time.Minute+20*length)
	}
	if !warmUp {
		sample, err := run(c.IterationsFor(length))
		c.samples = append(c.samples, sample)
		return err
	}
	// A round that fills much of a sample tells enough. A first round is cold, so a short one does not.
	if c.Last, err = run(1); err == nil && c.Last.Elapsed < max(length/4, shortestSample) {
		c.Calibration, err = gotest.Calibrate(length/2, run)
	}
	return err
}

// time times the versions in turns, and adds the samples to the result.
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
	result.samples, result.Timed = s.benchmarkFile(rows), s.describeTimed(sizes)
	if s.Output == "" {
		return nil
	}
	return s.profile(ctx, workers, rows)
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
			one, err := w.timeRounds(ctx, harness.Request{Inputs: size.inputs[:1], Rounds: 1}, 3*limit+s.batchTime()+4*s.versions[i].overhead)
			_, panicked := errors.AsType[helperPanic](err) // on an input that no other version reached
			if _, failed := errors.AsType[*failure](err); err != nil && !failed && !panicked {
				return nil, err
			}
			if dropped[i] = err != nil || one.Elapsed > limit; !dropped[i] {
				row, slowest = append(row, &cell{version: i, call: one.Elapsed}), max(slowest, one.Elapsed)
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
				if err := c.sample(ctx, workers[c.version], length, round == 0); err != nil {
					return fmt.Errorf("while timed at size %d, %s %w", c.size.n, s.versions[c.version].name, err)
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

// profile saves two profiles of each version at its largest size.
func (s *session) profile(ctx context.Context, workers []*worker, rows [][]*cell) error {
	s.report("profiling")
	stopAll(workers) // a profile of allocations covers the whole process
	done := map[int]bool{}
	for _, c := range slices.Backward(slices.Concat(rows...)) {
		if done[c.version] {
			continue
		}
		done[c.version] = true
		request := harness.Request{Op: harness.OpTime, Inputs: c.size.inputs, Rounds: c.IterationsFor(min(profileTime, s.Budget/30)), Profile: true}
		reply, err := workers[c.version].askOne(ctx, request, time.Minute)
		// The number tells apart names that differ only in case, as file systems may not.
		name := fmt.Sprint(c.version+1, "-", unsafeInFile().ReplaceAllString(s.versions[c.version].name, "_"))
		for kind, data := range reply.Sample.Profiles {
			err = errors.Join(err, files.Save(ctx, filepath.Join(s.Output, "profiles", name+"."+kind+".pprof"), data))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

var unsafeInFile = lazy.Regexp(`[^\pL\d.]+`)

// benchmarkName returns a version's name as one part of a benchmark's name.
func benchmarkName(name string) string {
	return strings.NewReplacer("/", "_", " ", "", "=", "_").Replace(name)
}

// benchmarkFile returns the samples in the Go benchmark format.
func (s *session) benchmarkFile(rows [][]*cell) []byte {
	var text bytes.Buffer
	w := benchfile.NewWriter(&text)
	w.Config("goos", runtime.GOOS)
	w.Config("goarch", runtime.GOARCH)
	w.Config("pkg", s.head.ImportPath)
	w.CPU()
	for _, c := range slices.Concat(rows...) {
		name := "BenchmarkLadder/impl=" + benchmarkName(s.versions[c.version].name)
		if c.size.n > 0 {
			name += fmt.Sprint("/n=", c.size.n)
		}
		for _, sample := range c.samples {
			calls := sample.Iterations * len(c.size.inputs)
			perCall := func(total uint64) uint64 { return uint64(math.Round(float64(total) / float64(calls))) }
			w.Result(name, calls, benchfile.Nanoseconds(float64(sample.Timed)/float64(calls)),
				benchfile.Count(perCall(sample.Bytes), benchfile.Bytes), benchfile.Count(perCall(sample.Allocs), benchfile.Allocs))
		}
	}
	return text.Bytes()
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
