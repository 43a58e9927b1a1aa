package nim

import (
	"context"

	"example.com/solvebench/impl"
)

func modFour() impl.Solver {
	return impl.Solver{
		Name: "mod-four", File: "modfour.go",
		Idea: "Answering x with 4-x keeps a multiple of four, so exactly those heaps are lost.",
		Time: "1", States: "1", Space: "1",
		Cost: func(impl.Input) (impl.Cost, error) { return impl.Cost{Steps: 1}, nil },
		Solve: func(_ context.Context, in impl.Input, _ impl.Options) (impl.Result, error) {
			return impl.Result{Answer: impl.Bool(in[0]%4 != 0), States: 1}, nil
		},
	}
}
