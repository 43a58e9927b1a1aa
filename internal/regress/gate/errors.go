package gate

import (
	"errors"
	"fmt"
	"strings"

	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/regress/compare"
)

// ErrNothingToCompare is wrapped by the error of a run in which no benchmark works on both sides.
var ErrNothingToCompare = errors.New("nothing to compare")

// benchmarkError is a benchmark that failed or hung in the head, or a test binary that failed on
// either side outside any benchmark.
type benchmarkError struct {
	ID          compare.ID
	Head        bool // and not the base
	Err         error
	where, hint string
}

func (e *benchmarkError) Error() string {
	remedy := "Mend it, or leave it out with --bench or --skip"
	if failure, ok := errors.AsType[*gotest.Failure](e.Err); ok && failure.Hung {
		remedy = "If it is only slow, raise --timeout; otherwise mend it, or leave it out with --bench or --skip"
	}
	return fmt.Sprintf("in %s, %s %v\n%s%s.", e.where, e.ID.Qualified(), e.Err, remedy, e.hint)
}

func (e *benchmarkError) Unwrap() error { return e.Err }

// oneLine joins the lines of an error, which may hold a benchmark's log.
func oneLine(err error) string { return strings.Join(strings.Fields(err.Error()), " ") }

func firstLine(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return line
}
