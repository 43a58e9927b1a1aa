//go:build unix

package contract

import (
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"example.com/solvebench/internal/regress/bisect"
	"example.com/solvebench/internal/regress/config"
	fake "example.com/solvebench/internal/regress/gate/gatetest"
	"example.com/solvebench/internal/regress/history"
)

// The fields that bisect and history print depend on timing, so a made-up machine brings them out.
func TestJSONFieldsOfBisectAndHistory(t *testing.T) {
	w := fake.New(1, "BenchmarkA", "BenchmarkB")
	w.Commit("Slow down", func(s *fake.State) { s.Edit("BenchmarkA", 1.5); s.Edit("BenchmarkB", 1.2) })
	w.Commit("Break", func(s *fake.State) { s.Broken = true })
	w.Commit("Accept-Slowdown: A", func(s *fake.State) { s.Edit("BenchmarkA", 1.5) })

	fields := map[string]bool{}
	collect := func(command string, result json.Marshaler, err error) {
		var document any
		if err != nil {
			t.Fatal(err)
		} else if text, err := json.Marshal(result); err != nil || json.Unmarshal(text, &document) != nil {
			t.Fatalf("%s gave %s, %v", command, text, err)
		}
		collectFields(fields, command+" ", document)
	}
	for _, bad := range []int{1, 3} {
		result, err := bisect.Run(t.Context(), w, w.Compare, bisect.Options{Good: w.Line[0].Hash, Bad: w.Line[bad].Hash})
		collect("bisect", result, err)
	}
	result, err := history.Run(t.Context(), w.Compare, history.Options{
		Dir: t.TempDir(), Span: history.Span{Line: w.Line, From: 1, To: 3, Shallow: true, Waivers: w.Waivers}, Settings: &config.Settings{Threshold: 5},
	})
	collect("history", result, err)
	expectPinned(t, "testdata/documents/revisions.txt", slices.Sorted(maps.Keys(fields)))
}
