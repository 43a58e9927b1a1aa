package report

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"example.com/solvebench/impl/catalog"
)

func open(t *testing.T, text string) (*Run, error) {
	path := filepath.Join(t.TempDir(), "saved")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return Open(path, catalog.Games())
}

// version1 is a file as users have it. It must never be changed to suit the code.
func version1(t *testing.T) string {
	text, err := os.ReadFile("testdata/version1.run.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestVersion1OpensWhole(t *testing.T) {
	text := version1(t)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for _, saved := range []string{text, "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"), utf16, strings.Replace(text, "{", `{"added_later": [1],`, 1)} {
		run, err := open(t, saved)
		if err != nil {
			t.Fatal(err)
		}
		again, _ := run.Encode()
		var got, want any
		if json.Unmarshal(again, &got) != nil || json.Unmarshal([]byte(text), &want) != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("saved again, the run has changed:\n%s", again)
		}
		if point, _ := run.Games[0].Solvers[0].At("n10000"); point.States != 10_000 || len(point.Seconds) != 3 {
			t.Errorf("got %+v", point)
		}
	}
}

func TestBadRunsAreRefused(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{`"version": 1`, `"version": 2, "games": "of another type"`, "version 2 of the format, and this solvebench reads up to version 1"},
		{`"version": 1,`, ``, `"version" is missing`},
		{`"version": 1,`, `"version": 1`, "line 4: invalid character"},
		{`"size": 100,`, `"size": "100",`, "games.solvers.points.size cannot be this string"},
		{`"size": 100,`, `"size": 0,`, `game "nim": solver "dp": input "n100": the size is 0`},
		{`"size": 100,`, `"size": 20000,`, "not in order of size"},
		{`"seconds": [`, `"seconds": [0,`, "0 seconds cannot be the time"},
		{`"states": 100,`, `"states": -100,`, "-100 cannot be a count"},
		{`"name": "mod-four"`, `"name": "dp"`, `solver "dp" comes twice`},
		{`"name": "nim",`, ``, "game 1 has no name"},
		{`"checks"`, `"unknown"`, "neither checks nor a failure"},
		{`"games"`, `"unknown"`, "holds no game"},
		{`"solvers": [`, `"solvers": [` + strings.Repeat("{},", 49), "51 solvers are over the limit of 50"},
		{`"layers": [`, `"layers": [` + strings.Repeat("{},", 50), "layers are over the limit"},
	} {
		if _, err := open(t, strings.Replace(version1(t), c.old, c.new, 1)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %.40s: got %v, want %s", c.new, err, c.want)
		}
	}
}

func TestOnlyFullChecksMustCatchEveryFault(t *testing.T) {
	run := Run{Games: []Game{{Name: "nim", Faults: []Fault{{Name: "planted", Layers: []Layer{{Name: "examples"}}}}}}}
	if got := run.Failures(); !slices.Equal(got, []string{"nim: verification missed the planted fault planted"}) {
		t.Errorf("got %q", got)
	}
	if run.Quick = true; len(run.Failures()) > 0 {
		t.Errorf("got %q", run.Failures())
	}
}
