//go:build go1.21

package harness

import (
	"encoding/json"
	"os"
	"runtime/debug"
	"testing"
	"time"
)

// FuzzPlanVariable names the environment variable that holds the path of a FuzzPlan, as JSON.
const FuzzPlanVariable = "SOLVEBENCH_FUZZ_PLAN"

// A FuzzPlan says what the fuzz target runs.
type FuzzPlan struct {
	Versions   []int
	Size, Bits int
	Seeds      [][]byte
}

// Input returns the input that a tape stands for.
func (p FuzzPlan) Input(tape []byte) Input {
	return Input{Mode: Fuzzed, Size: p.Size, Bits: p.Bits, Tape: tape}
}

// Fuzz is the target of Go's fuzzer. The fuzzer only finds inputs, which are then judged like any other.
func (s *Suite) Fuzz(f *testing.F) {
	var plan FuzzPlan
	if text, err := os.ReadFile(os.Getenv(FuzzPlanVariable)); err != nil || json.Unmarshal(text, &plan) != nil {
		f.Fatal("cannot read the plan: ", err)
	}
	for _, seed := range plan.Seeds {
		f.Add(seed)
	}
	debug.SetMaxStack(maxStack)
	f.Fuzz(func(t *testing.T, tape []byte) {
		// The fuzzer saves an input that ends its process, and would wait 10 s for one that hangs.
		defer time.AfterFunc(time.Second, func() { os.Exit(3) }).Stop()
		if s.Check(plan.Input(tape), plan.Versions) != "" {
			t.Fail()
		}
	})
}
