// Package verify tells whether a solver is right. To check a solver of your own from a test, call
// [Solver]. [Run] takes options and returns the whole report.
//
// # Layers
//
// A run goes through layers of checks, from cheap to thorough, and stops at the first failure:
//
//   - examples: the game's worked examples.
//   - exhaustive: every small input.
//   - properties: random inputs, which are cross-checked and held to the game's laws.
//   - fuzz corpus: the inputs that fuzzing has kept.
//   - hard inputs: the game's costliest inputs, and random ones of a large size.
//   - conduct: the same result after other calls, among concurrent calls and on more threads.
//   - large inputs: known results at large sizes, at extreme values and on several threads. It
//     climbs as far as the solver's cost allows, and needs to know none of its thresholds.
//   - thresholds: the [impl.Solver.Variants] and [impl.Solver.Boundaries] of a solver that has any.
//
// Sizes come from the solver's estimate of its cost and never from a clock, so a seed means the
// same inputs on every machine. Only [Options.TimeBudget] changes that.
//
// # Who decides
//
// On a small input, the right result comes from a minimax over the game's rules, which shares no
// code with the solvers. On a large one it comes from a recorded result, from the game's second
// method, or from another solver. When two solvers disagree, a third opinion decides which of them
// is wrong, so a right solver is not blamed for another's fault.
//
// # Counterexamples
//
// A failing input is tried again, and then shrunk for as long as it fails in the same way, or until
// its time is spent. If it fails only after earlier calls, that list of calls is shrunk instead. The
// [Failure] holds the result, a line of best play, and a command that replays it.
package verify
