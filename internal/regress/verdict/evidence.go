package verdict

import (
	"example.com/solvebench/internal/regress/compare"
)

// The indexes of the two sides in a [Pair] or a [Duet].
const (
	Base = iota
	Head
)

// Evidence is all that the verdicts on one benchmark depend on.
type Evidence struct {
	compare.ID
	Units []Unit `json:"units"`
	// Floor is the least change of the time that counts, in seconds.
	Floor float64 `json:"floor_seconds,omitempty"`
	// Processed is the bytes of one operation, from SetBytes.
	Processed int64 `json:"processed_bytes,omitempty"`
	// IgnoresN says that the benchmark does the same whatever b.N is, so one call counts as an operation.
	IgnoresN bool `json:"ignores_n,omitempty"`
	// OwnChanges are the edited declarations and data files of the benchmark itself.
	OwnChanges []string `json:"benchmark_changed,omitempty"`
	// Unlike says that each side ran its own version of those, as neither builds against the other's code.
	Unlike bool `json:"unlike,omitempty"`

	// Screening comes from the binaries as first linked. Confirmation has longer samples, and another
	// layout in each round.
	Screening    []Round `json:"screening"`
	Confirmation []Round `json:"confirmation,omitempty"`
	// Long are pairs much longer than those of the rounds.
	Long []Pair `json:"long,omitempty"`
	// FullLength says that the samples of the rounds are as long as those of go test, and
	// LongIsFullLength says so of the long pairs.
	FullLength       bool  `json:"full_length,omitempty"`
	LongIsFullLength bool  `json:"long_is_full_length,omitempty"`
	Work             *Work `json:"work,omitempty"`
}

// Unit is a unit that both sides measure, with the settings that apply to it in this benchmark.
type Unit struct {
	compare.Unit
	Threshold compare.Percent `json:"threshold_percent"`
}

// Round is what one process of each side measured.
type Round struct {
	Pairs []Pair `json:"pairs"`
	Duets []Duet `json:"duets,omitempty"`
}

// Pair is a sample of the base and one of the head.
type Pair [2]Sample

// Sample is one run of a benchmark.
type Sample struct {
	Iterations int                `json:"iterations"`
	Values     map[string]float64 `json:"values"` // for one operation, in base units
	// Cores is how many cores the run kept busy, and OwnCores leaves out the collector's. They are 0
	// where that is not known.
	Cores    float64 `json:"cores,omitempty"`
	OwnCores float64 `json:"own_cores,omitempty"`
	// Waited is the part of the run, from 0 to 1, that was taken out of its time as a wait for a processor.
	Waited float64 `json:"waited,omitempty"`
}

// Duet is the processor time of one operation in the base and in the head, in seconds.
type Duet [2]float64

// Action is a way to gather more evidence.
type Action int

const (
	Done     Action = iota
	Screen          // add a round to Screening
	Confirm         // add a round to Confirmation
	RunLong         // add a pair to Long
	Lengthen        // start again, with samples as long as those of Long
)

// Need is the action that would help to settle one unit.
type Need struct {
	Action Action
	Unit   string
	// Urgent says that the exit status depends on it.
	Urgent bool
}
