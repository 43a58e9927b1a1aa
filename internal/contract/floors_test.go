package contract

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"strconv"
	"strings"
	"testing"
)

const modulePath = "example.com/solvebench"

// A place is where a folder, with all that is below it, stands in the project.
type place struct {
	floor int
	wing  bool // it may import nothing else on its floor
	// anyModule marks code that serves any Go module. It knows no game, so it imports only its like, and floor 0.
	anyModule bool
	game      bool // only the top floor, the catalog and a variant of the game may import it
}

const topFloor = 5

// places states the floors. A package may import from its own floor and from those below.
// A folder takes the place of the longest name here that it lies in.
var places = map[string]place{
	".":                 {floor: topFloor},
	"cmd":               {floor: topFloor},
	"scripts":           {floor: topFloor},
	"internal/cli":      {floor: topFloor},
	"internal/contract": {floor: topFloor},

	"internal/ladder": {floor: 4},
	"internal/judge":  {floor: 4, wing: true},
	"internal/teach":  {floor: 4, wing: true},

	"internal/regress":        {floor: 3, anyModule: true},
	"verify":                  {floor: 3},
	"internal/growth":         {floor: 3, anyModule: true},
	"bench":                   {floor: 3},
	"internal/growth/solvers": {floor: 3},
	"internal/bench":          {floor: 3},

	"internal/problem": {floor: 2},
	"internal/gotest":  {floor: 2, anyModule: true},

	"impl":             {floor: 1},
	"impl/kit":         {floor: 1},
	"impl/*":           {floor: 1, game: true},
	"internal/gamekit": {floor: 1},
	"impl/internal":    {floor: 1},

	"internal/base": {floor: 0},
	"fuzz":          {floor: 0},
	"results":       {floor: 0},
}

func placeOf(folder string) (name string, p place, found bool) {
	for name = folder; ; name = path.Dir(name) {
		if p, found = places[name]; found {
			return name, p, true
		}
		if p, found = places[path.Dir(name)+"/*"]; found || path.Dir(name) == "." {
			return name, p, found
		}
	}
}

// forbidden says why the package in one folder may not import the one in another, or returns "".
func forbidden(importer, imported string) string {
	fromName, from, fromKnown := placeOf(importer)
	toName, to, toKnown := placeOf(imported)
	switch {
	case !fromKnown || !toKnown:
		return "one of them is on no floor"
	case fromName == toName:
		return ""
	case to.floor > from.floor:
		return "it is on a higher floor"
	case from.wing && to.wing:
		return "it is in another wing"
	case from.anyModule && !to.anyModule && to.floor > 0:
		return "code for any Go module knows no game"
	case to.game && from.floor < topFloor && !from.game:
		return "only the command line and the catalog know the games"
	}
	return ""
}

func TestImportsKeepToTheFloors(t *testing.T) {
	root, checked := os.DirFS("../.."), 0
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		if entry.IsDir() {
			_, notModule := fs.Stat(root, name+"/go.mod")
			if notModule == nil || entry.Name() == "testdata" || entry.Name()[0] == '.' || name == "results" {
				return fs.SkipDir
			}
		}
		if path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), "../../"+name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if rest, ours := strings.CutPrefix(imported, modulePath); ours {
				checked++
				if why := forbidden(path.Dir(name), path.Clean("."+rest)); why != "" {
					t.Errorf("%s may not import %s: %s", name, imported, why)
				}
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d imports: %v", checked, err)
	}
}

func TestTheFloorsForbidEachKindOfImport(t *testing.T) {
	for _, c := range []struct{ importer, imported, why string }{
		{"verify", "internal/problem/oracle", ""},
		{"internal/regress/gate", "internal/regress/compare", ""},
		{"impl/catalog", "impl/nim", ""},
		{"internal/cli", "impl/catalog", ""},
		{"internal/problem/oracle", "verify", "higher floor"},
		{"internal/judge/lang", "internal/teach/report", "another wing"},
		{"internal/regress/gate", "impl", "knows no game"},
		{"internal/teach/explain", "impl/nim", "know the games"},
		{"impl/internal/simd", "impl/nim", "know the games"},
		{"internal/extra", "impl", "no floor"},
	} {
		if why := forbidden(c.importer, c.imported); !strings.Contains(why, c.why) || (why == "") != (c.why == "") {
			t.Errorf("%s importing %s: got %q, want %q", c.importer, c.imported, why, c.why)
		}
	}
}
