package gate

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
	// mostly chance, or an effect of the layout.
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
	callees map[string]float64 // a line's cost in the head, by the function that it calls, or "" for its own
	errors  float64            // the rise, in standard errors
}

func (a *account) added() float64 { return a.cost[headSide] - a.cost[baseSide] }

// lineKey identifies a line by its text, since an edit may have moved it.
type lineKey struct{ function, text string }

// ledger charges the stacks of both sides to functions and lines.
type ledger struct {
	sources   [2]*source.Index
	functions map[string]*account
	lines     map[lineKey]*account
	// edited holds the lines that only one side has, by their function and their callee in place of a text.
	edited map[lineKey]*account
	all    account
}

// blame charges each stack to the user's own code. The innermost own function pays for the library
// and the runtime below it, and the innermost edited function also pays for all that it calls. A
// function or line is named only if its rise is clear of the sampling error and is a fair part of the
// whole rise. settled says that more samples could hardly change the answer.
func (r *recording) blame(sources [2]*source.Index, nameOf func(path string) string) (explanation *compare.Explanation, settled bool) {
	l := ledger{sources: sources, functions: map[string]*account{}, lines: map[lineKey]*account{}, edited: map[lineKey]*account{}}
	for side, all := range r.stacks {
		for _, stack := range all {
			l.charge(side, stack)
		}
	}
	l.creditRewordedLines()
	explanation = &compare.Explanation{Unit: r.unit, Old: r.round(l.all.cost[baseSide]), New: r.round(l.all.cost[headSide])}
	if l.all.added() < leastPart*r.measuredRise { // the cost comes only in a longer run than the profile's
		explanation.WithinNoise = true
		return explanation, true
	}
	functions := l.clearRises(slices.Collect(maps.Values(l.functions)), r.ratioError)
	for _, a := range functions {
		f := compare.Function{Name: a.name, Edited: a.edited, Old: r.round(a.cost[baseSide]), New: r.round(a.cost[headSide])}
		if a.place.Function != nil {
			f.File, f.Line = nameOf(a.place.File), a.place.Function.Line
		}
		explanation.Functions = append(explanation.Functions, f)
	}
	// Cost can move between the lines of a function, so a line counts only in a function that rose.
	lines := slices.DeleteFunc(slices.Collect(maps.Values(l.lines)), func(line *account) bool {
		return line.place.Function == nil || !slices.Contains(functions, l.functions[line.name])
	})
	for _, a := range l.clearRises(lines, r.ratioError) {
		explanation.Lines = append(explanation.Lines, compare.Line{
			File: nameOf(a.place.File), Line: a.place.Line, Function: a.name, Text: a.place.Text(),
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

// charge adds the cost of a stack to the functions and lines that pay for it.
func (l *ledger) charge(side int, stack stacks.Stack) {
	l.all.add(side, stack)
	owned := false
	for depth, frame := range stack.Frames {
		place, found := l.sources[side].AtFrame(frame.Function, frame.File, frame.Line)
		if !found {
			continue
		}
		// A new function may be old code that moved, so the edited one that calls it pays as well.
		other := l.sources[1-side]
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
		accountOf(l.functions, name, name).add(side, stack)
	}
}

func (l *ledger) chargePlace(side int, stack stacks.Stack, depth int, place source.Place, edited bool) {
	function, line := accountOf(l.functions, place.Name, place.Name), accountOf(l.lines, lineKey{place.Name, place.Text()}, place.Name)
	function.add(side, stack)
	line.add(side, stack)
	callee := ""
	if depth > 0 {
		callee = stacks.ShortName(stack.Frames[depth-1].Function)
	}
	lineEdited := edited && !l.sources[1-side].HasLine(place)
	if lineEdited {
		accountOf(l.edited, lineKey{place.Name, callee}, place.Name).add(side, stack)
	}
	if side == baseSide {
		return
	}
	function.place, function.edited = place, edited
	if line.place.Function == nil || place.Line < line.place.Line {
		line.place, line.edited = place, lineEdited
	}
	line.callees[callee] += stack.Cost
}

// creditRewordedLines gives each new line its share of what the removed lines of its function spent in
// the same callees. Otherwise the whole cost of a line that was only reworded would seem to be added.
func (l *ledger) creditRewordedLines() {
	for _, line := range l.lines {
		for callee, cost := range line.callees {
			if pool := l.edited[lineKey{line.name, callee}]; line.edited && cost > 0 {
				share := cost / pool.cost[headSide]
				line.add(baseSide, stacks.Stack{Cost: share * pool.cost[baseSide], Samples: share * pool.samples[baseSide]})
			}
		}
	}
}

// accountOf returns the account with a key, and creates it if need be.
func accountOf[Key comparable](accounts map[Key]*account, key Key, name string) *account {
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
		if cost > a.cost[headSide]/2 {
			return name
		}
	}
	return ""
}

// clearRises returns the accounts to name: the edited ones first, and each kind by its rise.
func (l *ledger) clearRises(accounts []*account, ratioError float64) []*account {
	rise := l.all.added()
	if rise <= otherErrors*ratioError*l.all.cost[headSide]/2 {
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

// standardError returns that of an account's rise, and treats each side's share of the samples as
// binomial. A profile of memory is exact, so its error is 0.
func (l *ledger) standardError(a *account, ratioError float64) float64 {
	variance := math.Pow(ratioError*a.cost[headSide], 2)
	for side, all := range l.all.samples {
		if all > 0 {
			share := (a.samples[side] + 1) / (all + 2) // a share of none or all is not certain either
			variance += math.Pow(l.all.cost[side], 2) * share * (1 - share) / all
		}
	}
	return math.Sqrt(variance)
}
