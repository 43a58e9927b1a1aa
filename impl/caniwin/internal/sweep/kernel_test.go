package sweep

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/solvebench/impl/internal/simd"
	"example.com/solvebench/impl/internal/simd/simdtest"
)

func TestConstantsMatchTheirDefinitions(t *testing.T) {
	for won := range 256 {
		want := plainSweep(3, -1, func(set int) bool { return won>>set&1 == 1 })
		for set, lost := range want {
			if lostOfEight[won]>>set&1 == 1 != lost {
				t.Fatalf("lostOfEight[%#x] is wrong at set %d", won, set)
			}
		}
	}
	for spare := -3; spare <= wordSum+3; spare++ {
		for set := range 64 {
			if dead(spare)>>set&1 == 1 != (SumOf(set, 1) <= spare) {
				t.Fatalf("dead(%d) is wrong at set %d", spare, set)
			}
		}
	}
}

func TestEachKernelIsChosenFromItsThresholdOn(t *testing.T) {
	for _, test := range []struct {
		m            int
		widest, want simd.Set
	}{
		{12, simd.AVX512, simd.Portable}, {13, simd.AVX512, simd.AVX2}, {18, simd.AVX512, simd.AVX2},
		{19, simd.AVX512, simd.AVX512}, {MaxM, simd.AVX512, simd.AVX512}, {MaxM, simd.AVX2, simd.AVX2},
		{12, simd.NEON, simd.Portable}, {13, simd.NEON, simd.NEON}, {MaxM, simd.Portable, simd.Portable},
	} {
		if got := New(test.m, 1, simd.Tuning{Set: test.widest}).kernel; got != kernelOf(test.want) {
			t.Errorf("M = %d with %v runs on %v, want %v", test.m, test.widest, got, test.want)
		}
	}
	if got, want := Thresholds(), []int{13, 17, 18, 19, 22, 23, 27}; !slices.Equal(got, want) {
		t.Errorf("the thresholds are %v, want %v", got, want)
	}
}

// Every bit of a block is checked, not only the answer.
func TestPortableKernelMatchesTheRecurrence(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, low := range []int{0, 1, 6, 9, 10, 12} {
		for spare := -2; spare <= SumUpTo(low)+1; spare++ {
			won := [][]bool{randomSets(r, low), randomSets(r, low)}[:r.IntN(3)]
			want := plainSweep(low, spare, func(set int) bool {
				return slices.ContainsFunc(won, func(source []bool) bool { return source[set] })
			})
			if got := sweepGuarded(t, r, portable{}, low, spare, won); !slices.Equal(got, want) {
				t.Fatalf("%d numbers, spare %d, %d sources: some set is wrong", low, spare, len(won))
			}
		}
	}
}

// Blocks of less than a row, of one row and of several get every spare. The largest block reaches
// the end of the kernels' tables.
func TestVectorKernelsMatchTheirPortableTwin(t *testing.T) {
	simdtest.Each(t, func(t *testing.T, set simd.Set) {
		if set == simd.Portable {
			return
		}
		r := rand.New(rand.NewPCG(3, 4))
		row := set.RowNumbers()
		for _, test := range [][2]int{{0, 1}, {5, 1}, {row, 1}, {row + 1, 1}, {row + 4, 13}, {simd.MaxBlockNumbers, 53}} {
			low, stride := test[0], test[1]
			sources := [][]bool{randomSets(r, low), randomSets(r, low)}
			for spare := -1; spare <= SumUpTo(low); spare += stride {
				won := sources[:(spare+1)%3]
				if !slices.Equal(sweepGuarded(t, r, set, low, spare, won), sweepGuarded(t, r, portable{}, low, spare, won)) {
					t.Fatalf("%d numbers, spare %d, %d sources: some set is wrong", low, spare, len(won))
				}
			}
		}
	})
}

func TestSparesPastAByteAreNotWrapped(t *testing.T) {
	simdtest.Each(t, func(t *testing.T, set simd.Set) {
		const low = 13
		r := rand.New(rand.NewPCG(5, 6))
		for _, spare := range []int{-700, -256, -129, 127, 128, 254, 255, 256, 700} {
			want := plainSweep(low, spare, func(int) bool { return false })
			if !slices.Equal(sweepGuarded(t, r, kernelOf(set), low, spare, nil), want) {
				t.Errorf("spare %d: some set is wrong", spare)
			}
		}
	})
}

func randomSets(r *rand.Rand, low int) []bool {
	sets := make([]bool, 1<<low)
	for range 1 + len(sets)/8 {
		sets[r.IntN(len(sets))] = true
	}
	return sets
}

// sweepGuarded sweeps into dirty memory between guard words, and in place if it has two sources.
func sweepGuarded(t *testing.T, r *rand.Rand, k kernel, low, spare int, won [][]bool) []bool {
	const guard = 64
	memory := make([]uint64, k.BlockWords(low)+2*guard)
	for i := range memory {
		memory[i] = r.Uint64()
	}
	before := slices.Clone(memory)
	b := memory[guard : len(memory)-guard]

	var sources []block
	for _, sets := range won {
		source := slices.Clone(b) // so that the bits of no set are dirty too
		for set, isWon := range sets {
			bit := uint(k.Bit(set))
			if source[bit/64] &^= 1 << (bit % 64); isWon {
				source[bit/64] |= 1 << (bit % 64)
			}
		}
		sources = append(sources, source)
	}
	if len(sources) == 2 {
		copy(b, sources[1])
		sources[1] = b
	}

	k.SweepBlock(b, low, sources, spare)
	if end := guard + len(b); !slices.Equal(memory[:guard], before[:guard]) || !slices.Equal(memory[end:], before[end:]) {
		t.Fatalf("%d numbers: wrote outside the block", low)
	}
	lost := make([]bool, 1<<low)
	for set := range lost {
		lost[set] = isSet(b, k.Bit(set))
	}
	return lost
}

func plainSweep(numbers, spare int, wonElsewhere func(set int) bool) []bool {
	lost := make([]bool, 1<<numbers)
	for set := range lost {
		won := wonElsewhere(set)
		for rest := set; rest != 0 && !won; rest &= rest - 1 {
			won = lost[set&^(rest&-rest)]
		}
		lost[set] = !won && SumOf(set, 1) > spare
	}
	return lost
}
