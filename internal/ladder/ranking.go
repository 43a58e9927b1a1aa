package ladder

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// Standing says how the fastest versions of a [Lead] stand to each other.
type Standing string

const (
	Fastest     Standing = "fastest"     // one version, shown to be faster than all others
	Level       Standing = "level"       // several, shown to be within the threshold of each other
	Undecided   Standing = "undecided"   // several, which the noise does not let us tell apart
	Unconfirmed Standing = "unconfirmed" // the one with the lowest time, from too few samples for a verdict
	Alone       Standing = "alone"       // the only one that was timed
)

// Lead is the inputs on which the same versions are fastest. In a series of sizes they are consecutive.
type Lead struct {
	Versions []string `json:"versions"`
	Standing Standing `json:"standing"`
	Inputs   []string `json:"inputs"`
	From     int64    `json:"from,omitempty"`
	To       int64    `json:"to,omitempty"`
	// Next names the best of the slower versions on each input, and the speed-ups are over those.
	Next         []string `json:"next,omitempty"`
	LeastSpeedup float64  `json:"least_speedup,omitempty"`
	MostSpeedup  float64  `json:"most_speedup,omitempty"`

	shrinks bool // the least speed-up is at a larger size than the greatest
}

// Crossover says that Slower is the faster of two versions at size Below, and Faster at size Above.
type Crossover struct {
	Faster string `json:"faster"`
	Slower string `json:"slower"`
	Below  int64  `json:"below"`
	Above  int64  `json:"above"`
	// Estimate is the size at which their medians meet, on straight lines in a log-log plot.
	Estimate int64 `json:"estimate"`
	// Confirmed is false if there were too few samples for a verdict.
	Confirmed bool `json:"confirmed"`
}

// rank fills in the leads and, for a series of sizes, the crossovers and the growth.
func (s *Series) rank(versions []string) {
	for _, in := range s.Inputs {
		s.extendLeads(leadOn(in))
	}
	if !s.sized() {
		return
	}
	s.Growth = growthOf(s.Inputs, versions)
	// Where two versions cross, but neither is ever the fastest, there is nothing to choose.
	leaders := slices.DeleteFunc(slices.Clone(versions), func(version string) bool {
		return !slices.ContainsFunc(s.Leads, func(lead Lead) bool { return slices.Contains(lead.Versions, version) })
	})
	for i, first := range leaders {
		for _, second := range leaders[i+1:] {
			s.Crossovers = append(s.Crossovers, crossovers(pairsOf(s.Inputs, first, second))...)
		}
	}
	slices.SortStableFunc(s.Crossovers, func(a, b Crossover) int { return cmp.Compare(a.Estimate, b.Estimate) })
}

func (s Series) sized() bool { return s.Name != "" }

// leadOn finds the versions that are not shown to be slower than the one with the lowest median.
func leadOn(in Input) Lead {
	byTime := slices.SortedStableFunc(slices.Values(in.Timings), func(a, b Timing) int { return cmp.Compare(a.Nanoseconds, b.Nanoseconds) })
	best := byTime[0]
	lead := Lead{Standing: Fastest, Inputs: []string{in.Name}, From: in.Size, To: in.Size}
	outcomes := map[outcome]bool{}
	level := map[string]bool{best.Version: true}
	for _, other := range byTime[1:] {
		change := compareTimes(other.times(), best.times())
		outcomes[change.outcome] = true
		if change.outcome != faster && change.outcome != tooFewSamples {
			level[other.Version] = true
		} else if lead.Next == nil {
			lead.Next, lead.LeastSpeedup, lead.MostSpeedup = []string{other.Version}, change.speedup, change.speedup
		}
	}
	for _, timing := range in.Timings {
		if level[timing.Version] {
			lead.Versions = append(lead.Versions, timing.Version)
		}
	}
	switch {
	case len(byTime) == 1:
		lead.Standing = Alone
	case outcomes[undecided] || outcomes[slower]: // slower in its pairs, though its median is lower
		lead.Standing = Undecided
	case outcomes[tooFewSamples]:
		lead.Standing = Unconfirmed
	case outcomes[same]:
		lead.Standing = Level
	}
	return lead
}

// extendLeads adds the lead on one input to an earlier one that says the same, or else to the list.
func (s *Series) extendLeads(next Lead) {
	for i := range s.Leads {
		lead := &s.Leads[i]
		alike := lead.Standing == next.Standing && slices.Equal(lead.Versions, next.Versions) && (lead.Next == nil) == (next.Next == nil)
		if !alike || s.sized() && i < len(s.Leads)-1 {
			continue
		}
		lead.Inputs, lead.To = append(lead.Inputs, next.Inputs...), next.To
		if s.sized() && (next.LeastSpeedup < lead.LeastSpeedup || next.MostSpeedup > lead.MostSpeedup) {
			lead.shrinks = next.LeastSpeedup < lead.LeastSpeedup
		}
		lead.LeastSpeedup, lead.MostSpeedup = min(lead.LeastSpeedup, next.LeastSpeedup), max(lead.MostSpeedup, next.MostSpeedup)
		if next.Next != nil && !slices.Contains(lead.Next, next.Next[0]) {
			lead.Next = append(lead.Next, next.Next[0])
		}
		return
	}
	s.Leads = append(s.Leads, next)
}

// crossovers finds each place where the verdict on two versions turns round. The sizes between, at
// which neither is shown to be faster, widen the range.
func crossovers(pairs []pair) (found []Crossover) {
	last, lastChange := -1, comparison{}
	for i, p := range pairs {
		change := compareTimes(p.from.times(), p.to.times())
		if change.direction() == 0 {
			continue
		}
		if last >= 0 && change.direction() != lastChange.direction() {
			crossover := Crossover{
				Faster: p.to.Version, Slower: p.from.Version, Below: pairs[last].input.Size, Above: p.input.Size,
				Estimate:  meetingSize(pairs[last : i+1]),
				Confirmed: change.outcome != tooFewSamples && lastChange.outcome != tooFewSamples,
			}
			if change.direction() < 0 {
				crossover.Faster, crossover.Slower = crossover.Slower, crossover.Faster
			}
			found = append(found, crossover)
		}
		last, lastChange = i, change
	}
	return found
}

// meetingSize interpolates between the first two neighbours whose medians are in opposite order.
func meetingSize(pairs []pair) int64 {
	gap := func(p pair) float64 { return math.Log(p.from.Nanoseconds / p.to.Nanoseconds) }
	below, above, share := pairs[0], pairs[len(pairs)-1], 0.5
	for i := range pairs[1:] {
		if before, after := gap(pairs[i]), gap(pairs[i+1]); before*after <= 0 && before != after {
			below, above, share = pairs[i], pairs[i+1], before/(before-after)
			break
		}
	}
	low, high := float64(below.input.Size), float64(above.input.Size)
	return int64(math.Round(low * math.Pow(high/low, share)))
}

// label is the name of an input in a table.
func (in Input) label() string { return cmp.Or(in.Name, "all") }

// family returns the name of a series without its size, or "" if nothing else is left.
func (s Series) family() string {
	parts := slices.DeleteFunc(strings.Split(s.Name, "/"), func(part string) bool {
		return part == sizeMark || parameter().MatchString(strings.ReplaceAll(part, sizeMark, "0")) && strings.Contains(part, sizeMark)
	})
	return strings.Join(parts, "/")
}
