package gamekit

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
)

// ValidateRow accepts a row whose absolute values sum within int64. Every score and every
// difference of scores is bounded by that sum, so no solver needs to check for overflow.
func ValidateRow(row impl.Input) error {
	if len(row) == 0 {
		return errors.New("the row is empty")
	}
	var total uint64
	for i, x := range row {
		if total += magnitude(x); total > math.MaxInt64 {
			return fmt.Errorf("at number %s of the row, the sum of absolute values passes the limit of 2^63-1",
				display.Count(i+1))
		}
	}
	return nil
}

func magnitude(x int64) uint64 {
	return uint64(max(x, -x)) // right for the least int64 too, which negates to itself
}

// Sum adds up a valid row.
func Sum(row []int64) int64 {
	var sum int64
	for _, x := range row {
		sum += x
	}
	return sum
}

// ShowRow writes a row, leaving out the middle of a long one.
func ShowRow(row []int64) string {
	const ends = 10
	if len(row) <= 3*ends {
		return "[" + JoinNumbers(row, ",") + "]"
	}
	return fmt.Sprintf("[%s,…,%s] (%s numbers)",
		JoinNumbers(row[:ends/2], ","), JoinNumbers(row[len(row)-ends/2:], ","), display.Count(len(row)))
}

// JoinNumbers writes all the numbers with separator between them.
func JoinNumbers(numbers []int64, separator string) string {
	texts := make([]string, len(numbers))
	for i, x := range numbers {
		texts[i] = strconv.FormatInt(x, 10)
	}
	return strings.Join(texts, separator)
}

// NothingLeft is the [impl.Rules.End] of a game that is decided by its scores alone.
func NothingLeft(impl.Input, impl.Position) int64 { return 0 }

// FrontMoves returns the moves that take 1 to most numbers from the front of row[start:].
func FrontMoves(row []int64, start, most int64, next func(taken int64) impl.Position) []impl.Move {
	most = min(most, int64(len(row))-start)
	moves := make([]impl.Move, 0, most)
	var gain int64
	for taken := int64(1); taken <= most; taken++ {
		gain += row[start+taken-1]
		moves = append(moves, impl.Move{Label: strconv.FormatInt(taken, 10), Gain: gain, Next: next(taken)})
	}
	return moves
}

// TellFrontMove describes one of [FrontMoves].
func TellFrontMove(move impl.Move) string {
	return fmt.Sprintf("takes the first %s (worth %d)", move.Label, move.Gain)
}
