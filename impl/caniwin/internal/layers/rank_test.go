package layers

import (
	"slices"
	"testing"
)

func TestEachHighSetHasARankOfItsOwn(t *testing.T) {
	p := newPlan(14, 60, true)
	r, checked := newRanking(p), 0
	for size, withSum := range p.withSum {
		for sum, sets := range withSum {
			var before []int
			for rank := range sets {
				set, total := make([]int, size), 0
				r.setAt(set, sum, rank, p.numbers)
				for place, x := range set {
					total += x
					if got := r.rankWith(slices.Delete(slices.Clone(set), place, place+1), place, x, sum); got != rank {
						t.Fatalf("%v has the rank %d, but %d when %d is added last", set, rank, got, x)
					}
				}
				if total != sum || rank > 0 && slices.Compare(before, set) >= 0 {
					t.Fatalf("sum %d, rank %d: got %v after %v", sum, rank, set, before)
				}
				before, checked = set, checked+1
			}
		}
	}
	if checked < 100 {
		t.Errorf("only %d sets were checked", checked)
	}
}
