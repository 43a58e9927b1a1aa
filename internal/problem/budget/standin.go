package budget

import (
	"math"
	"sort"
	"sync"

	"example.com/solvebench/impl"
)

const (
	// LargestReach is where the search for a solver's reach ends, since it may have to build such a row.
	LargestReach = 1_000_000
	// A stand-in starts with the hard row of headLength numbers, which is enough to show their range.
	headLength = 1 << 10
	// A stand-in is tried against the real row of trialLength, at which it is mostly zeros.
	trialLength = 3 * headLength
	// A power of the length is found within mostGuesses. Any other estimate is then bisected.
	mostGuesses = 6
)

// Reaches returns [Budget.Reach], up to [LargestReach], for each solver of each game.
func (b Budget) Reaches(games []impl.Game) [][]int64 {
	reaches, search := make([][]int64, len(games)), reachSearch{limits: b}
	var searches sync.WaitGroup
	for i, game := range games {
		searches.Go(func() { reaches[i] = search.reaches(game) })
	}
	searches.Wait()
	return reaches
}

// reachSearch finds the largest size that each solver takes.
//
// Building the long rows that [Budget.Reach] asks about would take nearly all of the time.
// Most estimates depend on little but a row's length, so they get stand-ins: one short hard row
// followed by zeros, cut to each length. Whatever tells a stand-in from a real row gets real rows.
type reachSearch struct {
	limits Budget

	mu  sync.Mutex
	row impl.Input // the memory of the stand-ins, which the games use in turn
}

// reaches may be called for several games at once.
func (s *reachSearch) reaches(game impl.Game) []int64 {
	sizes := make([]int64, len(game.Solvers))
	head, foundHead := HardInput(game, headLength)
	trial, foundTrial := HardInput(game, trialLength)
	if foundHead && foundTrial && len(head) == headLength && len(trial) == trialLength {
		s.fillByStandIns(sizes, game, head, trial)
	}
	for i, solver := range game.Solvers {
		if sizes[i] == 0 {
			sizes[i] = s.limits.Reach(game, solver, LargestReach)
		}
	}
	return sizes
}

func (s *reachSearch) fillByStandIns(sizes []int64, game impl.Game, head, trial impl.Input) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if longest := s.longestStandIn(game, head); longest != nil {
		for i, solver := range game.Solvers {
			sizes[i] = s.reachOnStandIns(solver, longest, trial)
		}
	}
}

// longestStandIn returns the longest that the game accepts, if it accepts them at all.
func (s *reachSearch) longestStandIn(game impl.Game, head impl.Input) impl.Input {
	if s.row == nil {
		s.row = zeros(LargestReach)
	}
	copy(s.row, head)
	invalid := func(length int) bool { return game.Validate(s.row[:length]) != nil }
	switch {
	case invalid(trialLength):
		return nil
	case !invalid(LargestReach):
		return s.row
	}
	return s.row[:trialLength+sort.Search(LargestReach-trialLength, func(more int) bool { return invalid(trialLength + more + 1) })]
}

// reachOnStandIns returns 0 where stand-ins do not serve. An estimate may read the whole row, so
// it takes few: it guesses the reach from the power of the length that the estimates show.
func (s *reachSearch) reachOnStandIns(solver impl.Solver, longest, trial impl.Input) int64 {
	if !HasEstimate(solver) {
		return 0
	}
	low, high := s.probe(solver, longest[:trialLength]), s.probe(solver, longest)
	switch {
	case !low.fits || low != s.probe(solver, trial):
		return 0
	case high.fits:
		return int64(high.length)
	}
	for guesses := 0; high.length-low.length > 1; guesses++ {
		length := (low.length + high.length) / 2
		if part := math.Log(low.share) / math.Log(low.share/high.share); guesses < mostGuesses && !high.refused && part >= 0 {
			length = int(float64(low.length) * math.Pow(float64(high.length)/float64(low.length), min(part, 1)))
		}
		if p := s.probe(solver, longest[:min(max(length, low.length+1), high.length-1)]); p.fits {
			low = p
		} else {
			high = p
		}
	}
	if high.refused { // a method that applies to some lengths may well take a longer one
		return 0
	}
	return int64(low.length)
}

type probe struct {
	length  int
	share   float64 // of the budget that the estimate takes
	fits    bool
	refused bool // whatever the budget
}

func (s *reachSearch) probe(solver impl.Solver, row impl.Input) probe {
	cost, refusal := solver.Cost(row)
	most := s.limits.Cost()
	return probe{len(row), max(cost.Steps/most.Steps, cost.Bytes/most.Bytes), s.limits.Check(cost, refusal) == nil, refusal != nil}
}
