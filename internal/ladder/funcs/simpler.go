package funcs

import (
	"fmt"
	"maps"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"example.com/solvebench/internal/ladder/funcs/harness"
)

// A proposer yields simpler forms of one value, and returns false once yield has.
type proposer func(v *harness.Value, yield func(*harness.Value) bool) bool

// everywhere yields v with one value within it replaced by a proposal. Drawn values have no cycles.
func everywhere(v *harness.Value, propose proposer, yield func(*harness.Value) bool) bool {
	if !propose(v, yield) {
		return false
	}
	for i, item := range v.Items {
		replace := func(simpler *harness.Value) bool {
			named, parent := *simpler, *v
			named.Name, parent.Items = item.Name, slices.Clone(v.Items)
			parent.Items[i] = &named
			return yield(&parent)
		}
		if !everywhere(item, propose, replace) {
			return false
		}
	}
	return true
}

// withArguments turns a consumer of inputs into one of the arguments for in.
func withArguments(in harness.Input, yield func(harness.Input) bool) func(*harness.Value) bool {
	return func(args *harness.Value) bool {
		in.Args = args
		return yield(in)
	}
}

// smallerArguments takes items out of lists, and nodes out of trees.
func smallerArguments(in harness.Input, yield func(harness.Input) bool) bool {
	emit := withArguments(in, yield)
	// Vectors and the rows of a matrix may have to stay equally long.
	lists := map[int]int{}
	harness.Walk(in.Args, func(v *harness.Value) { lists[lengthOf(v)]++ })
	for _, n := range slices.Backward(slices.Sorted(maps.Keys(lists))) {
		for from, to := range chunks(n) {
			if lists[n] > 1 && !emit(cutAll(in.Args, n, from, to)) {
				return false
			}
		}
	}
	return trimAlike(in.Args, emit) && everywhere(in.Args, smaller, emit)
}

// trimAlike takes equally many characters off the starts, and then off the ends, of all the arguments that
// are text. Two texts may have to stay alike, though their lengths differ.
func trimAlike(args *harness.Value, yield func(*harness.Value) bool) bool {
	texts, shortest := map[int][]string{}, math.MaxInt
	for i, v := range args.Items {
		if v.Kind == harness.String || v.Kind == harness.Bytes {
			texts[i] = strings.Split(v.Text, "")
			shortest = min(shortest, len(texts[i]))
		}
	}
	for count := shortest; count > 0 && len(texts) > 1; count /= 2 {
		starts, ends := *args, *args
		starts.Items, ends.Items = slices.Clone(args.Items), slices.Clone(args.Items)
		for i, characters := range texts {
			v := args.Items[i]
			starts.Items[i] = cut(v, 0, len(strings.Join(characters[:count], "")))
			ends.Items[i] = cut(v, len(strings.Join(characters[:len(characters)-count], "")), len(v.Text))
		}
		if !yield(&starts) || !yield(&ends) {
			return false
		}
	}
	return true
}

// lengthOf returns the length of a list that may be shortened, and otherwise 0.
func lengthOf(v *harness.Value) int {
	switch v.Kind {
	case harness.String, harness.Bytes:
		return len(v.Text)
	case harness.Slice:
		return len(v.Items)
	case harness.Map:
		return len(v.Items) / 2
	}
	return 0
}

// cut returns a list without the items in a range.
func cut(v *harness.Value, from, to int) *harness.Value {
	shorter := *v
	switch v.Kind {
	case harness.Slice:
		shorter.Items = slices.Concat(v.Items[:from], v.Items[to:])
	case harness.Map:
		shorter.Items = slices.Concat(v.Items[:2*from], v.Items[2*to:])
	default:
		shorter.Text = v.Text[:from] + v.Text[to:]
	}
	return &shorter
}

// cutAll cuts the same range out of every list of length n within v.
func cutAll(v *harness.Value, n, from, to int) *harness.Value {
	if lengthOf(v) == n {
		v = cut(v, from, to)
	}
	result := *v
	result.Items = nil
	for _, item := range v.Items {
		result.Items = append(result.Items, cutAll(item, n, from, to))
	}
	return &result
}

// smaller proposes shorter lists, and branches in place of a node.
func smaller(v *harness.Value, yield func(*harness.Value) bool) bool {
	for from, to := range chunks(lengthOf(v)) {
		if !yield(cut(v, from, to)) {
			return false
		}
	}
	if v.Kind != harness.Pointer || v.Nil {
		return true
	}
	// A node gives way to one of its children, or to the nil that ends a branch below it.
	for _, child := range v.Items[0].Items {
		isBranch := child.Kind == harness.Pointer && (child.Nil || sameFields(child.Items[0], v.Items[0]))
		if isBranch && !yield(child) {
			return false
		}
	}
	return true
}

