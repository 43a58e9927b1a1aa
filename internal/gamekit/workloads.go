package gamekit

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/dustin/go-humanize/english"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
)

// maxWorkloadLength keeps a mistyped name from taking all memory: such a row fills 1.5 GiB.
const maxWorkloadLength = 200_000_000

// Shape is a family of inputs, one for each size.
type Shape struct {
	Name string
	Make func(r *rand.Rand, size int64) impl.Input
}

// ShapeWorkloads names inputs as in "random-n100". The first shape is the hard one.
func ShapeWorkloads(defaults []string, shapes ...Shape) impl.Workloads {
	if len(shapes) == 0 {
		return impl.Workloads{Default: defaults}
	}
	var names []string
	for _, shape := range shapes {
		names = append(names, shape.Name)
	}
	forms := "<shape>-n<size>, with shape " + english.WordSeries(names, "or")
	parse := func(id string) (Shape, int64, bool) {
		for _, shape := range shapes {
			if size, ok := SizeIn(id, shape.Name+"-n%d"); ok {
				return shape, size, true
			}
		}
		return Shape{}, 0, false
	}
	return impl.Workloads{
		Default: defaults,
		Forms:   forms,
		Input: func(id string) (impl.Input, error) {
			if shape, size, ok := parse(id); ok {
				return shape.input(id, size)
			}
			return nil, UnknownWorkload(id, forms)
		},
		Size:   func(id string) (int64, bool) { _, size, ok := parse(id); return size, ok && size <= maxWorkloadLength },
		OfSize: func(size int64) iter.Seq[string] { return slices.Values([]string{shapes[0].id(size)}) },
	}
}

func (s Shape) id(size int64) string { return fmt.Sprintf("%s-n%d", s.Name, size) }

func (s Shape) input(id string, size int64) (impl.Input, error) {
	if size > maxWorkloadLength {
		return nil, fmt.Errorf("input %s: larger than the limit of %s", id, display.Count(maxWorkloadLength))
	}
	in := s.Make(seededSource(), size)
	if in == nil {
		return nil, fmt.Errorf("input %s: the game has no valid input of this shape and size", id)
	}
	return in, nil
}

// seededSource is the same for all sizes, so that a generator makes the same kind of input at each
// and the curves of cost against size are smooth. With this seed, kit.RandomRow draws evenly.
func seededSource() *rand.Rand { return rand.New(rand.NewPCG(1, 3)) }

// RowWorkloads names rows by shape and length. Random rows draw from low to high.
func RowWorkloads(low, high int64, defaults ...string) impl.Workloads {
	random := Shape{Name: "random", Make: func(_ *rand.Rand, n int64) impl.Input {
		source := rand.NewPCG(1, uint64(n)) // its output is fixed for ever, unlike the methods of rand.Rand
		row := make(impl.Input, n)
		for i := range row {
			row[i] = low + int64(source.Uint64()%uint64(high-low+1))
		}
		return row
	}}
	return ShapeWorkloads(defaults, random,
		rowShape("ascending", func(i, _ int64) int64 { return i + 1 }),
		rowShape("equal", func(_, _ int64) int64 { return 7 }),
		rowShape("valley", func(i, n int64) int64 { return 1 + max(2*i-n, n-2*i-1) }),
		rowShape("zigzag", func(i, _ int64) int64 { return 1 + i%2*(high-1) }))
}

// rowShape returns the shape whose row of length n has at(i, n) in place i.
func rowShape(name string, at func(i, n int64) int64) Shape {
	return Shape{Name: name, Make: func(_ *rand.Rand, n int64) impl.Input {
		row := make(impl.Input, n)
		for i := range n {
			row[i] = at(i, n)
		}
		return row
	}}
}

// UnknownWorkload is the error for a name that has none of a game's forms.
func UnknownWorkload(id, forms string) error {
	return fmt.Errorf("unknown input %q: the form is %s", id, forms)
}

// SizeIn reads the size from the name of an input, given a format such as "n%d".
func SizeIn(id, format string) (size int64, ok bool) {
	_, err := fmt.Sscanf(id, format, &size)
	return size, err == nil && size >= 1 && id == fmt.Sprintf(format, size)
}
