package impl

// Position is where a game stands, seen by the player to move. Each game gives A and B a meaning.
type Position struct{ A, B int64 }

// Move is one legal move.
type Move struct {
	Label string // what a player types to choose it
	Gain  int64  // what it adds to the mover's score
	Next  Position
}

// Rules states how a game is played, apart from any solver. A plain minimax over them is the
// reference that solvers are held against.
type Rules struct {
	Start func(Input) Position
	// Moves returns the legal moves, and none once the game is over.
	Moves func(Input, Position) []Move
	// End is the value of a finished game to the player who would move next. In a Solo game it
	// adds to the gains, so a large negative value marks a dead end.
	End func(Input, Position) int64
	// Work is an upper bound on the moves out of all reachable positions.
	// It is infinite for an input whose positions do not fit in a Position.
	Work func(Input) float64

	Show func(Input, Position) string // as in "row [5,233,7]"
	Tell func(Move) string            // as in "takes 7 from the right"

	// Rest, if set, returns the input whose start is the same game as an unfinished position,
	// so that a fast solver can stand in for the minimax.
	Rest func(Input, Position) Input
}
