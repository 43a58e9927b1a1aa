package compare

import (
	"strings"
	"testing"
)

func TestWideNamesLoseTheirKeysButStayDistinct(t *testing.T) {
	const long = "Solve/game=predict-the-winner/input=random-n10000001/impl=fusion"
	for _, c := range []struct {
		names []string
		want  string
	}{
		{[]string{"Sort/size=10"}, "Sort/size=10"},
		{[]string{long}, "Solve/predict-the-winner/random-n10000001/fusion"},
		{[]string{long, "Grid/width=1", "Grid/height=1"}, long},
	} {
		var text string
		for _, name := range c.names {
			text += results(name, "ns/op", around(100)...)
		}
		if got := mustCompare(t, text, text).FullText(); !strings.Contains(got, "\n"+c.want+"  ") {
			t.Errorf("no row %s in\n%s", c.want, got)
		}
	}
}

func TestMedianBetweenTwoCountsIsWrittenLikeThem(t *testing.T) {
	if got := (Row{Unit: "allocs/op"}).scaled(4118.5); got != "4119" {
		t.Errorf("got %s", got)
	}
}
