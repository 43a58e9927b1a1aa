//go:build go1.21

package harness

import (
	"encoding/gob"
	"os"
	"runtime/debug"
	"time"
)

// FuzzPlanVariable names the environment variable that holds the path of a FuzzPlan, as a gob.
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

// FuzzTarget returns the seeds for the native fuzzer, and a function that describes a difference on
// a tape. The fuzzer only finds inputs, which are then judged like any other.
func (w *Worker) FuzzTarget() (seeds [][]byte, check func(tape []byte) string, err error) {
	file, err := os.Open(os.Getenv(FuzzPlanVariable))
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	var plan FuzzPlan
	if err := gob.NewDecoder(file).Decode(&plan); err != nil {
		return nil, nil, err
	}
	debug.SetMaxStack(256 << 20)
	return plan.Seeds, func(tape []byte) string {
		// The fuzzer saves an input that ends its process, and would wait 10 s for one that hangs.
		watchdog := time.AfterFunc(time.Second, func() { os.Exit(3) })
		defer watchdog.Stop()
		return w.Check(plan.Input(tape), plan.Versions)
	}, nil
}
