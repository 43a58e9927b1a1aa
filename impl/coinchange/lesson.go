package coinchange

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/solvebench/impl"
)

func lesson() impl.Lesson {
	return impl.Lesson{
		Teaches: "Coin Change teaches pseudo-polynomial time. The table takes amount × coins steps, which looks linear. " +
			"But the amount is a number, not a length: one more digit in the input means ten times the work. " +
			"The bounds here are for a fixed number of coins.",
		Advice: "Write table by hand: it is two loops, has no recursion to overflow, and takes any of LeetCode's inputs " +
			"in 120,000 steps. The two searches are faster, but longer and easier to get wrong.",
		Tree:       impl.Input{1, 2, 3, 4},
		Label:      func(_ impl.Input, at impl.Position) string { return strconv.FormatInt(at.A, 10) },
		LabelShows: "what is left to pay, with coins of 1, 2 and 3",
		Illustrate: illustrate,
	}
}

// payment is a choice of coins, the largest first.
type payment struct {
	Coins []heap `json:"coins"`
	Left  int64  `json:"left"` // what they leave unpaid
}

type heap struct {
	Value int64 `json:"value"`
	Count int64 `json:"count"`
}

// payWhile pays each coin, from the largest down, for as long as it fits and is wanted.
func payWhile(coins []int64, amount int64, wanted func(left, coin int64) bool) payment {
	paid := payment{Coins: []heap{}, Left: amount}
	for _, coin := range slices.Backward(slices.Sorted(slices.Values(coins))) {
		used := heap{Value: coin}
		for coin <= paid.Left && wanted(paid.Left, coin) {
			used.Count, paid.Left = used.Count+1, paid.Left-coin
		}
		if used.Count > 0 {
			paid.Coins = append(paid.Coins, used)
		}
	}
	return paid
}

func payGreedily(coins []int64, amount int64) payment {
	return payWhile(coins, amount, func(int64, int64) bool { return true })
}

func (p payment) count() (coins int64) {
	if p.Left > 0 {
		return impossible
	}
	for _, used := range p.Coins {
		coins += used.Count
	}
	return coins
}

func (p payment) String() string {
	var terms []string
	for _, used := range p.Coins {
		terms = append(terms, fmt.Sprintf("%d × %d", used.Count, used.Value))
	}
	return strings.Join(terms, " + ")
}

func illustrate(_ context.Context, in impl.Input) ([]impl.Illustration, error) {
	const mostCells = 2e7 // a table that fills unnoticed
	coins, amount := split(in)
	if amount == 0 || cells(in) > mostCells {
		return nil, nil
	}
	fewest := fillTable(coins, amount, func() {})
	if fewest[amount] > amount {
		return nil, nil
	}
	best := payWhile(coins, amount, func(left, coin int64) bool { return fewest[left-coin]+1 == fewest[left] })
	greedy := payGreedily(coins, amount)
	story := "That happens to be best here, but not with all coins: try [1,3,4] 6."
	if greedy.Left > 0 {
		story = fmt.Sprintf("That pays %v and is then stuck, with %d left to pay.", greedy, greedy.Left)
	} else if greedy.count() > best.count() {
		story = fmt.Sprintf("That pays %v, which is %d coins in place of %d.", greedy, greedy.count(), best.count())
	}
	return []impl.Illustration{
		{Name: "payment", Data: best, Text: fmt.Sprintf("A best payment, as count × coin\n  %v = %d\n", best, amount)},
		{Name: "greedy_payment", Data: greedy, Text: "Why not always pay the largest coin that fits?\n  " + story + "\n"},
	}, nil
}
