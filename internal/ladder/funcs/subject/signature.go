package subject

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
)

func typesOf(tuple *types.Tuple) (list []types.Type) {
	for v := range tuple.Variables() {
		list = append(list, v.Type())
	}
	return list
}

// alike reports whether two types differ at most in their names, as those of two libraries do.
func alike(a, b types.Type) bool { return types.IdenticalIgnoreTags(a.Underlying(), b.Underlying()) }

// typeName writes a type as the package's own code would.
func (p *Package) typeName(t types.Type) string {
	return types.TypeString(t, func(other *types.Package) string {
		if other == p.root.Types {
			return ""
		}
		return other.Name()
	})
}

func (p *Package) typeNames(list []types.Type) string {
	var names []string
	for _, t := range list {
		names = append(names, p.typeName(t))
	}
	return strings.Join(names, ", ")
}

// Shape returns the types of the first version's arguments and results, for comparing revisions.
func (p *Package) Shape() string {
	s := p.Versions[0].Signature
	return fmt.Sprintf("func(%s) (%s)", p.typeNames(typesOf(s.Params())), p.typeNames(typesOf(s.Results())))
}

// checkSignatures returns an error unless the versions, the generator and the comparison fit each other.
func (p *Package) checkSignatures() error {
	first := p.Versions[0]
	params, results := typesOf(first.Signature.Params()), typesOf(first.Signature.Results())
	for _, f := range p.Versions[1:] {
		if !slices.EqualFunc(params, typesOf(f.Signature.Params()), alike) ||
			!slices.EqualFunc(results, typesOf(f.Signature.Results()), alike) {
			one, other := p.typeName(first.Signature), p.typeName(f.Signature)
			if one == other { // two packages have one name
				one, other = first.Signature.String(), f.Signature.String()
			}
			return fmt.Errorf("%s is a %s, but %s is a %s; wrap one of them in a function of a test file", first.Name, one, f.Name, other)
		}
	}
	if len(params)+len(results) == 0 {
		return fmt.Errorf("%s has no arguments and no results, so there is nothing to compare", first.Name)
	}
	for _, t := range results {
		switch t.Underlying().(type) {
		case *types.Signature, *types.Chan:
			return fmt.Errorf("%s returns a %s, which cannot be compared; "+
				"wrap each version in a function of a test file that returns what it yields", first.Name, p.typeName(t))
		}
	}
	if p.Equal != nil && !fitsEqual(p.Equal.Signature, params, results) {
		example := append(slices.Concat(results, params), types.Typ[types.Int])[0]
		return fmt.Errorf("--equal: %s is a %s; it must take two results, as func(a, b %s) bool does",
			p.Equal.Name, p.typeName(p.Equal.Signature), p.typeName(example))
	}
	if p.Gen != nil && (p.randomPackage() == "" || !slices.EqualFunc(typesOf(p.Gen.Signature.Results()), params, fitsArgument)) {
		return fmt.Errorf("--gen: %s is a %s; it must be a func(r *rand.Rand, n int) (%s), with math/rand/v2",
			p.Gen.Name, p.typeName(p.Gen.Signature), p.typeNames(params))
	}
	return nil
}

func fitsArgument(given, wanted types.Type) bool {
	return types.AssignableTo(given, wanted) || alike(given, wanted)
}

// fitsEqual reports whether equal takes two of one result or argument, or twice the first results.
func fitsEqual(equal *types.Signature, params, results []types.Type) bool {
	taken, n := typesOf(equal.Params()), equal.Params().Len()/2
	switch {
	case equal.Results().Len() != 1 || !alike(equal.Results().At(0).Type(), types.Typ[types.Bool]):
		return false
	case n == 0 || equal.Variadic() || !slices.EqualFunc(taken[:n], taken[n:], types.Identical):
		return false
	case n == 1:
		return slices.ContainsFunc(slices.Concat(results, params), func(t types.Type) bool { return types.Identical(t, taken[0]) })
	}
	return n <= len(results) && slices.EqualFunc(taken[:n], results[:n], types.Identical)
}

// randomPackage returns the package of the generator's *Rand, or "" if its parameters are wrong.
func (p *Package) randomPackage() string {
	params := typesOf(p.Gen.Signature.Params())
	for _, path := range []string{"math/rand/v2", "math/rand"} {
		if len(params) == 2 && params[0].String() == "*"+path+".Rand" && params[1].String() == "int" {
			return path
		}
	}
	return ""
}
