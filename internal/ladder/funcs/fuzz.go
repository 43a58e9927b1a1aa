package funcs

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"time"

	"example.com/solvebench/internal/base/lazy"
	"example.com/solvebench/internal/base/proc"
	"example.com/solvebench/internal/ladder/funcs/harness"
	"example.com/solvebench/internal/ladder/funcs/subject"
)

// fuzzPlan returns the size and the bits up to which two versions are quick, and seeds.
func (c *checker) fuzzPlan() harness.FuzzPlan {
	plan := harness.FuzzPlan{Size: 256, Bits: c.bitsFor(4, 2)}
	for plan.Size > 4 && len(c.quickAt(c.extentOf(plan.Input(nil)))) < 2 {
		plan.Size = plan.Size * 3 / 4
	}
	source := harness.Stream{State: uint64(c.seed)}
	for length := 0; length <= 64; length += 8 {
		tape := make([]byte, length)
		for i := range tape {
			tape[i] = byte(source.Uint64())
		}
		plan.Seeds = append(plan.Seeds, tape)
	}
	for _, text := range c.constants.Strings {
		if !c.generated && c.traits.Text {
			plan.Seeds = append(plan.Seeds, []byte(text))
		}
	}
	return plan
}

// fuzz has Go's fuzzer look for inputs that reach new code or that show a difference, and then
// checks those. Two revisions are fuzzed one after the other, by coverage alone, and the second
// starts from what the first found.
func (c *checker) fuzz(ctx context.Context, temp string, budget time.Duration) error {
	plan := c.fuzzPlan()
	var groups [][]*version // by binary
	for _, v := range c.quickAt(c.extentOf(plan.Input(nil))) {
		if last := len(groups) - 1; last >= 0 && groups[last][0].pkg == v.pkg {
			groups[last] = append(groups[last], v)
		} else {
			groups = append(groups, []*version{v})
		}
	}
	if err := c.checkTapes(ctx, plan, plan.Seeds); err != nil {
		return err
	}
	for _, group := range groups {
		plan.Versions = nil
		for _, v := range group {
			plan.Versions = append(plan.Versions, v.worker.version)
		}
		tapes, err := c.runFuzzer(ctx, group[0].worker, plan, temp, budget/time.Duration(len(groups)))
		if err == nil {
			err = c.checkTapes(ctx, plan, tapes)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// checkTapes compares the versions on the inputs that some tapes stand for.
func (c *checker) checkTapes(ctx context.Context, plan harness.FuzzPlan, tapes [][]byte) error {
	for batch := range slices.Chunk(tapes, 16) {
		var inputs []harness.Input
		for _, tape := range batch {
			inputs = append(inputs, plan.Input(tape))
		}
		if _, err := c.check(ctx, inputs); err != nil {
			return err
		}
	}
	return nil
}

var (
	executions = lazy.Regexp(`execs: (\d+)`)
	savedTape  = lazy.Regexp(`(?m)^\[\]byte\((".*")\)$`)
)

// runFuzzer returns the tapes that the fuzzer saved, with one that failed first.
func (c *checker) runFuzzer(ctx context.Context, w *worker, plan harness.FuzzPlan, temp string,
	budget time.Duration) ([][]byte, error) {
	var output bytes.Buffer
	encoded, _ := json.Marshal(plan) // numbers and bytes always encode
	planFile, cache := filepath.Join(temp, "fuzz-plan"), filepath.Join(temp, "fuzz-cache")
	if err := os.WriteFile(planFile, encoded, 0o666); err != nil {
		return nil, err
	}
	cmd := w.command("-test.run=^$", "-test.fuzz=^"+subject.FuzzTarget+"$", "-test.fuzzcachedir="+cache,
		"-test.fuzztime="+max(budget, 100*time.Millisecond).String(), "-test.fuzzminimizetime=0x",
		fmt.Sprint("-test.parallel=", min(runtime.NumCPU(), 4)))
	cmd.Env, cmd.Stderr = append(cmd.Env, harness.FuzzPlanVariable+"="+planFile), &output
	limited, cancel := context.WithTimeout(ctx, 2*budget+10*time.Second)
	defer cancel()
	proc.Run(limited, cmd) // it fails when it finds something
	if counts := executions().FindAllSubmatch(output.Bytes(), -1); counts != nil && len(plan.Versions) > 1 {
		count, _ := strconv.Atoi(string(counts[len(counts)-1][1]))
		c.fuzzed += count
	}
	var tapes [][]byte
	for _, dir := range []string{filepath.Join(w.folder.Dir, "testdata", "fuzz"), cache} {
		entries, _ := os.ReadDir(filepath.Join(dir, subject.FuzzTarget))
		for _, entry := range entries {
			text, _ := os.ReadFile(filepath.Join(dir, subject.FuzzTarget, entry.Name()))
			if match := savedTape().FindSubmatch(text); match != nil {
				tape, _ := strconv.Unquote(string(match[1]))
				tapes = append(tapes, []byte(tape))
			}
		}
	}
	return tapes, ctx.Err()
}
