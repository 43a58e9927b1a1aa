package gate

import (
	"errors"
	"fmt"
	"regexp"
	"time"
)

// Options say what to compare, and how long for.
type Options struct {
	Dir       string   // in which Packages are named
	Packages  []string // patterns; none means ./...
	Base      string
	Head      string           // "" for the working tree
	ExactBase bool             // compare with Base itself, and not with the merge base
	Args      []string         // flags of `go test`
	Bench     string           // as for `go test -bench`
	Accept    []*regexp.Regexp // benchmarks whose slowdown is known
	Threshold float64          // percent
	Budget    time.Duration    // for running benchmarks; 0 suits it to their number
	Benchtime time.Duration    // the least that is timed in one piece
	Timeout   time.Duration    // after which a benchmark counts as hung
	Progress  func(done, total int, doing string)
}

// Check refuses options that no run could follow.
func (o Options) Check() error {
	switch {
	case o.Base == "":
		return errors.New("--base is needed: try --base origin/main, or --base HEAD for uncommitted edits")
	case o.Budget < 0 || o.Benchtime <= 0 || o.Timeout <= 0:
		return errors.New("--budget, --benchtime and --timeout must be positive")
	}
	if _, err := regexp.Compile(o.Bench); err != nil {
		return fmt.Errorf("--bench: %w", err)
	}
	return nil
}

// ParseAccepted compiles the patterns of --accept.
func ParseAccepted(texts []string) ([]*regexp.Regexp, error) {
	var patterns []*regexp.Regexp
	for _, text := range texts {
		pattern, err := regexp.Compile(text)
		if err != nil {
			return nil, fmt.Errorf("--accept: %w", err)
		}
		if text != "" { // an unset variable in a workflow must not waive everything
			patterns = append(patterns, pattern)
		}
	}
	return patterns, nil
}
