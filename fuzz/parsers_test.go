package fuzz_test

import (
	"bytes"
	"maps"
	"slices"
	"testing"

	"example.com/solvebench/impl/catalog"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/ladder/suite"
	"example.com/solvebench/internal/problem/input"
)

// Whatever is accepted is valid, and reads back the same from its clean form.
func FuzzInputText(f *testing.F) {
	for _, seed := range []string{"10 11", "nums = [1,5,2]", "a;b\r\n1;\"2\"", "3\n-5 5 9", "1,000 2.5e1", "\xFF\xFE1\x00", "M=3, total: 4 # x"} {
		f.Add([]byte(seed))
	}
	games := catalog.Games()
	f.Fuzz(func(t *testing.T, raw []byte) {
		text, err := files.DecodeText(raw)
		if err != nil {
			return
		}
		for _, game := range games {
			in, _, err := input.Parse(game, text)
			if err != nil {
				continue
			}
			again, _, err := input.Parse(game, []byte(input.Format(game, in)))
			if game.Validate(in) != nil || err != nil || !slices.Equal(in, again) {
				t.Fatalf("%s read %v, and then %v, %v", game.Name, in, again, err)
			}
		}
	})
}

func FuzzCaseFile(f *testing.F) {
	f.Add([]byte(`{"input":[[1,5,2]],"answer":false,"value":-2,"source":"s"}`))
	f.Add([]byte(`[{"input":[10,11],"answer":"false"}]`))
	f.Add([]byte("input:\n10\n11\noutput:\nfalse\n\ninput:\n[1]\noutput:\n\"Bob\""))
	games := catalog.Games()
	f.Fuzz(func(t *testing.T, text []byte) {
		for _, game := range games {
			entries, _, err := input.ParseCases(game, text)
			if (err == nil) == (len(entries) == 0) {
				t.Fatalf("%s: %d cases with error %v", game.Name, len(entries), err)
			}
			for _, entry := range entries {
				if game.Validate(entry.Input) != nil || entry.Line < 1 || entry.Line > 1+bytes.Count(text, []byte("\n")) {
					t.Fatalf("%s read %+v", game.Name, entry)
				}
			}
		}
	})
}

func FuzzCounts(f *testing.F) {
	f.Add([]byte(`{"version":1,"states":{"Solve/impl=a":7}}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		if recorded, err := suite.ParseCounts(text); err == nil {
			if again, err := suite.ParseCounts(recorded.Marshal()); err != nil || !maps.Equal(recorded, again) {
				t.Fatalf("read %v, and then %v, %v", recorded, again, err)
			}
		}
	})
}
