package ladder

import (
	"cmp"
	"slices"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/growth"
)

// sizeMark stands for the size in the name of a series.
const sizeMark = "{n}"

// Growth is how the cost of one version grows over the sizes that it reached.
type Growth struct {
	Version string `json:"version"`
	// Class is a name such as "roughly n²". It is empty if the sizes are too few to tell.
	Class string `json:"class,omitempty"`
	// Measure is what Class rests on: the states of a solver, or else the time.
	Measure growth.Measure `json:"measure,omitempty"`
	From    int64          `json:"from"`
	To      int64          `json:"to"`

	last Timing
}

func (g Growth) words() string {
	if g.Measure == growth.BySteps {
		return g.Class + " (states)"
	}
	return cmp.Or(g.Class, "too few sizes to tell")
}

// splitIntoSeries groups the inputs that differ only in their size, and puts all others last.
func splitIntoSeries(inputs []Input) (all []Series) {
	byName := map[string]Input{}
	var names []string
	for _, in := range inputs {
		names, byName["/"+in.Name] = append(names, "/"+in.Name), in
	}
	found, _ := benchfile.FindSeries(names)
	// Among many lone inputs, two that differ in one number are a coincidence.
	fewest := 2
	if lone := slices.DeleteFunc(slices.Clone(found), func(s benchfile.Series) bool { return len(s.Points) > 1 }); 2*len(lone) > len(inputs) {
		fewest = 3
	}
	for _, s := range found {
		if len(s.Points) < fewest {
			continue
		}
		series := Series{Name: s.Name[1:]}
		for _, point := range s.Points {
			in := byName[point.Benchmark]
			in.Size = point.Size
			series.Inputs = append(series.Inputs, in)
			delete(byName, point.Benchmark)
		}
		all = append(all, series)
	}
	var others Series
	for _, name := range names {
		if in, left := byName[name]; left {
			others.Inputs = append(others.Inputs, in)
		}
	}
	if len(others.Inputs) > 0 {
		all = append(all, others)
	}
	return all
}

// growthOf names how each version grows over the inputs that it ran.
func growthOf(inputs []Input, versions []string) (all []Growth) {
	for _, version := range versions {
		var points []growth.Point
		var last Timing
		for _, in := range inputs {
			if timing, ran := in.timing(version); ran {
				point := growth.Point{Size: in.Size, Seconds: timing.times()}
				if states := timing.benchmark.Samples[benchfile.States]; len(states) > 0 {
					point.Steps = states[0]
				}
				points, last = append(points, point), timing
			}
		}
		if len(points) == 0 {
			continue
		}
		g := Growth{Version: version, From: points[0].Size, To: points[len(points)-1].Size, last: last}
		if conclusion := growth.Analyse(growth.Evidence{Points: points}, nil); conclusion.Measure != "" {
			g.Class, g.Measure = conclusion.Class.Name("n"), conclusion.Measure
		}
		all = append(all, g)
	}
	return all
}
