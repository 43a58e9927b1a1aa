package input

import (
	"reflect"
	"strings"
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/caniwin"
	"example.com/solvebench/impl/predictwinner"
)

func TestBothFormatsGiveTheSameCases(t *testing.T) {
	want := []impl.Case{{Input: impl.Input{10, 11}, Answer: "false"}, {Input: impl.Input{4, 6}}}
	for _, text := range []string{
		`{"input":[10,11],"answer":false}` + "\n" + `{"input":[4,6]}`,
		"# mine\n" + `{"Input":[10.0,"11"],"answer":"False"},` + "\n\n" + `{"input":[4,6],"answer":null}`,
		"[\n{\n" + `"input": [10, 11],` + "\n" + `"answer": false},` + "\n" + `{"input":[4,6]}]`,
		"input:\n10\n11\noutput:\nfalse\n\ninput:\n4\n6\noutput:\n",
		"Input: maxChoosableInteger = 10, desiredTotal = 11\nOutput: False\ninput:\n4\n\n6\noutput:",
	} {
		entries, _, err := ParseCases(caniwin.Game(), []byte(text))
		var got []impl.Case
		for _, entry := range entries {
			got = append(got, entry.Case)
		}
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

// Users keep their case files, so this form must always open whole.
func TestStoredFormatOpensWhole(t *testing.T) {
	text := "\n" + `{"input":[[1,5,2]],"answer":false,"value":-2,"source":"a book","id":7}`
	entries, notes, err := ParseCases(predictwinner.Game(), []byte(text))
	want := []CaseLine{{impl.Case{Input: impl.Input{1, 5, 2}, Answer: "false", Value: new(int64(-2)), Source: "a book"}, 2}}
	if err != nil || !reflect.DeepEqual(entries, want) || len(notes) != 1 || !strings.Contains(notes[0], `"id"`) {
		t.Errorf("got %v, %q, %v", entries, notes, err)
	}
}

func TestErrorsInACaseFileNameTheLine(t *testing.T) {
	row, pair := predictwinner.Game(), caniwin.Game()
	const good = `{"input":[[1]]}` + "\n"
	for _, c := range []struct {
		game       impl.Game
		text, want string
	}{
		{row, "\n", "holds no cases"},
		{row, good + `{"input":[[1]`, "line 2: the case is cut short"},
		{row, "[" + good, "line 2: the array of cases is never closed"},
		{row, good + `{input}`, "line 2: bad JSON"},
		{row, good + `{"answer":true}`, `line 2: the case has no "input"`},
		{row, good + `{"input":[[2.5]]}`, `line 2: in the input of predict-the-winner, "2.5" is not a whole number`},
		{row, good + `{"input":[[]]}`, "line 2: the row is empty"},
		{row, `{"input":[[1]],"anwser":true}`, `line 1: unknown field "anwser"`},
		{row, `{"input":[[1]],"answer":false,"value":1}`, "line 1: the value 1 means true"},
		{pair, `{"input":[3,4],"value":1}`, `line 1: can-i-win has no "value"`},
		{pair, good, `line 1: in the input of can-i-win, "[1]" is not a number`},
		{pair, "input:\n10\n\n1x\noutput:\ntrue", `line 4: "1x" is not a number`},
		{pair, "input:\n10\n11\noutput:\nmaybe", `line 5: the answer is "maybe"`},
		{pair, "input:\n10\noutput:\ntrue", "line 2: want two numbers"},
		{pair, "input:\n10\n11\ntrue", `line 1: this "input:" has no "output:"`},
		{pair, "input:\n1\n1\noutput:\ntrue\n2\n2", "line 6: a second line of output"},
		{pair, "output:\ntrue", `line 1: "output:" has no "input:"`},
		{pair, "10 11", `line 1: want a JSON case or "input:"`},
	} {
		if _, _, err := ParseCases(c.game, []byte(c.text)); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.text, err, c.want)
		}
	}
}
