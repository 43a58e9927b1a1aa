// Package judge gives a verdict on a user's solution, or on a folder of them, and says how fast an
// accepted one is. It knows a game only through [impl.Game].
//
// A solution goes through three stages:
//
//  1. Package lang compiles it with a harness, and serves it case after case in one process, under
//     limits on CPU time, memory and output.
//  2. Package verify checks it as it would any solver, from small inputs to large, until a share of
//     the budget is spent. A counterexample is shrunk and then confirmed in a fresh process, which
//     tells a wrong answer from state that earlier calls left behind.
//  3. An accepted solution is timed on the game's workloads, beside the game's own solvers. Every
//     answer that it gives meanwhile is checked too.
//
// Trouble that is not the solution's fault, such as a missing compiler, is never a failure. It is
// the verdict [NotJudged].
package judge
