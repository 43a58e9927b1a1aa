package lessons

import (
	"reflect"
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/catalog"
)

func TestAddedUpCallsAreThoseOfTheRealSearch(t *testing.T) {
	game, _ := catalog.Find("can-i-win")
	for m := int64(1); m <= 10; m++ {
		for total := int64(1); total <= m*(m+1)/2; total++ {
			want, _ := rungNamed(game, "bitmask").Solve(t.Context(), impl.Input{m, total}, impl.Options{})
			if got, err := addUpCalls(t.Context(), m, total); err != nil || got != want.States {
				t.Fatalf("(%d, %d): got %d, %v, want %d", m, total, got, err, want.States)
			}
		}
	}
}

func TestIllustrationsOfARow(t *testing.T) {
	game, _ := catalog.Find("predict-the-winner")
	shown, _ := Illustrate(t.Context(), game, impl.Input{1, 5, 233, 7})
	if want := (IntervalTable{{1, 5, 233, 7}, {4, 228, 226}, {229, -221}, {222}}); !reflect.DeepEqual(shown.Intervals, want) {
		t.Errorf("got %v", shown.Intervals)
	}
	if g := shown.Greedy; g.Mistake != 1 || g.Value != -222 || g.bestValue != 222 {
		t.Errorf("got %+v", g)
	}
	if shown, _ = Illustrate(t.Context(), game, impl.Input{9, 4, 1, 6}); shown.Greedy.Mistake != 0 || shown.Greedy.Value != 6 {
		t.Errorf("on a valley, got %+v", shown.Greedy)
	}
}
