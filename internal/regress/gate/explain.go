package gate

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/gate/why"
)

// explain profiles the plain binaries of a regressed row, and returns where its added cost lies,
// with the files to keep by name. A budget of 0 is the default.
func (w *workspace) explain(ctx context.Context, row compare.Row, binaries [2]gotest.Binary, settings gotest.Settings, budget time.Duration) (
	*compare.Explanation, map[string][]byte, error,
) {
	built := func(s side) why.Side {
		revision := cmp.Or(fmt.Sprintf("%.12s", w.commits[s]), "the working tree")
		return why.Side{Revision: revision, Binary: binaries[s], Source: w.sources[s], Name: w.side(s).Name}
	}
	return why.Explain(ctx, why.Request{Row: row, Base: built(base), Head: built(head), Root: w.root, Settings: settings, Budget: budget})
}