func sameFields(a, b *harness.Value) bool {
	return a.Kind == harness.Struct && b.Kind == harness.Struct &&
		slices.EqualFunc(a.Items, b.Items, func(x, y *harness.Value) bool { return x.Name == y.Name && x.Kind == y.Kind })
}

// simplerArguments moves numbers towards zero, and letters towards a.
func simplerArguments(in harness.Input, yield func(harness.Input) bool) bool {
	return everywhere(in.Args, simpler, withArguments(in, yield))
}

// simpler proposes simpler numbers, text and items.
func simpler(v *harness.Value, yield func(*harness.Value) bool) bool {
	var candidates []uint64
	switch v.Kind {
	case harness.Bool, harness.Int, harness.Uint:
		if v.Kind == harness.Uint && v.Bits > math.MaxInt64 {
			candidates = []uint64{0, 1, math.MaxInt64, 1 << 63}
		} else if v.Kind == harness.Int && int64(v.Bits) == -1 {
			candidates = []uint64{0, 1}
		} else {
			for x := range towardsZero(int64(v.Bits)) {
				candidates = append(candidates, uint64(x))
			}
		}
	case harness.Float32, harness.Float64:
		x := v.Float()
		for _, y := range []float64{0, 1, -1, 2, 0.5, math.Pow10(int(math.Log10(math.Abs(x)))), math.Trunc(x), math.Trunc(10*x) / 10} {
			if v.Kind == harness.Float32 {
				y = float64(float32(y))
			}
			if !math.IsInf(y, 0) && floatCost(y) < floatCost(x) {
				candidates = append(candidates, math.Float64bits(y))
			}
		}
	case harness.String, harness.Bytes:
		return simplerText(v, yield)
	case harness.Slice, harness.Array:
		return simplerItems(v, yield)
	}
	for _, bits := range candidates {
		if bits != v.Bits && !yield(&harness.Value{Kind: v.Kind, Bits: bits}) {
			return false
		}
	}
	return true
}

// floatCost orders floats by the length of their literal, and then by its text.
func floatCost(x float64) string {
	text := strconv.FormatFloat(x, 'g', -1, 64)
	return fmt.Sprintf("%2d%s", len(text), text)
}

// simplerText sets ranges of a text to a, and then single bytes to b.
func simplerText(v *harness.Value, yield func(*harness.Value) bool) bool {
	for _, letter := range []string{"a", "b"} {
		for from, to := range chunks(len(v.Text)) {
			replaced := []byte(v.Text)
			for i := from; i < to; i++ {
				if !strings.Contains("a"+letter, v.Text[i:i+1]) {
					replaced[i] = letter[0]
				}
			}
			if string(replaced) != v.Text && !yield(&harness.Value{Kind: v.Kind, Text: string(replaced)}) {
				return false
			}
		}
	}
	return true
}

// simplerItems zeroes ranges of a list at once, which is quicker than one item at a time.
func simplerItems(v *harness.Value, yield func(*harness.Value) bool) bool {
	for from, to := range chunks(len(v.Items)) {
		zeroed, changed := *v, false
		zeroed.Items = slices.Clone(v.Items)
		for i := from; i < to && to-from > 1; i++ {
			zeroed.Items[i] = zero(v.Items[i], &changed)
		}
		if changed && !yield(&zeroed) {
			return false
		}
	}
	return true
}

// zero returns v with zero for each number within it, and sets changed if one was not zero.
func zero(v *harness.Value, changed *bool) *harness.Value {
	result := *v
	result.Bits, result.Items, *changed = 0, nil, *changed || v.Bits != 0
	for _, item := range v.Items {
		result.Items = append(result.Items, zero(item, changed))
	}
	return &result
}

// measure returns the extent of explicit arguments.
func measure(args *harness.Value) (e extent) {
	nodes := 0
	harness.Walk(args, func(v *harness.Value) {
		e.size = max(e.size, lengthOf(v))
		switch v.Kind {
		case harness.Pointer:
			nodes++
		case harness.Uint:
			e.bits = max(e.bits, bits.Len64(v.Bits))
		case harness.Int:
			e.bits = max(e.bits, bits.Len64(min(v.Bits, ^v.Bits))+1)
		}
	})
	e.size = max(e.size, nodes/2)
	return e
}
