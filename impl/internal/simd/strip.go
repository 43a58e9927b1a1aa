package simd

// StripVectors is the number of vectors that hold a strip of Predict the Winner. Lane k of vector v
// is the cell k*StripVectors+v, so that the next cell is in the same lane of the next vector.
const StripVectors = 12

// Strip is the work of one call: to take a strip through len(Edge) more lengths, from an even one.
type Strip[Lane int32 | int64] struct {
	Scores []Lane // the strip's vectors, before and after
	// Left and Right have a vector for each number of the row, which starts with that number and goes
	// on as the cells of a vector do. Left begins at the strip's first cell. Right begins further on
	// by the present length.
	Left, Right []Lane
	// Edge has an even number of scores, one for each length from the present one. The kernel reads
	// that of the cell after the strip, adds Lift, and leaves in its place that of its first cell.
	Edge []Lane
	Lift Lane
}

// Fill runs the kernel of a vector set.
func (w *Strip[Lane]) Fill(s Set) {
	switch w := any(w).(type) {
	case *Strip[int32]:
		w.check(s.VectorBytes() / 4)
		strip32(s, &w.Scores[0], &w.Left[0], &w.Right[0], &w.Edge[0], len(w.Edge)/2, w.Lift)
	case *Strip[int64]:
		w.check(s.VectorBytes() / 8)
		strip64(s, &w.Scores[0], &w.Left[0], &w.Right[0], &w.Edge[0], len(w.Edge)/2, w.Lift)
	}
}

// check panics where the assembly would pass the end of a slice.
func (w *Strip[Lane]) check(lanes int) {
	last := StripVectors*lanes - 1
	_, _, _, _ = w.Scores[last], w.Left[last], w.Right[last+(len(w.Edge)-1)*lanes], w.Edge[1]
}
