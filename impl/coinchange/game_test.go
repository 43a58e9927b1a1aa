package coinchange

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"example.com/solvebench/impl"
)

func solve(t *testing.T, solver impl.Solver, in impl.Input) impl.Result {
	result, err := solver.Solve(t.Context(), in, impl.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestTheBestPaymentAddsUpAndHasTheFewestCoins(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		in := generate(r, impl.Limits{MinSize: 1, MaxSize: 2000, MinValue: 1, MaxValue: math.MaxInt32})
		coins, left := split(in)
		got := int64(impossible)
		if shown, _ := illustrate(t.Context(), in); len(shown) > 0 {
			best := shown[0].Data.(payment)
			for _, used := range best.Coins {
				if slices.Contains(coins, used.Value) {
					left -= used.Count * used.Value
				}
			}
			if got = best.count(); left != 0 {
				t.Fatalf("%v is no payment of %v", best, in)
			}
		}
		if want := solve(t, queueSearch(), in).Answer; string(want) != strconv.FormatInt(got, 10) {
			t.Fatalf("%v: shows %d coins, want %s", in, got, want)
		}
	}
}

func TestTrimmingReachesAnyAmount(t *testing.T) {
	for want, in := range map[impl.Answer]impl.Input{
		"40000000000000006":   {1, 5, 10, 25, 1e18 + 24}, // all 25s, but for two 10s and four 1s
		"-1":                  {4, 6, math.MaxInt64},
		"9223372036854775807": {1, math.MaxInt64},
	} {
		if got := solve(t, trimmedSearch(), in); got.Answer != want {
			t.Errorf("%v: got %s, want %s", in, got.Answer, want)
		}
	}
}

// An estimate that fell short would let the plain search start on what it cannot finish.
func TestTheNaiveCostCoversItsCalls(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 1000 {
		in := generate(r, impl.Limits{MaxSize: 300, MinValue: 1, MaxValue: math.MaxInt32})
		if cost, err := naiveCost(in); err == nil && cost.Steps < 1e6 && float64(4*solve(t, naive(), in).States) > cost.Steps {
			t.Fatalf("%v: estimated %.0f steps", in, cost.Steps)
		}
	}
}

// Stored results refer to inputs by name, so a name must never change its meaning.
func TestWorkloadsNeverChange(t *testing.T) {
	for id, want := range map[string]impl.Answer{"primes-n10000": "272", "close-n9864": "24", "even-n9999": "-1", "cents-n99": "9"} {
		if in, err := workloads().Input(id); err != nil || solve(t, table(), in).Answer != want {
			t.Errorf("%s is %v, %v", id, in, err)
		}
	}
}
