package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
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

// try makes a change, and has the gate judge it as a user would.
func (l *lab) try(ctx context.Context, c change, condition string) (t trial, err error) {
	t = trial{Version: logVersion, Subject: l.name, Condition: condition, Kind: c.kind, Change: c.name}
	if c.kind == memoryOrderName {
		c = memoryOrder(l.rowsByColumn)
	}
	if err := l.edit(c); err != nil {
		return t, err
	}
	start := time.Now()
	document, err := output(ctx, l.repository, l.solvebench, "gate", "--base", "HEAD", "-o", l.temp, "--json")
	t.Seconds = time.Since(start).Seconds()
	var report compare.Report
	if parseErr := json.Unmarshal(document, &report); parseErr != nil || ctx.Err() != nil { // a report comes with any exit status
		return t, cmp.Or(ctx.Err(), err, parseErr)
	}
	t.read(&report, c)
	if !l.recipe || l.module != "" {
		return t, nil
	}
	t.Recipe, err = l.followRecipe(ctx, c)
	return t, err
}

// read takes the figures of a trial from the gate's report.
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

// isFlaggedIn reports whether rows raise the alarm: any regression for a harmless edit, and the right one for a slowdown.
func (c change) isFlaggedIn(rows []compare.Row) bool {
	return slices.ContainsFunc(rows, func(row compare.Row) bool {
		name, _ := benchfile.CutProcs(row.Benchmark)
		return row.Verdict == compare.Regressed && (c.slows == "" || name == "Benchmark"+c.slows) && (!c.byTime || row.Unit == benchfile.Time)
	})
}

// output runs a command in dir, and returns what it prints.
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
