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

func (p *Package) checkSignatures() error {
	first := p.Versions[0]
	params, results := typesOf(first.Signature.Params()), typesOf(first.Signature.Results())
	for _, f := range p.Versions[1:] {
		if !slices.EqualFunc(params, typesOf(f.Signature.Params()), alike) ||
			!slices.EqualFunc(results, typesOf(f.Signature.Results()), alike) {
			return fmt.Errorf("%s is a %s, but %s is a %s; wrap one of them in a function of a test file",
				first.Name, p.typeName(first.Signature), f.Name, p.typeName(f.Signature))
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

// CheckDrawable returns an error with a generator to paste, if one is needed and none was given.
func (p *Package) CheckDrawable() error {
	for _, t := range typesOf(p.Versions[0].Signature.Params()) {
		if bad := p.undrawable(t, map[types.Type]bool{}); bad != nil && p.Gen == nil {
			return fmt.Errorf("cannot draw a value of type %s. %s", p.typeName(bad), p.GeneratorAdvice())
		}
	}
	return nil
}

// undrawable returns a type within t that the harness cannot draw, or nil.
func (p *Package) undrawable(t types.Type, seen map[types.Type]bool) types.Type {
	t = types.Unalias(t)
	if seen[t] {
		return nil
	}
	seen[t] = true
	var parts []types.Type
	switch u := t.Underlying().(type) {
	case *types.Basic:
		if u.Kind() == types.UnsafePointer {
			return t
		}
	case *types.Map:
		parts = []types.Type{u.Key(), u.Elem()}
	case *types.Chan:
		return t
	case interface{ Elem() types.Type }:
		parts = []types.Type{u.Elem()}
	case *types.Struct:
		name := t.String()
		if slices.Contains([]string{"time.Time", "math/big.Int", "bytes.Buffer", "strings.Builder"}, name) ||
			strings.HasPrefix(name, "sync.") || strings.HasPrefix(name, "sync/atomic.") {
			return nil
		}
		for f := range u.Fields() {
			if !f.Exported() && p.standard[f.Pkg().Path()] { // random bits would break its invariants
				return t
			}
			parts = append(parts, f.Type())
		}
	default:
		return t
	}
	for _, part := range parts {
		if bad := p.undrawable(part, seen); bad != nil {
			return bad
		}
	}
	return nil
}

// GeneratorAdvice says how to use --gen, with a function for the versions' signature.
func (p *Package) GeneratorAdvice() string {
	if p.Gen != nil {
		return fmt.Sprintf("Change %s so that it draws valid inputs of many kinds.", p.Gen.Name)
	}
	params := p.Versions[0].Signature.Params()
	var names, lines []string
	for i, t := range typesOf(params) {
		name := params.At(i).Name()
		if name == "" || name == "_" || name == "r" || name == "n" {
			name = fmt.Sprint("arg", i+1)
		}
		names, lines = append(names, name), append(lines, startingDraw(name, p.typeName(t)))
	}
	body, results := strings.Join(lines, "\n"), p.typeNames(typesOf(params))
	if params.Len() > 1 {
		results = "(" + results + ")"
	}
	imports := []string{"math/rand/v2"}
	types.TypeString(params, func(other *types.Package) string {
		if other != p.root.Types {
			imports = append(imports, other.Path())
		}
		return ""
	})
	if strings.Contains(body, "bytes.") {
		imports = append(imports, "bytes")
	}
	code := fmt.Sprintf("import (\n\t\"%s\"\n)\n\n// generate draws a valid input of about size n.\n"+
		"func generate(r *rand.Rand, n int) %s {\n\t%s\n\treturn %s\n}",
		strings.Join(slices.Compact(slices.Sorted(slices.Values(imports))), "\"\n\t\""), results,
		strings.ReplaceAll(body, "\n", "\n\t"), strings.Join(names, ", "))
	return "Put this function in a test file, make it draw a valid input, and add --gen generate:\n\n" + code
}

// startingDraw returns statements that declare a variable, with a random value for common types.
func startingDraw(name, typ string) string {
	const letters = "NAMEText := make([]byte, n)\nfor i := range NAMEText {\n\tNAMEText[i] = byte('a' + r.IntN(26))\n}\n"
	draw, known := map[string]string{
		"int":             "NAME := r.IntN(n + 1)",
		"string":          letters + "NAME := string(NAMEText)",
		"[]byte":          strings.ReplaceAll(strings.TrimSpace(letters), "NAMEText", "NAME"),
		"[]int":           "NAME := r.Perm(n)",
		"io.Reader":       letters + "NAME := bytes.NewReader(NAMEText)",
		"io.Writer":       "NAME := new(bytes.Buffer)",
		"context.Context": "NAME := context.Background()",
	}[typ]
	if !known {
		return "var " + name + " " + typ + " // draw it from r"
	}
	return strings.ReplaceAll(draw, "NAME", name)
}
