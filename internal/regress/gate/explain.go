package gate

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"strings"
	"time"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/lazy"
	"example.com/solvebench/internal/base/stacks"
	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/verdict"
)

// The files in the folder of a profiled regression.
const (
	baseProfile = "base.pprof"
	headProfile = "head.pprof"
	flameGraph  = "flame.html"
)

var unsafeInFileName = lazy.Regexp(`[^\w=-]+`)

// explain profiles both sides of a regression, and finds the functions and lines with the added cost.
// No further round of profiling starts after limit.
func (r *run) explain(ctx context.Context, g *regression, number int, limit time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, gotest.DefaultTimeout)
	defer cancel()
	record := r.recordTime
	if verdict.IsMemory(g.row.Unit) {
		record = r.recordMemory
	}
	recorded, err := record(ctx, g, limit)
	if err != nil {
		return err
	}
	explanation, _ := recorded.blame(r.edits.sources, r.sides[headSide].Name)
	page, err := r.drawFlames(g, recorded, explanation)
	if err != nil {
		return err
	}
	const longestName = 80
	name := unsafeInFileName().ReplaceAllString(strings.TrimPrefix(g.Benchmark, "Benchmark")+"-"+g.row.Unit, "_")
	g.why, explanation.Folder = explanation, path.Join("why", fmt.Sprintf("%d-%.*s", number, longestName, name))
	r.profiles[path.Join(explanation.Folder, flameGraph)] = page
	for side, file := range []string{baseProfile, headProfile} {
		p := recorded.profiles[side]
		p.Comments = append(p.Comments, fmt.Sprintf("%s, scaled to %.0f operations", g.Benchmark, recorded.operations))
		// The copies are about to be removed, so the profile must point to the user's own source.
		for _, function := range p.Function {
			if name := r.sides[side].Name(function.Filename); filepath.IsAbs(function.Filename) && !filepath.IsAbs(name) {
				function.Filename = filepath.Join(r.workspace.Repository.Root, name)
			}
		}
		var data bytes.Buffer
		err = cmp.Or(err, p.Write(&data))
		r.profiles[path.Join(explanation.Folder, file)] = data.Bytes()
	}
	return err
}

// drawFlames returns the page with the flame graph of the head against the base.
func (r *run) drawFlames(g *regression, recorded *recording, explanation *compare.Explanation) ([]byte, error) {
	sources := r.edits.sources
	profileOf := func(side int, name string) stacks.FlameProfile {
		locate := func(frame stacks.Frame) (file, text string) {
			if place, found := sources[side].AtFrame(frame.Function, frame.File, frame.Line); found {
				return r.sides[side].Name(place.File), place.Text()
			}
			return r.sides[side].Name(frame.File), ""
		}
		revision := cmp.Or(fmt.Sprintf("%.12s", r.sides[side].Commit), r.options.nameOf(side))
		return stacks.FlameProfile{Name: name, Revision: revision, Stacks: recorded.stacks[side], Locate: locate}
	}
	graph := stacks.FlameGraph{
		Title:    g.Benchmark + ", " + recorded.unit,
		Summary:  fmt.Sprintf("One operation: %s in the base, %s in the head.", recorded.format(explanation.Old), recorded.format(explanation.New)),
		Format:   recorded.format,
		Findings: compare.Row{Why: explanation}.Causes(),
		Profile:  profileOf(headSide, "the head"),
		Baseline: new(profileOf(baseSide, "the base")),
		Edited: func(frame stacks.Frame) bool {
			place, found := sources[headSide].AtFrame(frame.Function, frame.File, frame.Line)
			return found && sources[baseSide].Edited(place.Function)
		},
	}
	if len(explanation.Functions) > 0 {
		graph.Focus = explanation.Functions[0].Name
	}
	return graph.Page()
}

func (r *recording) format(cost float64) string {
	switch r.unit {
	case benchfile.Time:
		return display.Seconds(cost)
	case benchfile.Bytes:
		return display.Bytes(cost)
	}
	if cost >= 100 {
		return display.Count(int64(cost + 0.5))
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", cost), ".0")
}
