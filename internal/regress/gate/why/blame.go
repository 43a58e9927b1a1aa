package why

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/stacks"
	"example.com/solvebench/internal/gotest/source"
	"example.com/solvebench/internal/regress/compare"
)

const (
	// A rise counts from so many standard errors. Edited code is the likely cause and there is little
	// of it; the other functions are many, so one of them would pass the lower mark by chance.
	editedErrors, otherErrors = 2, 3.3
	// settledErrors ends the profiling early.
	settledErrors = 4
	// leastPart of the whole rise is worth naming.
	leastPart = 0.15
	// Where edited code has mainPart of the rise, other code needs as much. Below that, its rise is
	// mostly the luck of one process, or of where the linker put it.
	mainPart  = 0.5
	mostNamed = 5
)

// background stands for the runtime's own threads.
const background = "(garbage collector and scheduler)"

// account is what one function or line costs on each side.
type account struct {
	name    string
	place   source.Place // in the head; it has no Function for code that is not the user's
	edited  bool
	cost    [2]float64
	samples [2]float64
	callees map[string]float64 // a line's, in the head
	errors  float64            // the rise, in standard errors
}

func (a *account) added() float64 { return a.cost[1] - a.cost[0] }

// lineKey follows a line that an edit has moved.
type lineKey struct{ function, text string }

// ledger charges the stacks of both sides to functions and lines.
type ledger struct {
	sides     [2]Side
	functions map[string]*account
	lines     map[lineKey]*account
	all       account
}

// blame also tells whether more samples could hardly change the answer.
func (r *recording) blame(request Request) (explanation *compare.Explanation, settled bool) {
	l := ledger{sides: request.sides(), functions: map[string]*account{}, lines: map[lineKey]*account{}}
	for side, all := range r.stacks {
		for _, stack := range all {
			l.charge(side, stack)
		}
	}
	explanation = &compare.Explanation{Unit: r.unit, Old: r.round(l.all.cost[0]), New: r.round(l.all.cost[1])}
	functions := l.clearRises(slices.Collect(maps.Values(l.functions)), r.ratioError)
	for _, a := range functions {
		f := compare.Function{Name: a.name, Edited: a.edited, Old: r.round(a.cost[0]), New: r.round(a.cost[1])}
		if a.place.Function != nil {
			f.File, f.Line = request.Head.Name(a.place.File), a.place.Function.Line
		}
		explanation.Functions = append(explanation.Functions, f)
	}
	// A line that was only reworded would seem new, so it counts only in a function that rose.
	lines := slices.DeleteFunc(slices.Collect(maps.Values(l.lines)), func(line *account) bool {
		return line.place.Function == nil || !slices.Contains(functions, l.functions[line.name])
	})
	for _, a := range l.clearRises(lines, r.ratioError) {
		explanation.Lines = append(explanation.Lines, compare.Line{
			File: request.Head.Name(a.place.File), Line: a.place.Line, Function: a.name, Text: a.place.Text(),
			Added: r.round(a.added()), Edited: a.edited, In: a.mainCallee(),
		})
	}
	explanation.WithinNoise = len(functions) == 0
	runsEdits := slices.ContainsFunc(slices.Collect(maps.Values(l.functions)), func(a *account) bool { return a.edited })
	return explanation, len(functions) > 0 && functions[0].errors >= settledErrors && (functions[0].edited || !runsEdits)
}

// round hides the stray allocation that the two runs of a memory profile did not share.
func (r *recording) round(cost float64) float64 {
	if r.unit == benchfile.Time {
		return cost
	}
	return math.Round(cost*100) / 100
}

func (l *ledger) charge(side int, stack stacks.Stack) {
	l.all.add(side, stack)
	owned := false
	for depth, frame := range stack.Frames {
		place, found := l.sides[side].Source.AtFrame(frame.Function, frame.File, frame.Line)
		if !found {
			continue
		}
		// A new function may be old code that moved, so the edited one that calls it pays as well.
		other := l.sides[1-side].Source
		edited := other.Edited(place.Function)
		rewritten := edited && other.Has(place.Function)
		if !owned || rewritten {
			l.chargePlace(side, stack, depth, place, edited)
		}
		if owned = true; rewritten {
			return
		}
	}
	if !owned {
		name := stack.Frames[len(stack.Frames)-1].Function
		if strings.HasPrefix(name, "runtime.") {
			name = background
		}
		open(l.functions, name, name).add(side, stack)
	}
}

func (l *ledger) chargePlace(side int, stack stacks.Stack, depth int, place source.Place, edited bool) {
	function, line := open(l.functions, place.Name, place.Name), open(l.lines, lineKey{place.Name, place.Text()}, place.Name)
	function.add(side, stack)
	line.add(side, stack)
	if side == 0 {
		return
	}
	function.place, function.edited = place, edited
	if line.place.Function == nil || place.Line < line.place.Line {
		line.place, line.edited = place, edited && !l.sides[0].Source.HasLine(place)
	}
	if depth > 0 {
		line.callees[stacks.ShortName(stack.Frames[depth-1].Function)] += stack.Cost
	}
}

func open[Key comparable](accounts map[Key]*account, key Key, name string) *account {
	if accounts[key] == nil {
		accounts[key] = &account{name: name, callees: map[string]float64{}}
	}
	return accounts[key]
}

func (a *account) add(side int, stack stacks.Stack) {
	a.cost[side] += stack.Cost
	a.samples[side] += stack.Samples
}

// mainCallee returns the function in which most of a line's cost lies, if there is one.
func (a *account) mainCallee() string {
	for name, cost := range a.callees {
		if cost > a.cost[1]/2 {
			return name
		}
	}
	return ""
}

// clearRises returns the accounts to name: the edited ones first, and each kind by its rise.
func (l *ledger) clearRises(accounts []*account, ratioError float64) []*account {
	rise := l.all.added()
	if rise <= otherErrors*ratioError*l.all.cost[1]/2 {
		return nil
	}
	accounts = slices.DeleteFunc(accounts, func(a *account) bool {
		a.errors = a.added() / l.standardError(a, ratioError)
		return a.added() < leastPart*rise || a.errors < editedErrors || !a.edited && a.errors < otherErrors
	})
	isMain := func(a *account) bool { return a.added() >= mainPart*rise }
	if slices.ContainsFunc(accounts, func(a *account) bool { return a.edited && isMain(a) }) {
		accounts = slices.DeleteFunc(accounts, func(a *account) bool { return !a.edited && !isMain(a) })
	}
	rank := map[bool]int{true: 0, false: 1}
	slices.SortFunc(accounts, func(a, b *account) int {
		return cmp.Or(cmp.Compare(rank[a.edited], rank[b.edited]), cmp.Compare(b.added(), a.added()), cmp.Compare(a.name, b.name))
	})
	return accounts[:min(len(accounts), mostNamed)]
}

// standardError takes each side's share as a binomial one. A profile of memory has no samples, and no error.
func (l *ledger) standardError(a *account, ratioError float64) float64 {
	variance := math.Pow(ratioError*a.cost[1], 2)
	for side, all := range l.all.samples {
		if all > 0 {
			share := (a.samples[side] + 1) / (all + 2) // a share of none or all is not certain either
			variance += math.Pow(l.all.cost[side], 2) * share * (1 - share) / all
		}
	}
	return math.Sqrt(variance)
}
