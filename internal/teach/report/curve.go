package report

import (
	"cmp"
	"slices"
	"strconv"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/lazy"
)

var wholeNumber = lazy.Regexp(`\d+`)

// sizeOf reads the size from an input's name, as building a long row only to count it takes
// seconds. An input is aside unless the game lists it for that size.
func sizeOf(game impl.Game, id string) (size int64, aside bool) {
	const mostListed = 10_000
	for _, digits := range wholeNumber().FindAllString(id, -1) {
		number, err := strconv.ParseInt(digits, 10, 64)
		if err != nil || number < 1 || game.Workloads.OfSize == nil {
			continue
		}
		listed := 0
		for other := range game.Workloads.OfSize(number) {
			if other == id {
				return number, false
			}
			if listed++; listed == mostListed {
				break
			}
		}
	}
	return 1, true
}

func bySize(a, b Point) int { return cmp.Compare(a.Size, b.Size) }

func (g *Game) sortPoints() {
	for _, solver := range g.Solvers {
		slices.SortStableFunc(solver.Points, bySize)
	}
}

// setAside leaves on the curves one input of each size, each harder than those before. An easy
// input of a large size would draw a fall in cost that no solver has.
func (g *Game) setAside() {
	var curve []Point
	for _, point := range g.Inputs() {
		last := len(curve) - 1
		switch {
		case point.Aside || slices.ContainsFunc(curve, func(kept Point) bool { return g.easier(point.Input, kept.Input) }):
		case last >= 0 && point.Size == curve[last].Size:
			curve[last] = point
		default:
			curve = append(curve, point)
		}
	}
	for _, solver := range g.Solvers {
		for i, point := range solver.Points {
			onCurve := slices.ContainsFunc(curve, func(kept Point) bool { return kept.Input == point.Input })
			solver.Points[i].Aside = !onCurve || len(curve) < 2
		}
	}
}

// easier reports whether the simplest solver that ran both inputs took fewer states on the first,
// or without states, less time.
func (g *Game) easier(input, than string) bool {
	for _, solver := range g.Solvers {
		a, ranA := solver.At(input)
		b, ranB := solver.At(than)
		switch {
		case !ranA || !ranB:
		case a.States > 0 && b.States > 0:
			return a.States < b.States
		default:
			return a.Time() < b.Time()
		}
	}
	return false
}
