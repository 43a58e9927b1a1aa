package catalog

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"example.com/solvebench/impl"
)

// A law that no wrong solver can break checks nothing.
func TestEveryLawCanFail(t *testing.T) {
	const attempts = 200
	for _, game := range Games() {
		if len(game.Checks.Laws) == 0 {
			t.Errorf("%s has no laws", game.Name)
		}
		r := rand.New(rand.NewPCG(1, 2))
		guess := func(impl.Input) (impl.Result, bool) {
			if game.Scored {
				return impl.Result{Value: r.Int64N(2e9) - 1e9}, true
			}
			if game.Answers == nil {
				return impl.Result{Answer: impl.Answer(strconv.Itoa(r.IntN(100)))}, true
			}
			return impl.Result{Answer: game.Answers[r.IntN(len(game.Answers))]}, true
		}
		small := game.Checks.Random
		small.MaxSize = 10
		for _, law := range game.Checks.Laws {
			broken := false
			for k := int64(0); k < attempts && !broken; k++ {
				broken = law.Check(game.Checks.Generate(r, small), k, guess) != nil
			}
			if !broken {
				t.Errorf("%s: %q passes a solver that guesses", game.Name, law.Name)
			}
		}
	}
}
