package compare

import (
	"fmt"
	"regexp"

	"golang.org/x/perf/benchfmt"
)

// Unit is what is known about a unit of measurement.
type Unit struct {
	Name   string
	Exact  bool
	better int // +1 higher, -1 lower, 0 unknown
}

var (
	rateUnit = regexp.MustCompile(`/(s|sec)$`)
	costUnit = regexp.MustCompile(`/op$|(^|-)(sec|B|bytes|allocs)(/|$)`)
)

// DescribeUnit reads the Unit lines of a file. Without better=, a rate is better when higher, and
// a time, a size or anything per operation when lower.
func DescribeUnit(name string, declared benchfmt.UnitMetadataMap) Unit {
	assume := declared.Get(name, "assume")
	unit := Unit{name, assume != nil && assume.Value == "exact", declared.GetBetter(name)}
	switch {
	case unit.better != 0:
	case rateUnit.MatchString(name):
		unit.better = +1
	case costUnit.MatchString(name):
		unit.better = -1
	}
	return unit
}

// Judge gives the verdict on a change that is known to be real and large enough to count.
func (u Unit) Judge(change Percent) (verdict Verdict, note string) {
	switch {
	case u.better == 0:
		return Inconclusive, fmt.Sprintf("it changed; print 'Unit %s better=lower' or 'better=higher'", u.Name)
	case (change > 0) == (u.better > 0):
		return Improved, ""
	}
	return Regressed, ""
}
