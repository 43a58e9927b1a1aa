package predictwinner

import (
	"reflect"
	"testing"

	"example.com/solvebench/impl"
)

func TestIllustrationsOfARow(t *testing.T) {
	row := impl.Input{1, 5, 233, 7}
	leads := solveIntervals(row)
	if want := (intervalTable{{1, 5, 233, 7}, {4, 228, 226}, {229, -221}, {222}}); !reflect.DeepEqual(leads, want) {
		t.Errorf("got %v", leads)
	}
	if g := playGreedily(row, leads); g.Mistake != 1 || g.Value != -222 || g.bestValue != 222 {
		t.Errorf("got %+v", g)
	}
	valley := impl.Input{9, 4, 1, 6}
	if g := playGreedily(valley, solveIntervals(valley)); g.Mistake != 0 || g.Value != 6 {
		t.Errorf("on a valley, got %+v", g)
	}
}
