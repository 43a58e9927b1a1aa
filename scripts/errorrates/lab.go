package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/regress/compare"
)

const sampleDir = "internal/regress/gate/testdata/sample"

// worseRow matches a significant rise in benchstat's text; "?" is one from zero.
var worseRow = regexp.MustCompile(`(?m)^(\w+)\S* .* (?:\+[\d.]+%|\?) \(p=`)

// lab is a git repository that holds the sample, and the programs that judge its edits.
type lab struct {
	options
	temp, repository string
	benchstat        string
	original         string // sample.go
	rowsByColumn     int    // for the wanted slowdown
}

func newLab(ctx context.Context, o options) (l *lab, err error) {
	temp, err := os.MkdirTemp("", "errorrates-")
	if err != nil {
		return nil, err
	}
	l = &lab{options: o, temp: temp, repository: filepath.Join(temp, "sample")}
	for _, prepare := range []func(context.Context) error{l.findTools, l.commitSample, l.calibrate} {
		if err := prepare(ctx); err != nil {
			l.close()
			return nil, err
		}
	}
	return l, nil
}

func (l *lab) close() { os.RemoveAll(l.temp) }

func (l *lab) findTools(ctx context.Context) (err error) {
	if l.solvebench == "" {
		l.solvebench = filepath.Join(l.temp, "solvebench.exe")
		_, err = output(ctx, ".", "go", "build", "-o", l.solvebench, "./cmd/solvebench")
	} else {
		l.solvebench, err = filepath.Abs(l.solvebench)
	}
	if err != nil {
		return err
	}
	path, err := output(ctx, ".", "go", "tool", "-n", "benchstat")
	l.benchstat = strings.TrimSpace(string(path))
	return err
}

func (l *lab) commitSample(ctx context.Context) error {
	if err := os.CopyFS(l.repository, os.DirFS(sampleDir)); err != nil {
		return fmt.Errorf("run this from the root of the repository: %w", err)
	}
	for _, command := range [][]string{
		{"git", "init"}, {"git", "add", "."},
		{"git", "-c", "user.name=errorrates", "-c", "user.email=errorrates@example.com", "-c", "commit.gpgsign=false",
			"commit", "-m", "Base"},
		{"go", "test", "-c", "-o", filepath.Join(l.temp, "old.exe")},
	} {
		if _, err := output(ctx, l.repository, command...); err != nil {
			return err
		}
	}
	original, err := os.ReadFile(filepath.Join(l.repository, "sample.go"))
	l.original = string(original)
	return err
}

func (l *lab) edit(c change) error {
	edited, err := c.apply(l.original)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(l.repository, "sample.go"), []byte(edited), 0o666)
}

func (l *lab) buildEdited(ctx context.Context) error {
	_, err := output(ctx, l.repository, "go", "test", "-c", "-o", filepath.Join(l.temp, "new.exe"))
	return err
}

// try makes the change, and has it judged by the gate, by benchstat and by `solvebench compare`.
func (l *lab) try(ctx context.Context, c change, condition string) (trial, error) {
	t := trial{Version: logVersion, Condition: condition, Change: c.name}
	if c.name == memoryOrderName {
		c = memoryOrder(l.rowsByColumn)
	}
	if err := l.edit(c); err != nil {
		return t, err
	}
	start := time.Now()
	rows, err := l.verdicts(ctx, "gate", "--base", "HEAD", "-o", l.temp)
	if err != nil {
		return t, err
	}
	t.Seconds, t.Gate = time.Since(start).Seconds(), c.isFlaggedIn(rows)
	for _, row := range rows {
		t.Inconclusive = t.Inconclusive || row.Verdict == compare.Inconclusive
		if row.Benchmark == "Benchmark"+c.slows && row.Unit == benchfile.Time {
			t.Slowdown = float64(row.Delta)
		}
	}
	return t, l.followRecipe(ctx, c, &t)
}

func (l *lab) followRecipe(ctx context.Context, c change, t *trial) error {
	if err := l.buildEdited(ctx); err != nil {
		return err
	}
	var files []string
	for _, name := range []string{"old", "new"} {
		path := filepath.Join(l.temp, name)
		results, err := output(ctx, l.repository, path+".exe", "-test.bench=.", "-test.benchmem", "-test.count=10",
			"-test.benchtime="+l.recipeBenchtime.String())
		if err := cmp.Or(err, os.WriteFile(path+".txt", results, 0o666)); err != nil {
			return err
		}
		files = append(files, path+".txt")
	}
	tables, err := output(ctx, l.temp, l.benchstat, "-filter", ".unit:(sec/op OR B/op OR allocs/op)", files[0], files[1])
	if err != nil {
		return err
	}
	t.Benchstat = slices.ContainsFunc(worseRow.FindAllStringSubmatch(string(tables), -1), func(row []string) bool {
		return c.slows == "" || row[1] == c.slows
	})
	rows, err := l.verdicts(ctx, "compare", files[0], files[1])
	t.Compare = c.isFlaggedIn(rows)
	return err
}

// isFlaggedIn counts any regression against a harmless edit, but only the right one for a slowdown.
func (c change) isFlaggedIn(rows []compare.Row) bool {
	return slices.ContainsFunc(rows, func(row compare.Row) bool {
		name, _, _ := strings.Cut(row.Benchmark, "-")
		return row.Verdict == compare.Regressed && (c.slows == "" || name == "Benchmark"+c.slows)
	})
}

func (l *lab) verdicts(ctx context.Context, args ...string) ([]compare.Row, error) {
	document, err := output(ctx, l.repository, slices.Concat([]string{l.solvebench}, args, []string{"--json"})...)
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && !(ok && exit.ExitCode() == 1) {
		return nil, err
	}
	var report compare.Report
	err = json.Unmarshal(document, &report)
	return report.Rows, err
}

func output(ctx context.Context, dir string, command ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr = dir, &stderr
	// An interrupted gate must get the time to remove its files.
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(os.Interrupt) }, 5*time.Second
	stdout, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", strings.Join(command, " "), err, &stderr)
	}
	return stdout, err
}
