package funcs

import (
	"bufio"
	"io"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"example.com/solvebench/internal/ladder/funcs/harness"
)

func list(numbers ...int64) *harness.Value {
	v := &harness.Value{Kind: harness.Slice}
	for _, x := range numbers {
		v.Items = append(v.Items, &harness.Value{Kind: harness.Int, Bits: uint64(x)})
	}
	return v
}

func numbersOf(v *harness.Value) (numbers []int64) {
	for _, item := range v.Items {
		numbers = append(numbers, int64(item.Bits))
	}
	return numbers
}

func given(args ...*harness.Value) harness.Input {
	return harness.Input{Mode: harness.Given, Args: &harness.Value{Kind: harness.Array, Items: args}}
}

func shrunk(t *testing.T, s sequence, fails func(sequence) bool) sequence {
	small, err := new(checker).shrink(t.Context(), s, time.Hour, func(s sequence) (bool, error) { return fails(s), nil })
	if err != nil {
		t.Fatal(err)
	}
	return small
}

func TestShrinkingKeepsVectorsEquallyLongAndFindsTheBoundary(t *testing.T) {
	small := shrunk(t, sequence{given(list(5, 1<<40, 7, 9), list(3, -8, 4, 4))}, func(s sequence) bool {
		a, b := numbersOf(s.last().Args.Items[0]), numbersOf(s.last().Args.Items[1])
		return len(a) == len(b) && slices.ContainsFunc(a, func(x int64) bool { return x > 1000 })
	})
	a, b := numbersOf(small[0].Args.Items[0]), numbersOf(small[0].Args.Items[1])
	if !slices.Equal(a, []int64{1001}) || !slices.Equal(b, []int64{0}) {
		t.Errorf("got %v and %v, want [1001] and [0]", a, b)
	}
}

func TestShrinkingKeepsTextsOfDifferentLengthsAlike(t *testing.T) {
	text := func(s string) *harness.Value { return &harness.Value{Kind: harness.String, Text: s} }
	small := shrunk(t, sequence{given(text("世界 and ſome more, ß"), text("世界 and Some more, ß"))}, func(s sequence) bool {
		a, b := s.last().Args.Items[0].Text, s.last().Args.Items[1].Text
		return strings.EqualFold(a, b) && strings.Map(unicode.ToLower, a) != strings.Map(unicode.ToLower, b)
	})
	if a, b := small[0].Args.Items[0].Text, small[0].Args.Items[1].Text; a != "ſ" || b != "S" {
		t.Errorf("got %q and %q, want ſ and S", a, b)
	}
}

func TestShrinkingKeepsOnlyTheCallsThatMatter(t *testing.T) {
	text := func(s string) harness.Input { return given(&harness.Value{Kind: harness.String, Text: s}) }
	textOf := func(in harness.Input) string { return in.Args.Items[0].Text }
	small := shrunk(t, sequence{text("one"), text("tw\xffo"), text("three"), text("four")}, func(s sequence) bool {
		poisons := func(in harness.Input) bool { return strings.Contains(textOf(in), "\xff") }
		return slices.ContainsFunc(s[:len(s)-1], poisons) && len(textOf(s.last())) >= 2
	})
	if len(small) != 2 || textOf(small[0]) != "\xff" || textOf(small[1]) != "aa" {
		t.Errorf("got %d calls, from %q to %q", len(small), textOf(small[0]), textOf(small.last()))
	}
}

func TestFramesPassOverWhatAFunctionPrints(t *testing.T) {
	stream := "PASS\x00solve" + harness.Mark + "\x00\x00\x00\x02ab" + "noise" + harness.Mark + "\x00\x00\x00\x01c"
	if got, _ := io.ReadAll(&frames{in: bufio.NewReader(strings.NewReader(stream))}); string(got) != "abc" {
		t.Errorf("got %q, want abc", got)
	}
}

func TestReplayTextIsReadBack(t *testing.T) {
	for _, tape := range []string{"", "\x00\xffa"} {
		in, err := parseReplay(replayText(harness.Input{Size: 256, Bits: 64, Tape: []byte(tape)}))
		if err != nil || in.Size != 256 || in.Bits != 64 || string(in.Tape) != tape {
			t.Errorf("%q: got %+v and %v", tape, in, err)
		}
	}
}
