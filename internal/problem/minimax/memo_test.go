package minimax

import (
	"testing"

	"example.com/solvebench/impl"
)

func TestTheMemoKeepsEveryPositionAsItGrows(t *testing.T) {
	var m memo
	position := func(i int64) impl.Position { return impl.Position{A: i % 100 << 40, B: -(i / 100)} }
	for i := range int64(5000) {
		if _, known := m.get(position(i)); known {
			t.Fatalf("%v is known before it was added", position(i))
		}
		m.add(position(i), i)
	}
	for i := range int64(5000) {
		if value, known := m.get(position(i)); !known || value != i {
			t.Fatalf("%v has the value %d, %t; want %d", position(i), value, known, i)
		}
	}
}
