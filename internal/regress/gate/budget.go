package gate

import (
	"cmp"
	"slices"
	"time"
)

const (
	// Unless the user sets it, the budget suits the suite. A run ends sooner when every row is clear.
	budgetPerBenchmark = 3 * time.Second
	budgetPerSuspect   = 10 * time.Second // more, as a loss must not stay unconfirmed for want of time
	budgetAfterLoss    = 4 * time.Second  // a benchmark
	budgetWhileUnclear = 9 * time.Second  // a benchmark, with discovery and builds
	screeningPairs     = 8                // which a slow benchmark needs to be calibrated and screened
	pairsPerBenchmark  = 30               // which a slow benchmark needs to get through confirmation
	smallestBudget     = 20 * time.Second
	usualLargestBudget = 110 * time.Second // for up to 100 benchmarks; more of them get as much each
	// Discovery and builds come out of that, so that a run ends within two minutes. A cold build must
	// still leave enough for timing.
	mostForPreparing = 40 * time.Second
	largestBudget    = 4 * time.Minute

	// exactAllowance is the time that discovery and exact evidence may take however small the
	// budget is, so that their verdicts do not depend on the load of the machine.
	exactAllowance = 5 * time.Second

	// Samples are as long as a benchmark's share allows, within these bounds. Shorter ones miss rare
	// slow paths, and longer ones leave too few pairs to see through a noisy machine.
	usualShortestSample = 10 * time.Millisecond
	usualLongestSample  = 40 * time.Millisecond
	shortestSample      = 2 * time.Millisecond // under a budget that has no room for more
	longestSample       = time.Second          // for the sake of the collector or of a rare path
)

// budget is the time for running benchmarks, on the clock of a machine.
type budget struct {
	start, length time.Duration
	exactUntil    time.Duration // up to which exact evidence may be taken, even past the end
	preparing     time.Duration // the part of discovery and builds that counts against it
	fixed         bool          // by the user
	benchmarks    int
}

// newBudget counts a fixed budget from the start of discovery, and its own from now.
func newBudget(fixed, now time.Duration, benchmarks int) budget {
	if fixed > 0 {
		return budget{length: fixed, exactUntil: now + exactAllowance, fixed: true, benchmarks: benchmarks}
	}
	return budget{start: now, exactUntil: now + exactAllowance, benchmarks: benchmarks}
}

// suit follows what the benchmarks have turned out to cost.
func (b *budget) suit(benchmarks []*evidence, building time.Duration) {
	if b.fixed {
		return
	}
	b.preparing = min(b.start+building, mostForPreparing)
	var wanted, confirming time.Duration
	for _, e := range benchmarks {
		wanted += max(budgetPerBenchmark, screeningPairs*e.pairCost)
		if e.suspectsLoss {
			confirming += max(budgetPerSuspect, pairsPerBenchmark*e.pairCost)
		}
	}
	b.length = min(max(b.length, max(wanted, smallestBudget)+confirming), b.most())
	// Once the gate is sure to fail, a quick answer is worth more than the last few rows.
	if slices.ContainsFunc(benchmarks, hasLost) {
		b.length = min(b.length, max(smallestBudget, time.Duration(b.benchmarks)*budgetAfterLoss))
	}
}

// prolong gives a small suite the time that its share did not, where verdicts are still open. It
// tells whether there was any to give.
func (b *budget) prolong() bool {
	longer := min(time.Duration(b.benchmarks)*budgetWhileUnclear-b.preparing, b.most())
	if longer <= b.length {
		return false
	}
	b.length = longer
	return true
}

// most is as large as the budget can become. A fixed one cannot grow.
func (b budget) most() time.Duration {
	if b.fixed {
		return b.length
	}
	whole := min(max(usualLargestBudget, usualLargestBudget*time.Duration(b.benchmarks)/100), largestBudget)
	return whole - b.preparing
}

func (b budget) end() time.Duration { return b.start + b.length }

func (b budget) exactEnd() time.Duration { return max(b.end(), b.exactUntil) }

// overtime is for a row whose interval lies past the threshold when the budget ends. Such a row
// fails, so it must get the few more samples that would show it to be a fluke.
func (b budget) overtime() time.Duration { return max(b.length/5, exactAllowance-b.length) }

// share is what each benchmark can count on.
func (b budget) share() time.Duration { return b.length / time.Duration(b.benchmarks) }

// sampleLengths returns how long a sample should be, and how long it may be made.
func (b budget) sampleLengths(benchtime time.Duration) (usual, longest time.Duration) {
	const (
		samplesWanted = 120 // for screening and confirmation in some noise
		samplesNeeded = 24  // for calibration and two rounds
	)
	usual = min(max(b.share()/samplesWanted, usualShortestSample), usualLongestSample)
	usual = cmp.Or(benchtime, max(min(usual, b.share()/samplesNeeded), shortestSample))
	return usual, max(usual, min(b.most()/time.Duration(b.benchmarks)/(2*pairsPerBenchmark), longestSample))
}

// reserve is the time that screening must leave for confirming a benchmark whose round costs so much.
func (b budget) reserve(round time.Duration) time.Duration {
	return min(max(b.length/10, randomLayouts*round), b.length/3)
}
