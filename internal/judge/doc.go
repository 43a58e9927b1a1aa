// Package judge gives a verdict on a user's solution, or on a folder of them. A game and a
// [Submission] go into [Run], and a [Report] comes out: a small input that breaks each solution, or
// else its times and its growth. The package knows a game only through [impl.Game].
//
// A solution goes through five stages:
//
//  1. Package lang compiles it with a harness, and runs it under limits on time, memory and output.
//  2. Package verify checks it as it would any solver, from small inputs to large, until a share of
//     the budget is spent (check.go). A counterexample is shrunk and then tried in a fresh process,
//     which tells a wrong answer from state that earlier calls left behind (verdict.go).
//  3. It must answer the decisive cases, however little time is left (decisive.go, extremes.go).
//  4. A second build counts its steps at rising sizes (steps.go). Package growth names their class
//     and tests a claimed bound (growth.go), and the class places it on the game's ladder (rung.go).
//  5. It is timed beside the game's own solvers, and each answer is checked again (timing.go). Times
//     that rise far faster than the steps show work inside library calls. For a command, whose steps
//     cannot be counted, the times alone give the growth.
//
// Trouble that is not the solution's fault, such as a missing compiler, is never a failure. It is
// the verdict [NotJudged].
package judge
