// Package burstballoons is Burst Balloons: its rules, its checks and its ladder of solvers. It
// imports only what any module can.
package burstballoons

import (
	"embed"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/kit"
)

//go:embed *.go
var sources embed.FS

// Game returns the problem. Its input is the row of balloons.
func Game() impl.Game {
	return impl.Game{
		Name:  "burst-balloons",
		Title: "Burst Balloons",
		Summary: "Burst a row of numbered balloons one by one. A burst pays the product of the balloon and its two " +
			"neighbours at that time, with 1 beyond the ends. What is the most that all the bursts can pay?",
		SizeName: "n",
		Params:   []string{"nums"},
		Row:      true,
		Solo:     true,
		Answer:   func(_ impl.Input, value int64) impl.Answer { return impl.Answer(strconv.FormatInt(value, 10)) },
		Validate: validate,
		Rules:    rules(),
		LeetCode: impl.LeetCode{
			Number:  312,
			Methods: []string{"maxCoins"},
			Limits:  impl.Limits{MinSize: 1, MaxSize: 300, MinValue: 0, MaxValue: 100},
		},
		Checks:    checks(),
		Workloads: workloads(),
		Solvers: kit.WithSources(sources, "impl/burstballoons",
			everyOrder(),
			lastBurst(),
			memo(),
			table(),
			heaviestFirst(),
		),
		Faults: faults(),
		Lesson: lesson(),
	}
}

// These limits keep every total under 10^18, so that no solver needs to check for overflow.
const (
	largestNumber = 10_000
	longestRow    = 1_000_000
)

func validate(row impl.Input) error {
	if len(row) == 0 {
		return errors.New("the row is empty")
	}
	if len(row) > longestRow {
		return fmt.Errorf("the row has %d balloons; the limit is %d", len(row), longestRow)
	}
	if i := slices.IndexFunc(row, func(x int64) bool { return x < 0 || x > largestNumber }); i >= 0 {
		return fmt.Errorf("balloon %d is %d, but must be from 0 to %d", i+1, row[i], largestNumber)
	}
	return nil
}

// padded returns the row with the 1 that stands beyond each end.
func padded(row []int64) []int64 {
	return slices.Concat([]int64{1}, row, []int64{1})
}

// In a position, bit i of A says that balloon i has burst. A move is a place among those left.
func rules() impl.Rules {
	return impl.Rules{
		Start: func(impl.Input) impl.Position { return impl.Position{} },
		Moves: moves,
		End:   func(impl.Input, impl.Position) int64 { return 0 },
		Work:  func(row impl.Input) float64 { return math.Ldexp(float64(len(row)), len(row)-1) },
		Show:  func(row impl.Input, at impl.Position) string { return "row [" + showLeft(row, at, ",") + "]" },
		Tell:  func(move impl.Move) string { return fmt.Sprintf("bursts balloon %s for %d", move.Label, move.Gain) },
	}
}

func moves(row impl.Input, at impl.Position) []impl.Move {
	legal, before := make([]impl.Move, 0, len(row)), int64(1)
	for i, x := range row {
		if at.A>>i&1 != 0 {
			continue
		}
		if len(legal) > 0 {
			legal[len(legal)-1].Gain *= x // this is the right neighbour of the one before
		}
		legal = append(legal, impl.Move{Label: strconv.Itoa(len(legal) + 1), Gain: before * x, Next: impl.Position{A: at.A | 1<<i}})
		before = x
	}
	return legal
}

func showLeft(row impl.Input, at impl.Position, separator string) string {
	var left []string
	for i, x := range row {
		if at.A>>i&1 == 0 {
			left = append(left, strconv.FormatInt(x, 10))
		}
	}
	return strings.Join(left, separator)
}

// triples counts the choices of a last balloon between two ends.
func triples(row impl.Input) float64 {
	n := float64(len(row))
	return n * (n + 1) * (n + 2) / 6
}

// tableBytes is the memory of a table with a cell for any two ends.
func tableBytes(row impl.Input) float64 { return 8 * math.Pow(float64(len(row)+2), 2) }
