//go:build tools && unix && !mutation

package main

import (
	"regexp"
	"testing"
	"time"
)

func TestToolsMutantsOfFusionAreKilledOrChangeNothing(t *testing.T) {
	t.Chdir("../..")
	found, err := run(t.Context(), settings{only: regexp.MustCompile(`in keepRecords: (\|\| → &&|< → >=)|in keepSurvivors: drop kept\+\+`), evidence: 50 * time.Millisecond})
	if counts := count(found.files...); err != nil || counts[killed] < 2 || counts[unchanged] == 0 || counts[survived] > 0 {
		t.Errorf("got %v, %v", counts, err)
	}
}
