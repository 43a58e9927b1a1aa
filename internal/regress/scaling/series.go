package scaling

import (
	"cmp"
	"maps"
	"math"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	// number finds 1000, 1_000, 1,000, 1e3, 10^3 and 1<<10, and what may be a unit after them.
	number = regexp.MustCompile(`(\d+)(?:\^|\*\*|<<)(\d+)|(\d{1,3}(?:[_,]\d{3})+\b|\d+(?:\.\d+)?(?:[eE]\+?\d+)?)(_?(?:[kKmMgG]i?[bB]?|[bB]))?`)

	sizeWord  = regexp.MustCompile(`(?i)(?:^|[^a-z])(?:n|size|len|length|items|elements|elems|count|entries|keys|rows|nodes|bytes)[^a-z/]?$`)
	otherWord = regexp.MustCompile(`(?i)(?:workers?|threads?|procs?|cpus?|goroutines?|parallel|concurrency|seed|level|shards?|version|u?int|float|#)[^a-z/]?$`)
)

// slot is a number in a benchmark's name.
type slot struct {
	start, end int
	value      float64 // before its unit
	thousands  int     // 1 for k, 2 for M, 3 for G
	binary     bool    // the unit is surely a power of 1,024
}

func slotsOf(name string) []slot {
	var slots []slot
	for _, at := range number.FindAllStringSubmatchIndex(name, -1) {
		group := func(i int) string { return name[max(0, at[2*i]):max(0, at[2*i+1])] }
		parse := func(i int) float64 {
			value, _ := strconv.ParseFloat(strings.NewReplacer("_", "", ",", "").Replace(group(i)), 64)
			return value
		}
		s := slot{start: at[0], end: at[1], value: parse(3)}
		unit := strings.ToLower(strings.TrimPrefix(group(4), "_"))
		switch {
		case strings.Contains(group(0), "<<"):
			s.value = parse(1) * math.Exp2(parse(2))
		case group(1) != "":
			s.value = math.Pow(parse(1), parse(2))
		case unit != "" && s.end < len(name) && 'a' <= name[s.end] && name[s.end] <= 'z':
			s.end = at[7] // the start of a word, as in 10keys or 5ms
		case unit != "":
			s.thousands, s.binary = strings.IndexByte("bkmg", unit[0]), len(unit) > 1
		}
		slots = append(slots, s)
	}
	return slots
}

// rewrite replaces the chosen slots of a name.
func rewrite(name string, slots []slot, with func(i int) (string, bool)) string {
	for i, s := range slices.Backward(slots) {
		if text, ok := with(i); ok {
			name = name[:s.start] + text + name[s.end:]
		}
	}
	return name
}

// shapeOf is a name without its numbers.
func shapeOf(name string) string {
	return rewrite(name, slotsOf(name), func(int) (string, bool) { return "\x00", true })
}

// family is the names of one shape, with the value of each slot in each.
type family struct {
	names  []string
	values [][]float64 // by slot, then by name
}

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

// sizeSlot chooses among the numbers that vary: one that is called a size, then one in a
// sub-benchmark's name, then the one that spans the most. A number that does not vary is a size
// only where the name says so. It returns -1 if no number can be a size.
func (f family) sizeSlot() int {
	name, best, bestRank := f.names[0], -1, []float64(nil)
	score := map[bool]float64{true: 1}
	for i, s := range slotsOf(name) {
		values := f.values[i]
		least, most := slices.Min(values), slices.Max(values)
		whole := !slices.ContainsFunc(values, func(x float64) bool { return x != math.Trunc(x) || x > 1<<53 })
		called, inSub := sizeWord.MatchString(name[:s.start]), strings.Contains(name[:s.start], "/")
		if !whole || most < 1 || otherWord.MatchString(name[:s.start]) || least == most && !(inSub && (called || name[s.start-1] == '/')) {
			continue
		}
		rank := []float64{score[least < most], score[called], score[inSub], most / max(least, 1), -float64(i)}
		if slices.Compare(rank, bestRank) > 0 {
			best, bestRank = i, rank
		}
	}
	return best
}

// follows tells whether a slot changes with the size and only with it, as in 100x100.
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

// findSeries groups the benchmarks of a package by all but their size, and returns the names that
// have no size as well. A size of 0 says nothing about growth, and is dropped.
func findSeries(names []string) (found []*Series, unsized []string) {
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
		if size := f.sizeSlot(); size >= 0 {
			found = append(found, f.series(size)...)
		} else {
			unsized = append(unsized, f.names...)
		}
	}
	return found, unsized
}

func (f family) series(size int) []*Series {
	var found []*Series
	for i, name := range f.names {
		template := rewrite(name, slotsOf(name), func(slot int) (string, bool) {
			if slot == size {
				return sizeMark, true
			}
			return "*", f.follows(slot, size)
		})
		at := slices.IndexFunc(found, func(s *Series) bool { return s.Name == template })
		if at < 0 {
			at, found = len(found), append(found, &Series{Name: template})
		}
		sample := &Sample{Size: int64(f.values[size][i]), Benchmark: name}
		repeated := slices.ContainsFunc(found[at].Samples, func(s *Sample) bool { return s.Size == sample.Size })
		if sample.Size > 0 && !repeated {
			found[at].Samples = append(found[at].Samples, sample)
		}
	}
	for _, s := range found {
		slices.SortFunc(s.Samples, func(a, b *Sample) int { return cmp.Compare(a.Size, b.Size) })
	}
	return slices.DeleteFunc(found, func(s *Series) bool { return len(s.Samples) == 0 })
}

// sizeMark stands for the size in the name of a series.
const sizeMark = "{n}"
