package growth

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"example.com/solvebench/internal/base/bigo"
)

// Profile is the samples that a CPU profile of one operation found in functions that have no steps.
type Profile struct {
	Samples map[Function]float64
	Total   float64 // the samples in all functions
	// Period is the seconds of one operation that a sample stands for. It is 0 without a profile.
	Period float64
}

// Function is a function that has no steps.
type Function struct {
	Name     string
	Assembly bool
}

// resolution is the share of an operation's time below which a profile does not look for growth.
const resolution = 0.05

func (p Profile) busiestFirst() []Function {
	return slices.SortedFunc(maps.Keys(p.Samples), func(a, b Function) int {
		return cmp.Or(cmp.Compare(p.Samples[b], p.Samples[a]), cmp.Compare(a.Name, b.Name))
	})
}

// testProfiles looks for work that has no steps and outgrows the bound, as hashing every suffix of a
// string outgrows n. In the total time such work can pass for the effect of a cache, so each function
// is tested alone. The ruling is Tight only if each is shown to keep to the bound, or to exceed it by
// too little to matter. Otherwise it is Undecided, and names the sizes at which more samples could tell.
func (e Evidence) testProfiles(bound bigo.Bound) (r ruling, wanted []int64) {
	const (
		cachePower = 0.2 // of n, by which caches and growing tables may slow a function
		confidence = 2   // standard errors
		unsampled  = 3   // the most samples that a function which got none may deserve
	)
	times := e.series(ByTime)
	from, to := times.wellBelowLast(), times.last()
	leastInAssembly, leastInGo := e.cheapestExcess(bound, to.size)
	if to.value <= leastInAssembly {
		return ruling{verdict: Tight}, nil
	}
	small, large := e.at(from.size).Profile, e.at(to.size).Profile
	negligible := resolution * max(to.value, large.Total*large.Period)
	r = ruling{verdict: Undecided, unprofiled: true}
	if large.Period == 0 || unsampled*large.Period > max(negligible, leastInAssembly) {
		return r, []int64{to.size}
	}
	predicted := math.Exp(bound.Log(to.size) - bound.Log(from.size))
	excused := predicted * math.Exp(cachePower*logSpan(from, to))
	for _, f := range large.busiestFirst() {
		before, after := small.Samples[f]*small.Period, large.Samples[f]*large.Period
		// excess returns an interval for the time beyond a multiple of that at the smaller size.
		// The variance of a count of samples is that count.
		excess := func(factor float64) (least, most float64) {
			margin := confidence * math.Sqrt(after*large.Period+factor*factor*before*small.Period)
			return after - factor*before - margin, after - factor*before + margin
		}
		cheapest := leastInGo
		if f.Assembly {
			cheapest = leastInAssembly
		}
		leastUnexcused, mostUnexcused := excess(excused)
		leastExcess, mostExcess := excess(predicted)
		if mostUnexcused <= negligible || mostExcess <= cheapest {
			continue
		}
		if small.Period > 0 { // a function without samples at the smaller size is shown as if it had one
			r = ruling{verdict: Undecided, measure: ByTime, part: f.Name, series: series{{from.size, max(before, small.Period)}, {to.size, after}}}
			if leastUnexcused > negligible && leastExcess > cheapest {
				return r, nil
			}
		}
		return r, []int64{from.size, to.size}
	}
	return ruling{verdict: Tight}, nil
}

// cheapestExcess returns the least time that work of the next whole power of n above the bound can
// take: n/2 bytes for each unit of the power below, at the speed of vectors or of a loop in Go. Less
// time than that cannot hide such work. It adds the stalls that the smaller sizes did not have.
func (e Evidence) cheapestExcess(bound bigo.Bound, size int64) (inAssembly, inGo float64) {
	const vectorByte, loopByte = 0.004e-9, 0.2e-9 // seconds
	// The cost of one short call varies by this much with its alignment and its branches.
	const callJitter = 3e-9
	calls := min(math.Exp(bound.Log(size)), max(e.at(size).Steps, float64(size)))
	// Calls stall once they are too many for the processor to remember their branches and their data.
	var stalls float64
	if calls > firstCache {
		stalls = calls * branchMiss
	} else if size > firstCache { // the bound is below n, so an operation may be many look-ups
		stalls = e.timeAllowance(size, bound).excess
	}
	bound.Power, bound.Logs = math.Floor(bound.Power)+1, 0
	bytes := math.Exp(bound.Log(size)) / 2
	return max(bytes*vectorByte+stalls, calls*callJitter), max(bytes*loopByte+stalls, calls*callJitter)
}

// wellBelowLast returns the largest sample whose size is at most an eighth of the last, or else the first.
func (s series) wellBelowLast() sample {
	for _, at := range slices.Backward(s) {
		if 8*at.size <= s.last().size {
			return at
		}
	}
	return s[0]
}
