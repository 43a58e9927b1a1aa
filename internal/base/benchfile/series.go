package benchfile

import (
	"cmp"
	"maps"
	"math"
	"math/bits"
	"slices"
	"strings"

	"example.com/solvebench/internal/base/lazy"
)

// Series is benchmarks whose names differ only in a size.
type Series struct {
	Name string // with {n} in place of the size
	// Sizes are those of the sizes given to [FindSeries] that grow in this series.
	Sizes  []string
	Points []Sized // in ascending order of size
}

// Sized is a benchmark and the size that its name holds.
type Sized struct {
	Size      int64
	Benchmark string
}

// FindSeries groups benchmarks by all but their size, and also returns the names that have no size.
// Sizes, in lower case, may say what the size is called. With several, as for n=100/m=10, there is
// a series for each size alone, and one in which all of them grow in proportion.
func FindSeries(names []string, sizes ...string) (found []Series, unsized []string) {
	var shapes []string
	byShape := map[string][]string{}
	for _, name := range names {
		shape := shapeOf(name)
		if byShape[shape] == nil {
			shapes = append(shapes, shape)
		}
		byShape[shape] = append(byShape[shape], name)
	}
	for _, shape := range shapes {
		f := newFamily(byShape[shape])
		switch slots := f.sizeSlots(sizes); {
		case slots == nil:
			unsized = append(unsized, f.names...)
		case len(slots) == 1:
			found = append(found, f.series(slots, sizes, true)...)
		default:
			for i := range slots {
				found = append(found, longest(f.series(slots[i:i+1], sizes[i:i+1], false))...)
			}
			found = append(found, longest(f.series(slots, sizes, false))[:1]...)
		}
	}
	return slices.DeleteFunc(found, func(s Series) bool { return len(s.Points) == 0 }), unsized
}

// longest returns the series of three or more sizes, longest first, or else the longest alone. The
// others are the edges of a grid that is not full.
func longest(all []Series) []Series {
	slices.SortStableFunc(all, func(a, b Series) int { return len(b.Points) - len(a.Points) })
	return append(all[:1], slices.DeleteFunc(all[1:], func(s Series) bool { return len(s.Points) < 3 })...)
}

// family is the names of one shape, with the value of each slot in each.
type family struct {
	names  []string
	values [][]float64 // by slot, then by name
}

// newFamily reads the numbers in names of one shape.
func newFamily(names []string) family {
	f := family{names: names}
	for i := range slotsOf(names[0]) {
		// A bare k is 1,024 among sizes such as 256 and 4k, and 1,000 among 100 and 10k.
		var slots []slot
		powersOfTwo, plain := true, false
		for _, name := range names {
			s := slotsOf(name)[i]
			slots, powersOfTwo = append(slots, s), powersOfTwo && bits.OnesCount64(uint64(s.value)) <= 1
			plain = plain || s.value >= 16
		}
		var values []float64
		for _, s := range slots {
			base := 1000.0
			if s.binary || powersOfTwo && plain {
				base = 1024
			}
			values = append(values, s.value*math.Pow(base, float64(s.thousands)))
		}
		f.values = append(f.values, values)
	}
	return f
}

var (
	sizeWord  = lazy.Regexp(`(?i)(?:^|[^a-z])(?:n|size|len|length|items|elements|elems|count|entries|keys|rows|nodes|bytes)[^a-z/]?$`)
	otherWord = lazy.Regexp(`(?i)(?:workers?|threads?|procs?|cpus?|goroutines?|parallel|concurrency|seed|level|shards?|version|u?int|float|#)[^a-z/]?$`)
)

