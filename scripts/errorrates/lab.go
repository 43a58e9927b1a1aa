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
	"slices"
	"strings"
	"time"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/config"
	"example.com/solvebench/internal/regress/gate"
)

// lab is a git repository that holds a subject.
type lab struct {
	options
	subject
	temp, repository string
	original         string // the file that is edited
}

func newLab(ctx context.Context, o options, s subject) (*lab, error) {
	// The path is the same each time, so that Go's build cache stays warm.
	temp, err := filepath.Abs(o.log + ".work")
	if err := cmp.Or(err, os.RemoveAll(temp), os.MkdirAll(temp, 0o777)); err != nil {
		return nil, err
	}
	l := &lab{options: o, subject: s, temp: temp, repository: filepath.Join(temp, s.name)}
	if err := l.commit(ctx); err != nil {
		l.close()
		return nil, err
	}
	return l, nil
}

func (l *lab) close() { os.RemoveAll(l.temp) }

func (l *lab) commit(ctx context.Context) error {
	source, err := l.source(ctx, l.temp)
	if err != nil {
		return err
	}
	if err := os.CopyFS(l.repository, os.DirFS(source)); err != nil {
		return fmt.Errorf("run this from the root of the repository: %w", err)
	}
	for _, command := range [][]string{
		{"git", "init"}, {"git", "add", "."},
		{"git", "-c", "user.name=errorrates", "-c", "user.email=errorrates@example.com", "-c", "commit.gpgsign=false",
			"commit", "-m", "Base"},
	} {
		if _, err := output(ctx, l.repository, command...); err != nil {
			return err
		}
	}
	original, err := os.ReadFile(filepath.Join(l.repository, l.file))
	l.original = string(original)
	return err
}

func (l *lab) edit(c change) error {
	edited, err := c.apply(l.original)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(l.repository, l.file), []byte(edited), 0o666)
}

// try makes a change and has it judged several times, each with new processes and samples. It stops
// when record returns false.
func (l *lab) try(ctx context.Context, b batch, condition string, record func(trial) (bool, error)) error {
	if b.kind == memoryOrderName {
		b.change = memoryOrder(l.rowsByColumn)
	}
	if err := l.edit(b.change); err != nil {
		return err
	}
	start := time.Now()
	comparison, err := gate.Open(ctx, gate.Options{
		Dir: l.repository, Base: "HEAD", Threshold: config.DefaultThreshold, NoWhy: true,
	})
	if err != nil {
		return err
	}
	defer comparison.Close()
	for i := range b.trials {
		t := trial{Version: logVersion, Subject: l.name, Condition: condition, Kind: b.kind, Change: b.name}
		report, err := l.judge(ctx, comparison)
		if err != nil {
			return err
		}
		t.Seconds, t.Built = time.Since(start).Seconds(), i == 0 || l.solvebench != ""
		t.read(report, b.change)
		if l.recipe && l.module == "" {
			if t.Recipe, err = l.followRecipe(ctx, b.change); err != nil {
				return err
			}
		}
		if goOn, err := record(t); !goOn || err != nil {
			return err
		}
		start = time.Now()
	}
	return nil
}

func (l *lab) judge(ctx context.Context, comparison *gate.Comparison) (*compare.Report, error) {
	if l.solvebench != "" {
		return l.askProgram(ctx, "gate", "--base", "HEAD", "-o", l.temp)
	}
	result, err := comparison.Judge(ctx)
	if err != nil {
		return nil, err
	}
	return result.Report, nil
}

func (t *trial) read(report *compare.Report, c change) {
	t.Gate = c.isFlaggedIn(report.Rows)
	status, _ := report.Outcome(false)
	t.NoVerdict = status == compare.NoVerdict
	for _, row := range report.Rows {
		if row.Verdict == compare.Regressed && c.slows == "" {
			t.Alarms = append(t.Alarms, fmt.Sprint(row.Benchmark, " ", row.Unit, " ", row.Delta))
		}
		if row.Unit != benchfile.Time || row.SameCode {
			continue
		}
		if t.Timed++; row.Verdict == compare.Inconclusive && (row.RulesOut == nil || *row.RulesOut > config.DefaultThreshold) {
			t.Undecided++
		}
		if row.Benchmark == "Benchmark"+c.slows {
			t.Slowdown = float64(row.Delta)
		}
	}
}

// isFlaggedIn counts any regression against a harmless edit, but only the right one for a slowdown.
func (c change) isFlaggedIn(rows []compare.Row) bool {
	return slices.ContainsFunc(rows, func(row compare.Row) bool {
		name, _ := benchfile.CutProcs(row.Benchmark)
		return row.Verdict == compare.Regressed && (c.slows == "" || name == "Benchmark"+c.slows) && (!c.byTime || row.Unit == benchfile.Time)
	})
}

func (l *lab) askProgram(ctx context.Context, args ...string) (*compare.Report, error) {
	document, err := output(ctx, l.repository, slices.Concat([]string{l.solvebench}, args, []string{"--json"})...)
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && !(ok && exit.ExitCode() > 0 && len(document) > 0) {
		return nil, err
	}
	var report compare.Report
	return &report, json.Unmarshal(document, &report)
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
