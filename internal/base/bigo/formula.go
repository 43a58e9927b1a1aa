package bigo

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/solvebench/internal/base/lazy"
)

// Formula is a sum of products of factors, in named sizes.
type Formula struct {
	// Sizes are the names of its sizes in lower case, in the order in which they first appear.
	Sizes []string

	text  string
	terms []term
}

// term is a product, with the factors of each size gathered under its name.
type term map[string]Bound

// Along returns the bound that is left when the given sizes grow together and the others are fixed.
func (f Formula) Along(sizes ...string) Bound {
	bounds := []Bound{{}}
	for _, t := range f.terms {
		var product Bound
		for _, size := range sizes {
			product = product.Times(t[size])
		}
		bounds = append(bounds, product)
	}
	return slices.MaxFunc(bounds, Compare)
}

// Separable reports whether growing each size in turn tests the whole formula. It does not for a
// sum such as n+m, which is like n·m in either size alone.
func (f Formula) Separable() bool {
	var product Bound
	for _, size := range f.Sizes {
		product = product.Times(f.Along(size))
	}
	return Compare(product, f.Along(f.Sizes...)) == 0
}

// String writes a formula in one size as its [Bound] does, and any other as it was typed.
func (f Formula) String() string {
	if len(f.Sizes) > 1 {
		return f.text
	}
	return f.Along(f.Sizes...).String()
}

// Parse reads a bound in one size, which is called n or M.
func Parse(text string) (Bound, error) {
	f, err := ParseFormula(text)
	if err == nil && slices.ContainsFunc(f.Sizes, func(size string) bool { return size != "n" && size != "m" }) {
		return Bound{}, unreadable(text)
	}
	return f.Along(f.Sizes...), err
}

var (
	spellings = strings.NewReplacer("**", "^", "·", "*", "⋅", "*", "×", "*", "∗", "*", "²", "^2", "³", "^3", "⁴", "^4",
		"ⁿ", "^n ", "ᴹ", "^m ", "ᵐ", "^m ", "{", "", "}", " ", "|", " ",
		"√", " sqrt ", "sqrt", " sqrt ", "log2", " log ", "log", " log ", "lg", " log ")
	wrapped    = lazy.Regexp(`^[Oo]\s*\((.*)\)$`)
	twoLetters = lazy.Regexp(`\b([a-z])([a-z])\b`)
	padded     = lazy.Regexp(`\s*([*^+()!])\s*`)
	// "n2" may be n² that has lost its shape in copying, so it must not pass for 2n.
	unclear = lazy.Regexp(`[a-z][\d.]+(?:$|[^^\d.])`)
)

// ParseFormula reads a bound such as "n^2", "n log n", "O(2^M·M)", "n*W" or "(V+E) log V".
func ParseFormula(text string) (Formula, error) {
	const longest = 100 // products of sums multiply out
	typed := wrapped().ReplaceAllString(strings.TrimSpace(text), "$1")
	plain := twoLetters().ReplaceAllString(spellings.Replace(strings.ToLower(typed)), "$1 $2")
	p := parser{rest: padded().ReplaceAllString(strings.Join(strings.Fields(plain), " "), "$1")}
	if len(typed) <= longest && !unclear().MatchString(p.rest) {
		if terms := p.sum(); terms != nil && p.rest == "" {
			return Formula{Sizes: p.sizes, text: typed, terms: terms}, nil
		}
	}
	return Formula{}, unreadable(text)
}

func unreadable(text string) error {
	return fmt.Errorf("cannot read the bound %q: want a product of factors such as "+
		"1, n, n^2, log n, 2^n and n!, with numbers from 1 to 1000 before ^n", text)
}

// parser descends through sums and products. Its methods return nil for text that they cannot read.
type parser struct {
	rest  string
	sizes []string
}

func (p *parser) take(prefix string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

func (p *parser) sum() []term {
	terms := p.product()
	if terms == nil || !p.take("+") {
		return terms
	}
	if more := p.sum(); more != nil {
		return append(terms, more...)
	}
	return nil
}

func (p *parser) product() []term {
	left := p.factor()
	if left == nil || p.rest == "" || p.rest[0] == '+' || p.rest[0] == ')' {
		return left
	}
	_ = p.take("*") || p.take(" ")
	var terms []term
	for _, right := range p.product() {
		for _, t := range left {
			t = maps.Clone(t)
			for size, bound := range right {
				t[size] = t[size].Times(bound)
			}
			terms = append(terms, t)
		}
	}
	return terms
}

// forms are the factors, tried in order. In each, X stands for a number, which is 1 if it is left
// out, and N for a size.
var forms = []struct {
	pattern func() *regexp.Regexp
	bound   func(x float64) Bound
}{
	{form(`sqrt(?: N|\(N\))`), func(float64) Bound { return Bound{Power: 0.5} }},
	{form(`log(?:\^X)?(?: ?N|\(N\)(?:\^X)?)`), func(x float64) Bound { return Bound{Logs: x} }},
	{form(`N\^N`), func(float64) Bound { return Bound{Towers: 1} }},
	{form(`N!`), func(float64) Bound { return Bound{Factorials: 1} }},
	{form(`N(?:\^X)?`), func(x float64) Bound { return Bound{Power: x} }},
	{form(`X\^N`), func(x float64) Bound { return Bound{Rate: math.Log(x)} }},
	{form(`X`), func(float64) Bound { return Bound{} }}, // a constant factor changes no bound
}

func form(pattern string) func() *regexp.Regexp {
	return lazy.Regexp("^" + strings.ReplaceAll(strings.ReplaceAll(pattern, "X", `(\d+(?:\.\d+)?)`), "N", `([a-z]+)`))
}

func (p *parser) factor() []term {
	if p.take("(") {
		if terms := p.sum(); p.take(")") {
			return terms
		}
		return nil
	}
	for _, form := range forms {
		if match := form.pattern().FindStringSubmatch(p.rest); match != nil {
			p.rest = p.rest[len(match[0]):]
			return p.term(match[1:], form.bound)
		}
	}
	return nil
}

// term builds one factor from the numbers and the sizes that its form matched.
func (p *parser) term(fields []string, boundOf func(x float64) Bound) []term {
	const largest = 1000
	x, size := 1.0, ""
	for _, field := range fields {
		switch {
		case field == "":
		case field[0] <= '9':
			x, _ = strconv.ParseFloat(field, 64)
		case size != "" && size != field, field == "log", field == "sqrt":
			return nil
		default:
			size = field
		}
	}
	bound := boundOf(x)
	if x <= 0 || x > largest || bound.Rate < 0 {
		return nil
	}
	if size != "" && !slices.Contains(p.sizes, size) {
		p.sizes = append(p.sizes, size)
	}
	return []term{{size: bound}}
}
