package compare

import (
	"fmt"
	"strings"
	"testing"
)

func TestBigTablesListOnlyRowsThatDiffer(t *testing.T) {
	suite := func(first float64) string {
		text := "Unit states/op assume=exact\n" + results("B0", "states/op", first)
		for i := 1; i < 30; i++ {
			text += results(fmt.Sprint("B", i), "states/op", 100)
		}
		return text
	}
	if got := mustCompare(t, suite(100), suite(100)).Text(); !strings.Contains(got, "states/op: the same in all 30 rows\n") {
		t.Error(got)
	}
	got := mustCompare(t, suite(100), suite(101)).Text()
	if !strings.Contains(got, "+1.00%  unchanged\n(the same in 29 more)\n") || strings.Contains(got, "B1") {
		t.Error(got)
	}
}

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
		if got := mustCompare(t, text, text).Text(); !strings.Contains(got, "\n"+c.want+"  ") {
			t.Errorf("no row %s in\n%s", c.want, got)
		}
	}
}

func TestMedianBetweenTwoCountsIsWrittenLikeThem(t *testing.T) {
	if got := (Row{Unit: "allocs/op"}).scaled(4118.5); got != "4119" {
		t.Errorf("got %s", got)
	}
}
