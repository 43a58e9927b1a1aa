package impl

import "context"

// Lesson is what `explain` and the report can show of a game only by knowing it. Every part is
// optional.
type Lesson struct {
	// Teaches is a paragraph on what is special about the game's complexity.
	Teaches string
	// Advice says which solver is worth writing by hand, and why.
	Advice string

	// Tree is a small input whose search repeats itself, for the report to draw. Without it, the
	// report picks one.
	Tree Input
	// Label names a position in that drawing, in a few characters. Without it, positions are numbered.
	Label func(Input, Position) string
	// LabelShows completes the sentence "Each box shows …".
	LabelShows string

	// Stepper is set where players take from the ends of a row. It is the first row on which the
	// report fills the interval table cell by cell.
	Stepper Input

	// Illustrate returns the game's own parts of the explanation of a valid input. It leaves out
	// any for which the input is too large.
	Illustrate func(context.Context, Input) ([]Illustration, error)
}

// Illustration is one part of an explanation.
type Illustration struct {
	Name string // its key in the JSON document
	Data any    // its value there
	Text string // a heading and indented lines, for a terminal
}

// Table solves all the inputs of one size at once, in a game whose input is a size and a total.
type Table struct {
	// Totals is the largest total that the first player could win at a size.
	Totals func(size int) int
	// Cost estimates Losing for a size from 1 up. An error means that no budget would be enough.
	Cost func(size int64) (Cost, error)
	// Losing returns, in ascending order and never as nil, the totals on which the first player
	// loses. The size must have passed Cost. Progress may be nil, and gets one call at a time.
	Losing func(ctx context.Context, size int, options Options, progress func(done, total int)) ([]int, error)
}
