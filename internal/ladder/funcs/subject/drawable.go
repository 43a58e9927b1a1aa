package subject

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"example.com/solvebench/internal/ladder/funcs/harness"
)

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
	named, _ := t.(*types.Named)
	if seen[t] || named != nil && named.Obj().Pkg() != nil && harness.Draws(named.Obj().Pkg().Path(), named.Obj().Name()) {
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
