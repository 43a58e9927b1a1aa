package burstballoons

import (
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/kit"
)

// Set the balloons and the two 1s at the corners of a polygon. A burst cuts off a triangle and pays
// the product of its corners, so an order of bursts is a way to cut the polygon into triangles.
// Swapping the diagonal of two neighbouring triangles shows two facts about the best such cut:
//
//   - It joins the heaviest corner to the second and to the third heaviest.
//   - If those two are its neighbours, it joins them to each other, or the heaviest to the fourth.
//
// So the only parts to solve are arcs whose two ends are heavier than all between them, of which
// there are about n, each alone or with one heavier corner outside it, its apex. This is Yao's method
// for the cheapest chain of matrix products, with heavy and light changed round.
func heaviestFirst() impl.Solver {
	return impl.Solver{
		Name: "heaviest-first", File: "heaviest.go",
		Idea: "Bursts cut a polygon into triangles, and the best cut joins its heaviest corners, so few parts matter.",
		Time: "n^2", States: "n^2", Space: "n^2",
		Cost: func(row impl.Input) (impl.Cost, error) {
			n := float64(len(row) + 2)
			apexes := min(n, float64(slices.Max(row)+2)) // equal apexes share a result
			return kit.Recursion(n, impl.Cost{Steps: n*n/2 + 4*n*apexes, Bytes: 16*n*apexes + 32*n})
		},
		Solve: kit.Number(cutPolygon),
	}
}

type polygon struct {
	corners []int64
	apexes  []int64 // the heavier ends of the arcs around this one, each weight once
	// pays is a stack. A solved arc leaves on it what the arc pays with each apex.
	pays  []int64
	count *kit.Meter
}

func cutPolygon(row impl.Input, count *kit.Meter) int64 {
	a := padded(row)
	first := heaviest(a, 0, len(a))
	// Starting and ending on the heaviest corner makes two arcs, which meet at the second heaviest.
	p := polygon{corners: slices.Concat(a[first:], a[:first+1]), count: count}
	second := heaviest(p.corners, 1, len(a))
	return p.solveArc(0, second) + p.solveArc(second, len(a))
}

func heaviest(a []int64, from, to int) int {
	best := from
	for i := from + 1; i < to; i++ {
		if a[i] > a[best] {
			best = i
		}
	}
	return best
}

// solveArc returns what the corners from i to j pay alone, and pushes what they pay with each apex.
func (p *polygon) solveArc(i, j int) (alone int64) {
	outer, ends := len(p.apexes), p.corners[i]*p.corners[j]
	p.count.Add(outer + 1)
	if j == i+1 {
		for _, apex := range p.apexes {
			p.pays = append(p.pays, apex*ends)
		}
		return 0
	}
	if heavier := max(p.corners[i], p.corners[j]); outer == 0 || p.apexes[outer-1] != heavier {
		p.apexes = append(p.apexes, heavier)
	}
	middle, base, inner := heaviest(p.corners, i+1, j), len(p.pays), len(p.apexes)
	leftAlone, rightAlone := p.solveArc(i, middle), p.solveArc(middle, j)
	left, right := p.pays[base:base+inner], p.pays[base+inner:]

	// Alone, the heavier end is joined to the middle, and is the apex of the arc beyond it.
	if alone = leftAlone + right[inner-1]; p.corners[j] > p.corners[i] {
		alone = left[inner-1] + rightAlone
	}
	// An apex either makes a triangle with both ends, or is joined to the middle.
	for k, apex := range p.apexes[:outer] {
		left[k] = max(apex*ends+alone, left[k]+right[k])
	}
	p.apexes, p.pays = p.apexes[:outer], p.pays[:base+outer]
	return alone
}
