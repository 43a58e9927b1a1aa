package bigo

import (
	"slices"
	"testing"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"1": "1", "O(1)": "1", "N": "n", "3n^2": "n^2", "n²": "n^2", "n**2": "n^2", "n * n": "n^2", "n^2 + n + 1": "n^2",
		"n^1.5": "n^1.5", "n sqrt(n)": "n^1.5", "n log n": "n*log(n)", "nlogn": "n*log(n)", "n log2(n)": "n*log(n)",
		"n log^2 n": "n*log(n)^2", "1.84^n": "1.84^n", "n^2 2^n": "n^2*2^n", "n2^n": "n*2^n",
		" O(2^M · M) ": "n*2^n", "n·2ⁿ": "n*2^n", "2ⁿn": "n*2^n", "2^{n}": "2^n", "n*n!": "n*n!", "n^n": "n^n",
	} {
		if bound, err := Parse(text); err != nil || bound.String() != want {
			t.Errorf("%q: got %v, %v, want %s", text, bound, err, want)
		}
	}
	for _, text := range []string{"", "O()", "x", "linear", "n+", "(n", "n)", "n^", "n^-1", "n*", "n log", "0", "0.5^n",
		"2^(n/2)", "n!!", "2^n^2", "n^99999", "n2", "2^2n", "n^m"} {
		if bound, err := Parse(text); err == nil {
			t.Errorf("%q: read as %v", text, bound)
		}
	}
}

func TestBoundsReadBack(t *testing.T) {
	for _, text := range []string{"1", "log(n)", "n^0.5*log(n)", "n*log(n)^2", "n^2*log(n)", "n^2.5", "n^2*2^n", "n*n!", "n^n"} {
		bound, _ := Parse(text)
		for _, written := range []string{bound.String(), bound.Pretty("n"), bound.Pretty("M")} {
			if got, err := Parse(written); err != nil || got.String() != text {
				t.Errorf("%s is written %s, which reads as %v, %v", text, written, got, err)
			}
		}
	}
}

func TestFormulasInTwoSizes(t *testing.T) {
	for _, c := range []struct {
		text                string
		sizes               []string
		first, second, both string
		separable           bool
	}{
		{"O(n*W)", []string{"n", "w"}, "n", "n", "n^2", true},
		{"mn", []string{"m", "n"}, "n", "n", "n^2", true},
		{"coins × amount²", []string{"coins", "amount"}, "n", "n^2", "n^3", true},
		{"n log k", []string{"n", "k"}, "n", "log(n)", "n*log(n)", true},
		{"n + m", []string{"n", "m"}, "n", "n", "n", false},
		{"(|V|+|E|) log V", []string{"v", "e"}, "n*log(n)", "n", "n*log(n)", false},
	} {
		f, err := ParseFormula(c.text)
		if err != nil || !slices.Equal(f.Sizes, c.sizes) {
			t.Fatalf("%s: got the sizes %q, %v", c.text, f.Sizes, err)
		}
		got := []string{f.Along(c.sizes[0]).String(), f.Along(c.sizes[1]).String(), f.Along(c.sizes...).String()}
		if !slices.Equal(got, []string{c.first, c.second, c.both}) || f.Separable() != c.separable {
			t.Errorf("%s: got %q, separable %v", c.text, got, f.Separable())
		}
	}
}
