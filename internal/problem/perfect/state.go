package perfect

import "example.com/solvebench/impl"

// Side is one of the two players.
type Side int

const (
	First Side = iota
	Second
)

func (s Side) String() string { return [...]string{"first", "second"}[s] }

// Other is the opponent.
func (s Side) Other() Side { return 1 - s }

// Signed turns the first player's lead into this side's, or back.
func (s Side) Signed(lead int64) int64 {
	if s == Second {
		return -lead
	}
	return lead
}

// State is a game under way.
type State struct {
	At     impl.Position
	Turn   Side
	Scores [2]int64 // by side
	Moves  int      // made so far

	solo bool // the first player makes every move
}

// After is the state that a legal move leads to.
func (s State) After(move impl.Move) State {
	s.Scores[s.Turn] += move.Gain
	s.At, s.Moves = move.Next, s.Moves+1
	if !s.solo {
		s.Turn = s.Turn.Other()
	}
	return s
}

// Outcome is how a game ends for one side, from worst to best.
type Outcome int

const (
	Loss Outcome = iota - 1
	Draw
	Win
)

// OutcomeFor judges the first player's final lead. Equal scores are a draw, unless the game gives
// them the same answer as a lead.
func OutcomeFor(side Side, game impl.Game, in impl.Input, lead int64) Outcome {
	if lead == 0 && game.Answers != nil && game.Answer(in, 0) == game.Answer(in, 1) {
		lead = 1
	}
	return Outcome(side.Signed(max(-1, min(lead, 1))))
}
