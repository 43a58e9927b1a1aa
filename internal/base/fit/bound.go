package fit

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// Bound is a product n^power · log(n)^logs · base^n · n!^factorials · (n^n)^towers.
// The zero value is the bound 1.
type Bound struct {
	power, logs, logBase, factorials, towers float64
}

const number = `(\d+(?:\.\d+)?)`

// factors are tried in order, on text without spaces in which the size is called n.
var factors = []struct {
	form  *regexp.Regexp
	apply func(b *Bound, x float64) // x is the number in the form, or else 1
}{
	{factor(`n\^n`), func(b *Bound, _ float64) { b.towers++ }},
	{factor(`n!`), func(b *Bound, _ float64) { b.factorials++ }},
	{factor(`n(?:\^` + number + `)?`), func(b *Bound, x float64) { b.power += x }},
	{factor(`(?:sqrt|√)(?:n|\(n\))`), func(b *Bound, _ float64) { b.power += 0.5 }},
	{factor(`(?:log|lg)(?:\^` + number + `)?(?:n|\(n\))`), func(b *Bound, x float64) { b.logs += x }},
	{factor(number + `\^n`), func(b *Bound, x float64) { b.logBase += math.Log(x) }},
	{factor(number), func(*Bound, float64) {}}, // a constant factor changes no bound
}

func factor(form string) *regexp.Regexp { return regexp.MustCompile(`^` + form + `\*?`) }

var (
	spellings = strings.NewReplacer("**", "^", "·", "*", "⋅", "*", "×", "*", "∗", "*", "m", "n",
		"²", "^2", "³", "^3", "⁴", "^4", "ⁿ", "^n", "ᴹ", "^n", "ᵐ", "^n", "{", "", "}", "")
	bigO    = regexp.MustCompile(`^o\((.*)\)$`)
	between = regexp.MustCompile(`(\d)\s+(\d)`)
	// "n2" may be n² that has lost its shape in copying, so it must not pass for 2n.
	unclear = regexp.MustCompile(`n[\d.]+(?:$|[^^\d.])|\*$`)
)

// ParseBound reads a product such as "n^2", "n*2^n", "n log n" or "O(2^M·M)".
func ParseBound(text string) (Bound, error) {
	rest := between.ReplaceAllString(spellings.Replace(strings.ToLower(text)), "$1*$2")
	rest = bigO.ReplaceAllString(strings.Join(strings.Fields(rest), ""), "$1")
	var bound Bound
	for ok := !unclear.MatchString(rest); ok; {
		if rest, ok = bound.readFactor(rest); ok && rest == "" {
			return bound, nil
		}
	}
	return Bound{}, fmt.Errorf("cannot read the bound %q: want a product of factors such as "+
		"1, n, n^2, log n, 2^n and n!, with numbers from 1 to 1000 before ^n", text)
}

func (b *Bound) readFactor(text string) (rest string, ok bool) {
	const largest = 1000
	for _, factor := range factors {
		match := factor.form.FindStringSubmatch(text)
		if match == nil {
			continue
		}
		x := 1.0
		if len(match) > 1 && match[1] != "" {
			x, _ = strconv.ParseFloat(match[1], 64) // too many digits give an infinity
		}
		before := b.logBase
		factor.apply(b, x)
		return text[len(match[0]):], x > 0 && x <= largest && b.logBase >= before
	}
	return text, false
}

// Log is the natural logarithm of the bound at a size, which cannot overflow.
func (b Bound) Log(size int64) float64 {
	n := float64(size)
	logFactorial, _ := math.Lgamma(n + 1)
	return (b.power+b.towers*n)*math.Log(n) + b.logs*math.Log(max(1, math.Log2(n))) +
		b.logBase*n + b.factorials*logFactorial
}

// Over divides one bound by another, as a bound on steps by one on states.
func (b Bound) Over(d Bound) Bound {
	return Bound{b.power - d.power, b.logs - d.logs, b.logBase - d.logBase, b.factorials - d.factorials, b.towers - d.towers}
}

// String writes the bound as solvers declare theirs.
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
	add("n", b.power)
	add("log(n)", b.logs)
	if b.logBase != 0 {
		parts = append(parts, short(math.Exp(b.logBase))+"^n")
	}
	add("n!", b.factorials)
	add("n^n", b.towers)
	if len(parts) == 0 {
		return "1"
	}
	return strings.Join(parts, "*")
}
