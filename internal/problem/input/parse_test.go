package input

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/caniwin"
	"example.com/solvebench/impl/nim"
	"example.com/solvebench/impl/predictwinner"
)

func expectInput(t *testing.T, game impl.Game, want impl.Input, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if got, _, err := Parse(game, []byte(text)); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestRowsAsPeopleWriteThem(t *testing.T) {
	game := predictwinner.Game()
	expectInput(t, game, impl.Input{1, 5, 233, 7},
		"[1,5,233,7]", "1 5 233 7", "1,5,233,7\n", "1, 5, 233, 7", "1;5;233;7;;", "1\t5\t233\t7",
		"1\n5\n\n233\n7\n", "1,\n5,\n233,\n7", ",1\n,5\n,233\n,7\n,\n", `"1","5","233","7"`,
		"nums = [1,5,233,7]", "Input: nums = [1,5,233,7]\nOutput: true\nExplanation: 1 then 233",
		"[\n  1,\n  5,\n  233,\n  7\n]", "[1,5,\n233,7]", "[[1,5,233,7]]", "{1, 5, 233, 7};", `{"nums": [1,5,233,7]}`,
		"coins\n1\n5\n233\n7", "Round 3\n\na,b,c,d\n1,5,233,7", "Exported: 2026-01-05\n1 5 233 7", "sep=;\n1;5;233;7",
		"# a comment\n1 5 233 7 # another", "4\n1 5 233 7\n", "4\n1 5\n233 7", "1.0 5.00 +233 7e0", "１\n５\n２３３\n７",
		"1.000000000000000000e+00\n5.0e+00\n2.33e+02\n7", "1\u00a05\u00a0 233 7\x1a", "\u200e1\n\u200f5\n\u202a233\u202c\n7",
		"#comment\n#\n1.00;5.0000;233.0;7 #too", "*** Round 3 ***\n*****\n1 5 233 7")
	for _, comment := range []string{"## Homework 3", "### Homework 3", "#----", "#TODO", "#TODO: more", "#Round 3", "#1,2,3", "# 4 5",
		"#!/bin/solve", "#作业", "##", "##########\n# Homework\n##########", "########################################"} {
		expectInput(t, game, impl.Input{1, 5, 233, 7}, comment+"\n1 5 233 7", "1\n5\n"+comment+"\n233\n7", "1 5 233 7\n"+comment)
	}
	expectInput(t, game, impl.Input{1, 5}, "1 5 #TODO", "1 5 ## more to come")
	expectInput(t, game, impl.Input{-5, 3, 7}, "\u20115\n3\n7", "\u20105,3,7", "\u200e-5\n3\n7", "－５\n3\n7")
	expectInput(t, game, impl.Input{-5, 5, 9}, " -5 5 9", "−5,5,9", "3\n-5 5 9")
	expectInput(t, game, impl.Input{1, 500}, "[1,500]", "1, 500", "1 500", "1\n500", "2\n1,500")
	expectInput(t, game, impl.Input{100, 200, 300}, "100,200,300")
	expectInput(t, game, impl.Input{9223372036854775807}, "9223372036854775807")
}

func TestArgumentsAsPeopleWriteThem(t *testing.T) {
	expectInput(t, caniwin.Game(), impl.Input{20, 158},
		"20 158", "20,158", "(20, 158)", "[20,158]", "20\n158", "maxChoosableInteger = 20, desiredTotal = 158",
		"desiredTotal = 158, maxChoosableInteger = 20", "total=158 M=20", "desired_total: 158\nmax: 20",
		"M,total\n20,158", "total;M\n158;20", "target,M\n158,20", "target M\n158 20", "Total (desired)\tlimit\n158\t20",
		"My game\n20 158", "Games, sorted\ntotal,M\n158,20", "maxChoosableInteger =\n20\ndesiredTotal =\n158")
	expectInput(t, nim.Game(), impl.Input{1_000_000_000}, "n = 1000000000", "1e9")
}

func rowAndAmount() impl.Game {
	return impl.Game{Name: "change", Row: true, Params: []string{"coins", "amount"}, Validate: func(impl.Input) error { return nil }}
}

func TestARowAndANumberAsPeopleWriteThem(t *testing.T) {
	expectInput(t, rowAndAmount(), impl.Input{1, 2, 5, 11},
		"[1,2,5] 11", "[1, 2, 5], 11", "[[1,2,5],11]", "[1,2,5]\n11\n", "1 2 5\n11", "1;2;5\n11;;", "coins\n1,2,5\n11",
		"Input: coins = [1,2,5], amount = 11\nOutput: 3", "amount = 11, coins = [1,2,5]", `{"coins": [1,2,5], "amount": 11}`,
		`{"amount": 11, "coins": [1,2,5]}`, "coins =\n[1,2,5]\namount =\n11", "amount: 11\ncoins: 1 2 5", "1,2,5 amount=11")
}

func TestNotesSayWhatWasNotTakenAsInput(t *testing.T) {
	for text, want := range map[string]string{
		"3\n1 5 2":     "read the first number, 3, as the count",
		"coins\n1 5 2": `skipped line 1 as a heading: "coins"`,
		"1\n\n5":       "skipped line 2, and any other",
		",5,2":         "skipped the empty cell that line 1 starts with",
		"3\n1\n5\n2":   "read all 4 lines as the row",
	} {
		if _, notes, _ := Parse(predictwinner.Game(), []byte(text)); len(notes) != 1 || !strings.HasPrefix(notes[0], want) {
			t.Errorf("%q: notes %q, want %q", text, notes, want)
		}
	}
}

func TestErrorsNameThePlaceAndTheCause(t *testing.T) {
	row, pair, heap, coins := predictwinner.Game(), caniwin.Game(), nim.Game(), rowAndAmount()
	for _, c := range []struct {
		game       impl.Game
		text, want string
	}{
		{row, "1,000", `line 1, column 1: "1,000" could be one number or several`},
		{row, "[5,1,000]", `"5,1,000" could be one number`},
		{row, "1,500", `"1,500" could be one number`},
		{row, "1,234,567", `could be one number`},
		{row, "7 1,500 9", `line 1, column 3: "1,500" could be one number`},
		{row, "7\n1,500\n9", `line 2, column 1: "1,500" could be one number`},
		{row, `"1,500","2"`, `"1,500" could be one number`},
		{row, "1 000", `could be one number`},
		{row, "1\u202f500", `could be one number`},
		{row, "1'500", `could be one number`},
		{row, "1.000", `could be a fraction or thousands`},
		{row, "1 2.5", `line 1, column 3: "2.5" is not a whole number`},
		{row, "2,5;3,5", `line 1, column 2: this comma could be a decimal mark`},
		{row, "1.2E+11", `rounded by a spreadsheet`},
		{row, "a,b\n1,2\n3,4", `line 2, column 1: 2 columns`},
		{row, "1,5\n2,233", `line 1, column 1: 2 columns`},
		{row, "4\n1 5 2", `the first number, 4, looks like a count, but 3 numbers follow`},
		{row, "1,,2", `line 1, column 3: an empty cell`},
		{row, "1\n#N/A\n2", `line 2, column 1: "#N/A" is not a number`},
		{row, "NaN\n2", `line 1, column 1: "NaN" is not a number`},
		{row, "coins\nabout 1\n5", `line 2, column 1: "about 1" is not a number`},
		{row, "#DIV/0!,5,2", `line 1, column 1: "#DIV/0!" is not a number`},
		{pair, "M,total\nNaN,40", `line 2, column 1: "NaN" is not a number`},
		{row, "x,5,2\n", `"x" is not a number`},
		{row, "1\n5\ntotal 6", `line 3, column 1: "total" is not a number`},
		{row, "1\n(5)\n2", `line 2, column 1: a bracket after a number`},
		{row, "[1,5", `never closed`},
		{row, "[1,5)", `closes nothing`},
		{row, "[1,5] 7", `after the closing bracket`},
		{row, "input:\n[1]\noutput:\ntrue\ninput:\n[2]", `line 5, column 1: a second input`},
		{row, "[]", `the row is empty`},
		{row, "", `found no numbers`},
		{row, "hello", `found no numbers, only "hello"`},
		{row, "9223372036854775808", `does not fit in 64 bits`},
		{row, "9223372036854775807 -1", `at number 2 of the row, the sum of absolute values`},
		{row, "-9223372036854775808", `at number 1 of the row`},
		{pair, "10", `want two numbers`},
		{pair, "0 5", `M is 0`},
		{pair, "10 1,500", `could be one number`},
		{pair, "M=3 M=4", `maxChoosableInteger is given twice`},
		{pair, "k=3 total=4", `unknown argument "k"`},
		{row, "5;3;#NV;7;9", `line 1, column 5: "#NV" is not a number; mend the cell`},
		{row, "5\t3\t#####\t7", `line 1, column 5: "#####" is not a number`},
		{row, "5 3 ##### 7", `"#####" is not a number`},
		{row, "5\n###\n7", `line 2, column 1: "###" is not a number`},
		{row, "###\n###\n7", `line 1, column 1: "###" is not a number`},
		{row, "5\n#NV\n7", `"#NV" is not a number`},
		{row, "5\n#Н/Д\n7", `"#Н/Д" is not a number`},
		{row, "5\n#¿NOMBRE?\n7", `"#¿NOMBRE?" is not a number`},
		{row, "5,#UNKNOWN,7", `"#UNKNOWN" is not a number`},
		{row, "5;#;7", `"#" is not a number`},
		{row, "#¡VALOR!\n3\n7", `line 1, column 1: "#¡VALOR!" is not a number`},
		{row, "coins\n#ЗНАЧ!\n3", `line 2, column 1: "#ЗНАЧ!" is not a number`},
		{row, "5\n#値!\n3", `line 2, column 1: "#値!" is not a number`},
		{row, "5\n#n/a\n3", `"#n/a" is not a number`},
		{row, "Err:502\n3\n7", `line 1, column 1: "Err:502" is not a number`},
		{row, "Fehler:502;3;7", `"Fehler:502" is not a number`},
		{row, "1 500;2 300;7", `line 1, column 1: "1 500" could be one number`},
		{row, "7, 12 500.0", `line 1, column 4: "12 500.0" could be one number`},
		{row, "7\t-1 500", `"-1 500" could be one number`},
		{row, `"1 500" "7"`, `"1 500" could be one number`},
		{row, "1 500\n2 300\n7", `line 1, column 1: "1 500" could be one number`},
		{row, "3\n1 500\n7", `line 2, column 1: "1 500" could be one number`},
		{row, "~5\n3\n7", `line 1, column 1: "~5" is not a number`},
		{row, "—5\n3\n7", `"—5" is not a number`},
		{row, "ー5\n3\n7", `"ー5" is not a number`},
		{row, "¥5\n3\n7", `"¥5" is not a number`},
		{row, "?\n3\n7", `"?" is not a number`},
		{row, "1\u200b2 7", `no separator makes it two`},
		{row, "1.0x", `"1.0x" is not a number`},
		{row, "1. 2", `"1." is not a number`},
		{pair, "goal,limit\n11,10", `line 1, column 1: cannot tell which argument the heading "goal" names`},
		{pair, "total,desired\n11,10", `the heading "desired"`},
		{pair, "total limit\n11 10", `the heading "limit"`},
		{coins, "1 2 5 11", `amount is missing`},
		{coins, "[1,2,5,11]", `amount is missing`},
		{coins, "3 11\n1 2 5", `amount is missing`},
		{coins, "[1,2] 10,000", `line 1, column 10: one number too many`},
		{coins, "amount = 1,500", `one number too many`},
		{coins, "[1,2] 3 amount=4", `amount is given twice`},
		{coins, "[1,2] k=4", `unknown argument "k"`},
		{coins, "amount\n11\n5", `"amount" is not a number`},
		{coins, "1,500\n11", `could be one number`},
		{heap, "1,500", `could be one number`},
	} {
		if got, _, err := Parse(c.game, []byte(c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, %v; want an error with %q", c.text, got, err, c.want)
		}
	}
}

func BenchmarkParseAMillion(b *testing.B) {
	for _, form := range []string{"%d\n", "%d.0\n", "\"%d\","} {
		var text []byte
		for i := range 1_000_000 {
			text = fmt.Appendf(text, form, i*7919%10_000)
		}
		b.Run(strings.TrimSpace(fmt.Sprintf("form="+form, 12)), func(b *testing.B) {
			for b.Loop() {
				if _, _, err := Parse(predictwinner.Game(), text); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
