package contract

import (
	"fmt"
	"go/types"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

func TestExportedNames(t *testing.T) {
	const module = modulePath + "/"
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes},
		modulePath, module+"impl/...", module+"verify/...", module+"bench/...", module+"fuzz/...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("cannot load the packages:", err)
	}
	var lines []string
	for _, pkg := range loaded {
		if strings.Contains(pkg.PkgPath, "/internal/") {
			continue
		}
		scope := pkg.Types.Scope()
		for _, name := range scope.Names() {
			// A game's one export is pinned by the catalog, so that a new game needs no line here.
			isGame := name == "Game" && strings.HasPrefix(pkg.PkgPath, module+"impl/")
			if object := scope.Lookup(name); object.Exported() && !isGame {
				lines = append(lines, describe(object)...)
			}
		}
	}
	expectPinned(t, "testdata/api/*.txt", lines)
}

func describe(object types.Object) []string {
	short := func(pkg *types.Package) string { return pkg.Name() }
	line := types.ObjectString(object, short)
	if constant, ok := object.(*types.Const); ok {
		return []string{line + " = " + constant.Val().String()}
	}
	named, isNamed := object.Type().(*types.Named)
	if _, isType := object.(*types.TypeName); !isType || !isNamed {
		return []string{line}
	}
	lines := []string{line}
	if fields, ok := named.Underlying().(*types.Struct); ok {
		name := types.TypeString(named, short)
		lines[0] = "type " + name + " struct"
		for field := range fields.Fields() {
			if field.Exported() {
				lines = append(lines, fmt.Sprintf("field %s.%s %s", name, field.Name(), types.TypeString(field.Type(), short)))
			}
		}
	}
	for method := range named.Methods() {
		if method.Exported() {
			lines = append(lines, types.ObjectString(method, short))
		}
	}
	return lines
}
