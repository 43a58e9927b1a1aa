package solvers

import (
	"fmt"
	"slices"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/bigo"
	"example.com/solvebench/internal/growth"
	"example.com/solvebench/internal/problem/budget"
)

// Claim is a bound that a user has claimed, with its sizes matched to those of a game. A game has a
// second size if it takes a row and its own size is another argument, as the amount of Coin Change is.
type Claim struct {
	Formula bigo.Formula
	// Bound is the claim in the game's own size, with the row fixed.
	Bound bigo.Bound

	size, length string // what the formula calls the game's size and the length of the row
}

// ParseClaim reads a bound in n, in the game's own names, or in two letters, of which n is the
// length of the row.
func ParseClaim(game impl.Game, text string) (*Claim, error) {
	formula, err := bigo.ParseFormula(text)
	if err != nil {
		return nil, err
	}
	c, others := &Claim{Formula: formula}, slices.Clone(formula.Sizes)
	// take removes the first of the formula's remaining sizes that matches, and returns it or "".
	take := func(matches func(name string) bool) (name string) {
		if i := slices.IndexFunc(others, matches); i >= 0 {
			name = others[i]
			others = slices.Delete(others, i, i+1)
		}
		return name
	}
	named := func(want string) func(string) bool {
		return func(name string) bool { return strings.EqualFold(name, want) }
	}
	letter := func(name string) bool { return len(name) == 1 }
	c.size = take(named(game.SizeName))
	sizes := "one size, " + game.SizeName
	if game.Row && slices.Index(game.Params, game.SizeName) > 0 {
		sizes = fmt.Sprintf("two sizes, %s and %s", game.Params[0], game.SizeName)
		c.length = take(named(game.Params[0]))
		for _, matches := range []func(string) bool{named("n"), letter} {
			if c.length == "" && len(formula.Sizes) > 1 {
				c.length = take(matches)
			}
		}
	}
	if c.size == "" {
		c.size = take(letter)
	}
	if len(others) > 0 {
		return nil, fmt.Errorf("the bound %q has the size %q, but %s has %s", text, others[0], game.Name, sizes)
	}
	c.Bound = formula.Along(c.size)
	return c, nil
}

// Sweep is inputs whose row grows by one number at a time, from a length of 1.
type Sweep struct {
	SizeName string
	// Fixed completes "With …", and says what the game's own size does meanwhile.
	Fixed  string
	Bound  bigo.Bound
	Inputs []impl.Input
}

// Sweeps returns what a claim about the row needs beyond the game's own sizes: the row growing at a
// given size, and for a sum such as n+amount, the row and the size growing together up to it.
func (c *Claim) Sweeps(game impl.Game, size int64) []Sweep {
	if c.length == "" {
		return nil
	}
	alone := Sweep{SizeName: c.length, Fixed: fmt.Sprintf("%s fixed at %d", game.SizeName, size), Bound: c.Formula.Along(c.length)}
	both := Sweep{SizeName: c.length, Fixed: game.SizeName + " growing in proportion", Bound: c.Formula.Along(c.length, c.size)}
	hard, _ := budget.HardAt(game, size)
	row, rest := game.Split(hard.Input)
	for length := 1; length <= len(row); length++ {
		scaled := slices.Clone(rest)
		scaled[slices.Index(game.Params, game.SizeName)-1] = size * int64(length) / int64(len(row))
		alone.Inputs = append(alone.Inputs, slices.Concat(row[:length], rest))
		both.Inputs = append(both.Inputs, slices.Concat(row[:length], scaled))
	}
	if c.Formula.Separable() {
		return []Sweep{alone}
	}
	return []Sweep{alone, both}
}

// Test counts the steps on each valid input of the sweep, and holds them against its bound.
func (s Sweep) Test(game impl.Game, count func(impl.Input) (int64, error)) (growth.Conclusion, error) {
	evidence := growth.Evidence{SizeName: s.SizeName}
	for i, in := range s.Inputs {
		if game.Validate(in) != nil {
			continue
		}
		steps, err := count(in)
		if err != nil {
			return growth.Conclusion{}, err
		}
		evidence.Points = append(evidence.Points, growth.Point{Size: int64(i + 1), Steps: float64(steps)})
	}
	c := growth.Analyse(evidence, &s.Bound)
	c.Reason = "With " + s.Fixed + ", t" + c.Reason[1:]
	return c, nil
}
