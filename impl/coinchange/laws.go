package coinchange

import (
	"fmt"
	"math"
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/kit"
)

type ask = func(impl.Input) (int64, bool)

func laws() []impl.Law {
	return []impl.Law{
		kit.NumberLaw("the order of the coins does not matter", checkOrder),
		kit.NumberLaw("scaling the coins and the amount keeps the answer", checkScaling),
		kit.NumberLaw("a payment takes one coin more than the best that a first coin leaves", checkFirstCoin),
		kit.NumberLaw("the coins of a payment lie between the smallest and the largest", checkRange),
	}
}

func expectSame(solve ask, in, changed impl.Input) error {
	before, ok := solve(in)
	if !ok {
		return nil
	}
	if after, ok := solve(changed); ok && after != before {
		coins, amount := split(changed)
		return fmt.Errorf("it answers %d, but %d for the coins %v and the amount %d", before, after, coins, amount)
	}
	return nil
}

func checkOrder(in impl.Input, _ int64, solve ask) error {
	coins, amount := split(slices.Clone(in))
	slices.Reverse(coins)
	return expectSame(solve, in, join(coins, amount))
}

func checkScaling(in impl.Input, k int64, solve ask) error {
	factor := 2 + k&1
	if slices.Max(in) > math.MaxInt64/factor {
		return nil
	}
	scaled := slices.Clone(in)
	for i := range scaled {
		scaled[i] *= factor
	}
	return expectSame(solve, in, scaled)
}

func checkFirstCoin(in impl.Input, _ int64, solve ask) error {
	coins, amount := split(in)
	got, ok := solve(in)
	if !ok || amount == 0 {
		return nil
	}
	want := int64(impossible)
	for _, coin := range coins {
		if coin > amount {
			continue
		}
		rest, ok := solve(join(coins, amount-coin))
		if !ok {
			return nil
		}
		if rest != impossible && (want == impossible || rest+1 < want) {
			want = rest + 1
		}
	}
	if got != want {
		return fmt.Errorf("its answers for the smaller amounts make this one %d, not %d", want, got)
	}
	return nil
}

func checkRange(in impl.Input, _ int64, solve ask) error {
	coins, amount := split(in)
	least, most := amount/slices.Max(coins), amount/slices.Min(coins)
	if amount%slices.Max(coins) != 0 {
		least++
	}
	if got, ok := solve(in); ok && (got != impossible || amount == 0) && (got < least || got > most) {
		return fmt.Errorf("it answers %d, but a payment takes at least %d coins and at most %d", got, least, most)
	}
	return nil
}
