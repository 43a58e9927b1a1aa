package impl

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
)

// Game is all that the suite knows of a game. Functions other than Validate take valid inputs.
//
// A game of your own needs only Name, Params, Checks.Generate, Checks.Random and Solvers.
type Game struct {
	Name     string // as typed on the command line
	Title    string
	Summary  string // the rules and the question, in a few sentences
	SizeName string // what people call the size: "M", "n", or the name of an argument

	// Params names the arguments as LeetCode does. With Row, the first is a row of numbers, and
	// each further one is a number at the end of the input: see [Game.Split]. Without Row, the input
	// has a number for each: the size first, then what [Limits] calls values.
	Params []string
	Row    bool

	// Solo marks a problem for one player, who makes every move. Its value is the most that the
	// gains and the end of [Rules] can add up to, and its solvers return only the answer.
	Solo bool
	// Scored games have a value. Others are only won (1), drawn (0) or lost (-1).
	Scored bool
	// Answers lists the possible answers, and is nil where the answer is a number.
	Answers []Answer
	// Answer turns the first player's value under best play into the answer.
	Answer func(in Input, value int64) Answer

	Validate func(Input) error
	Rules    Rules
	LeetCode LeetCode
	Checks   Checks
	// Workloads names the inputs for timing.
	Workloads Workloads

	Solvers []Solver // the ladder, from the simplest up
	Faults  []Solver // wrong on purpose, to show what the checks catch

	Lesson Lesson
	Table  *Table // nil for most games
}

// FindSolver returns the solver or the planted fault with the given name.
func (g Game) FindSolver(name string) (Solver, error) {
	var names []string
	for _, solver := range slices.Concat(g.Solvers, g.Faults) {
		if solver.Name == name {
			return solver, nil
		}
		names = append(names, solver.Name)
	}
	return Solver{}, fmt.Errorf("%s has no solver %q; its solvers are %s", g.Name, name, strings.Join(names[:len(g.Solvers)], ", "))
}

// Split returns the row of an input, which is empty without Row, and its other arguments.
func (g Game) Split(in Input) (row, rest Input) {
	if !g.Row {
		return nil, in
	}
	end := len(in) - min(len(in), max(0, len(g.Params)-1))
	return in[:end:end], in[end:]
}

// Size is the n of the solvers' bounds. Without Row, it is the first argument. With Row, it is the
// further argument that SizeName names, or else the length of the row.
func (g Game) Size(in Input) int64 {
	if !g.Row {
		return in[0]
	}
	row, rest := g.Split(in)
	if i := slices.Index(g.Params, g.SizeName); i > 0 {
		return rest[i-1]
	}
	return int64(len(row))
}

// AnswerOf returns the answer that r states or implies for in.
func (g Game) AnswerOf(in Input, r Result) Answer {
	if r.HasValue() {
		return g.Answer(in, r.Value)
	}
	return r.Answer
}

// WithinLeetCode tells whether LeetCode could set a valid input.
func (g Game) WithinLeetCode(in Input) bool {
	limits, size := g.LeetCode.Limits, g.Size(in)
	values, _ := g.Split(in)
	if !g.Row {
		values = in[1:]
	}
	for _, value := range values {
		if value < limits.MinValue || value > limits.MaxValue {
			return false
		}
	}
	return size >= limits.MinSize && size <= limits.MaxSize && (g.LeetCode.Keeps == nil || g.LeetCode.Keeps(in))
}

// Limits bounds the size of an input and its values: the numbers of a row, or the arguments after
// the first. All four bounds are inclusive.
type Limits struct {
	MinSize, MaxSize   int64
	MinValue, MaxValue int64
}

// LeetCode describes the problem as that judge sets it. Solvers here go beyond its limits.
type LeetCode struct {
	Number  int
	Methods []string // the spellings of the solution's method, the current one first
	Limits  Limits
	// Keeps, if set, tells whether an input keeps the further Promise that the problem makes.
	Keeps   func(Input) bool
	Promise string
}

// Checks is the material that solvers are verified with.
type Checks struct {
	Examples []Case
	Hard     []Input // costly inputs within LeetCode's limits, which even slow solvers must get
	Laws     []Law

	// References are second methods for inputs that are too large for the minimax: plain solvers
	// that share no code with the ladder, and are never timed. Each needs Name, Cost and Solve.
	References []Solver
	// Recorded yields results that take a second method too long to find on every run. The large
	// inputs among them are checked too, so it is also the place for a rare answer.
	Recorded iter.Seq[Case]

	// Enumerate yields every input within the limits, in order of size. It is called with
	// Exhaustive, or in a deep run with Deep.
	Enumerate        func(Limits) iter.Seq[Input]
	Exhaustive, Deep Limits

	// Generate draws an input within the limits, which lie within Random. It favours hard cases.
	Generate func(*rand.Rand, Limits) Input
	Random   Limits

	// Shrink yields simpler inputs, the boldest step first. The caller drops invalid ones.
	Shrink func(Input) iter.Seq[Input]
}

// Case is an input with what is known of it. Either expectation may be absent.
type Case struct {
	Input  Input
	Answer Answer
	Value  *int64
	Source string
}

// Law is a fact about a game that needs no second solver to check, and so holds at any size.
type Law struct {
	Name string
	// Check returns an error if the results of solve break the law on in, or on inputs that it
	// derives from in with the arbitrary number k. Solve reports false for an input that it
	// skips, which breaks nothing.
	Check func(in Input, k int64, solve func(Input) (Result, bool)) error
}

// Workloads gives inputs short names, such as "m20-t158" or "random-n5001". A name always means
// the same input, since stored results refer to it.
type Workloads struct {
	Default []string
	Forms   string // the names that Input takes, for people
	Input   func(id string) (Input, error)
	// OfSize names the inputs of a size among which the costliest lies, a hard one first.
	OfSize func(size int64) iter.Seq[string]
	// Size, if set, reads the size from a name, so that a huge input can be refused before it is built.
	Size func(id string) (int64, bool)

	// Extra, if set, returns the further benchmark that goes with a name, if there is one.
	Extra func(id string) (Benchmark, bool)
	// DefaultExtra adds to Default the names that only Extra takes.
	DefaultExtra []string
}

// Benchmark is work that is timed beside a game's solvers but does not solve one input.
// Its solvers must agree with each other, and their results mean nothing else.
type Benchmark struct {
	Name    string
	Input   Input // nil for the game's own input of the same name
	Solvers []Solver
	// References confirm the solvers' results, and are not timed.
	References []Solver
}
