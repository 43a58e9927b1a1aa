package verify_test

import (
	"context"
	"fmt"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/nim"
	"example.com/solvebench/verify"
)

func ExampleSolver() {
	mine := impl.Solver{
		Name: "mine",
		Solve: func(_ context.Context, in impl.Input, _ impl.Options) (impl.Result, error) {
			return impl.Result{Answer: impl.Bool(in[0] != 4)}, nil
		},
	}
	// In a test: if err := verify.Solver(nim.Game(), mine); err != nil { t.Fatal(err) }
	fmt.Println(verify.Solver(nim.Game(), mine))
	// Output:
	// nim mine: wrong answer
	//   input:     8
	//   got:       true
	//   want:      false, by the reference minimax
	//   best play: first removes 1; second removes 3; first removes 1; second removes 3; second wins
}