// sizeSlots returns the slot of each size, or nil if one has none. A size takes the number that has
// its name. A single letter that names none takes the likeliest number that is left, and several such
// letters take those numbers in order, as n and m do in 100x10.
func (f family) sizeSlots(sizes []string) []int {
	slots, likely := slotsOf(f.names[0]), f.likelySizes()
	if len(sizes) == 0 {
		sizes = []string{"n"}
	}
	var chosen, unnamed []int
	for i, size := range sizes {
		named := slices.IndexFunc(slots, func(s slot) bool { return s.label == size })
		if len(sizes) == 1 && size == "n" && len(likely) > 0 && named >= 0 && !f.varies(named) {
			named = -1 // a plain n is the size, whatever that is called
		}
		if chosen = append(chosen, named); named < 0 {
			unnamed = append(unnamed, i)
		}
	}
	likely = slices.DeleteFunc(likely, func(slot int) bool { return slices.Contains(chosen, slot) })
	if len(likely) < len(unnamed) || slices.ContainsFunc(unnamed, func(i int) bool { return len(sizes[i]) > 1 }) {
		return nil
	}
	for i, slot := range slices.Sorted(slices.Values(likely[:len(unnamed)])) {
		chosen[unnamed[i]] = slot
	}
	return chosen
}

func (f family) varies(slot int) bool { return slices.Min(f.values[slot]) < slices.Max(f.values[slot]) }

// likelySizes ranks the numbers that can be a size: one that varies, then one that is called a size,
// then one in a sub-benchmark's name, then the one that spans the most. A number that does not vary is
// a size only where the name says so.
func (f family) likelySizes() (likely []int) {
	name, ranks := f.names[0], map[int][]float64{}
	score := map[bool]float64{true: 1}
	for i, s := range slotsOf(name) {
		values := f.values[i]
		least, most := slices.Min(values), slices.Max(values)
		whole := !slices.ContainsFunc(values, func(x float64) bool { return x != math.Trunc(x) || x > 1<<53 })
		called, inSub := sizeWord().MatchString(name[:s.start]), strings.Contains(name[:s.start], "/")
		if whole && most >= 1 && !otherWord().MatchString(name[:s.start]) && (least < most || inSub && (called || name[s.start-1] == '/')) {
			likely, ranks[i] = append(likely, i), []float64{score[least < most], score[called], score[inSub], most / max(least, 1)}
		}
	}
	slices.SortStableFunc(likely, func(a, b int) int { return slices.Compare(ranks[b], ranks[a]) })
	return likely
}

// follows reports whether a slot changes with the size and only with it, as in 100x100.
func (f family) follows(slot, size int) bool {
	bySize := map[float64]float64{}
	for i, value := range f.values[slot] {
		if seen, ok := bySize[f.values[size][i]]; ok && seen != value {
			return false
		}
		bySize[f.values[size][i]] = value
	}
	return len(slices.Compact(slices.Sorted(maps.Values(bySize)))) == len(bySize) && len(bySize) > 1
}

// series returns those in which the given slots grow in proportion. The other numbers are fixed,
// except that followers may go with the size. A size of 0 says nothing about growth, and is dropped.
func (f family) series(growing []int, sizes []string, followers bool) []Series {
	type key struct {
		name  string
		ratio float64
	}
	var found []Series
	places := map[key]int{}
	for i, name := range f.names {
		size := f.values[growing[0]][i]
		k := key{ratio: f.values[growing[len(growing)-1]][i] / max(size, 1)}
		k.name = rewrite(name, slotsOf(name), func(slot int) (string, bool) {
			switch at := slices.Index(growing, slot); {
			case at >= 0 && len(sizes) > 0:
				return "{" + sizes[at] + "}", true
			case at >= 0:
				return "{n}", true
			}
			return "*", followers && f.follows(slot, growing[0])
		})
		if size < 1 {
			k.ratio = 1
		}
		if _, ok := places[k]; !ok {
			places[k], found = len(found), append(found, Series{Name: k.name, Sizes: sizes})
		}
		s := &found[places[k]]
		at, repeated := slices.BinarySearchFunc(s.Points, int64(size), func(p Sized, size int64) int { return cmp.Compare(p.Size, size) })
		if size >= 1 && !repeated {
			s.Points = slices.Insert(s.Points, at, Sized{int64(size), name})
		}
	}
	return found
}
