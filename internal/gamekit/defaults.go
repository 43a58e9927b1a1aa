package gamekit

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/bigo"
	"example.com/solvebench/internal/base/display"
)

// withDefaults fills in a game that has its required parts. What has no
// default stays empty: the examples, the laws, the faults and Rules.Moves.
func withDefaults(game impl.Game) impl.Game {
	game.Title, game.SizeName = cmp.Or(game.Title, game.Name), cmp.Or(game.SizeName, "n")
	if game.Row && len(game.Params) == 1 { // an empty row cannot be typed or shrunk
		game.Checks.Random.MinSize = max(1, game.Checks.Random.MinSize)
	}
	game.LeetCode.Limits = cmp.Or(game.LeetCode.Limits, game.Checks.Random)
	if len(game.LeetCode.Methods) == 0 {
		game.LeetCode.Methods = []string{camelCase(game.Name)}
	}
	if game.Answer == nil {
		game.Answer = Decimal
		if slices.Contains(game.Answers, impl.Bool(true)) {
			game.Answer = StrictWin
		}
	}
	if game.Validate == nil {
		game.Validate = defaultValidator(game).validate
	}
	game.Rules = rulesWithDefaults(game.Rules)
	if game.Checks.Enumerate == nil {
		game.Checks.Enumerate = enumerator(game)
	}
	game.Checks.Deep = cmp.Or(game.Checks.Deep, game.Checks.Exhaustive)
	if game.Checks.Shrink == nil {
		game.Checks.Shrink = shrinker(game)
	}
	if game.Workloads.Input == nil {
		game.Workloads = generatedWorkloads(game)
	}
	if game.Workloads.OfSize == nil {
		game.Workloads.OfSize = func(int64) iter.Seq[string] { return slices.Values([]string{}) }
	}
	return game
}

// Decimal is the answer of a problem that asks for its value.
func Decimal(_ impl.Input, value int64) impl.Answer { return impl.Answer(strconv.FormatInt(value, 10)) }

func camelCase(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '.' })
	for i := 1; i < len(words); i++ {
		first, width := utf8.DecodeRuneInString(words[i])
		words[i] = string(unicode.ToTitle(first)) + words[i][width:]
	}
	return strings.Join(words, "")
}

// HasOwnValidate reports whether the Validate of a completed game is not the default one.
func HasOwnValidate(game impl.Game) bool {
	return reflect.ValueOf(game.Validate).Pointer() != reflect.ValueOf(defaultValidator{}.validate).Pointer()
}

type defaultValidator impl.Game

// validate accepts an input of any size from the least up, whose values the generator could draw.
func (v defaultValidator) validate(in impl.Input) error {
	game, limits := impl.Game(v), v.Checks.Random
	if len(in) < len(game.Params) || !game.Row && len(in) > len(game.Params) {
		return fmt.Errorf("want %s, but got %s", strings.Join(game.Params, " and "), display.Counted(len(in), "number"))
	}
	if size := game.Size(in); size < limits.MinSize {
		return fmt.Errorf("%s is %d, but must be at least %d", game.SizeName, size, limits.MinSize)
	}
	values, rest := game.Split(in)
	if !game.Row {
		values = rest[1:]
	}
	for _, value := range values {
		if value < limits.MinValue || value > limits.MaxValue {
			return fmt.Errorf("%d is outside the range of Checks.Random, from %d to %d", value, limits.MinValue, limits.MaxValue)
		}
	}
	return nil
}

func rulesWithDefaults(rules impl.Rules) impl.Rules {
	if rules.Moves == nil { // the minimax then declines every input
		return impl.Rules{Work: func(impl.Input) float64 { return math.Inf(1) }}
	}
	if rules.Show == nil {
		rules.Show = func(_ impl.Input, at impl.Position) string {
			return "position " + strings.TrimSuffix(fmt.Sprintf("%d, %d", at.A, at.B), ", 0")
		}
	}
	if rules.Tell == nil {
		rules.Tell = func(move impl.Move) string { return "plays " + move.Label }
	}
	return rules
}

