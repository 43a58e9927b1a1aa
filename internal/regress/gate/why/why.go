// Package why says where a regressed benchmark's added time or allocations are.
//
// It profiles both sides and scales each profile to one operation. A profile of time gives only
// shares, which do not drift with the machine's speed; the totals come from the gate's paired
// samples. A profile of memory records every allocation, and a shorter run is subtracted from a
// longer one to cancel setup.
//
// Each stack is then charged to the user's own code. The innermost own function pays for the library
// and the runtime below it, and the innermost edited function also pays for all that it calls. A
// function or line is named only if its rise is clear of the sampling error and is a fair part of
// the whole rise. Profiling goes on in rounds until that holds for an edited function, or the budget ends.
package why

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/google/pprof/profile"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/flame"
	"example.com/solvebench/internal/base/stacks"
	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/gotest/source"
	"example.com/solvebench/internal/regress/compare"
)

// The files that [Explain] returns.
const (
	BaseProfile = "base.pprof"
	HeadProfile = "head.pprof"
	FlameGraph  = "flame.html"
)

// defaultBudget allows all the rounds on a quiet machine.
const defaultBudget = mostRounds * roundLength

// Side is one revision's plain test binary, and its source.
type Side struct {
	Revision string // its commit, or "the working tree"
	Binary   gotest.Binary
	Source   *source.Index
	// Name returns the name by which the user knows a file of this side.
	Name func(path string) string
}

// locate returns the name of a frame's file, and the text of its line if that is the user's own.
func (s Side) locate(frame stacks.Frame) (file, text string) {
	if place, found := s.Source.AtFrame(frame.Function, frame.File, frame.Line); found {
		return s.Name(place.File), place.Text()
	}
	return s.Name(frame.File), ""
}

// Request names a regression.
type Request struct {
	// Row is explained by a profile of memory if that is its unit, and otherwise by one of time.
	Row  compare.Row
	Name string // of the benchmark, as the binaries know it
	// Iterations returns how many of the head's take about so long.
	Iterations func(length time.Duration) int
	Base, Head Side
	Root       string // of the user's repository, to which the saved profiles point for source
	Settings   gotest.Settings
	Budget     time.Duration // past which no further round starts; 0 is 6 s
}

// Explain returns where the added cost lies, with both profiles and the flame graph by file name.
func Explain(ctx context.Context, request Request) (*compare.Explanation, map[string][]byte, error) {
	record := recordTime
	if request.Row.Unit == benchfile.Bytes || request.Row.Unit == benchfile.Allocs {
		record = recordMemory
	}
	request.Budget = cmp.Or(request.Budget, defaultBudget)
	recorded, err := record(ctx, request)
	if err != nil {
		return nil, nil, err
	}
	explanation, _ := recorded.blame(request)
	files, err := recorded.files(request, explanation)
	return explanation, files, err
}

// recording is the two profiles of one benchmark.
type recording struct {
	unit     string
	profiles [2]*profile.Profile // base and head, each scaled to so many operations
	// operations is large, as a profile holds whole numbers.
	operations float64
	stacks     [2][]stacks.Stack // for one operation
	// ratioError is the standard error of the head's total, as a share of it.
	ratioError float64
}

func (r Request) sides() [2]Side { return [2]Side{r.Base, r.Head} }

func (r *recording) files(request Request, explanation *compare.Explanation) (map[string][]byte, error) {
	summary := fmt.Sprintf("One operation: %s in the base, %s in the head.", r.format(explanation.Old), r.format(explanation.New))
	focus := ""
	if len(explanation.Functions) > 0 {
		focus = explanation.Functions[0].Name
	}
	page, err := flame.Graph{
		Title: request.Row.Benchmark + ", " + r.unit, Summary: summary, Format: r.format,
		Findings: compare.Row{Why: explanation}.Causes(), Focus: focus,
		Profile:  flame.Profile{Name: "the head", Revision: request.Head.Revision, Stacks: r.stacks[1], Locate: request.Head.locate},
		Baseline: &flame.Profile{Name: "the base", Revision: request.Base.Revision, Stacks: r.stacks[0], Locate: request.Base.locate},
		Edited: func(frame stacks.Frame) bool {
			place, found := request.Head.Source.AtFrame(frame.Function, frame.File, frame.Line)
			return found && request.Base.Source.Edited(place.Function)
		},
	}.Page()
	files := map[string][]byte{FlameGraph: page}
	for i, name := range []string{BaseProfile, HeadProfile} {
		p := r.profiles[i]
		p.Comments = append(p.Comments, fmt.Sprintf("%s, scaled to %.0f operations", request.Row.Benchmark, r.operations))
		// The checkouts are about to be removed.
		for _, function := range p.Function {
			if name := request.sides()[i].Name(function.Filename); filepath.IsAbs(function.Filename) && !filepath.IsAbs(name) {
				function.Filename = filepath.Join(request.Root, name)
			}
		}
		var data bytes.Buffer
		err = cmp.Or(err, p.Write(&data))
		files[name] = data.Bytes()
	}
	return files, err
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
