package harness

import (
	"errors"
	"math"
	"math/big"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

type node struct {
	key      int8
	children []*node
	next     *node
}

type record struct {
	Name   string
	scores map[string][]float32
	when   time.Time
	number *big.Int
	grid   [2][]uint16
	tree   *node
}

func suiteOf(funcs ...any) *Suite {
	s := &Suite{Draw: ByTypes(Constants{})}
	for _, f := range funcs {
		s.Versions = append(s.Versions, Version{Func: f})
	}
	return s
}

// firstDifference checks two versions on random inputs of every size below 40.
func firstDifference(s *Suite) string {
	for seed := uint64(0); seed < 1000; seed++ {
		if difference := s.Check(Input{Seed: seed, Size: int(seed % 40), Bits: 64}, []int{0, 1}); difference != "" {
			return difference
		}
	}
	return ""
}

func TestArgumentsSurviveTheWayToAnotherProcess(t *testing.T) {
	s := newWorker(*suiteOf(func(record, []*node, complex64, ...[]byte) {}), "harness")
	for seed := uint64(0); seed < 200; seed++ {
		tape := []byte(strings.Repeat(string(rune(seed*37)), 50))
		for _, mode := range []Mode{Random, Smallest, Typical, Fuzzed} {
			in := Input{Mode: mode, Seed: seed, Size: int(seed % 7), Bits: 64, Tape: tape}
			sent := encodeAll(s.arguments(0, in))
			if again := encodeAll(s.arguments(0, in)); !slices.Equal(sent, again) {
				t.Fatalf("%+v gave two different inputs", in)
			}
			if rebuilt := encodeAll(s.arguments(0, Input{Mode: Given, Args: Decode(sent)})); !slices.Equal(sent, rebuilt) {
				t.Fatalf("%+v changed on the way", in)
			}
		}
	}
}

func TestTheSmallestInputsHoldEveryCombination(t *testing.T) {
	s, seen := suiteOf(func([]bool, int) {}), map[string]bool{}
	for number := uint64(0); number < 256; number++ {
		seen[sprint(s.arguments(0, Input{Mode: Smallest, Seed: number, Size: 2}))] = true
	}
	if want := (2 + 2 + 4) * 4; len(seen) != want { // nil, empty and the lists of 1 and 2, with 4 numbers
		t.Errorf("got %d inputs, want %d", len(seen), want)
	}
}

func TestDrawsHoldTheEdgeValuesAndTheConstants(t *testing.T) {
	type args struct {
		n    int64
		x    float64
		text string
		list []int
	}
	missing := map[string]func(args) bool{
		"the least integer":  func(a args) bool { return a.n == math.MinInt64 },
		"next to a constant": func(a args) bool { return a.n == 123457 },
		"NaN":                func(a args) bool { return math.IsNaN(a.x) },
		"infinity":           func(a args) bool { return math.IsInf(a.x, 1) },
		"invalid UTF-8":      func(a args) bool { return !utf8.ValidString(a.text) },
		"a constant string":  func(a args) bool { return a.text == "needle" },
		"a sorted list":      func(a args) bool { return slices.IsSorted(a.list) && len(slices.Compact(a.list)) == 16 },
		"an equal run":       func(a args) bool { return len(a.list) == 16 && slices.Min(a.list) == slices.Max(a.list) },
	}
	s := suiteOf(func(args) {})
	s.Draw = ByTypes(Constants{Ints: []int64{123456}, Strings: []string{"needle"}})
	for seed := uint64(0); seed < 2000; seed++ {
		for name, found := range missing {
			if found(s.arguments(0, Input{Seed: seed, Size: 16, Bits: 64})[0].Interface().(args)) {
				delete(missing, name)
			}
		}
	}
	for name := range missing {
		t.Errorf("never drew %s", name)
	}
}

func TestATapeSpellsOutItsArguments(t *testing.T) {
	s := suiteOf(func(string, []int, *node, bool) {})
	tape := "ab\xfe" + "\x01\x05\x01\xff\x00" + "\x01\x07\x00\x01\x08\x00\x00" + "\x01"
	got := newPrinter("harness").all(s.arguments(0, Input{Mode: Fuzzed, Tape: []byte(tape), Size: 16, Bits: 64}))
	if want := []string{`"ab"`, "[]int{5, -1}", "&node{key: 7, next: &node{key: 8}}", "true"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyOneArgumentIsLongInALopsidedInput(t *testing.T) {
	s := suiteOf(func(a, b string) {})
	for seed := uint64(0); seed < 50; seed++ {
		args := s.arguments(0, Input{Seed: seed, Size: 500, Only: 1})
		if a, b := args[0].Len(), args[1].Len(); a != 500 || b > 30 {
			t.Fatalf("seed %d gave lengths %d and %d", seed, a, b)
		}
	}
}

func TestWhatCountsAsADifference(t *testing.T) {
	forwards := func(xs []float64) (sum float64) {
		for _, x := range xs {
			sum += x
		}
		return sum
	}
	backwards := func(xs []float64) float64 {
		xs = slices.Clone(xs)
		slices.Reverse(xs)
		return forwards(xs)
	}
	ring := func(length int) func() *node {
		return func() *node {
			nodes := make([]node, length)
			for i := range nodes {
				nodes[i].next = &nodes[(i+1)%length]
			}
			return &nodes[0]
		}
	}
	for name, c := range map[string]struct {
		first, second any
		want          string
	}{
		"the order of a sum": {forwards, backwards, ""},
		"a lost term":        {forwards, func(xs []float64) float64 { return forwards(xs[:min(len(xs), 30)]) }, "the result differs"},
		"rounding at a half": {math.Round, math.RoundToEven, "the result differs"},
		"nil against empty":  {func() []int { return nil }, func() []int { return []int{} }, ""},
		"a nil pointer":      {func() *node { return nil }, func() *node { return &node{} }, "the result differs"},
		"wording":            {func() error { return errors.New("a") }, func() error { return errors.New("b") }, ""},
		"an error":           {func() (int, error) { return 1, nil }, func() (int, error) { return 0, errors.New("") }, "only one returns an error"},
		"two panics":         {func() { panic(1) }, func() { panic(2) }, ""},
		"one panic":          {func([]int) {}, func(xs []int) { _ = xs[0] }, "only one panics"},
		"a changed argument": {func([]int) {}, func(xs []int) { slices.Sort(xs) }, "the argument after the call differs at ["},
		"a hidden field":     {func() node { return node{} }, func() node { return node{key: 1} }, "the result differs at .key"},
		"equal cycles":       {ring(2), ring(3), ""},
		"a type in any":      {func() any { return 1 }, func() any { return int64(1) }, "the result differs"},
	} {
		got := firstDifference(suiteOf(c.first, c.second))
		if !strings.HasPrefix(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestEqualOverridesTheUsualRules(t *testing.T) {
	s := suiteOf(strings.ToUpper, strings.ToLower)
	s.Judge = ByEqual(func(a, b string) bool { return utf8.RuneCountInString(a) == utf8.RuneCountInString(b) })
	if got := firstDifference(s); got != "" {
		t.Errorf("a lenient Equal: %s", got)
	}
	s = suiteOf(func() (int, []int) { return 1, nil }, func() (int, []int) { return 1, []int{} })
	s.Judge = ByEqual(func(_ int, a []int, _ int, b []int) bool { return reflect.DeepEqual(a, b) })
	if firstDifference(s) == "" {
		t.Error("a strict Equal found no difference")
	}
}

func TestLiteralsAreGo(t *testing.T) {
	for want, value := range map[string]any{
		`[]float32{float32(math.NaN()), 1.0}`:                      []float32{float32(math.NaN()), 1},
		`[]byte("\ufaaa")`:                                         []byte("\ufaaa"), // which an editor may normalise to another letter
		`"e\u0301"`:                                                "e\u0301",
		`[]byte("a\xff")`:                                          []byte("a\xff"),
		`map[string][]int{"a": {1}, "b": nil}`:                     map[string][]int{"b": nil, "a": {1}},
		`&node{key: -1, children: []*node{&node{}, nil}}`:          &node{key: -1, children: []*node{{}, nil}},
		`record{scores: map[string][]float32{}, tree: &node{}}`:    record{scores: map[string][]float32{}, when: time.Time{}, tree: &node{}},
		`record{grid: [2][]uint16{{1}, nil}}`:                      record{grid: [2][]uint16{{1}}},
		`&[]int{0}[0]`:                                             new(int),
		`[]any{1, uint8(2), "a", ([]int)(nil)}`:                    []any{1, uint8(2), "a", []int(nil)},
		`record{number: big.NewInt(7)}`:                            record{number: big.NewInt(7)},
		`time.Date(2024, time.February, 29, 0, 0, 0, 0, time.UTC)`: time.Date(2024, 2, 29, 0, 0, 0, 0, time.UTC),
	} {
		if got := newPrinter("harness").literal(reflect.ValueOf(value), false); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestACallThatChangesItsArgumentsIsTimedOnNewOnes(t *testing.T) {
	calls, stale := 0, 0
	mark := func(xs []int) {
		if calls++; xs[0] < 0 {
			stale++
		}
		xs[0] = -1
	}
	loop := func(calls [][]reflect.Value) func(int) {
		return func(times int) {
			for i := 0; i < times; i++ {
				mark(calls[i%len(calls)][0].Interface().([]int))
			}
		}
	}
	s := suiteOf(mark)
	s.Versions[0].Loop = loop
	repeat, _ := s.Repeater(0, []Input{{Mode: Typical, Size: 4, Bits: 8}})
	calls = 0
	repeat(20000, func(calls func()) { calls() }) // more than one batch
	if calls != 20000 || stale > 0 {
		t.Errorf("made %d calls, want 20000; %d got arguments that were already changed", calls, stale)
	}
}

func TestSourceHoldsEveryFileButTheOverview(t *testing.T) {
	files, _ := filepath.Glob("*.go")
	for _, name := range files {
		_, err := Source.ReadFile(name)
		if wanted := name != "doc.go" && !strings.HasSuffix(name, "_test.go"); wanted != (err == nil) {
			t.Errorf("%s: embedded is %v, want %v", name, err == nil, wanted)
		}
	}
}
