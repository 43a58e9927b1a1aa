package gate

import (
	"strings"
	"testing"
	"time"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/regress/compare"
)

func TestAPassSaysHowLongItsSamplesWere(t *testing.T) {
	r := &run{report: compare.NewReport("", "", 5)}
	for _, length := range []time.Duration{80 * time.Millisecond, time.Second, 200 * time.Millisecond} {
		r.benchmarks = append(r.benchmarks, &benchmark{
			rows: []compare.Row{{Unit: benchfile.Time, RulesOut: new(compare.Percent(3))}},
			long: gotest.Calibration{Iterations: 1, Last: gotest.Measurement{Iterations: 1, Timed: length}},
		})
	}
	r.noteReach()
	if got, want := strings.Join(r.report.Remarks, "\n"), "2 benchmarks ran for only 80.0 ms to 200 ms at a time"; !strings.HasPrefix(got, want) {
		t.Errorf("got %q, want it to start with %q", got, want)
	}
}
