package benchfile

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/solvebench/internal/base/lazy"
)

var (
	// numberInName finds 1000, 1_000, 1,000, 1e3, 10^3 and 1<<10, and what may be a unit after them.
	numberInName = lazy.Regexp(`(\d+)(?:\^|\*\*|<<)(\d+)|(\d{1,3}(?:[_,]\d{3})+\b|\d+(?:\.\d+)?(?:[eE]\+?\d+)?)(_?(?:[kKmMgG]i?[bB]?|[bB]))?`)
	// label finds the word that names the number after it.
	label = lazy.Regexp(`([A-Z]?[a-z]*)[^A-Za-z/]?$`)
)

// slot is a number in a benchmark's name.
type slot struct {
	start, end int
	label      string  // in lower case
	value      float64 // before its unit
	thousands  int     // 1 for k, 2 for M, 3 for G
	binary     bool    // the unit is surely a power of 1,024
}

// slotsOf returns the numbers in a name, from left to right.
func slotsOf(name string) []slot {
	var slots []slot
	for _, at := range numberInName().FindAllStringSubmatchIndex(name, -1) {
		group := func(i int) string { return name[max(0, at[2*i]):max(0, at[2*i+1])] }
		parse := func(i int) float64 {
			value, _ := strconv.ParseFloat(strings.NewReplacer("_", "", ",", "").Replace(group(i)), 64)
			return value
		}
		s := slot{start: at[0], end: at[1], value: parse(3)}
		s.label = strings.ToLower(label().FindStringSubmatch(name[:s.start])[1])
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

// rewrite returns a name in which each slot is replaced, if with returns true for its index.
func rewrite(name string, slots []slot, with func(i int) (string, bool)) string {
	for i, s := range slices.Backward(slots) {
		if text, ok := with(i); ok {
			name = name[:s.start] + text + name[s.end:]
		}
	}
	return name
}

// shapeOf returns a name with a placeholder for each number.
func shapeOf(name string) string {
	return rewrite(name, slotsOf(name), func(int) (string, bool) { return "\x00", true })
}
