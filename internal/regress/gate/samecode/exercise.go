package samecode

import (
	"context"
	"io"
	"slices"
	"strings"
	"time"

	"example.com/solvebench/internal/gotest"
)

// A benchmark runs for about as long as one sample, so a path that the run misses is one that
// timing would seldom meet. A small suite can afford more.
const (
	shortestExercise = 25 * time.Millisecond
	longestExercise  = 250 * time.Millisecond
	allExercise      = 4 * time.Second
)

// exercise runs the benchmark at which a process stands, one of so many, for long enough to take
// its rarer paths too.
func exercise(process *gotest.Process, among int) error {
	length := min(max(allExercise/time.Duration(among), shortestExercise), longestExercise)
	// As in testing: a first run is slow and misleads, and a benchmark may ignore its count.
	const mostGrowth, mostIterations = 100, 1e9
	for iterations := 1; ; {
		m, err := process.Run(iterations)
		took := m.Timed
		if m.Stops >= iterations && iterations > 1 { // the untimed part grows with the iterations too
			took = m.Elapsed
		}
		if err != nil || took >= length/2 || iterations >= mostIterations {
			return err
		}
		growth := min(mostGrowth, float64(length)/float64(max(took, 1)))
		if m.Stops > 0 && iterations == 1 {
			growth = 2
		}
		iterations = int(min(float64(iterations)*growth, mostIterations))
	}
}

// ExerciseAll runs the named benchmarks in one process, which ends normally and so writes any
// profile that the flags ask for.
func ExerciseAll(ctx context.Context, binary gotest.Binary, names, flags []string) error {
	return visitAll(ctx, binary, names, flags, func(process *gotest.Process) error { return exercise(process, len(names)) })
}

// RunAllOnce is [ExerciseAll] with one iteration of each benchmark.
func RunAllOnce(ctx context.Context, binary gotest.Binary, names, flags []string) error {
	return visitAll(ctx, binary, names, flags, func(process *gotest.Process) error {
		_, err := process.Run(1)
		return err
	})
}

func visitAll(ctx context.Context, binary gotest.Binary, names, flags []string, visit func(*gotest.Process) error) error {
	process, err := binary.Start(ctx, gotest.Settings{Flags: flags})
	if err != nil {
		return err
	}
	defer process.Close()
	for {
		at, err := process.Next()
		switch {
		case err == io.EOF:
			return nil
		case err != nil:
		case slices.Contains(names, at):
			err = visit(process)
		case slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, at+"/") }):
			_, err = process.Run(1)
		}
		if err != nil && err != gotest.ErrNoResult {
			return err
		}
	}
}
