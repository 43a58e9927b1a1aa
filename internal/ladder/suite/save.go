package suite

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/ladder"
	"example.com/solvebench/internal/ladder/profile"
)

// The details in the folder of -o.
const (
	detailsFolder    = "details"
	verifyDetails    = "details/verify.txt"
	laddersDetails   = "details/ladders.txt"
	benchstatDetails = "details/benchstat.txt"
)

// kept returns the path of a file in the job's folder, or "" if there is no folder.
func (j *Job) kept(name string) string {
	if j.Dir == "" {
		return ""
	}
	return filepath.Join(j.Dir, name)
}

func (j *Job) samplesPath() string { return cmp.Or(j.SamplesFile, j.kept(ladder.SamplesFile)) }

// CheckOutputs is called before the work. It fails if [Result.Save], or the caller with its own
// writes, could not write a file or would replace one that is read.
func (j *Job) CheckOutputs(inputFile string, writes ...string) error {
	writes = append(writes, j.samplesPath(), j.kept(verifyDetails), j.kept(laddersDetails), j.kept(benchstatDetails))
	return ladder.CheckOutputs(j.Dir, []string{inputFile, j.CountsFile, j.kept(baselineResults)}, writes...)
}

// Save writes the job's files. A run that stopped before its timing leaves the samples alone.
func (r *Result) Save(ctx context.Context) (err error) {
	j := r.job
	save := func(path string, content []byte) {
		if path != "" {
			err = errors.Join(err, files.Save(ctx, path, content))
		}
	}
	if len(r.Benchmarks) > 0 {
		save(j.samplesPath(), r.GoFormat())
		save(j.kept(laddersDetails), []byte(LaddersText(r.Results)))
		save(j.kept(benchstatDetails), []byte(r.report.Benchstat()))
	}
	if j.Dir == "" {
		return err
	}
	verified := bytes.NewBufferString(r.checks.CoverageText())
	for _, failure := range r.checks.Failures() {
		fmt.Fprintf(verified, "FAIL %v\n\n", failure)
	}
	save(j.kept(verifyDetails), verified.Bytes())
	if r.Failures == nil {
		for _, game := range j.Games {
			err = errors.Join(err, r.saveProfile(ctx, game))
		}
	}
	return errors.Join(err, r.report.SavePage(ctx, j.Dir))
}

// saveProfile keeps a CPU profile of the highest solver of a game that was timed, on its slowest input.
func (r *Result) saveProfile(ctx context.Context, game impl.Game) error {
	// At 100 samples a second, 25 samples of 20 ms show where most of the time goes.
	const samples, longest = 25, 2 * time.Second
	j := r.job
	for _, solver := range slices.Backward(game.Solvers) {
		timed := slices.DeleteFunc(r.timed(), func(b Benchmark) bool { return b.Game != game.Name || b.Impl != solver.Name })
		if len(timed) == 0 {
			continue
		}
		slowest := slices.MaxFunc(timed, func(a, b Benchmark) int { return cmp.Compare(a.Samples[0].Nanoseconds, b.Samples[0].Nanoseconds) })
		options := profile.Options{
			Game: game, Solver: solver, InputName: slowest.Input, Verified: true, Mode: profile.CPU, Threads: 1, Limits: j.Limits,
			Time: min(samples*cmp.Or(j.Benchtime, defaultBenchtime), longest), Dir: j.kept(detailsFolder),
		}
		if j.Own != nil && j.Own.ID == slowest.Input {
			options.Input = j.Own.Input
		}
		_, err := profile.Run(ctx, options)
		return err
	}
	return nil
}
