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
