package chart

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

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
type Tick struct {
	Value float64
	Label string
}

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

// scale is an axis with its ends and its ticks chosen.
type scale struct {
	Axis
	low, high float64
}

// share returns how far a value lies from the low end towards the high end, from 0 to 1.
func (s scale) share(value float64) float64 {
	if s.Log {
		return math.Log(value/s.low) / math.Log(s.high/s.low)
	}
	return (value - s.low) / (s.high - s.low)
}

// span returns a scale that covers low to high.
func (a Axis) span(low, high float64, mostLabels int) scale {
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
	a.Ticks = ticks
	return scale{a, low, high}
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

// frame is the box between two axes.
type frame struct {
	box
	x, y scale
}

func (f frame) toX(x float64) float64 { return f.left + f.x.share(x)*f.width() }
func (f frame) toY(y float64) float64 { return f.bottom - f.y.share(y)*f.height() }
func (f frame) at(x, y float64) xy    { return xy{f.toX(x), f.toY(y)} }

// axes draws two axes with their ticks and captions inside area, and returns the frame that is left.
// Grid lines run from the labelled ticks.
func (c *canvas) axes(area box, x, y scale, grid bool) frame {
	const captionRoom, gap, tick = 24, 6, 5
	f, line := frame{area, x, y}, pen{colour: muted, width: 1}
	if x.Label != "" || y.Label != "" {
		f.left, f.bottom = f.left+captionRoom, f.bottom-captionRoom
	}
	var widest float64
	for _, t := range y.Ticks {
		widest = max(widest, textWidth(t.Label))
	}
	f.left, f.top, f.bottom = f.left+widest+2*gap+tick, f.top+lineHeight/2, f.bottom-lineHeight-gap-tick
	for _, t := range x.Ticks { // a label at the far end sticks out by half of its width
		f.right -= max(0, f.toX(t.Value)+textWidth(t.Label)/2-area.right)
	}
	left, bottom := f.left-gap, f.bottom+gap
	c.stroke(line, xy{left, f.top}, xy{left, f.bottom})
	c.stroke(line, xy{f.left, bottom}, xy{f.right, bottom})
	// drawTick draws the tick at a place on an axis. Its grid line crosses the frame to the far side.
	drawTick := func(t Tick, at, outwards, far, label xy, alignment string) {
		if t.Label == "" {
			return
		}
		c.stroke(line, at, at.plus(outwards.times(tick)))
		c.text(label, ink, alignment, t.Label)
		if grid {
			c.stroke(pen{colour: rule, width: 1}, at.minus(outwards.times(gap)), far)
		}
	}
	for _, t := range x.Ticks {
		at := f.toX(t.Value)
		drawTick(t, xy{at, bottom}, xy{0, 1}, xy{at, f.top}, xy{at, bottom + tick + 10}, centred)
	}
	for _, t := range y.Ticks {
		at := f.toY(t.Value)
		drawTick(t, xy{left, at}, xy{-1, 0}, xy{f.right, at}, xy{left - tick - 4, at}, rightAligned)
	}
	c.text(xy{f.centre().x, area.bottom - gap}, muted, centred, fitted(x.caption(), f.width()))
	c.text(xy{-f.centre().y, area.left + gap}, muted, centred+` transform="rotate(-90)"`, y.caption())
	return f
}
