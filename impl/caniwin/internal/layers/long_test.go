//go:build long

package layers

import "testing"

func TestLongLayersMatchTheFullSweep(t *testing.T) {
	checkAgainstTheFullSweep(t, 25, 1, 325, 1)
	checkAgainstTheFullSweep(t, 31, 1, 240, 1)
	checkAgainstTheFullSweep(t, 37, 38, 200, 1)
}

func TestLongLayersMatchASearch(t *testing.T) {
	for _, m := range []int{39, 47, 55, 70, 101} {
		for total := m + 49; total <= m+85; total++ {
			check(t, m, total, search(m, total))
		}
	}
}
