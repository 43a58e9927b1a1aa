package gamekit

import (
	"fmt"
	"math"
	"slices"

	"example.com/solvebench/impl"
)

// Ask is how a law calls the solver under test.
type Ask = func(impl.Input) (impl.Result, bool)

// ValueLaw makes a law about the value of one row. Holds returns what is wrong, if anything.
func ValueLaw(name string, holds func(row impl.Input, value int64) error) impl.Law {
	return impl.Law{Name: name, Check: func(row impl.Input, _ int64, solve Ask) error {
		if result, ok := solve(row); ok && result.HasValue() {
			return holds(row, result.Value)
		}
		return nil
	}}
}

// AnswerLaw makes a law that gives the answer of an input derived from the one drawn.
// Known returns a nil input where the law says nothing.
func AnswerLaw(name string, known func(in impl.Input, k int64) (impl.Input, bool)) impl.Law {
	return impl.Law{Name: name, Check: func(in impl.Input, k int64, solve Ask) error {
		derived, wins := known(in, k)
		if derived == nil {
			return nil
		}
		if result, ok := solve(derived); ok && result.Answer != impl.Bool(wins) {
			return fmt.Errorf("%s must give %t, not %s", JoinNumbers(derived, " "), wins, result.Answer)
		}
		return nil
	}}
}

// related checks that the value of changed follows from the value of row.
func related(solve Ask, row, changed impl.Input, expect func(value int64) int64) error {
	before, ok := solve(row)
	if !ok || !before.HasValue() {
		return nil
	}
	if after, ok := solve(changed); ok && after.Value != expect(before.Value) {
		return fmt.Errorf("%s has value %d, so %s must have value %d, not %d",
			ShowRow(row), before.Value, ShowRow(changed), expect(before.Value), after.Value)
	}
	return nil
}

// ScalingLaw holds for every game whose scores are sums of a row's numbers.
func ScalingLaw() impl.Law {
	return impl.Law{Name: "scaling a row scales its value", Check: func(row impl.Input, k int64, solve Ask) error {
		factor := int64(magnitude(k))
		if factor > 0 && sumOfMagnitudes(row) > math.MaxInt64/factor {
			return nil
		}
		scaled := mapRow(row, func(x int64) int64 { return x * factor })
		return related(solve, row, scaled, func(value int64) int64 { return value * factor })
	}}
}

// ParityLaw holds for every game in which the players share out the whole row.
func ParityLaw() impl.Law {
	return ValueLaw("the value has the parity of the sum", func(row impl.Input, value int64) error {
		if sum := Sum(row); sum&1 != value&1 {
			return fmt.Errorf("the value is %d, but the sum is %d", value, sum)
		}
		return nil
	})
}

// EndsLaws returns the laws of the games that take a number from either end of a row.
func EndsLaws() []impl.Law {
	return []impl.Law{
		{Name: "reversing a row keeps its value", Check: checkReversal},
		ScalingLaw(),
		{Name: "adding c to every number adds c to odd rows and 0 to even ones", Check: checkShift},
		ParityLaw(),
		ValueLaw("an even row is worth at least |even places - odd places|", checkAlternatePlaces),
	}
}

func checkReversal(row impl.Input, _ int64, solve Ask) error {
	reversed := slices.Clone(row)
	slices.Reverse(reversed)
	forwards, ok := solve(row)
	if !ok {
		return nil
	}
	backwards, ok := solve(reversed)
	if ok && (forwards.Value != backwards.Value || forwards.Answer != backwards.Answer) {
		return fmt.Errorf("%s and %s give different results", ShowRow(row), ShowRow(reversed))
	}
	return nil
}

func checkShift(row impl.Input, c int64, solve Ask) error {
	n := int64(len(row))
	if int64(magnitude(c)) > (math.MaxInt64-sumOfMagnitudes(row))/n {
		return nil
	}
	shifted := mapRow(row, func(x int64) int64 { return x + c })
	return related(solve, row, shifted, func(value int64) int64 { return value + c*(n%2) })
}

func checkAlternatePlaces(row impl.Input, value int64) error {
	if lead := alternatePlacesLead(row); len(row)%2 == 0 && value < lead {
		return fmt.Errorf("the value is %d, but taking every other number gains %d", value, lead)
	}
	return nil
}

// alternatePlacesLead is |sum of even places - sum of odd places|. On a row of even length, the
// first player can take all of either kind of place.
func alternatePlacesLead(row []int64) int64 {
	var lead int64
	for _, x := range row {
		lead = x - lead
	}
	return max(lead, -lead)
}
