package verify

import (
	"fmt"
	"slices"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/proc"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/problem/input"
	"example.com/solvebench/internal/problem/perfect"
)

// explain adds to a failure, if there is one, what a person needs to believe and repeat it.
func (c *checker) explain(failure *Failure) *Failure {
	if failure == nil || c.undiagnosed {
		return failure
	}
	failure.nameSetting()
	failure.game, failure.Replay = c.game, c.replay(failure)
	if len(c.options.Cases) == 0 && failure.Kind != Refusal && !gamekit.HasOwnValidate(c.game) {
		failure.Hint = "the checks build and shrink inputs themselves. If this one breaks a promise that the generator keeps, " +
			"such as a sorted row, write the game a Validate that refuses it"
	}
	if failure.Want != nil {
		failure.Line = perfect.Narrate(c.ctx, c.game, failure.Input)
	}
	return failure
}

// replay gives the inputs themselves where that is enough and they fit on a command line.
func (c *checker) replay(failure *Failure) string {
	const longest = 20_000
	if !slices.ContainsFunc(slices.Concat(c.game.Solvers, c.game.Faults), func(s impl.Solver) bool { return s.Name == failure.Solver }) {
		return ""
	}
	command := fmt.Sprintf("%s verify %s --impl %s", proc.ProgramName(), c.game.Name, failure.Solver)
	var inputs strings.Builder
	for _, in := range append(slices.Clone(failure.Before), failure.Input) {
		fmt.Fprintf(&inputs, " --input '%s'", input.Format(c.game, in[:min(len(in), longest)]))
	}
	givenCases := len(c.options.Cases) > 0
	switch {
	case failure.Kind == WrongCase, givenCases && inputs.Len() > longest:
		return "" // only the caller knows where the cases came from
	case givenCases || inputs.Len() <= longest && failure.setting.isPlain() && failure.Kind != BrokenLaw && failure.Kind != Inconsistent:
		return command + inputs.String()
	}
	effort := map[Effort]string{Quick: " --quick", Deep: " --deep"}[c.options.Effort]
	return fmt.Sprintf("%s --seed %d%s", command, c.options.Seed, effort)
}
