package benchmarks

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/solvebench/internal/base/stacks"
	"example.com/solvebench/internal/gotest/source"
)

// Line is a line of the user's own code.
type Line struct {
	File string `json:"file"` // from the repository's root
	Line int    `json:"line"`
	Text string `json:"text"`
}

// findLine profiles an operation, and returns the line of the user's code through which it spends most
// time in a function, or in any function if that is "". It returns nil if the profile does not tell.
func (p *packageRun) findLine(ctx context.Context, op *operation, function string) *Line {
	const profiled = 0.4 // seconds
	p.progress("profiling " + op.Benchmark)
	settings, file := p.settings, filepath.Join(p.dir, "cpu.pprof")
	settings.Flags = append(slices.Clone(settings.Flags), "-test.cpuprofile="+file)
	iterations := int(max(1, min(profiled/op.Seconds, 20*float64(op.iterations))))
	if _, err := p.plain.Once(ctx, op.Benchmark, iterations, settings); err != nil {
		return nil
	}
	data, _ := os.ReadFile(file) // a file that is missing does not parse
	profile, err := stacks.Parse(data, stacks.Time)
	if err != nil {
		return nil
	}
	dirs, _ := p.pkg.Tree.LocalDependencies(ctx, p.pkg) // without them no line is found
	own, costs := source.NewIndex(dirs), map[source.Place]float64{}
	var costliest source.Place
	for _, stack := range stacks.Of(profile, stacks.Time) {
		inside := function == ""
		for _, frame := range stack.Frames {
			name := source.NameOf(frame.Function)
			inside = inside || name == function || strings.HasPrefix(name, function+".")
			if place, found := own.AtFrame(frame.Function, frame.File, frame.Line); inside && found {
				if costs[place] += stack.Cost; costs[place] > costs[costliest] {
					costliest = place
				}
				break
			}
		}
	}
	if costliest.Function == nil {
		return nil
	}
	return &Line{p.side.Name(costliest.File), costliest.Line, costliest.Text()}
}
