package compare

import (
	"fmt"
	"strings"

	"golang.org/x/perf/benchfmt"

	"example.com/solvebench/internal/base/lazy"
	"example.com/solvebench/internal/regress/config"
)

// Unit is what is known about a unit of measurement.
type Unit struct {
	Name    string           `json:"name"`
	Better  config.Direction `json:"better,omitempty"`
	Assumed bool             `json:"better_is_assumed,omitempty"` // Better is a guess about a rate, which the report mentions
	Exact   bool             `json:"exact,omitempty"`
}

var (
	rateUnit   = lazy.Regexp(`/(s|sec)$`)
	timeUnit   = lazy.Regexp(`(^|-)sec(/|$)`)
	timeOrSize = lazy.Regexp(`(^|-)(sec|B|bytes|allocs)(/|$)`)
	// unwanted matches rates that may be better when lower, such as errors/s, and wanted matches
	// counts that may be better when higher, such as hits/op. They get no direction.
	unwanted = lazy.Regexp(`(?i)error|fail|timeout|retry|retrie[sd]|reject|conflict|abort|collision|evict|alloc|panic|` +
		`(^|[^a-z])(errs?|drop(s|ped)?|miss(es|ed)?|los[st](es)?|faults?|gcs?|stalls?|[45]xx)([^a-z]|$)`)
	wanted = lazy.Regexp(`(?i)success|(^|[^a-z])(hits?|ok)([^a-z]|$)`)
)

// DescribeUnit reads the Unit lines of a file. Without better=, a rate is better when higher, and
// a time, a size or anything per operation when lower, unless its name suggests otherwise.
func DescribeUnit(name string, declared benchfmt.UnitMetadataMap) Unit {
	assume := declared.Get(name, "assume")
	unit := Unit{Name: name, Exact: assume != nil && assume.Value == "exact", Better: config.Direction(declared.GetBetter(name))}
	switch {
	case unit.Better != 0:
	case rateUnit().MatchString(name):
		if !unwanted().MatchString(name) {
			unit.Better, unit.Assumed = config.Higher, true
		}
	case timeOrSize().MatchString(name), strings.HasSuffix(name, "/op") && !wanted().MatchString(name):
		unit.Better = config.Lower
	}
	return unit
}

// DependsOnMachine reports whether a unit is a time or a rate, whose figures from two machines, or
// from two days, cannot be compared.
func DependsOnMachine(unit string) bool {
	return timeUnit().MatchString(unit) || rateUnit().MatchString(unit)
}

// Under returns the unit as the settings describe it. They overrule the Unit lines.
func (u Unit) Under(settings *config.Settings) Unit {
	better, exact := settings.Unit(u.Name)
	if better != 0 {
		u.Better, u.Assumed = better, false
	}
	if exact != nil {
		u.Exact = *exact
	}
	return u
}

// Judge returns the verdict on a change that is known to be real and large enough to count.
func (u Unit) Judge(change Percent) (verdict Verdict, note string) {
	where := fmt.Sprintf("or add a [[unit]] rule to %s", config.FileName)
	if u.Assumed {
		note = fmt.Sprintf("a rate is taken to be better when higher; if not, print 'Unit %s better=lower', %s", u.Name, where)
	}
	switch {
	case u.Better == 0:
		return Inconclusive, fmt.Sprintf("it changed; print 'Unit %s better=lower' or 'better=higher', %s", u.Name, where)
	case (change > 0) == (u.Better == config.Higher):
		return Improved, note
	}
	return Regressed, note
}

// WorstLoss returns the largest loss within an interval, or 0 if it holds only gains. Where it is not
// known which way is better, a change in either direction counts.
func (u Unit) WorstLoss(i Interval) Percent {
	switch u.Better {
	case config.Lower:
		return max(0, i.High)
	case config.Higher:
		return max(0, -i.Low)
	}
	return max(i.High, -i.Low)
}

// mayDouble reports whether an interval holds a cost that doubled, or a rate that halved.
func (u Unit) mayDouble(i Interval) bool {
	const halving = -50
	return u.Better != config.Higher && i.High >= Doubling || u.Better != config.Lower && i.Low <= halving
}
