package verify

import (
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
)

// build returns a row of the generator's numbers, or of LeetCode's where the game or the solver
// refuses those.
func (a *ascent) build(row func(gamekit.RowBuilder) impl.Input) impl.Input {
	builder, promised := a.rowBuilder(a.r), a.game.LeetCode.Limits
	if in := a.intoScope(row(builder)); in != nil || builder.Low == promised.MinValue && builder.High == promised.MaxValue {
		return in
	}
	builder.Low, builder.High = promised.MinValue, promised.MaxValue
	return a.intoScope(row(builder))
}

func (a *ascent) shaped(shape, length int) impl.Input {
	return a.build(func(builder gamekit.RowBuilder) impl.Input { return builder.Shaped(shape, length) })
}

func (a *ascent) nextShape(size int64) impl.Input {
	a.shape++
	return a.shaped(a.shape, int(size))
}

// rows tries what only a row can have: sums at the limits of integers, steps of every height,
// every shape at a large size, and a decisive part in each place where a solver might cut the row.
func (a *ascent) rows() bool {
	if !a.plainRows() {
		return true
	}
	const (
		// extremeLength fills several vectors of any width, and leaves a tail.
		extremeLength = 301
		// stepLength is long enough for a score to overflow a narrow integer.
		stepLength = 1001
		// These are the parts of the limit for one call that each of the many short rows may
		// take, and each of the fewer long ones.
		shortShare, longShare = 500, 12
	)
	short := int(max(2, min(a.sizeWithin(a.limit/shortShare), extremeLength)))
	for row := range a.rowBuilder(a.r).AtLimits(short) {
		if !a.goOn(a.intoScope(row), 1) {
			return false
		}
	}
	for row := range a.rowBuilder(a.r).Steps(int(max(2, min(a.sizeWithin(a.limit/shortShare), stepLength)))) {
		if !a.goOn(a.intoScope(row), 1) {
			return false
		}
	}
	long := int(max(3, a.sizeWithin(a.limit/longShare)))
	for shape := range gamekit.RowShapes {
		if !a.goOn(a.shaped(shape, long-shape%2), threadCounts[1+shape%3]) {
			return false
		}
	}
	return a.seams(long - 1 + long%2) // in an even row, the first player seldom loses
}

// seams moves a decisive part to the start, the end, and each place where two, three or five
// threads would meet if they shared the row equally.
func (a *ascent) seams(length int) bool {
	if !a.goOn(a.decisiveAt(length, 0), 3) || !a.goOn(a.decisiveAt(length, length-1), 3) {
		return false
	}
	for _, threads := range []int{2, 3, 5} {
		for part := 1; part < threads; part++ {
			if !a.goOn(a.decisiveAt(length, length*part/threads), threads) {
				return false
			}
		}
	}
	return true
}

// decisiveAt returns a row whose result hangs on the few numbers around one place. Any error shows
// in a value, but a bare answer needs a part that overturns it, which is sought on a short row.
func (a *ascent) decisiveAt(length, place int) impl.Input {
	return a.build(func(build gamekit.RowBuilder) impl.Input { return a.decisiveRow(build, length, place) })
}

func (a *ascent) decisiveRow(build gamekit.RowBuilder, length, place int) impl.Input {
	const (
		attempts = 8
		period   = 12 // the short row keeps the length and the place modulo 2, 3 and 4
	)
	part := build.Burst(length)
	if !a.answersOnly {
		return gamekit.PlaceAcross(build.Noise(length), part, place)
	}
	shorten := func(n int) int { return min(n, period+n%period) }
	before, after := shorten(place), shorten(length-place)
	flat := build.Flat(before + after)
	for range attempts {
		if a.answerOf(gamekit.PlaceAcross(slices.Clone(flat), part, before)) != a.answerOf(flat) {
			break
		}
		part = build.Burst(length)
	}
	return gamekit.PlaceAcross(build.Flat(length), part, place)
}

// answerOf asks the minimax about a short row. It is empty where the minimax cannot tell.
func (a *ascent) answerOf(row impl.Input) impl.Answer {
	if a.game.Validate(row) == nil {
		if truth, ok := a.oracle.AskMinimax(a.ctx, row, a.plan.referenceMoves); ok {
			return a.game.AnswerOf(row, truth.Result)
		}
	}
	return ""
}