// enumerator yields the valid inputs within the limits, and none where no limits are set. Any
// argument that is not the size runs over the values.
func enumerator(game impl.Game) func(impl.Limits) iter.Seq[impl.Input] {
	return func(limits impl.Limits) iter.Seq[impl.Input] {
		return func(yield func(impl.Input) bool) {
			for size := limits.MinSize; size <= limits.MaxSize && limits.MaxSize > 0; size++ {
				head, free := impl.Input{size}, int64(len(game.Params)-1)
				if game.Row {
					head, free = nil, free+size
				}
				values := limits
				values.MinSize, values.MaxSize = free, free
				for tail := range EnumerateRows(values) {
					if in := slices.Concat(head, tail); game.Validate(in) == nil && !yield(in) {
						return
					}
				}
			}
		}
	}
}

// shrinker shrinks the row and then the arguments after it.
func shrinker(game impl.Game) func(impl.Input) iter.Seq[impl.Input] {
	return func(in impl.Input) iter.Seq[impl.Input] {
		row, rest := game.Split(in)
		return func(yield func(impl.Input) bool) {
			for smaller := range ShrinkNumbers(rest) {
				if !yield(slices.Concat(row, smaller)) {
					return
				}
			}
			if len(row) == 0 {
				return
			}
			for smaller := range ShrinkRow(row) {
				if !yield(slices.Concat(smaller, rest)) {
					return
				}
			}
		}
	}
}

// generatedWorkloads asks the generator for an input of exactly each size. It times the powers of
// ten up to the largest size, and a size of 20, which an exponential solver still reaches.
func generatedWorkloads(game impl.Game) impl.Workloads {
	random := Shape{Name: "random", Make: func(r *rand.Rand, size int64) impl.Input {
		limits := game.Checks.Random
		if size < limits.MinSize {
			return nil
		}
		limits.MinSize, limits.MaxSize = size, size
		if in := game.Checks.Generate(r, limits); game.Validate(in) == nil && game.Size(in) == size {
			return in
		}
		return nil
	}}
	var defaults []string
	for _, size := range []int64{10, 20, 100, 1000, 10_000, 100_000, 1_000_000} {
		if id := random.id(min(max(size, game.Checks.Random.MinSize), game.Checks.Random.MaxSize)); !slices.Contains(defaults, id) {
			defaults = append(defaults, id)
		}
	}
	return ShapeWorkloads(defaults, random)
}

// WithCosts gives an estimate to each solver and fault that has none.
func WithCosts(game impl.Game) impl.Game {
	for _, solvers := range []*[]impl.Solver{&game.Solvers, &game.Faults, &game.Checks.References} {
		*solvers = slices.Clone(*solvers)
		for i, solver := range *solvers {
			if solver.Cost == nil {
				(*solvers)[i].Cost = CostFromBounds(game, solver)
			}
		}
	}
	return game
}

// CostFromBounds estimates a call from the solver's declared bounds. It takes sizes up to a million,
// or up to the generator's largest if that is more. A solver that declares no time is trusted with
// the sizes that the generator draws, and no more.
func CostFromBounds(game impl.Game, solver impl.Solver) CostFunc {
	// A unit of a bound is taken to be a call or a cell of a table.
	const stepsPerUnit, bytesPerUnit = 5, 32
	largest := game.Checks.Random.MaxSize
	if solver.Time != "" { // it may recurse as deep as the size
		largest = max(largest, maxDepth)
	}
	time, _ := bigo.Parse(cmp.Or(solver.Time, "n")) // a program checks both when it starts
	space, _ := bigo.Parse(cmp.Or(solver.Space, "n"))
	return func(in impl.Input) (impl.Cost, error) {
		size := max(1, game.Size(in))
		if size > largest {
			return impl.Cost{}, fmt.Errorf("takes %s up to %s, as it has no Cost", game.SizeName, display.Count(largest))
		}
		return impl.Cost{Steps: stepsPerUnit * math.Exp(time.Log(size)), Bytes: bytesPerUnit * math.Exp(space.Log(size))}, nil
	}
}
