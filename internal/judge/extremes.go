package judge

import (
	"cmp"
	"context"
	"slices"
	"sort"

	"example.com/solvebench/impl"
)

// In a random row the lead stays near zero, so a solution whose "infinity" is too small, or whose
// integers are too narrow, gets it right. The rows here repeat the short pattern of extreme numbers
// that gains the first player most, or loses most, until the lead is as large as it can be. Where
// the answer tells only who wins, a run of one pattern is followed by a run of the other, so that
// the lead climbs far and comes back to nearly nothing, and any error in it changes the answer.

const (
	longestPattern = 4  // one more than the most that a move takes in most games
	trialLength    = 48 // whole repeats of every pattern, and enough of them to rank it
	// shortRow is tried before the longest, since its counterexample is quicker to shrink.
	shortRow = 240
)

// extremeRows returns such rows for a game whose input is one row, and nil for any other.
func extremeRows(ctx context.Context, game impl.Game) []solved {
	if !game.Row || len(game.Params) != 1 {
		return nil
	}
	longest := game.LeetCode.Limits.MaxSize
	maker := rowMaker{ctx, game}
	rows := maker.rowsOf(longest)
	if longest > 10*shortRow {
		rows = append(rows, maker.rowsOf(shortRow)...)
	}
	if game.Answers != nil && !slices.ContainsFunc(rows, func(row solved) bool { return row.value() < 0 }) {
		rows = append(rows, maker.rowsOf(longest-1)...) // it may take the other parity to lose
	}
	return rows
}

// rowMaker builds the extreme rows of one game.
type rowMaker struct {
	ctx  context.Context
	game impl.Game
}

// rowsOf returns the extreme rows of one length.
func (m rowMaker) rowsOf(length int64) []solved {
	// A trial row has the parity of the real one.
	gaining, losing := m.extremePatterns(min(length, trialLength+length%2))
	if gaining == nil {
		return nil
	}
	var rows []solved
	for _, pattern := range []impl.Input{gaining, losing, {m.game.LeetCode.Limits.MaxValue}} {
		if row, ok := m.solve(repeated(pattern, length)); ok {
			rows = append(rows, row)
		}
	}
	if m.game.Scored && m.game.Answers != nil {
		rows = slices.Concat(rows, m.closeGames(gaining, losing, length), m.closeGames(losing, gaining, length))
	}
	return rows
}

func repeated(pattern impl.Input, length int64) impl.Input {
	return slices.Repeat(pattern, int(length)/len(pattern)+1)[:length]
}

// solve solves a row. It changes the last number by one if a promise, such as an odd sum, needs that.
func (m rowMaker) solve(row impl.Input) (solved, bool) {
	for _, change := range []int64{0, -1, 1} {
		changed := slices.Clone(row)
		changed[len(row)-1] += change
		if result, ok := solve(m.ctx, m.game, changed); ok {
			return result, true
		}
	}
	return solved{}, false
}

// extremePatterns returns the patterns whose repeats have the highest and the lowest value.
func (m rowMaker) extremePatterns(length int64) (gaining, losing impl.Input) {
	if length < 1 {
		return nil, nil
	}
	limits := m.game.LeetCode.Limits
	numbers := slices.Compact(impl.Input{limits.MinValue, min(max(0, limits.MinValue), limits.MaxValue), limits.MaxValue})
	var highest, lowest int64
	for patterns := []impl.Input{nil}; len(patterns[0]) < longestPattern; patterns = patterns[1:] {
		for _, number := range numbers {
			pattern := append(slices.Clone(patterns[0]), number)
			patterns = append(patterns, pattern)
			row, ok := m.solve(repeated(pattern, length))
			if ok && (gaining == nil || row.value() > highest) {
				gaining, highest = pattern, row.value()
			}
			if ok && (losing == nil || row.value() < lowest) {
				losing, lowest = pattern, row.value()
			}
		}
	}
	return gaining, losing
}

// closeGames joins a run of one pattern to a run of the other where the two nearly cancel, and
// returns that row as won by one, drawn and lost by one, as far as it can be brought there.
func (m rowMaker) closeGames(first, second impl.Input, length int64) []solved {
	const whole = 12 // every pattern's length divides it, so moving the join by this keeps both in step
	joined := func(at int) solved {
		row, _ := m.solve(slices.Concat(repeated(first, length)[:at*whole], repeated(second, length)[at*whole:]))
		return row
	}
	joins := int(length/whole) + 1
	start := cmp.Compare(joined(0).value(), 0)
	at := sort.Search(joins, func(at int) bool { return cmp.Compare(joined(at).value(), 0) != start })
	if at == 0 || at == joins {
		return nil
	}
	var rows []solved
	for _, target := range []int64{-1, 0, 1} {
		if row := m.towards(joined(at), target); row.in != nil {
			rows = append(rows, row)
		}
	}
	return rows
}

// towards changes the first few numbers of a row so that its value comes close to a target.
func (m rowMaker) towards(row solved, target int64) solved {
	const places = 24
	limits := m.game.LeetCode.Limits
	miss := func(row solved) int64 { return max(row.value()-target, target-row.value()) }
	for try := 0; try < 2*min(places, len(row.in)) && miss(row) > 0; try++ {
		changed, place, sign := slices.Clone(row.in), try/2, int64(1-try%2*2)
		changed[place] = min(max(changed[place]+sign*miss(row), limits.MinValue), limits.MaxValue)
		if closer, ok := solve(m.ctx, m.game, changed); ok && miss(closer) < miss(row) {
			row = closer
		}
	}
	return row
}
