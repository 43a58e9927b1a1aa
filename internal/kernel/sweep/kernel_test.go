package sweep

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/solvebench/internal/kernel/avx2"
	"example.com/solvebench/internal/kernel/avx2/avx2test"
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
			if over(spare)>>set&1 == 1 != (sumOf(set, 1) <= spare) {
				t.Fatalf("over(%d) is wrong at set %d", spare, set)
			}
		}
	}
}

func TestVectorKernelIsChosenWhereItCanRun(t *testing.T) {
	var want kernel = portable{}
	if avx2.Available() {
		want = skewed{}
	}
	for m := avx2.RowNumbers + 1; m <= MaxM; m++ {
		if got := New(m, 1).kernel; got != want {
			t.Errorf("M = %d runs on %T, want %T", m, got, want)
		}
	}
}

// Every bit of a block is checked, not only the answer. The spares lie at the ends of their range
// and where the vector kernel's bytes saturate.
func TestKernelsMatchTheRecurrence(t *testing.T) {
	eachKernel(t, func(t *testing.T, k kernel) {
		r := rand.New(rand.NewPCG(1, 2))
		for _, low := range []int{15, 16, 18, 20} {
			all := sumUpTo(low)
			spares := []int{-300, -1, 0, 1, 2, 3, 4, 5, 6, 20, 21, 22, 52, 104, 105, 126, 127, 128, all - 1, all}
			if low > 16 {
				spares = []int{r.IntN(all / 2), 128 + r.IntN(all-128)}
			}
			for i, spare := range spares {
				checkKernel(t, r, k, low, spare, 0)
				checkKernel(t, r, k, low, spare, 1+i%2)
			}
		}
	})
}

func eachKernel(t *testing.T, test func(*testing.T, kernel)) {
	for _, k := range []kernel{portable{}, skewed{}} {
		t.Run(fmt.Sprintf("%T", k), func(t *testing.T) {
			if k == (skewed{}) {
				avx2test.Require(t)
			}
			test(t, k)
		})
	}
}

// checkKernel sweeps into dirty memory between guard words, and in place if it has two sources.
func checkKernel(t *testing.T, r *rand.Rand, k kernel, low, spare, sourceCount int) {
	const guard = 64
	memory := make([]uint64, k.words(low)+2*guard)
	for i := range memory {
		memory[i] = r.Uint64()
	}
	before := slices.Clone(memory)
	b := block(memory[guard : len(memory)-guard])

	sources := make([]block, sourceCount)
	for i := range sources {
		sources[i] = make(block, len(b))
		k.sweep(sources[i], low, nil, spare+low+1+i)
		for word := range sources[i] {
			sources[i][word] |= r.Uint64() & r.Uint64() & r.Uint64() & r.Uint64()
		}
	}
	want := plainSweep(low, spare, func(set int) bool {
		return slices.ContainsFunc(sources, func(source block) bool { return k.lost(source, set) })
	})
	if sourceCount == 2 {
		copy(b, sources[1])
		sources[1] = b
	}

	k.sweep(b, low, sources, spare)
	for set, lost := range want {
		if k.lost(b, set) != lost {
			t.Fatalf("%d numbers, spare %d, %d sources: set %#b is wrong", low, spare, sourceCount, set)
		}
	}
	if end := guard + len(b); !slices.Equal(memory[:guard], before[:guard]) || !slices.Equal(memory[end:], before[end:]) {
		t.Fatalf("%d numbers: wrote outside the block", low)
	}
}

func plainSweep(numbers, spare int, wonElsewhere func(set int) bool) []bool {
	lost := make([]bool, 1<<numbers)
	for set := range lost {
		won := wonElsewhere(set)
		for rest := set; rest != 0 && !won; rest &= rest - 1 {
			won = lost[set&^(rest&-rest)]
		}
		lost[set] = !won || sumOf(set, 1) <= spare
	}
	return lost
}
