package subject

import (
	"slices"
	"testing"
)

func TestSplitNamesKeepsTypeArgumentsTogether(t *testing.T) {
	got, want := SplitNames("plain, Uniq[int,[]int],,T.M,Open["), []string{"plain", "Uniq[int,[]int]", "T.M", "Open["}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNamesBecomeExpressions(t *testing.T) {
	d := declared{
		internal:       map[string]bool{"scan": true, "Set": true, "Max": true, "path": true},
		pointerMethods: map[string]bool{"Set.Add": true},
	}
	for name, want := range map[string]string{
		"scan":                        "scan",
		"Set.Has":                     "Set.Has",
		"Set.Add":                     "(*Set).Add",
		"Max[time.Duration]":          "Max[<time>.Duration]",
		"example.com/m.Max[int]":      "Max[int]",
		"path/filepath.Clean":         "<path/filepath>.Clean",
		"gopkg.in/yaml.v3.Marshal":    "<gopkg.in/yaml.v3>.Marshal",
		"github.com/Ann/go.uuid.New":  "<github.com/Ann/go.uuid>.New",
		"math/big.(*Int).Add":         "(*<math/big>.Int).Add",
		"encoding/hex.Std.EncodeText": "<encoding/hex>.Std.EncodeText",
	} {
		if got := d.expression(name, "example.com/m", false, func(path string) string { return "<" + path + ">" }); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestLabelsStayDistinct(t *testing.T) {
	for _, c := range [][2][]string{
		{{"scan", "encoding/hex.Encode"}, {"scan", "hex.Encode"}},
		{{"a.org/ann/lev.Distance", "a.org/bob/lev.Distance"}, {"ann/lev.Distance", "bob/lev.Distance"}},
		{{"a.org/hash/v2.Sum", "plain"}, {"hash/v2.Sum", "plain"}},
	} {
		if got := Labels(c[0]); !slices.Equal(got, c[1]) {
			t.Errorf("got %q, want %q", got, c[1])
		}
	}
}
