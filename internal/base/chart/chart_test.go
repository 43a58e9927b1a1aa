package chart

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

func TestAxesHaveRoundLabels(t *testing.T) {
	for _, c := range []struct {
		axis      Axis
		low, high float64
		want      string
	}{
		{Axis{Unit: Seconds, Log: true}, 3e-8, 2e-4, "10 ns, 100 ns, 1 µs, 10 µs, 100 µs, 1 ms"},
		{Axis{Unit: Seconds, Log: true}, 0.01, 1000, "10 ms, 100 ms, 1 s, 10 s, 100 s, 1000 s"},
		{Axis{Log: true}, 1, 1, "1, 10"},
		{Axis{Log: true}, 2, 1e12, "1, 100, 10⁴, 10⁶, 10⁸, 10¹⁰, 10¹²"},
		{Axis{Unit: Bytes, Log: true}, 48, 40 << 20, "32 B, 1 KiB, 32 KiB, 1 MiB, 32 MiB"},
		{Axis{Unit: Ratio, Log: true}, 1, 1, "-6%, -4%, -2%, 0%, +2%, +4%, +6%"},
		{Axis{Unit: Ratio, Log: true}, 0.9, 3.1, "-50%, 0%, +100%, +300%"},
		{Axis{}, 0, 0, "0, 1"},
		{Axis{}, 0, 1, "0, 1"},
		{Axis{}, 3, 28, "0, 5, 10, 15, 20, 25, 30"},
		{Axis{Unit: Bytes}, 100, 5000, "0 B, 1 KiB, 2 KiB, 3 KiB, 4 KiB, 5 KiB"},
	} {
		axis := c.axis.span(c.low, c.high, 8)
		var labels []string
		for _, tick := range axis.Ticks {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, ", "); got != c.want || axis.low > c.low || axis.high < c.high {
			t.Errorf("%+v: got %s, from %g to %g", c, got, axis.low, axis.high)
		}
	}
}

func line(name string, values ...float64) Series {
	series := Series{Name: name}
	for i, value := range values {
		series.Points = append(series.Points, Point{X: float64(i + 1), Y: value})
	}
	return series
}

func TestValuesWithoutAPlaceAreNotDrawn(t *testing.T) {
	for _, series := range [][]Series{nil, {line("none")}, {line("zero", 0)}, {line("gaps", 1, math.NaN(), 0, math.Inf(1), -1, 5)}} {
		for _, steps := range []bool{false, true} {
			lines := Lines{X: Axis{Log: true}, Y: Axis{Log: true}, Series: series, Steps: steps, Marks: []Mark{{X: 0}, {X: 1, Dot: true}}}
			if page := string(lines.HTML()); strings.Contains(page, "NaN") || strings.Contains(page, "Inf") {
				t.Errorf("%v is drawn as %s", series, page)
			}
		}
	}
}

func TestLinesThatHideEachOtherAreGrouped(t *testing.T) {
	lines := Lines{Y: Axis{Log: true}, Series: []Series{
		line("a", 10, 1000, 1e5), line("apart", 10, 2000, 2e5), line("nearly a", 11, 1001, 1e5+1, 1e7),
	}}
	var got []string
	for _, group := range lines.overlapping() {
		got = append(got, fmt.Sprint(group[0].Name, " of ", len(group)))
	}
	if want := []string{"a of 2", "apart of 1"}; !slices.Equal(got, want) {
		t.Errorf("got the groups %q, want %q", got, want)
	}
}

func TestSeriesDifferWithoutColour(t *testing.T) {
	seen := map[string]Look{}
	for look := range Look(20) {
		shape := fmt.Sprint(look.marker(), look.pen().dashes)
		if other, taken := seen[shape]; taken {
			t.Errorf("series %d and %d differ only in colour", other, look)
		}
		seen[shape] = look
	}
}

func TestLabelsAreCutToTheirRoom(t *testing.T) {
	// At 15 units, a digit is 8.4 wide, an "i" 3.3, and "…" and "世" 15.
	for label, want := range map[string]string{
		"1234567": "1234567", "12345678": "12345…", "iiiiiiiiiiii": "iiiiiiiiiiii", "世界世界世": "世界世…", "a\nb": `a\nb`,
	} {
		if got := fitted(label, 60); got != want {
			t.Errorf("%q: got %q, want %q", label, got, want)
		}
	}
}
