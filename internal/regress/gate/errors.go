package gate

import (
	"errors"
	"fmt"

	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/regress/compare"
)

// ErrNothingToCompare is wrapped by the error of a run in which no benchmark works on both sides.
var ErrNothingToCompare = errors.New("nothing to compare")

// BenchmarkError is a benchmark that failed or hung in the head, or a test binary that failed on
// either side outside any benchmark.
type BenchmarkError struct {
	ID    compare.ID
	Head  bool // and not the base
	Err   error
	where string
}

func (o Options) benchmarkError(s side, id compare.ID, err error) error {
	return &BenchmarkError{ID: id, Head: s == head, Err: err, where: o.nameOf(s)}
}

func (e *BenchmarkError) Error() string {
	remedy := "Mend it, or leave it out with --bench or --skip."
	if isHang(e.Err) {
		remedy = "If it is only slow, raise --timeout; otherwise mend it, or leave it out with --bench or --skip."
	}
	return fmt.Sprintf("in %s, %s %v\n%s", e.where, e.ID.Qualified(), e.Err, remedy)
}

func (e *BenchmarkError) Unwrap() error { return e.Err }

func isHang(err error) bool {
	failure, ok := errors.AsType[*gotest.Failure](err)
	return ok && failure.Hung
}
