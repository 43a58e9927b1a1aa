// Package bigo reads, evaluates and writes upper bounds such as n log n, n·2ⁿ and (V+E) log V.
//
// A [Formula] is a bound as it was typed, in any number of sizes. With some of those sizes growing
// and the others fixed it becomes a [Bound], which has one size and can be held against counts.
package bigo

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"example.com/solvebench/internal/base/lazy"
)

// Bound is the product n^Power · log(n)^Logs · e^(Rate·n) · n!^Factorials · (n^n)^Towers.
// The zero value is the bound 1.
type Bound struct {
	Power, Logs, Rate, Factorials, Towers float64
}

// Log returns the natural logarithm of the bound at a size, which cannot overflow.
func (b Bound) Log(size int64) float64 {
	n := float64(size)
	logFactorial, _ := math.Lgamma(n + 1)
	return (b.Power+b.Towers*n)*math.Log(n) + b.Logs*math.Log(max(1, math.Log2(n))) +
		b.Rate*n + b.Factorials*logFactorial
}

// Times returns the product of two bounds.
func (b Bound) Times(c Bound) Bound {
	return Bound{b.Power + c.Power, b.Logs + c.Logs, b.Rate + c.Rate, b.Factorials + c.Factorials, b.Towers + c.Towers}
}

// Over divides one bound by another, as a bound on steps by one on states.
func (b Bound) Over(c Bound) Bound {
	return b.Times(Bound{-c.Power, -c.Logs, -c.Rate, -c.Factorials, -c.Towers})
}

// Explosive reports whether the bound is exponential or worse, so that adding 1 to n is a large step.
func (b Bound) Explosive() bool { return b.Rate+b.Factorials+b.Towers > 0 }

// Compare orders bounds by how they grow in the long run.
func Compare(a, b Bound) int {
	const far, rounding = 1 << 40, 1e-9
	if gap := a.Over(b).Log(far); math.Abs(gap) > rounding {
		return cmp.Compare(gap, 0)
	}
	return 0
}

// String writes the bound as solvers declare theirs: n^2, n*log(n), n*2^n.
func (b Bound) String() string {
	var parts []string
	short := func(x float64) string { return strconv.FormatFloat(x, 'g', 6, 64) }
	add := func(form string, exponent float64) {
		if exponent == 1 {
			parts = append(parts, form)
		} else if exponent != 0 {
			parts = append(parts, form+"^"+short(exponent))
		}
	}
	add("n", b.Power)
	add("log(n)", b.Logs)
	if b.Rate != 0 {
		parts = append(parts, short(math.Exp(b.Rate))+"^n")
	}
	add("n!", b.Factorials)
	add("n^n", b.Towers)
	return cmp.Or(strings.Join(parts, "*"), "1")
}

var (
	prettier = strings.NewReplacer("*log(n)", " log n", "log(n)", "log n", "*", "·")
	letterN  = lazy.Regexp(`\bn\b`)
)

// Pretty writes the bound as a textbook would, with the given name for its size: n², n log n, M·2^M.
func (b Bound) Pretty(size string) string {
	text := b.String()
	if b.Logs == 0 || b.Logs == 1 {
		if short, ok := map[float64]string{0.5: "√n", 2: "n²", 3: "n³", 4: "n⁴"}[b.Power]; ok {
			text = strings.Replace(text, Bound{Power: b.Power}.String(), short, 1)
		}
		text = prettier.Replace(text)
	}
	if size == "n" {
		return strings.ReplaceAll(text, "^n", "ⁿ")
	}
	return letterN().ReplaceAllLiteralString(text, size)
}
