package verify

import (
	"fmt"
	"slices"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/input"
	"example.com/solvebench/internal/problem/minimax"
)

// explain adds to a failure, if there is one, what a person needs to believe and repeat it.
func (c *checker) explain(failure *Failure) *Failure {
	if failure == nil {
		return nil
	}
	failure.game, failure.Replay = c.game, c.replay(failure)
	if failure.Want != nil {
		failure.Line = c.bestPlay(failure.Input)
	}
	return failure
}

func (c *checker) bestPlay(in impl.Input) []string {
	minimax, err := minimax.New(c.game, in, minimax.MaxMoves)
	if err != nil {
		return nil
	}
	moves, err := minimax.Line(c.ctx)
	if err != nil {
		return nil
	}
	players := [2]string{"first", "second"}
	var (
		line   []string
		scores [2]int64
	)
	last := c.game.Rules.Start(in)
	for turn, move := range moves {
		line = append(line, players[turn%2]+" "+c.game.Rules.Tell(move))
		scores[turn%2] += move.Gain
		last = move.Next
	}
	if ends := 15; len(line) > 3*ends {
		line = slices.Concat(line[:ends], []string{fmt.Sprintf("… %d more moves …", len(line)-2*ends)}, line[len(line)-ends:])
	}
	switch end := c.game.Rules.End(in, last); {
	case c.game.Scored:
		return append(line, fmt.Sprintf("the score is %d to %d", scores[0], scores[1]))
	case end == 0:
		return append(line, "nobody wins")
	case end > 0:
		return append(line, players[len(moves)%2]+" wins")
	}
	return append(line, players[(len(moves)+1)%2]+" wins")
}

// replay gives the inputs themselves where that is enough and they fit on a command line.
func (c *checker) replay(failure *Failure) string {
	const longest = 20_000
	if !slices.ContainsFunc(slices.Concat(c.game.Solvers, c.game.Faults), func(s impl.Solver) bool { return s.Name == failure.Solver }) {
		return ""
	}
	command := fmt.Sprintf("solvebench verify %s --impl %s", c.game.Name, failure.Solver)
	var inputs strings.Builder
	for _, in := range append(slices.Clone(failure.Before), failure.Input) {
		fmt.Fprintf(&inputs, " --input '%s'", input.Format(c.game, in))
	}
	givenCases := len(c.options.Cases) > 0
	switch {
	case failure.Kind == WrongCase, givenCases && inputs.Len() > longest:
		return "" // only the caller knows where the cases came from
	case givenCases || inputs.Len() <= longest && failure.Kind != BrokenLaw && failure.Kind != Inconsistent:
		return command + inputs.String()
	}
	effort := map[Effort]string{Quick: " --quick", Deep: " --deep"}[c.options.Effort]
	return fmt.Sprintf("%s --seed %d%s", command, c.options.Seed, effort)
}
