package suite

import "testing"

func TestTheSummarySaysWhichTimedResultsWereNotConfirmed(t *testing.T) {
	for secondConfirmed, want := range map[bool]string{
		true:  "A second method confirmed 2 of 2 timed results.",
		false: "A second method confirmed 1 of 2 timed results. None reaches the rest, which may be wrong.",
	} {
		m := Measurement{Benchmarks: []Benchmark{{Confirmed: true, Samples: []Sample{{}}}, {Confirmed: secondConfirmed, Samples: []Sample{{}}}, {LeftOut: "too slow"}}}
		if got := m.confirmation(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
