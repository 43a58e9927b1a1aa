package chart

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/solvebench/internal/base/display"
)

// Axis says how one direction of a chart is scaled and labelled. A linear axis includes zero.
type Axis struct {
	Label string
	Unit  Unit
	Log   bool
	// Ticks, if set, replace the round numbers, and the axis spans them.
	Ticks []Tick
}

// Tick is a labelled place on an axis.
type Tick = plot.Tick

// Unit is what an axis measures.
type Unit int

const (
	Count Unit = iota
	Seconds
	Bytes
	Ratio // 1 is no change; it is labelled in percent
)

// Format returns a value with its unit.
func (u Unit) Format(value float64) string {
	switch u {
	case Seconds:
		return display.Seconds(value)
	case Bytes:
		return display.Bytes(value)
	case Ratio:
		if percent := math.Round(1000*(value-1)) / 10; percent != 0 {
			return fmt.Sprintf("%+.7g%%", percent)
		}
		return "0%"
	}
	return display.ShortCount(value)
}

// tick returns a tick at a round value, labelled without trailing zeros.
func (u Unit) tick(value float64) Tick {
	label := u.Format(value)
	if u == Seconds && value >= 1 {
		label = fmt.Sprintf("%g s", value)
	} else if number, unit, found := strings.Cut(label, " "); found && strings.Contains(number, ".") {
		label = strings.TrimSuffix(strings.TrimRight(number, "0"), ".") + " " + unit
	}
	return Tick{Value: value, Label: label}
}

// powers returns the base of a log axis, and the steps between its labels that keep them round.
func (u Unit) powers() (base float64, strides []int) {
	if u == Bytes || u == Ratio {
		return 2, []int{1, 2, 5, 10, 20}
	}
	return 10, []int{1, 2, 3, 6}
}

// places reports whether the axis has a place for a value.
func (a Axis) places(value float64) bool {
	return !math.IsNaN(value) && !math.IsInf(value, 0) && (value > 0 || !a.Log)
}

// caption returns the label, with the scale if that is not linear.
func (a Axis) caption() string {
	if a.Log && a.Label != "" {
		return a.Label + " (log scale)"
	}
	return a.Label
}

// span scales axis so that it covers low to high.
func (a Axis) span(axis *plot.Axis, low, high float64, mostLabels int) {
	var ticks []Tick
	switch {
	case len(a.Ticks) > 0:
		ticks, low, high = a.Ticks, min(low, a.Ticks[0].Value), max(high, a.Ticks[len(a.Ticks)-1].Value)
	case a.Unit == Ratio && low > 0.5 && high < 2:
		const least = 0.05 // so that noise looks small
		low, high = min(low, 1-least), max(high, 1+least)
		for _, change := range roundValues(low-1, high-1, mostLabels) {
			if change > -1 {
				ticks = append(ticks, a.Unit.tick(1+change))
			}
		}
		low, high = ticks[0].Value, ticks[len(ticks)-1].Value
	case a.Log:
		ticks, low, high = logTicks(a.Unit, low, high, mostLabels)
	default:
		ticks = linearTicks(a.Unit, min(low, 0), max(high, 0), mostLabels)
		low, high = ticks[0].Value, ticks[len(ticks)-1].Value
	}
	if low == high {
		high++
	}
	axis.Tick.Marker, axis.Min, axis.Max = plot.ConstantTicks(ticks), low, high
	if a.Log {
		axis.Scale = plot.LogScale{}
	}
}

// slack keeps rounding from pushing a round value to the next.
const slack = 1e-9

// logTicks returns ticks at whole powers, and the two powers that enclose low and high.
func logTicks(unit Unit, low, high float64, mostLabels int) (ticks []Tick, from, to float64) {
	base, strides := unit.powers()
	first := int(math.Floor(math.Log(low)/math.Log(base) + slack))
	last := max(first+1, int(math.Ceil(math.Log(high)/math.Log(base)-slack)))
	var stride int
	for _, stride = range strides {
		if (last-first)/stride < mostLabels {
			break
		}
	}
	for power := first; power <= last; power++ {
		tick := unit.tick(math.Pow(base, float64(power)))
		if unit == Count && power > 3 {
			tick.Label = "10" + strings.Map(superscript, strconv.Itoa(power))
		}
		if power%stride == 0 {
			ticks = append(ticks, tick)
		}
	}
	return ticks, math.Pow(base, float64(first)), math.Pow(base, float64(last))
}

func superscript(digit rune) rune { return []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")[digit-'0'] }

// linearTicks returns evenly spaced ticks that enclose low and high.
func linearTicks(unit Unit, low, high float64, mostLabels int) []Tick {
	if low == high {
		high++
	}
	scale := 1.0
	for unit == Bytes && high/scale >= 2048 {
		scale *= 1024
	}
	if high == math.Trunc(high) && unit != Seconds { // a count of 1 needs no tick at 0.5
		mostLabels = int(min(float64(mostLabels), high-low+1))
	}
	var ticks []Tick
	for _, value := range roundValues(low/scale, high/scale, max(2, mostLabels)) {
		ticks = append(ticks, unit.tick(value*scale))
	}
	return ticks
}

// roundValues returns multiples of 1, 2 or 5 times a power of ten that enclose low and high. The
// enclosing can add two to most.
func roundValues(low, high float64, most int) []float64 {
	rough := (high - low) / float64(most-1)
	power := math.Pow10(int(math.Floor(math.Log10(rough) + slack)))
	factors := []float64{1, 2, 5, 10}
	step := power * factors[slices.IndexFunc(factors, func(factor float64) bool { return factor*power >= rough*(1-slack) })]
	var values []float64
	for i := int(math.Floor(low/step + slack)); i <= int(math.Ceil(high/step-slack)); i++ {
		values = append(values, float64(i)*step)
	}
	return values
}

func newPlot() *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Tick.Label.Font, axis.Tick.Label.Color = textStyle(fontSize, ink).Font, ink
		axis.Color, axis.Tick.Color = muted, muted
		axis.Width, axis.Tick.Width, axis.Tick.Length, axis.Padding = 1, 1, 5, 6
	}
	return p
}

// labelAxes returns the room that is left for the plot. The library's own labels would each take
// half their length off the far end of the axis.
func labelAxes(c draw.Canvas, x, y string) draw.Canvas {
	const room, ticks = 24, 25
	if x == "" && y == "" {
		return c
	}
	style := aligned(textStyle(fontSize, muted), text.XCenter)
	inner := draw.Crop(c, room, 0, room, 0)
	c.FillText(style, vg.Point{X: inner.Center().X + ticks, Y: c.Min.Y + 6}, fitted(style, x, inner.Size().X-2*ticks))
	style.Rotation = math.Pi / 2
	c.FillText(style, vg.Point{X: c.Min.X + 6, Y: inner.Center().Y + ticks/2}, display.Printable(y))
	return inner
}
