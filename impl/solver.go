// Package impl defines the one interface of solvebench: a [Game], and the [Solver] values that
// compete to solve it. The games themselves are listed in package catalog.
//
// The structs here may gain fields, so write their literals with field names.
package impl

import (
	"context"
	"iter"
)

// Input is a game's arguments: (M, total), (n), or the numbers of a row.
type Input []int64

// Answer is what LeetCode asks for, as text: "true", "Alice" or "104".
type Answer string

// Bool returns the answer "true" or "false".
func Bool(b bool) Answer {
	if b {
		return "true"
	}
	return "false"
}

// Result holds either a value, from which [Game.AnswerOf] derives the answer, or only an answer.
type Result struct {
	// Value is the first player's score minus the second's. It counts only where Answer is empty.
	Value  int64
	Answer Answer
	// States is the number of positions evaluated, or 0 if the solver does not count them. It is
	// the same on every machine, instruction set and number of threads.
	States int64
}

// HasValue tells whether r holds a value rather than only an answer.
func (r Result) HasValue() bool { return r.Answer == "" }

// Options are the settings of one call.
type Options struct {
	Threads int // the most that the solver may use; 0 means 1
}

// Cost is a cautious estimate of one call. It depends on the input alone, so that every machine
// refuses the same inputs and picks the same solver.
type Cost struct {
	Steps float64 // a step is about a nanosecond of one thread
	Bytes float64 // peak memory, stack included and input excluded
}

// Solver is one way to solve a game. Unless it has Reset, it keeps nothing between calls and is
// safe to call concurrently. It never changes its input.
type Solver struct {
	Name string // lower-case words joined by hyphens
	Idea string // one short sentence
	// Step, if set, is a heading for what changes from the solver before it on the ladder, such as
	// "An array in place of a hash map". The report shows it where the two have the same Time.
	Step string

	File, Source string // where the code is, and its text
	// Engine is the code that does the work, where File only calls it.
	Engine []Listing

	// Time, States and Space are upper bounds in terms of n, the [Game.Size] of the input:
	// products of factors such as "1", "n", "n^1.5", "2^n" and "n!".
	Time, States, Space string

	// AnswerOnly marks a solver of a scored game that does not find the value.
	AnswerOnly bool

	// Partial marks a method that applies to only some inputs of a size, such as rows of even length.
	// Any other solver must take every input up to the largest size whose hard input it takes.
	Partial bool

	// Cost estimates a call cheaply. An error is a refusal: no budget would be enough.
	// A solver without Cost is taken to manage exactly the inputs within LeetCode's limits,
	// except in a game given to solvebench.Main, which estimates the cost from Time and Space.
	Cost func(Input) (Cost, error)

	// Solve checks nothing, so that timing it times only the method: the input must have passed
	// [Game.Validate] and Cost. It returns the context's error soon after cancellation.
	Solve func(context.Context, Input, Options) (Result, error)

	// Reset, if set, makes the solver forget earlier calls. Such a solver gets one call at a time.
	Reset func()

	// Variants are this same code under other settings, such as another instruction set or tiny
	// blocks, so that the checks reach on small inputs what it otherwise does only on large ones or
	// on other machines. Each needs Name, Cost and Solve.
	Variants []Solver
	// Boundaries, if set, yields inputs on both sides of each size or value at which the solver
	// changes its method. Unless it is Partial, it must take them all.
	Boundaries iter.Seq[Input]
}

// Listing is a file of source code.
type Listing struct{ File, Source string }
