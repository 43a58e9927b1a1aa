//go:build !mutation

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"
)

// lab builds the driver with one file's mutants at a time, and runs it.
type lab struct {
	dir    string
	calls  map[string]int // the further calls of each tuned solver
	passed []string       // the solvers that are known to pass unchanged
}

func (l *lab) driver() string { return filepath.Join(l.dir, "driver") }

// prepare has the unchanged solvers answer the further calls.
func (l *lab) prepare(ctx context.Context, s settings) error {
	if output, err := l.build(ctx, nil); err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	status, output, err := l.run(ctx, 0, jobRecord, fmt.Sprint(s.seed), s.evidence.String())
	if err != nil || status != exitPassed {
		return errors.Join(err, errors.New(output))
	}
	return json.Unmarshal([]byte(output), &l.calls)
}

// requirePass makes sure, once for each solver, that the unchanged code passes in a woven build.
// Otherwise every mutant would count as killed.
func (l *lab) requirePass(ctx context.Context, solvers []string) error {
	for _, solver := range solvers {
		if slices.Contains(l.passed, solver) {
			continue
		}
		for _, job := range []string{jobVerify, jobReplay} {
			if status, output, err := l.run(ctx, 0, job, solver); err != nil || status != exitPassed {
				return errors.Join(err, fmt.Errorf("%s fails before any mutation: %s", solver, output))
			}
		}
		l.passed = append(l.passed, solver)
	}
	return nil
}

// build lays texts over the module's files, which stay as they are.
func (l *lab) build(ctx context.Context, texts map[string]string) (output string, err error) {
	overlay := struct{ Replace map[string]string }{map[string]string{}}
	for path, text := range texts {
		overlay.Replace[path] = filepath.Join(l.dir, filepath.Base(path))
		if err := os.WriteFile(overlay.Replace[path], []byte(text), 0o600); err != nil {
			return "", err
		}
	}
	list := filepath.Join(l.dir, "overlay.json")
	encoded, _ := json.Marshal(overlay) // strings always encode
	if err := os.WriteFile(list, encoded, 0o600); err != nil {
		return "", err
	}
	args := []string{"build", "-tags=mutation", "-overlay=" + list, "-ldflags=-s -w", "-o", l.driver()}
	for path := range texts {
		args = append(args, "-gcflags=./"+filepath.Dir(path)+"=-e") // report every error
	}
	printed, err := exec.CommandContext(ctx, "go", append(args, "./scripts/mutation")...).CombinedOutput()
	return string(printed), err
}

// buildMutants drops the mutants that the compiler rejects.
func (l *lab) buildMutants(ctx context.Context, file *source) error {
	dir := filepath.Dir(file.path)
	for {
		output, err := l.build(ctx, map[string]string{
			file.path: file.woven(), filepath.Join(dir, "mutantid.go"): chooser(filepath.Base(dir)),
		})
		if err == nil {
			return nil
		}
		before := len(file.mutants())
		file.drop(func(m *mutant) bool { return strings.Contains(output, fmt.Sprintf(mutantFile+":", m.id)) })
		if len(file.mutants()) == before {
			return fmt.Errorf("%w\n%s", err, output)
		}
	}
}

// run returns the driver's exit status, which for a signal is that of a crash.
func (l *lab) run(ctx context.Context, id int, args ...string) (status int, output string, err error) {
	cmd := exec.CommandContext(ctx, l.driver(), args...)
	cmd.Dir, cmd.Env = l.dir, append(os.Environ(), "MUTANT="+strconv.Itoa(id), "GOTRACEBACK=none")
	printed, err := cmd.CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), ctx.Err()
	}
	if status == exitBroken {
		err = fmt.Errorf("the driver cannot %s: %s", args[0], printed)
	}
	return status, strings.TrimSpace(string(printed)), err
}

func (l *lab) try(ctx context.Context, file *source) error {
	if err := l.buildMutants(ctx, file); err != nil {
		return err
	}
	if err := inParallel(ctx, file.units, l.findSolvers); err != nil {
		return err
	}
	unitOf := map[*mutant]*unit{}
	for _, u := range file.units {
		if err := l.requirePass(ctx, u.solvers); err != nil {
			return err
		}
		for _, m := range u.mutants {
			unitOf[m] = u
		}
	}
	return inParallel(ctx, file.mutants(), func(ctx context.Context, m *mutant) error { return l.judge(ctx, m, unitOf[m].solvers) })
}

func inParallel[T any](ctx context.Context, items []T, do func(context.Context, T) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, item := range items {
		group.Go(func() error { return do(ctx, item) })
	}
	return group.Wait()
}

// findSolvers notes those whose calls run into the unit's trap. A unit that runs before any call
// only describes the solvers, and gets none.
func (l *lab) findSolvers(ctx context.Context, u *unit) error {
	if status, _, err := l.run(ctx, u.trap, jobStart); err != nil || status != exitPassed {
		return err
	}
	for _, job := range []string{jobProbe, jobReplay} { // the first is quicker, and usually enough
		for solver := range l.calls {
			status, _, err := l.run(ctx, u.trap, job, solver)
			if err != nil {
				return err
			}
			if status != exitPassed {
				u.solvers = append(u.solvers, solver)
			}
		}
		if len(u.solvers) > 0 {
			break
		}
	}
	slices.Sort(u.solvers)
	return nil
}

func (l *lab) judge(ctx context.Context, m *mutant, solvers []string) error {
	if len(solvers) == 0 {
		return nil
	}
	for _, solver := range solvers {
		status, output, err := l.run(ctx, m.id, jobVerify, solver)
		if m.outcome, m.detail = killed, output; status == exitStalled {
			m.outcome = stalled
		}
		if err != nil || status != exitPassed {
			return err
		}
	}
	m.outcome, m.detail = unchanged, ""
	for _, solver := range solvers {
		switch status, output, err := l.run(ctx, m.id, jobReplay, solver); {
		case err != nil:
			return err
		case status == exitOtherStates:
			m.outcome = otherStates
		case status != exitPassed:
			m.outcome, m.detail = survived, solver+": "+output
			return nil
		}
	}
	return nil
}
