package paired

import (
	"math"
	"testing"
)

func TestSignTest(t *testing.T) {
	for _, test := range []struct {
		head []float64 // against a base of 10
		want float64
	}{{[]float64{11, 12, 13, 14}, 2.0 / 16}, {[]float64{9, 8, 10, 7, 30}, 10.0 / 16}, {[]float64{9, 11}, 1}, {[]float64{10}, 1}} {
		var s Series
		for _, head := range test.head {
			s.Add(0, 10, head)
		}
		if got := s.SignTest(); math.Abs(got-test.want) > 1e-9 {
			t.Errorf("%v: got %v, want %v", test.head, got, test.want)
		}
	}
}
