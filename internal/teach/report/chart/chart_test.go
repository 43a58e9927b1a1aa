package chart

import (
	"fmt"
	"strings"
	"testing"

	"gonum.org/v1/plot"
)

func TestLogAxesHaveRoundLabels(t *testing.T) {
	for _, c := range []struct {
		unit      Unit
		low, high float64
		want      string
	}{
		{Seconds, 3e-8, 2e-4, "10 ns, 100 ns, 1 µs, 10 µs, 100 µs, 1 ms"},
		{Seconds, 0.01, 10, "10 ms, 100 ms, 1 s, 10 s"},
		{Count, 1, 1, "1, 10"},
		{Count, 2, 1e12, "1, 100, 10⁴, 10⁶, 10⁸, 10¹⁰, 10¹²"},
		{Bytes, 48, 40 << 20, "32 B, 1 KiB, 32 KiB, 1 MiB, 32 MiB"},
	} {
		var axis plot.Axis
		setLog(&axis, c.unit, c.low, c.high, 8)
		var labels []string
		for _, tick := range axis.Tick.Marker.Ticks(axis.Min, axis.Max) {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, ", "); got != c.want || axis.Min > c.low || axis.Max < c.high {
			t.Errorf("%+v: got %s, from %g to %g", c, got, axis.Min, axis.Max)
		}
	}
}

func TestSeriesDifferWithoutColour(t *testing.T) {
	seen := map[string]Look{}
	for look := range Look(20) {
		shape := fmt.Sprint(look.marker(), look.line().Dashes)
		if other, taken := seen[shape]; taken {
			t.Errorf("series %d and %d differ only in colour", other, look)
		}
		seen[shape] = look
	}
}
