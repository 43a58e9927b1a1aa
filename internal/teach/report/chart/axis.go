package chart

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/solvebench/internal/base/display"
)

// Unit is what an axis measures.
type Unit int

const (
	Count Unit = iota
	Seconds
	Bytes
)

// base is the ratio between two ticks that may follow each other.
func (u Unit) base() float64 {
	if u == Bytes {
		return 2
	}
	return 10
}

// strides lists the steps between labels, in powers of the base, that give round labels.
func (u Unit) strides() []int {
	if u == Bytes {
		return []int{1, 2, 5, 10, 20}
	}
	return []int{1, 2, 3, 6}
}

// label names the base to a power.
func (u Unit) label(power int) string {
	value := math.Pow(u.base(), float64(power))
	switch {
	case u == Bytes:
		return strings.Replace(display.Bytes(value), ".0 ", " ", 1)
	case u == Seconds && power < 0:
		prefix := min(3, (2-power)/3)
		return fmt.Sprintf("%g %ss", math.Pow10(power+3*prefix), []string{"", "m", "µ", "n"}[prefix])
	case u == Seconds:
		return fmt.Sprintf("%g s", value)
	case power <= 3:
		return display.Count(int(value))
	}
	return "10" + strings.Map(func(digit rune) rune { return []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")[digit-'0'] }, strconv.Itoa(power))
}

// setLog spans an axis over whole powers around the positive values low and high.
func setLog(axis *plot.Axis, unit Unit, low, high float64, mostLabels int) {
	const slack = 1e-9 // so that rounding cannot push an exact power to the next
	log := func(value float64) float64 { return math.Log(value) / math.Log(unit.base()) }
	first := int(math.Floor(log(low) + slack))
	last := max(first+1, int(math.Ceil(log(high)-slack)))
	var stride int
	for _, stride = range unit.strides() {
		if (last-first)/stride < mostLabels {
			break
		}
	}
	var ticks plot.ConstantTicks
	for power := first; power <= last; power++ {
		if power%stride == 0 {
			ticks = append(ticks, plot.Tick{Value: math.Pow(unit.base(), float64(power)), Label: unit.label(power)})
		}
	}
	axis.Scale, axis.Tick.Marker = plot.LogScale{}, ticks
	axis.Min, axis.Max = math.Pow(unit.base(), float64(first)), math.Pow(unit.base(), float64(last))
}

// setLinear spans an axis from 0 to the whole number high.
func setLinear(axis *plot.Axis, high float64, mostLabels int) {
	var stride int
	for _, stride = range []int{1, 2, 5, 10, 20, 50, 100} {
		if int(high)/stride < mostLabels {
			break
		}
	}
	var ticks plot.ConstantTicks
	for value := 0; value <= int(high); value += stride {
		ticks = append(ticks, plot.Tick{Value: float64(value), Label: strconv.Itoa(value)})
	}
	axis.Tick.Marker, axis.Min, axis.Max = ticks, 0, high+0.5
}

func newPlot(format Format) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Tick.Label.Font, axis.Tick.Label.Color = textStyle(format.fontSize(), ink).Font, ink
		axis.Color, axis.Tick.Color = muted, muted
		axis.Width, axis.Tick.Width, axis.Tick.Length, axis.Padding = 1, 1, 5, 6
	}
	return p
}

// labelAxes returns the room that is left for the plot. The library's own labels would each take
// half their length off the far end of the axis.
func labelAxes(c draw.Canvas, format Format, x, y string) draw.Canvas {
	const room, ticks = 24, 25
	style := aligned(textStyle(format.fontSize(), muted), text.XCenter)
	inner := draw.Crop(c, room, 0, room, 0)
	c.FillText(style, vg.Point{X: inner.Center().X + ticks, Y: c.Min.Y + 6}, fitted(style, x, inner.Size().X-2*ticks))
	style.Rotation = math.Pi / 2
	c.FillText(style, vg.Point{X: c.Min.X + 6, Y: inner.Center().Y + ticks/2}, display.Printable(y))
	return inner
}
