package layers

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/solvebench/impl/internal/simd"
	"example.com/solvebench/impl/internal/simd/simdtest"
)

// randomLeaves sets about one bit in eight, so that ORs of several leave some clear.
func randomLeaves(r *rand.Rand, n int) []leaf {
	leaves := make([]leaf, n)
	for i := range leaves {
		for word := range leaves[i] {
			leaves[i][word] = r.Uint64() & r.Uint64() & r.Uint64()
		}
	}
	return leaves
}

func eachSet(t *testing.T, test func(t *testing.T, set simd.Set, r *rand.Rand)) {
	simdtest.Each(t, func(t *testing.T, set simd.Set) {
		if slices.Contains(simd.ForLeaves(), set) {
			test(t, set, rand.New(rand.NewPCG(1, 2)))
		}
	})
}

func TestTransposeExchangesLeavesAndBits(t *testing.T) {
	eachSet(t, func(t *testing.T, set simd.Set, r *rand.Rand) {
		before := [wordBits]leaf(randomLeaves(r, wordBits))
		after := before
		transpose(set, &after)
		for i := range wordBits {
			for j := range wordBits {
				for word := range leafWords {
					if after[i][word]>>j&1 != before[j][word]>>i&1 {
						t.Fatalf("word %d: bit %d of leaf %d is not what bit %[3]d of leaf %[2]d was", word, j, i)
					}
				}
			}
		}
	})
}

func TestOrLeavesChangesOnlyTheStartOfItsTarget(t *testing.T) {
	eachSet(t, func(t *testing.T, set simd.Set, r *rand.Rand) {
		for length := range 6 {
			got, source := randomLeaves(r, 5), randomLeaves(r, length)
			want := slices.Clone(got)
			for i := range source {
				for word := range leafWords {
					want[i][word] |= source[i][word]
				}
			}
			if orLeaves(set, got, source); !slices.Equal(got, want) {
				t.Errorf("%d leaves: got %x, want %x", length, got, want)
			}
		}
	})
}

func TestSettleRowsKeepsToTheRuleOfTheGame(t *testing.T) {
	eachSet(t, func(t *testing.T, set simd.Set, r *rand.Rand) {
		// Rows 1 to 3 are settled. Row 2 leads nowhere, and rows 7 and 8 lie past the end.
		const first, length = 1, 7
		starts, successors := []int32{1, 4, 4, 7}, []int32{0, 4, 5, 6, 5, 7, 8}
		got, live := randomLeaves(r, 9), randomLeaves(r, 1)[0]
		for word := range live {
			live[word] = ^live[word]
		}
		want := slices.Clone(got)
		for row, leadsTo := range map[int][]int{1: {4, 5, 6}, 2: {}, 3: {5}} {
			for word := leafWords - 1; word >= 0; word-- {
				won := want[row][word]
				for _, next := range leadsTo {
					won |= want[next][word]
				}
				for number := 1; number < leafWords; number *= 2 {
					if word&number == 0 {
						won |= want[row][word|number]
					}
				}
				want[row][word] = live[word] &^ won
			}
		}
		if settleRows(set, got[:length], first, starts, successors, &live); !slices.Equal(got, want) {
			t.Errorf("got %x, want %x", got, want)
		}
	})
}
