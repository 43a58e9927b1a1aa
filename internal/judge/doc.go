// Package judge gives a verdict on a user's solution, or on a folder of them, and says how fast an
// accepted one is. It knows a game only through [impl.Game].
//
// A solution goes through five stages:
//
//  1. Package lang compiles it with a harness, and serves it case after case in one process, under
//     limits on CPU time, memory and output.
//  2. Package verify checks it as it would any solver, from small inputs to large, until a share of
//     the budget is spent. A counterexample is shrunk and then confirmed in a fresh process, which
//     tells a wrong answer from state that earlier calls left behind.
//  3. It must answer the decisive cases, however little time is left: each answer at the largest
//     size, and rows with long runs of extreme numbers (decisive.go, extremes.go).
//  4. A second build counts the solution's own steps at rising sizes (steps.go). The counts are the
//     same on every run, so they can name its growth (curve.go), place it on the game's ladder
//     (rung.go) and refute a claimed bound.
//  5. An accepted solution is timed on the game's workloads, beside the game's own solvers. Every
//     answer that it gives meanwhile is checked too. Times that rise far faster than the steps show
//     work inside library calls. For a command, whose steps cannot be counted, they estimate the growth.
//
// Trouble that is not the solution's fault, such as a missing compiler, is never a failure. It is
// the verdict [NotJudged].
package judge
